"""The layout of a site's picture: the title above the map, the key beside it, and the symbols below."""

import math

from locations.render.frames import Frame
from locations.render.sites.layers.ground import is_known
from locations.render.sites.model.site_grid import Plan, Terrain
from locations.render.sites.page.key import Key
from locations.render.sites.page.paragraphs import wrapped
from locations.render.text import Box, Type
from locations.values import JUNCTION, Location

MARGIN = 64
HEAD = 190
SYMBOL_WIDTH, SYMBOL_ROW = 216, 56
SCALE_WIDTH = 400
MAX_SYMBOLS = 36
STORY, STORY_ROW = Type(22, italic=True), 29

_MAP_SIDE = 1560
_WIDEST_STORY = 1300
_LEAST_ROOM = 900, 420
_CELL_SIZES = 12, 72
_LONGEST_SIDE = 3200
_EXPLAINED = ("door", "secret_door", "window", "stairs_up", "stairs_down", "pit")


class Page:
    def __init__(self, plan: Plan) -> None:
        side = max(plan.width, plan.height)
        self.scale = min(max(_MAP_SIDE // side, _CELL_SIZES[0]), _CELL_SIZES[1], _LONGEST_SIDE // side)
        """The picture's units to a cell."""
        self.places = [each for each in plan.sheet.places if _stands_on(each, plan)]
        self.symbols = _explained(plan)
        across, down = plan.width * self.scale, plan.height * self.scale
        self.bleed = bleed = max(self.scale * 2 // 3, 16) if plan.underground else 0
        room_across = max(across + 2 * bleed, _LEAST_ROOM[0])
        room_down = max(down + 2 * bleed, _LEAST_ROOM[1])
        numbered = sorted((each for each in self.places if each.number is not None), key=_number)
        self.key = Key(numbered, room_down - 2 * bleed)
        width = 2 * MARGIN + room_across + self.key.width
        told = " ".join(each.description for each in (plan.sheet.whole, plan.sheet.location) if each)
        self.story = wrapped(told, STORY, min(width - 4 * MARGIN, _WIDEST_STORY), 3)
        head = HEAD + len(self.story) * STORY_ROW + 8 * bool(self.story)
        left, top = MARGIN + (room_across - across) // 2, head + (room_down - down) // 2
        self.map: Box = left, top, left + across, top + down
        self.key_left, self.key_top = MARGIN + room_across + 30, head + bleed

        self.symbol_columns = (width - 2 * MARGIN - SCALE_WIDTH) // SYMBOL_WIDTH
        self.foot = head + room_down + 28
        rows = max(1, math.ceil(len(self.symbols) / self.symbol_columns))
        self.frame = Frame.flat(width, self.foot + rows * SYMBOL_ROW + MARGIN - 8, self.scale, left, top)


def _number(place: Location) -> int:
    return place.number or 0


def _stands_on(place: Location, plan: Plan) -> bool:
    cell = place.cell
    return place.kind != JUNCTION and cell is not None and cell[0] < plan.width and cell[1] < plan.height


def _explained(plan: Plan) -> list[Terrain]:
    """What a reader may not know at sight: the ways through, what matters in a fight, a plugin's terrain."""

    def worth_it(terrain: Terrain) -> bool:
        if plan.theme in ("town", "district"):
            return not plan.layers and not is_known(terrain)
        hinders = terrain.speed < 1 and terrain.name not in ("wall", "building")
        return terrain.name in _EXPLAINED or not is_known(terrain) or hinders

    def order(terrain: Terrain) -> tuple[int, str]:
        return (*_EXPLAINED, terrain.name).index(terrain.name), terrain.name

    return sorted(filter(worth_it, plan.present), key=order)[:MAX_SYMBOLS]
