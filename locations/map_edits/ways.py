"""A generated edge as a painted map sees it, and its record in `map_edits`.

`map_edits["ways"]` has a record for each edge that paint has diverted or cut, so that it can come back. A
record names the edge's ends by their cells or keys and never by id, so it holds in a copy or a dump too.
"""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import isclose
from typing import Any, NamedTuple

from locations.map_edits.cells import cell_key, parse_cell
from locations.map_edits.surface import Course, Measure, Surface
from locations.travel.lines import SEA
from locations.tree.roads import as_cells
from locations.values import Cell

Row = dict[str, Any]
"""A row of `location_edges`, by column. One that is not stored yet has no id."""

DEFAULTS: Row = {"distance_m": None, "secret": False, "closed": False, "requires": None, "attributes": {}}
COLUMNS = ("travel_cost", "kind", *DEFAULTS)
"""The columns that people can change."""
INDOOR_KINDS = ("corridor", "door")
"""The kind of a way between rooms, by whether it has a door."""


class Place(NamedTuple):
    """A location that stands on the map."""

    id: int
    name: str
    kind: str
    cell: Cell
    secret: bool


@dataclass(frozen=True)
class Frame:
    """The location whose map it is, and the locations at which its edges can end."""

    id: int
    places: Sequence[Place]
    siblings: Mapping[str, int]
    """By key, the other children of the frame's owner, to which stairs may lead."""
    unlinked: Iterable[tuple[int, int]]

    def labels(self) -> dict[int, str]:
        """By id, a name for each end that does not depend on ids."""
        siblings = {each: f"../{key}" for key, each in self.siblings.items()}
        return siblings | {each.id: cell_key(each.cell) for each in sorted(self.places)} | {self.id: ""}


@dataclass(eq=False)
class Way:
    """One direction of travel. `row` has the generator's values, and `edits` those that people put on top."""

    row: Row
    edits: Row = field(default_factory=dict)
    course: Course = ()
    """Empty for an edge that has no cells, which paint never changes."""
    original: Course = ()
    """The course from which it was diverted, if it was."""
    tolerated: set[Cell] = field(default_factory=set)
    """The obstacles that it passed when it was laid, such as the port at the end of a sea lane."""
    cut: Measure | None = None
    """If it is cut, its last measure."""
    stopgap: bool = False
    """Whether it was only added to reconnect places."""

    @classmethod
    def of(cls, row: Row) -> "Way":
        generated, cells = row.get("as_generated") or {}, row.get("geometry")
        is_line = isinstance(cells, list | tuple) and all(map(_is_cell, cells))
        course = as_cells(cells) if cells and is_line else ()
        row = DEFAULTS | row
        return cls(row | generated, {column: row[column] for column in generated}, course)

    @property
    def ends(self) -> tuple[int, int]:
        return self.row["from_location_id"], self.row["to_location_id"]

    @property
    def afloat(self) -> bool:
        return bool(self.row["kind"] == SEA)

    @property
    def restrictions(self) -> Row:
        """Those of `secret`, `closed` and `requires` that are set."""
        row = self.row | self.edits
        return {column: row[column] for column in ("secret", "closed", "requires") if row[column]}

    def take(self, course: Course, old: Measure, surface: Surface) -> None:
        """Follow this course. The hours change in proportion, so an edge keeps whatever pace it was given."""
        row, new = self.row, surface.measure(course, self.afloat)
        # An edge that is longer than its cells, as one with stairs is, changes only by the walk's difference.
        if not old.hours or (row["distance_m"] or 0) > old.metres + 1:
            hours = max(row["travel_cost"] + new.hours - old.hours, 0)
        else:
            hours = row["travel_cost"] * (new.hours / old.hours)
        row["travel_cost"] = round(hours, 8) if isclose(hours, round(hours, 8), rel_tol=1e-12) else hours
        if row["distance_m"] is not None and new.metres != old.metres:
            row["distance_m"] = max(round(row["distance_m"] + new.metres - old.metres, 2), 0)
        if new.has_door != old.has_door and row["kind"] in INDOOR_KINDS:
            row["kind"] = INDOOR_KINDS[new.has_door]
        if new.has_secret_door != old.has_secret_door:
            row["secret"] = new.has_secret_door
        original = self.original or self.course
        self.course, self.original, self.cut = course, () if course == original else original, None
        row["geometry"] = [list(cell) for cell in course]

    def as_row(self) -> Row:
        edits = {column: value for column, value in self.edits.items() if value != self.row[column]}
        return self.row | edits | {"as_generated": {column: self.row[column] for column in edits} or None}


def _is_cell(value: object) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2 and all(type(each) is int for each in value)


def read_ways(frame: Frame, edges: Iterable[Row], records: Mapping[str, Any]) -> list[Way]:
    """The stored edges and the cut ones. A record whose edge or end has gone is dropped."""
    labels = frame.labels()
    ids = {label: each for each, label in reversed(labels.items())}
    ways = [Way.of(edge) for edge in edges]
    for way in ways if records else ():
        if (record := records.get(_key(way, labels) or "")) and "cut" not in record:
            way.original, way.stopgap = _parse(record.get("original")), record.get("stopgap", False)
            way.tolerated = set(_parse(record.get("tolerated")))
    for key, record in records.items():
        start, end = (ids.get(label) for label in key.split(">")[:2])
        if "cut" in record and start and end and start != end:
            ends = {"from_location_id": start, "to_location_id": end, "owner_id": frame.id}
            course = _parse(record["original"])
            way = Way.of(record["row"] | ends | {"geometry": [list(cell) for cell in course]})
            way.cut, way.tolerated = Measure(*record["cut"]), set(_parse(record.get("tolerated")))
            ways.append(way)
    return ways


def records_of(frame: Frame, ways: Iterable[Way]) -> dict[str, Any]:
    """What `read_ways` needs beside the stored edges."""
    labels, records = frame.labels(), {}
    for way in ways:
        if (way.original or way.cut or way.stopgap) and (key := _key(way, labels)):
            record: Row = {"original": _text(way.original), "stopgap": way.stopgap}
            if way.cut:
                row = way.as_row()
                columns = {
                    name: row[name] for name in (*COLUMNS, "as_generated") if row[name] != DEFAULTS.get(name)
                }
                record = {"original": _text(way.original or way.course), "cut": list(way.cut), "row": columns}
            record["tolerated"] = _text(sorted(way.tolerated))
            records[key] = {name: value for name, value in record.items() if value}
    return records


def _key(way: Way, labels: Mapping[int, str]) -> str | None:
    """Its ends and a checksum of its cells, so that a record lapses when something else changes the edge."""
    start, end = map(labels.get, way.ends)
    course = (way.original if way.cut else ()) or way.course
    return None if start is None or end is None else f"{start}>{end}>{zlib.crc32(_text(course).encode()):x}"


def _text(cells: Iterable[Cell]) -> str:
    return " ".join(map(cell_key, cells))


def _parse(text: str | None) -> Course:
    return tuple(map(parse_cell, (text or "").split()))
