"""The layout of a site's picture: the title above the map, the key beside it, and the symbols below."""

import math
from collections.abc import Sequence

import numpy as np

from generators.catalog.props import PROPS
from locations.render.frames import Frame
from locations.render.sites.fog import Window
from locations.render.sites.layers.ground import is_known
from locations.render.sites.model.site_grid import SiteGrid, Terrain
from locations.render.sites.page.key import RoomKey
from locations.render.sites.page.paragraphs import wrapped
from locations.render.sites.page.swatches import CLOSED, WAY_OUT
from locations.render.text import Box, Type
from locations.values import JUNCTION, Location

MARGIN = 64
HEAD = 190
SYMBOL_WIDTH, SYMBOL_ROW = 216, 56
SCALE_WIDTH = 400
MAX_SYMBOLS = 36
DESCRIPTION, DESCRIPTION_ROW = Type(22, italic=True), 29

_MAP_SIDE = 1560
_WIDEST_DESCRIPTION = 1300
_LEAST_ROOM = 900, 420
_CELL_SIZES = 12, 72
_LONGEST_SIDE = 3200
_LEAST_WINDOW, _WINDOW_MARGIN = (26, 18), 5
_LEAST_SIGN = 34
_EXPLAINED = ("door", "secret_door", "window", "stairs_up", "stairs_down", "pit")


class PageLayout:
    def __init__(self, site: SiteGrid, room_key: bool = True) -> None:
        self.places = [each for each in site.sheet.places if _stands_on(each, site)]
        self.window = x, y, columns, rows = _window(site, self.places)
        """The cells that are shown."""
        side = max(columns, rows)
        self.scale = min(max(_MAP_SIDE // side, _CELL_SIZES[0]), _CELL_SIZES[1], _LONGEST_SIDE // side)
        """The picture's units to a cell."""
        self.sign_size = max(1.0, _LEAST_SIGN / self.scale)
        """The width of a party's token and other signs, in cells."""
        self.symbols = [] if site.sheet.image else _legend_entries(site)
        self.symbols += [CLOSED] * bool(site.sheet.closed) + [WAY_OUT] * bool(site.sheet.ways_out)
        across, down = columns * self.scale, rows * self.scale
        self.bleed = bleed = max(self.scale * 2 // 3, 16) if site.look.underground else 0
        room_across = max(across + 2 * bleed, _LEAST_ROOM[0])
        room_down = max(down + 2 * bleed, _LEAST_ROOM[1])
        numbered = [each for each in self.places if room_key and each.number is not None]
        numbered.sort(key=lambda each: each.number or 0)
        self.key = RoomKey(numbered, room_down - 2 * bleed)
        width = 2 * MARGIN + room_across + self.key.width
        told = " ".join(each.description for each in (site.sheet.whole, site.sheet.location) if each)
        self.description = wrapped(told, DESCRIPTION, min(width - 4 * MARGIN, _WIDEST_DESCRIPTION), 3)
        head = HEAD + len(self.description) * DESCRIPTION_ROW + 8 * bool(self.description)
        left, top = MARGIN + (room_across - across) // 2, head + (room_down - down) // 2
        self.map: Box = left, top, left + across, top + down
        self.key_left, self.key_top = MARGIN + room_across + 30, head + bleed

        self.symbol_columns = (width - 2 * MARGIN - SCALE_WIDTH) // SYMBOL_WIDTH
        self.foot = head + room_down + 28
        height = self.foot + max(1, math.ceil(len(self.symbols) / self.symbol_columns)) * SYMBOL_ROW
        self.origin = left - x * self.scale, top - y * self.scale
        """Where the map's top left corner would lie."""
        self.frame = Frame.flat(width, height + MARGIN - 8, self.scale, *self.origin)


def _window(site: SiteGrid, places: Sequence[Location]) -> Window:
    """The whole map or, for a party, what it has seen and heard of, with a margin."""
    sheet, shown = site.sheet, ~site.unexplored
    if shown.all() or not shown.any():
        return 0, 0, site.width, site.height
    cells = [each.cell for each in places if each.cell] + [(int(e.x), int(e.y)) for e in sheet.markers]
    cells += [(x, y) for stretch in sheet.journey.stretches for x, y in stretch] if sheet.journey else []
    for x, y in cells:
        shown[y : y + 1, x : x + 1] = True
    spans = []
    for axis, size, least in zip((0, 1), (site.width, site.height), _LEAST_WINDOW, strict=True):
        used = np.flatnonzero(shown.any(axis=axis))
        first, stop = int(used[0]), int(used[-1]) + 1
        length = min(size, max(least, stop - first + 2 * _WINDOW_MARGIN))
        spans.append((min(max((first + stop - length) // 2, 0), size - length), length))
    (x, width), (y, height) = spans
    return x, y, width, height


def _stands_on(place: Location, site: SiteGrid) -> bool:
    cell = place.cell
    return place.kind != JUNCTION and cell is not None and cell[0] < site.width and cell[1] < site.height


def _legend_entries(site: SiteGrid) -> list[Terrain]:
    """The terrains that the legend explains: doors and stairs, obstacles, and any that is not built in."""

    def worth_it(terrain: Terrain) -> bool:
        if site.look.outlines:
            return not site.layers and not is_known(terrain)
        hinders = terrain.speed < 1 and terrain.name not in ("wall", "building")
        may_be_a_users = terrain.name in PROPS and PROPS[terrain.name].replaceable
        return terrain.name in _EXPLAINED or not is_known(terrain) or may_be_a_users or hinders

    def order(terrain: Terrain) -> tuple[int, str]:
        return (*_EXPLAINED, terrain.name).index(terrain.name), terrain.name

    return sorted(filter(worth_it, site.present), key=order)[:MAX_SYMBOLS]
