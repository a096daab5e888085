"""Reads the JSON export of Watabou's One Page Dungeon as a level with rooms and the walks between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from scipy import ndimage

from generators.contract import SELF, Draft, DraftEdge
from generators.map_schema import FORMAT, SQUARE_M
from generators.options import explain
from generators.sites.canvas import beside, cells_of
from generators.sites.legend import CODE, Cell, Legend, Mask
from generators.sites.rectangles import area
from generators.sites.walks import Ground
from locations.errors import InvalidInput
from locations.importing.readings import ImportedMap
from locations.importing.source import Source, one_line
from locations.tree.fields import MAX_DESCRIPTION, check_text

MAX_SQUARES = 256
MAX_ROOMS = 300
_MAX_PAIRS = 2000

_WAY_OUT, _LOCKED, _SECRET = 3, 5, 6
_DOORS = {
    0: ("floor", None),
    1: ("door", None),
    2: ("floor", "narrow opening"),
    _WAY_OUT: ("stairs_up", None),
    4: ("door", "portcullis"),
    _LOCKED: ("door", "double door"),
    _SECRET: ("secret_door", None),
    7: ("door", "barred door"),
    8: ("stairs_down", None),
    9: ("floor", "steps"),
}
"""By a door's type: its terrain, and what the edges through it list under the attribute `passes`."""
_A_KEY = re.compile(r"\bkey\b", re.IGNORECASE)

Whole = Annotated[int, Field(ge=-(10**6), le=10**6)]
Real = Annotated[float, Field(ge=-(10**6), le=10**6)]


class _Point(BaseModel):
    x: Real
    y: Real


class _Square(BaseModel):
    x: Whole
    y: Whole


class _Rect(_Square):
    w: Annotated[Whole, Field(ge=1)]
    h: Annotated[Whole, Field(ge=1)]
    rotunda: bool = False
    ending: bool = False


class _Door(_Square):
    type: int


class _Note(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: str
    ref: str = ""
    pos: _Point


class _Export(BaseModel):
    title: str = ""
    story: str = ""
    rects: list[_Rect] = Field(min_length=1, max_length=5000)
    doors: list[_Door] = Field([], max_length=2000)
    notes: list[_Note] = Field([], max_length=1000)
    columns: list[_Point] = Field([], max_length=2000)
    water: list[_Square] = []


@dataclass
class _Room:
    rect: _Rect
    zone: int
    notes: list[_Note] = field(default_factory=list)
    hub: Cell = (0, 0)

    @property
    def key(self) -> str:
        return f"room:{self.rect.x},{self.rect.y},{self.rect.w},{self.rect.h}"


def read(source: Source) -> ImportedMap:
    try:
        export = _Export.model_validate(source.json)
    except ValidationError as error:
        raise InvalidInput(f"The One Page Dungeon is damaged: {explain(error)}.") from None
    return ImportedMap(_Level(export, one_line(export.title) or source.title or "Dungeon").draft())


class _Level:
    """The export on a grid with a rim of rock. `zones` numbers the rooms' squares, from 1."""

    def __init__(self, export: _Export, name: str) -> None:
        self.export, self.name, self.left_out = export, name, list[str]()
        self.left, self.top = (min(getattr(each, axis) for each in export.rects) - 1 for axis in "xy")
        width = max(each.x + each.w for each in export.rects) + 1 - self.left
        height = max(each.y + each.h for each in export.rects) + 1 - self.top
        if max(width, height) > MAX_SQUARES:
            raise InvalidInput(
                f"The dungeon is {width:,}×{height:,} squares, and the limit is {MAX_SQUARES} a side."
            )
        self.terrain = np.full((height, width), CODE["wall"])
        self.zones = np.zeros((height, width), np.int64)
        self.doors: dict[Cell, int] = {}
        self.rooms: list[_Room] = []
        self._dig()
        self._place_doors()
        self._find_rooms()
        self._furnish()
        exits = [cell for cell, type in self.doors.items() if type == _WAY_OUT]
        self.entrance = min(exits, key=lambda cell: cell != self._cell(0, 0), default=self.rooms[0].hub)
        has_key = any(_A_KEY.search(note.text) for room in self.rooms for note in room.notes)
        self.key = f"key of {name}"[:200].strip() if has_key and _LOCKED in self.doors.values() else None

    def _cell(self, x: float, y: float) -> Cell:
        """The square of a point of the file. Any point outside gives a square of the rim."""
        height, width = self.terrain.shape
        return int(min(max(x - self.left, 0), width - 1)), int(min(max(y - self.top, 0), height - 1))

    def _box(self, rect: _Rect) -> tuple[slice, slice]:
        x, y = self._cell(rect.x, rect.y)
        return slice(y, y + rect.h), slice(x, x + rect.w)

    def _dig(self) -> None:
        for rect in sorted(self.export.rects, key=lambda each: each.rotunda):
            box, floor = self._box(rect), np.ones((rect.h, rect.w), bool)
            if rect.rotunda:
                rows, columns = np.indices(floor.shape) + 0.5
                floor = np.hypot(2 * columns / rect.w - 1, 2 * rows / rect.h - 1) <= 1
            self.terrain[box][floor] = CODE["floor"]

    def _place_doors(self) -> None:
        for door in self.export.doors:
            x, y = self._cell(door.x, door.y)
            if self.terrain[y, x] == CODE["wall"]:
                self.left_out.append(f"The door at {x},{y} is in solid rock, and was left out.")
                continue
            if door.type not in _DOORS:
                self.left_out.append(f"The door at {x},{y} has an unknown type, and is now a plain door.")
            self.doors[x, y] = door.type if door.type in _DOORS else 1
            self.terrain[y, x] = CODE[_DOORS[self.doors[x, y]][0]]

    def _find_rooms(self) -> None:
        """A rect is a room if it is wider than a corridor, or if it is the goal or has a note."""
        free = (self.terrain != CODE["wall"]) & ~self._mask(list(self.doors))
        noted = self._mask([self._cell(note.pos.x, note.pos.y) for note in self.export.notes])
        for rect in self.export.rects:
            box = self._box(rect)
            if (min(rect.w, rect.h) > 1 or rect.ending or noted[box].any()) and free[box].any():
                self.rooms.append(_Room(rect, len(self.rooms) + 1))
                self.zones[box][free[box]], free[box] = len(self.rooms), False
        if not 0 < len(self.rooms) <= MAX_ROOMS:
            raise InvalidInput(f"The dungeon has {len(self.rooms):,} rooms, and needs 1 to {MAX_ROOMS}.")
        for note in self.export.notes:
            x, y = self._cell(note.pos.x, note.pos.y)
            if self.zones[y, x]:
                self.rooms[self.zones[y, x] - 1].notes.append(note)
            else:
                self.left_out.append(f"A note lies in no room, and was left out: {note.text!r:.200}")

    def _mask(self, cells: list[Cell]) -> Mask:
        mask = np.zeros(self.terrain.shape, bool)
        for x, y in cells:
            mask[y, x] = True
        return mask

    def _furnish(self) -> None:
        """Adds water and columns, and finds the free square nearest to the middle of each room."""
        wet = self._mask([self._cell(each.x, each.y) for each in self.export.water])
        self.terrain[wet & (self.terrain == CODE["floor"])] = CODE["shallows"]
        thresholds = beside((self.terrain != CODE["wall"]) & (self.zones == 0))
        if skipped := sum(not self._place_column(each, thresholds) for each in self.export.columns):
            self.left_out.append(f"{skipped} of the columns would block a way, and were left out.")
        for room in self.rooms:
            rows, columns = np.nonzero((self.zones == room.zone) & (self.terrain != CODE["pillar"]))
            best = np.hypot(rows - rows.mean(), columns - columns.mean()).argmin()
            room.hub = int(columns[best]), int(rows[best])

    def _place_column(self, column: _Point, thresholds: Mask) -> bool:
        """A column stands on a corner of four squares, and takes the one furthest from its room's middle."""
        x, y = self._cell(column.x, column.y)
        if not self.zones[y, x]:
            return False
        room = self.rooms[self.zones[y, x] - 1]
        east, south = column.x - room.rect.x - room.rect.w / 2, column.y - room.rect.y - room.rect.h / 2
        x, y = self._cell(column.x + 0.01 * np.sign(east), column.y + 0.01 * np.sign(south))
        if self.zones[y, x] != room.zone or thresholds[y, x]:
            return False
        box, before = self._box(room.rect), self.terrain[y, x]
        self.terrain[y, x] = CODE["pillar"]
        if ndimage.label((self.zones[box] == room.zone) & (self.terrain[box] != CODE["pillar"]))[1] != 1:
            self.terrain[y, x] = before
        return bool(self.terrain[y, x] == CODE["pillar"])

    def _walkable(self, *shut: int) -> Mask:
        """The squares that can be walked on while the doors of these types are shut."""
        barred = self._mask([cell for cell, type in self.doors.items() if type in shut])
        return Legend().walkable.take(self.terrain) & ~barred

    def _reached(self, *shut: int) -> Mask:
        pieces = ndimage.label(self._walkable(*shut))[0]
        return np.asarray(pieces == pieces[self.entrance[1], self.entrance[0]])

    def draft(self) -> Draft:
        reached = self._reached()
        hidden = reached & ~self._reached(_SECRET)
        for (x, y), type in self.doors.items():
            if type == _WAY_OUT and (x, y) != self.entrance:
                # Players are shown the ground around any stairs up.
                self.terrain[y, x] = CODE["door" if hidden[y, x] else "stairs_up"]
                self.left_out.append(f"The way out at {x},{y} is drawn, but has no edge. `link` can add one.")
        children = list(self._children(hidden))
        if cut_off := [
            each.name for each in children if not reached[int(each.map_y or 0), int(each.map_x or 0)]
        ]:
            self.left_out.append(f"No way leads from the entrance to {', '.join(cut_off)}.")
        if (keys := sum("keys" in each.attributes for each in children)) > 1:
            self.left_out.append(
                f"A lock takes one key here, so any of the {keys} keys opens the locked door."
            )
        height, width = self.terrain.shape
        data = {"format": FORMAT, "width": width, "height": height, "cell_size_m": SQUARE_M, "theme": "crypt"}
        data["terrain"] = Legend().stored(self.terrain)
        data["areas"] = [area("room", self.zones == room.zone) for room in self.rooms]
        more = len(self.left_out) - 20
        return Draft(
            name=self.name,
            kind="dungeon",
            description=check_text("story", self.export.story, MAX_DESCRIPTION),
            representation_type="site_map",
            representation_data=data,
            children=children,
            edges=list(self._edges(set(cells_of(hidden)))),
            warnings=self.left_out[:20] + [f"There are {more:,} more such faults."] * (more > 0),
        )

    def _children(self, hidden: Mask) -> Iterator[Draft]:
        """A room with a note keeps its number from the printed page. The others follow, secret last."""
        numbered: dict[int, _Room] = {}
        for room in self.rooms:
            if room.notes and re.fullmatch("[1-9][0-9]{0,3}", room.notes[0].ref):
                numbered.setdefault(int(room.notes[0].ref), room)
        others = [room for room in self.rooms if not any(room is each for each in numbered.values())]
        others.sort(key=lambda room: bool(hidden[room.hub[1], room.hub[0]]))
        numbered.update(enumerate(others, max(numbered, default=0) + 1))
        for number, room in sorted(numbered.items()):
            text, (x, y) = " ".join(note.text.strip() for note in room.notes), room.hub
            attributes: dict[str, Any] = {"goal": True} if room.rect.ending else {}
            if self.key and _A_KEY.search(text):
                attributes["keys"] = [self.key]
            yield Draft(
                key=room.key,
                name=f"Room {number}",
                kind="room",
                number=number,
                description=check_text("text of a note", text, MAX_DESCRIPTION),
                map_x=x + 0.5,
                map_y=y + 0.5,
                secret=bool(hidden[y, x]),
                attributes=attributes,
            )

    def _edges(self, hidden: set[Cell]) -> Iterator[DraftEdge]:
        """The fastest walks between neighbouring rooms, and those that avoid secret or locked doors."""
        keys, hubs = [SELF, *(room.key for room in self.rooms)], [self.entrance, *(r.hub for r in self.rooms)]
        self._refuse_too_many_ways()
        speeds, best = Legend().speeds[self.terrain], dict[tuple[int, int], list[tuple[float, set[int]]]]()
        for shut in ({_SECRET, _LOCKED}, {_SECRET}, {_LOCKED}, set()):
            walks = Ground(speeds * self._walkable(*shut)).between_zones(self.zones, hubs)
            for (a, b), walk in walks.items():
                types = [self.doors[x, y] for x, y in walk.cells if (x, y) in self.doors]
                barriers, earlier = {_SECRET, _LOCKED}.intersection(types), best.setdefault((a, b), [])
                if any(hours <= walk.hours and needed <= barriers for hours, needed in earlier):
                    continue
                earlier.append((walk.hours, barriers))
                has_door = any(_DOORS[type][0].endswith("door") for type in types)
                kind = "entrance" if a == 0 else "door" if has_door else "corridor"
                secret = _SECRET in types or any((x, y) in hidden for x, y in walk.cells)
                passes = sorted({word for type in types if (word := _DOORS[type][1])})
                for edge in walk.edges(keys[a], keys[b], kind, secret):
                    lock = self.key if _LOCKED in types else None
                    yield replace(edge, requires=lock, attributes={"passes": passes} if passes else {})

    def _refuse_too_many_ways(self) -> None:
        """Each two rooms on one corridor get an edge, so a corridor with very many would take too long."""
        corridors = ndimage.label(self._walkable() & (self.zones == 0))[0]
        touching = [np.unique(corridors[beside(self.zones == room.zone)]) for room in self.rooms]
        rooms = np.bincount(np.concatenate(touching))[1:]
        if (pairs := int((rooms * (rooms - 1) // 2).sum())) > _MAX_PAIRS:
            raise InvalidInput(
                f"The corridors join {pairs:,} pairs of rooms, and the limit is {_MAX_PAIRS:,}."
            )
