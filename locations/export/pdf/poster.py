"""A poster: each floor of a site at one inch to a square, across pages, after an index sheet."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from generators.compass import STEPS
from locations.errors import InvalidInput
from locations.export.formats import Progress
from locations.export.pdf.options import MAX_PAGES, PAPERS, PrintOptions, check_pages
from locations.export.pdf.page_grid import OVERLAP, PageGrid, page_grid
from locations.export.pdf.typesetting import as_svg, typesetter
from locations.render.frames import Drawing, Frame
from locations.render.map_constants import FOOT_M
from locations.render.monochrome import greyed
from locations.render.sites.fog import fog_overlay
from locations.render.sites.geometry.paths import box
from locations.render.sites.model.site_grid import SiteGrid
from locations.render.sites.scene import scene
from locations.render.sites.signs import closed_ways
from locations.render.sites.style import SiteStyle, site_styles
from locations.render.svg import group, line, paint, placed
from locations.values import Sheet

_RIM = 1
"""The squares around the map into which the rock's hatching spills."""
_UNITS = 24
"""SVG units to a square."""


def is_poster_by_default(sheet: Sheet) -> bool:
    """Whether the map is one floor to play on, as opposed to a whole building, a district or an overview."""
    site = SiteGrid(sheet)
    whole = (site.look.outlines or site.look.wall_widths) and sheet.location.kind != "level"
    return _is_playable(site) and not whole and bool(_used(site).any())


def poster(floors: Sequence[Sheet], options: PrintOptions, progress: Progress | None = None) -> bytes:
    """The PDF. It lies on the table in front of the players, so it has no numbers and hides secret doors.

    A handout keeps those that its view has, as the players have found them.
    """
    if options.style not in site_styles():
        raise InvalidInput(
            f"A poster cannot be drawn in the style {options.style!r}. Use one of {', '.join(site_styles())}."
        )
    sites = [SiteGrid(sheet, secrets=options.handout) for sheet in floors]
    whole = (floors[0].whole if floors[1:] else None) or floors[0].location
    for site in sites:
        if not _is_playable(site):
            raise InvalidInput(
                f"The map of {site.sheet.location.name} is an overview, with cells of {site.cell_m:g} m, and "
                "a poster is for floors that are played on. Use the layout booklet, or export a place on it."
            )
    plans = [(site, page_grid(used, PAPERS[options.paper])) for site in sites if (used := _used(site)).any()]
    if not plans:
        raise InvalidInput(f"The map of {whole.name} has no open ground to print. Use the layout booklet.")
    check_pages(whole, sum(1 + len(grid.pages) for _, grid in plans))
    described = []
    with typesetter(whole, options) as press:
        for done, (site, grid) in enumerate(plans):
            if progress:
                progress(done, len(plans))
            above, place = site.sheet.whole or whole, site.sheet.location
            title = place.name if above.id == place.id else f"{above.name}: {place.name}"
            file = press.add_map(as_svg(_drawing(site, site_styles()[options.style])), repeated=True)
            described.append({"title": title, "file": file} | _floor(site, grid))
        data = {"title": whole.name, "floors": described, "overlap": OVERLAP, "limit": MAX_PAGES}
        return press.pdf("poster", data)


def _is_playable(site: SiteGrid) -> bool:
    return site.playable and not site.look.overview


def _used(site: SiteGrid) -> NDArray[np.bool_]:
    """The cells that need paper. The face of a rock wall does not, as it fits in the overlap."""
    empty = site.mask("open_air", "beyond") | (site.mask("wall") & site.solid & site.look.underground)
    if site.look.underground and site.look.wall_widths:
        empty = ndimage.binary_erosion(empty, np.ones((3, 3), bool), border_value=1)
    return np.asarray(~(empty | site.unexplored))


def _drawing(site: SiteGrid, style: SiteStyle) -> Drawing:
    width, height = site.width + 2 * _RIM, site.height + 2 * _RIM
    rock = paint(box(-_RIM, -_RIM, width, height), style.paper) if site.look.underground else ""
    parts = [rock, scene(site, style)]
    if not (site.look.grid or site.sheet.image):
        across = "".join(f"M0 {y}h{site.width}" for y in range(site.height + 1))
        down = "".join(f"M{x} 0v{site.height}" for x in range(site.width + 1))
        parts.append(line(across + down, style.ink, 0.02, style.amounts["grid"]))
    parts += [fog_overlay(site, style), closed_ways(site, style)]
    body = group(parts, transform=placed(_RIM * _UNITS, _RIM * _UNITS, _UNITS))
    frame = Frame.flat(width * _UNITS, height * _UNITS, _UNITS)
    return Drawing(body if style.tint_strength else greyed(body), frame)


def _floor(site: SiteGrid, grid: PageGrid) -> dict[str, Any]:
    """A floor as the template takes it. Lengths and positions are in squares."""
    names = {(row, column): f"{_row_name(row)}{column + 1}" for row, column in grid.pages}
    pages = [
        {
            "name": name,
            "x": grid.x + column * grid.columns,
            "y": grid.y + row * grid.rows,
            "joins": {side: names.get((row + south, column + east)) for side, (east, south) in STEPS.items()},
        }
        for (row, column), name in names.items()
    ]
    feet = round(site.cell_m / FOOT_M, 3)
    return {
        "box": (-_RIM, -_RIM, site.width + 2 * _RIM, site.height + 2 * _RIM),
        "square": f"{feet:g} ft" if feet.is_integer() else f"{site.cell_m:.3g} m",
        "landscape": grid.landscape,
        "columns": grid.columns,
        "rows": grid.rows,
        "pages": pages,
        "numbers": sorted(
            (each.number, *each.cell) for each in site.sheet.places if each.cell and each.number is not None
        ),
    }


def _row_name(row: int) -> str:
    """A to Z, and then AA, AB and so on."""
    return (_row_name(row // 26 - 1) if row >= 26 else "") + ascii_uppercase[row % 26]
