"""Reads from the finished map what a room holds and where, and what shape it has."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from generators.catalog.props import PROPS
from generators.catalog.themes import SIGHTS, Sight, Theme
from generators.compass import STEPS
from generators.sites.canvas import SIDES
from generators.sites.dungeon.options import SQUARES
from generators.sites.dungeon.rooms.room_list import Room
from generators.sites.legend import Cell
from generators.wording import FEET_PER_SQUARE, NUMBERS, direction

_OFF_CENTRE = 0.36
"""How far from a room's middle, as a share of the way to its wall, a thing is on one side."""


class Thing(NamedTuple):
    """All of one prop in a room."""

    prop: str
    cells: list[Cell]
    amount: int
    sight: Sight

    @property
    def phrase(self) -> str:
        if self.amount == 1:
            return self.sight.one
        return f"{NUMBERS[self.amount] if self.amount < len(NUMBERS) else 'many'} {self.sight.several}"

    @property
    def verb(self) -> str:
        return self.sight.verb + "s" * (self.amount == 1)


def things_in(room: Room, terrain: Sequence[Sequence[str]], theme: Theme) -> dict[str, Thing]:
    """By prop, all that a visitor would notice. The room's own furniture comes first."""
    found: dict[str, list[Cell]] = {prop: [] for prop in room.props}
    for x, y in room.cells:
        found.setdefault(terrain[y][x], []).append((x, y))
    things = {}
    for prop, cells in found.items():
        sight = (
            theme.sights.get(prop) or SIGHTS.get(prop) or (_plain_sight(prop) if prop in room.props else None)
        )
        if cells and sight:
            amount = 1 if not sight.several else _count_pieces(cells) if sight.joins else len(cells)
            things[prop] = Thing(prop, cells, amount, sight)
    return things


def _plain_sight(name: str) -> Sight:
    one, several = (prop := PROPS[name]).one_and_several
    return Sight(one=one, several=several, verb="lie" if prop.speed else "stand", joins=prop.merges)


def _count_pieces(cells: Sequence[Cell]) -> int:
    left, count = set(cells), 0
    while left:
        count, waiting = count + 1, [left.pop()]
        for x, y in waiting:
            near = left.intersection((x + dx, y + dy) for dx, dy in SIDES)
            left -= near
            waiting += near
    return count


def place_of(thing: Thing, room: Room, built: bool) -> str:
    """Where a thing is, in words that "of the room" may follow. Only a `built` room has niches."""
    ground, (height, width), (left, top) = set(room.cells), room.mask.shape, room.origin
    xs, ys = map(set, zip(*thing.cells, strict=True))
    walls = [
        {name for name, (dx, dy) in STEPS.items() if (x + dx, y + dy) not in ground} for x, y in thing.cells
    ]
    east, south = (
        (min(xs) + max(xs) + 1 - 2 * left) / width - 1,
        (min(ys) + max(ys) + 1 - 2 * top) / height - 1,
    )
    spread = max((max(xs) - min(xs) + 1) / width, (max(ys) - min(ys) + 1) / height)
    side = direction(east, south)
    if built and all(len(each) == 3 for each in walls):
        return "in the niches" if thing.amount > 1 else "in a niche"
    if 2 * len(thing.cells) > len(room.cells):
        return "over most"
    if spread <= 0.5 and min(abs(east), abs(south)) > _OFF_CENTRE and any(walls):
        return f"in the {'south' if south > 0 else 'north'}-{'east' if east > 0 else 'west'} corner"
    if all(side in each for each in walls) and max(abs(east), abs(south)) > _OFF_CENTRE:
        return f"{'along' if len(thing.cells) > 2 else 'against'} the {side} wall"
    if thing.amount > 1 and all(walls):
        corners = thing.amount <= 4 and all(len(each) == 2 for each in walls) and len(xs) * len(ys) <= 4
        return "in the corners" if corners and spread > 0.5 else "by the walls"
    if spread <= 0.5 or (thing.amount == 1 and not any(walls)) or max(abs(east), abs(south)) > _OFF_CENTRE:
        return f"on the {side} side" if max(abs(east), abs(south)) > _OFF_CENTRE else "in the middle"
    if thing.amount == len(thing.cells) == 4 and len(xs) == len(ys) == 2:
        return "towards the corners"
    if thing.amount == len(thing.cells) == 8 and len(xs) == len(ys) == 4 and _is_round(room):
        return "in a ring about the middle"
    if thing.amount >= 4 and min(len(xs), len(ys)) == 2 and len(xs) * len(ys) == len(thing.cells):
        return "in two rows across the floor"
    return "across the floor"


def shape_of(room: Room, theme: Theme) -> str:
    """Such as "small chamber" or "round hall"."""
    (height, width), squares = room.mask.shape, len(room.cells)
    noun, filled = theme.nouns[squares in SQUARES["large"]], squares / room.mask.size
    if max(width, height) >= 2 * min(width, height):
        return f"long {noun}"
    if width == height and not theme.eroded and (filled == 1 or _is_round(room)):
        return f"{'square' if filled == 1 else 'round'} {noun}"
    if filled < 0.62 and squares not in SQUARES["small"]:
        return f"irregular {noun}"
    sizes = {"small": "small ", "medium": "", "large": "wide "}
    return next(word for size, word in sizes.items() if squares in SQUARES[size]) + noun


def _is_round(room: Room) -> bool:
    """Whether its squares are those of a disc, give or take a tenth of its radius."""
    radius = len(room.mask) / 2
    reach = np.hypot(*(np.indices(room.mask.shape) + 0.5 - radius)) / radius
    return bool(radius > 4 and room.mask[reach < 0.9].all() and not room.mask[reach > 1.05].any())


def size_of(room: Room) -> str:
    """Such as "35 by 25 feet", or "some 40 feet across" if the room is no rectangle."""
    short, long = sorted(FEET_PER_SQUARE * side for side in room.mask.shape)
    if not room.mask.all():
        return f"some {long} feet {'from end to end' if long >= 1.4 * short else 'across'}"
    return f"{long} feet each way" if long == short else f"{long} by {short} feet"
