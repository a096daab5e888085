"""Gives each room a purpose that suits it, and the furniture, name and description that go with it."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from generators.catalog.themes import Theme
from generators.seeds import Stream
from generators.sites.briefs import RoomBrief
from generators.sites.canvas import FLOOR, Canvas, beside
from generators.sites.dungeon.layout.level_layout import LevelSpec
from generators.sites.dungeon.rooms.descriptions import RoomNamer
from generators.sites.dungeon.rooms.room_list import Room
from generators.sites.furniture import Furnisher
from generators.sites.furniture_patterns import RoomFrame


def furnish_rooms(canvas: Canvas, rooms: list[Room], spec: LevelSpec, founder: str, random: Stream) -> None:
    """Furnishes, names and describes the rooms. Entrances, pins and kept children's squares stay clear."""
    inside = canvas.mask_of([cell for room in rooms for cell in room.cells])
    free = inside & (canvas.terrain == FLOOR) & ~canvas.pinned & ~beside(canvas.walkable & ~inside)
    free &= ~canvas.mask_of([cell for _, cell in spec.standing])
    furnisher, used = Furnisher(canvas, free), Counter[str]()
    namer = RoomNamer(spec.theme, founder, [each.name for each in spec.kept], random)
    purposes = spec.theme.rooms
    key = next(iter(purposes))  # A room that no purpose suits takes that of the room before it.
    for room in rooms:
        space, former = RoomFrame(room.cells, room.entry), _former_purpose(room, canvas, spec)
        candidates = _candidate_purposes(room, space, spec.theme, used, random)
        for key in [former] if former in purposes else candidates:
            if furnisher.furnish(space, random.choice(purposes[key].furniture), random):
                break
        used[key] += 1
        room.purpose = key
        room.name, room.description = namer.name(purposes[key]), namer.describe(purposes[key])
        if room.kept is None or room.kept.map_x is None:
            room.hub = furnisher.middle(room.cells, spec.old.region if spec.old else inside)
    furnisher.finish()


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
