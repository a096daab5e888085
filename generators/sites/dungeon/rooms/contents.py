"""Gives each room a purpose that suits it, and the furniture, name and description that go with it."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from generators.seeds import Stream
from generators.sites.canvas import FLOOR, Canvas, beside
from generators.sites.dungeon.layout.level_layout import Demands
from generators.sites.dungeon.rooms.descriptions import Christener, Purpose, purposes
from generators.sites.dungeon.rooms.room_list import Room
from generators.sites.furniture import Furnisher
from generators.sites.furniture_patterns import Space


def stock(canvas: Canvas, rooms: list[Room], demands: Demands, founder: str, random: Stream) -> None:
    """Furniture never stands in a room's mouth, on a pin or on a kept child."""
    inside = canvas.mask_of([cell for room in rooms for cell in room.cells])
    free = inside & (canvas.terrain == FLOOR) & ~canvas.pinned & ~beside(canvas.walkable & ~inside)
    free &= ~canvas.mask_of([cell for _, cell in demands.standing])
    furnisher, used = Furnisher(canvas, free), Counter[str]()
    christener = Christener(demands.theme, founder, [each.name for each in demands.kept], random)
    for room in rooms:
        space, settled = Space(room.cells, room.way_in), _settled(room, canvas, demands)
        for purpose in [settled] if settled else _suited(room, space, demands.theme, used, random):
            if furnisher.furnish(space, random.choice(purpose.furniture), random):
                break
        used[purpose.key] += 1
        room.purpose = purpose.key
        room.name, room.description = christener.name(purpose), christener.describe(purpose)
        if room.kept is None or room.kept.map_x is None:
            room.hub = furnisher.middle(room.cells, demands.old.region if demands.old else inside)
    furnisher.finish()


def _settled(room: Room, canvas: Canvas, demands: Demands) -> Purpose | None:
    """The purpose that a room had before, if it is kept or lies mostly where nothing may change."""
    key = room.kept and room.kept.brief.get("purpose")
    if not key and (old := demands.old):
        columns, rows = np.array(room.cells).T
        before = int(old.rooms[rows, columns].max())
        if 2 * canvas.editable[rows, columns].sum() < len(rows) and 0 < before <= len(old.purposes):
            key = old.purposes[before - 1]
    return next((each for each in purposes(demands.theme) if each.key == key), None) if key else None


def _shape(room: Room, space: Space) -> str:
    """A room that fills its box is plain. Others may have niches, or be as round as a circle is."""
    if room.mask.all():
        return ""
    if sum(space.walls_beside(cell) == 3 for cell in room.cells) > 1:
        return "niched"
    height, width = room.mask.shape
    return "round" if height == width > 8 and 10 * len(room.cells) < 9 * room.mask.size else ""


def _suited(room: Room, space: Space, theme: str, used: Counter[str], random: Stream) -> Iterator[Purpose]:
    """Purposes to try in turn: those of the room's role first, and seldom one that the level has already."""
    shape = _shape(room, space) if theme == "crypt" else ""
    for role in (room.role, ""):
        fitting = [
            each
            for each in purposes(theme)
            if each.role == role and each.squares[0] <= len(room.cells) <= each.squares[1]
            if each.shape in ("", shape)
        ]
        while fitting:
            purpose = random.choice(fitting, [each.weight / (1 + 9 * used[each.key]) for each in fitting])
            fitting.remove(purpose)
            yield purpose
