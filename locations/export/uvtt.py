"""Universal VTT: one floor's picture, with the walls, doors, windows and lights that lie on it."""

import base64
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from shapely import LineString

from generators.catalog.props import PROPS
from locations.errors import InvalidInput
from locations.export.district_walls import district_wall_rings
from locations.export.formats import ExportOptions, json_bytes
from locations.notices import notify
from locations.render.output import MAX_PIXELS, MAX_SIDE
from locations.render.sites.geometry.cell_outlines import Point, cells, corners_of
from locations.render.sites.geometry.natural_borders import inner_lines, wall_rings
from locations.render.sites.model.barriers import barriers
from locations.render.sites.model.site_grid import RADII, SiteGrid, rectangles
from locations.render.sites.vtt_image import vtt_picture
from locations.values import Sheet

MAX_SQUARES = 400
MANY_WALLS = 5000
"""Some tabletops refuse a scene with more wall segments than this."""
_COARSE_PIXELS, _FEWEST = 36_000_000, 20
_TOLERANCE = 0.07
"""In squares. No wall passes this close to a cell's centre, so simplifying opens and closes no way."""


def files(floors: Mapping[str, Sheet], options: ExportOptions) -> Iterator[tuple[str, bytes]]:
    """A file for each floor. Importers stack floors only if they have one size, so all are padded alike."""
    for sheet in floors.values():
        _refuse_unplayable(sheet)
    width = max(sheet.view.width for sheet in floors.values())
    height = max(sheet.view.height for sheet in floors.values())
    size = (max(width, height), max(width, height)) if options.square else (width, height)
    for done, (stem, sheet) in enumerate(floors.items()):
        if options.progress:
            options.progress(done, len(floors))
        yield f"{stem}.uvtt", json_bytes(universal_vtt(sheet, size, options.style))


def universal_vtt(sheet: Sheet, size: tuple[int, int], style: str) -> dict[str, Any]:
    """A floor padded on the east and south to `size` squares."""
    site = SiteGrid(sheet, secrets=False)
    width, height = size
    pixels = _pixels_per_square(width, height)
    return {
        "format": 0.3,
        "resolution": {
            "map_origin": _point(0, 0),
            "map_size": _point(width, height),
            "pixels_per_grid": pixels,
        },
        "line_of_sight": [[_point(x, y) for x, y in line] for line in _walls(site)],
        "objects_line_of_sight": [],
        "portals": list(_portals(site)),
        "lights": list(_lights(site)),
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "image": base64.b64encode(vtt_picture(site, style, (width, height), pixels)).decode(),
    }


def _pixels_per_square(width: int, height: int) -> int:
    """100 pixels, which Foundry's importer assumes. If the picture would be too large, 70 or fewer."""
    side, squares = max(width, height), width * height
    for liked in (100, 70):
        if squares * liked**2 <= MAX_PIXELS and side * liked <= MAX_SIDE:
            return liked
    return max(min(math.isqrt(_COARSE_PIXELS // squares), MAX_SIDE // side) // 5 * 5, _FEWEST)


def _refuse_unplayable(sheet: Sheet) -> None:
    place, site = sheet.location, SiteGrid(sheet)
    if place.representation_type == "world_map" or site.look.overview:
        raise InvalidInput(
            f"The map of {place.name} is an overview, with cells of {site.cell_m:g} m, and Universal VTT "
            "is for floors that are played on. Export a level, a district or a battle map, "
            "or use tiled or geojson."
        )
    if max(site.width, site.height) > MAX_SQUARES:
        raise InvalidInput(
            f"The map of {place.name} is {site.width}×{site.height} squares, and the limit for "
            f"Universal VTT is {MAX_SQUARES} a side. Generate a smaller one, or use tiled."
        )


def _walls(site: SiteGrid) -> list[list[Point]]:
    """The walls as drawn. They are simplified in a district, and wherever they have too many segments."""
    for simplify in (True,) if site.layers else (False, True):
        lines = list(_sight_lines(site, simplify))
        segments = sum(len(line) - 1 for line in lines) + len(site.openings)
        if segments <= MANY_WALLS:
            return lines
    notify(
        f"The map of {site.sheet.location.name} has {segments:,} wall segments, and some tabletops refuse "
        f"more than {MANY_WALLS:,}. If yours does, generate a smaller map."
    )
    return lines


def _sight_lines(site: SiteGrid, simplify: bool) -> Iterator[list[Point]]:
    """The lines that block sight: the walls, and an octagon around each free pillar or tree."""
    free = site.round_solids
    solid = site.solid & ~free
    if site.wall_lines:
        yield from site.wall_lines.sight_lines()
        solid &= ~site.mask("wall")
    for ring in (district_wall_rings if site.layers else wall_rings)(site, solid):
        yield from inner_lines(_simplified(ring) if simplify else ring, site.width, site.height)
    for x, y in cells(free):
        radius = RADII[site.legend[site.grid[y, x]].name]
        turns = ((corner % 8 + 0.5) * math.tau / 8 for corner in range(9))
        yield [(x + 0.5 + radius * math.cos(turn), y + 0.5 + radius * math.sin(turn)) for turn in turns]


def _simplified(ring: Sequence[Point]) -> list[Point]:
    """The ring simplified by the Douglas–Peucker algorithm.

    Points on grid corners stay, because walls meet doors and the map's edge there.
    """
    points = [*ring, ring[0]]
    corners = {at for at, (x, y) in enumerate(ring) if x % 1 == y % 1 == 0}
    stretches = pairwise(sorted(corners | {0, len(ring) // 2, len(ring)}))
    lines = (LineString(points[first : last + 1]) for first, last in stretches)
    kept = (line.simplify(_TOLERANCE, preserve_topology=False).coords[:-1] for line in lines)
    return corners_of([(x, y) for stretch in kept for x, y in stretch])


def _portals(site: SiteGrid) -> Iterator[dict[str, Any]]:
    """A portal for each door and window, and a closed one across each closed passage that has no door."""
    lines = site.wall_lines
    for x, y, east_west, terrain in site.openings:
        ends = lines.span(x, y, east_west) if lines else _span(x + 0.5, y + 0.5, east_west, 1)
        yield _portal(*ends, closed=terrain.door)
    for bar in barriers(site):
        if not bar.on_door:
            yield _portal(*_span(bar.x, bar.y, bar.east_west, bar.length), closed=True)


def _span(x: float, y: float, east_west: bool, length: float) -> tuple[Point, Point]:
    """The ends of a line whose middle is at x, y."""
    east, south = (length / 2, 0) if east_west else (0, length / 2)
    return (x - east, y - south), (x + east, y + south)


def _portal(start: Point, end: Point, *, closed: bool) -> dict[str, Any]:
    (ax, ay), (bx, by) = start, end
    return {
        "position": _point((ax + bx) / 2, (ay + by) / 2),
        "bounds": [_point(ax, ay), _point(bx, by)],
        "rotation": math.atan2(by - ay, bx - ax) or 0,
        "closed": closed,
        "freestanding": False,
    }


def _lights(site: SiteGrid) -> Iterator[dict[str, Any]]:
    """A light for each prop that sheds one, such as a hearth or a candle."""
    for terrain in site.present:
        if reach := PROPS[terrain.name].light if terrain.name in PROPS else 0:
            for x, y, width, height in rectangles(site.mask(terrain.name)):
                position = _point(x + width / 2, y + height / 2)
                yield {
                    "position": position,
                    "range": reach,
                    "intensity": 1,
                    "color": "ffffb066",
                    "shadows": True,
                }


def _point(x: float, y: float) -> dict[str, float]:
    return {"x": int(x) if x == int(x) else round(x, 2), "y": int(y) if y == int(y) else round(y, 2)}
