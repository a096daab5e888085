"""The layout of a site's picture: the title above the map, the key beside it, and the symbols below."""

import math

from locations.render.frames import Frame
from locations.render.sites.layers.ground import is_known
from locations.render.sites.model.site_grid import SiteGrid, Terrain
from locations.render.sites.page.key import RoomKey
from locations.render.sites.page.paragraphs import wrapped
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
_EXPLAINED = ("door", "secret_door", "window", "stairs_up", "stairs_down", "pit")


class PageLayout:
    def __init__(self, site: SiteGrid) -> None:
        side = max(site.width, site.height)
        self.scale = min(max(_MAP_SIDE // side, _CELL_SIZES[0]), _CELL_SIZES[1], _LONGEST_SIDE // side)
        """The picture's units to a cell."""
        self.places = [each for each in site.sheet.places if _stands_on(each, site)]
        self.symbols = _legend_entries(site)
        across, down = site.width * self.scale, site.height * self.scale
        self.bleed = bleed = max(self.scale * 2 // 3, 16) if site.look.underground else 0
        room_across = max(across + 2 * bleed, _LEAST_ROOM[0])
        room_down = max(down + 2 * bleed, _LEAST_ROOM[1])
        numbered = [each for each in self.places if each.number is not None]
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
        rows = max(1, math.ceil(len(self.symbols) / self.symbol_columns))
        self.frame = Frame.flat(width, self.foot + rows * SYMBOL_ROW + MARGIN - 8, self.scale, left, top)


def _stands_on(place: Location, site: SiteGrid) -> bool:
    cell = place.cell
    return place.kind != JUNCTION and cell is not None and cell[0] < site.width and cell[1] < site.height


def _legend_entries(site: SiteGrid) -> list[Terrain]:
    """The terrains that the legend explains: doors and stairs, obstacles, and any that is not built in."""

    def worth_it(terrain: Terrain) -> bool:
        if site.look.outlines:
            return not site.layers and not is_known(terrain)
        hinders = terrain.speed < 1 and terrain.name not in ("wall", "building")
        return terrain.name in _EXPLAINED or not is_known(terrain) or hinders

    def order(terrain: Terrain) -> tuple[int, str]:
        return (*_EXPLAINED, terrain.name).index(terrain.name), terrain.name

    return sorted(filter(worth_it, site.present), key=order)[:MAX_SYMBOLS]
