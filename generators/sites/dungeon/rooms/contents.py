"""Gives each room a purpose that suits it, and the furniture and name that go with it."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from generators.catalog.themes import Theme
from generators.seeds import Stream
from generators.sites.briefs import RoomBrief
from generators.sites.canvas import FLOOR, Canvas, beside
from generators.sites.dungeon.layout.level_layout import LevelSpec
from generators.sites.dungeon.rooms.names import RoomNamer
from generators.sites.dungeon.rooms.requests import purpose_of
from generators.sites.dungeon.rooms.room_list import Room
from generators.sites.furniture import Furnisher
from generators.sites.furniture_patterns import RoomFrame
from generators.sites.legend import code_of


def furnish_rooms(canvas: Canvas, rooms: list[Room], spec: LevelSpec, founder: str, random: Stream) -> None:
    """Furnishes and names the rooms. Entrances, pins and kept children's squares stay clear."""
    inside = canvas.mask_of([cell for room in rooms for cell in room.cells])
    free = inside & (canvas.terrain == FLOOR) & ~canvas.pinned & ~beside(canvas.walkable & ~inside)
    free &= ~canvas.mask_of([cell for _, cell in spec.standing])
    furnisher, used = Furnisher(canvas, free), Counter[str]()
    taken = [*(each.name for each in spec.kept), *(each.name for each in spec.requests)]
    namer = RoomNamer(spec.theme, founder, taken, random)
    purposes = spec.theme.rooms
    key = next(iter(purposes))  # A room that no purpose suits takes that of the room before it.
    for room in rooms:
        before = RoomBrief.read(room.kept.brief).furnishing if room.kept else None
        seed, x, y = room.furnishing = before or [random.below(1 << 30), *room.entry]
        space, former = RoomFrame(room.cells, (x, y)), _former_purpose(room, canvas, spec)
        candidates = _candidate_purposes(room, space, spec.theme, used, random)
        if room.request and (wanted := purpose_of(room.request, spec.theme)):
            former = wanted
        for key in [former] if former in purposes else candidates:
            own = Stream(seed, key)
            if furnisher.furnish(space, orders := own.choice(purposes[key].furniture), own):
                room.props = [order.partition(":")[2] for order in orders.split()]
                break
        used[key] += 1
        room.purpose = key
        room.name = room.request.name if room.request else namer.name(purposes[key])
        if room.kept is None or room.kept.map_x is None:
            room.hub = furnisher.middle(room.cells, spec.old.region if spec.old else inside)
    furnisher.finish()


def pave_rooms(canvas: Canvas, rooms: list[Room], theme: Theme) -> None:
    """Lays the floor of each room whose purpose has one."""
    for room in rooms:
        if floor := theme.rooms[room.purpose].floor:
            bare = (canvas.terrain == FLOOR) & canvas.editable & ~canvas.pinned
            canvas.terrain[canvas.mask_of(room.cells) & bare] = code_of(floor)


def _former_purpose(room: Room, canvas: Canvas, spec: LevelSpec) -> str:
    """The purpose that a room had before, if it is kept or lies mostly where nothing may change."""
    key = RoomBrief.read(room.kept.brief).purpose if room.kept else None
    if not key and (old := spec.old):
        columns, rows = np.array(room.cells).T
        before = int(old.rooms[rows, columns].max())
        if 2 * canvas.editable[rows, columns].sum() < len(rows) and 0 < before <= len(old.purposes):
            key = old.purposes[before - 1]
    return key or ""


def _shape(room: Room, space: RoomFrame) -> str:
    """`niched`, `round`, or an empty string for any other shape."""
    if room.mask.all():
        return ""
    if sum(space.walls_beside(cell) == 3 for cell in room.cells) > 1:
        return "niched"
    height, width = room.mask.shape
    return "round" if height == width > 8 and 10 * len(room.cells) < 9 * room.mask.size else ""


def _candidate_purposes(
    room: Room, space: RoomFrame, theme: Theme, used: Counter[str], random: Stream
) -> Iterator[str]:
    """The purposes to try, in weighted random order: those for the room's role first, and seldom a repeat."""
    shape = _shape(room, space) if any(each.shape for each in theme.rooms.values()) else ""
    for role in (room.role, ""):
        weights = {
            key: each.weight / (1 + 9 * used[key])
            for key, each in theme.rooms.items()
            if each.role == role and each.squares[0] <= len(room.cells) <= each.squares[1]
            if each.shape in ("", shape) and each.weight > 0
        }
        while weights:
            yield (key := random.choice(list(weights), list(weights.values())))
            del weights[key]
