"""The maps of a booklet, each with its printed size and page orientation."""

from collections.abc import Iterator
from itertools import product
from math import ceil
from typing import NamedTuple

from locations.export.pdf.options import DEFAULT_STYLE
from locations.export.pdf.typesetting import as_svg
from locations.render import frame, is_world, render, styles
from locations.render.frames import Drawing, Frame
from locations.render.registry import STYLES
from locations.render.sites import picture
from locations.render.sites.fog import Window
from locations.render.sites.layers.contour_lines import contour_interval
from locations.render.sites.model.site_grid import SiteGrid
from locations.render.sites.page.layout import MARGIN, PageLayout
from locations.render.svg import group, placed
from locations.values import JUNCTION, Sheet

_PART = 240, 160
"""The most cells of a world whose names can be read on one page."""
_LEEWAY, _PART_OVERLAP = 1.3, 4
_SIDE_MARGINS, _HEAD_AND_FOOT = 72, 134
_LARGEST_SCALE, _SMALL_SCALE, _WORTH_TURNING = 0.36, 0.29, 1.12
"""Scales are in points to a unit of the picture."""
_RULERS = 34


class BookletMap(NamedTuple):
    svg: str
    frame: Frame
    caption: str = ""

    def fitted(self, paper: tuple[float, float]) -> tuple[float, bool]:
        """Its width in points, and whether it needs a landscape page."""
        width, height = self.frame.width, self.frame.height
        upright, turned = (
            min((72 * across - _SIDE_MARGINS) / width, (72 * down - _HEAD_AND_FOOT) / height)
            for across, down in (paper, paper[::-1])
        )
        landscape = upright < _SMALL_SCALE and turned > upright * _WORTH_TURNING
        return width * (turned if landscape else min(upright, _LARGEST_SCALE)), landscape


def booklet_maps(sheet: Sheet, style: str) -> Iterator[BookletMap]:
    """The whole map, and then the parts of a large world. Ink is used if the style cannot draw it."""
    style = style if style in styles(sheet) else DEFAULT_STYLE
    if not is_world(sheet):
        yield _picture(sheet, style) if STYLES[style].shows_tiles else _site(sheet, style)
        return
    yield _picture(sheet, style)
    for x, y, width, height in parts(sheet):
        caption = f"Enlarged, from {x},{y} to {x + width - 1},{y + height - 1}"
        yield _picture(sheet, style, (x, y, width, height))._replace(caption=caption)


def parts(sheet: Sheet) -> list[Window]:
    """The windows of a large world that have places in them. They overlap a little."""
    size = sheet.view.width, sheet.view.height
    counts = [ceil(side / (most * _LEEWAY)) for side, most in zip(size, _PART, strict=True)]
    if not is_world(sheet) or counts == [1, 1]:
        return []
    width, height = (ceil(side / count) for side, count in zip(size, counts, strict=True))
    cells = (each.cell for each in sheet.places if each.cell and each.kind != JUNCTION)
    settled = {(y // height, x // width) for x, y in cells}
    found = []
    for row, column in sorted(settled.intersection(product(range(counts[1]), range(counts[0])))):
        left, top = max(column * width - _PART_OVERLAP, 0), max(row * height - _PART_OVERLAP, 0)
        right, bottom = (column + 1) * width + _PART_OVERLAP, (row + 1) * height + _PART_OVERLAP
        found.append((left, top, min(right, size[0]) - left, min(bottom, size[1]) - top))
    return found if len(found) > 1 else []


def _picture(sheet: Sheet, style: str, window: Window | None = None) -> BookletMap:
    svg = render(sheet, style=style, format="svg", window=window, hide=["ornaments"] if window else [])
    return BookletMap(svg.decode(), frame(sheet, style, window=window))


def _site(sheet: Sheet, style: str) -> BookletMap:
    """The picture without its title and its list of rooms, which the booklet has as text."""
    site = SiteGrid(sheet)
    page = PageLayout(site, room_key=False)
    whole = picture.draw(sheet, style, frozenset({"ornaments"}), room_key=False)
    left, top = MARGIN - _RULERS, page.map[1] - page.bleed - _RULERS
    cut = Frame.flat(whole.frame.width - 2 * left, whole.frame.height - top - left, 1)
    interval = contour_interval(site)
    drawing = Drawing(group([whole.body], transform=placed(-left, -top)), cut, whole.ground)
    return BookletMap(as_svg(drawing), cut, f"Contours are {interval} m apart" if interval else "")
