"""The ends of a route, each a location or a point on a map."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from locations.db.sql import Sql
from locations.tree.fields import check_position
from locations.tree.reads import by_ids
from locations.tree.refs import get, ref_key
from locations.values import SPOT, Cell, Location, Position, Ref

Where: TypeAlias = Ref | Position
"""A location or a position. As text, a position is its map's address or id with `@x,y`."""

_AT_CELL = re.compile(r"(.+)@\s*(-?\d{1,12}(?:\.\d+)?)\s*,\s*(-?\d{1,12}(?:\.\d+)?)\s*")
_BY_ADDRESSES = """
    SELECT {location} FROM unnest(CAST(:addresses AS text[])) wanted,
        LATERAL (SELECT * FROM {locations} WHERE address = wanted OFFSET 0) l WHERE {shown}"""


class End(NamedTuple):
    place: Location
    """The location itself, or the one on whose map the point lies."""
    point: tuple[float, float] | None = None

    @property
    def cell(self) -> Cell | None:
        return self.point and (int(self.point[0]), int(self.point[1]))

    @property
    def location(self) -> Location:
        """The place itself, or a stand-in with the id 0 for a point."""
        return spot(self.place, *self.point) if self.point else self.place


def spot(frame: Location, x: float, y: float) -> Location:
    """The location that stands for a point on a map. It has the id 0, and an address that a route accepts."""
    cell = f"{int(x)},{int(y)}"
    return Location(0, frame.id, SPOT, f"{frame.address}@{cell}", f"Cell {cell}", SPOT, map_x=x, map_y=y)


def position_of(stop: Location) -> Position | None:
    """Where a stop of a route lies, if it is a point on a map and no stored location."""
    if stop.id or stop.parent_id is None or stop.map_x is None or stop.map_y is None:
        return None
    return Position(stop.parent_id, stop.map_x, stop.map_y)


def get_many(sql: Sql, refs: Sequence[Ref]) -> list[Location]:
    """`get` for each. Only an address that is not spelt as it is stored costs a query of its own."""
    keys = [ref_key(each) for each in refs]
    found: dict[int | str, Location] = {}
    if ids := [key for key in keys if isinstance(key, int)]:
        found.update(by_ids(sql, ids).items())
    if addresses := [key for key in keys if isinstance(key, str)]:
        found.update((each.address, each) for each in sql.locations(_BY_ADDRESSES, addresses=addresses))
    return [found.get(key) or get(sql, key) for key in keys]


def find_ends(sql: Sql, *given: Where) -> list[End]:
    parsed = [parse_where(each) for each in given]
    places = get_many(sql, [each.location_id if isinstance(each, Position) else each for each in parsed])
    return [
        End(place, point_of(each) if isinstance(each, Position) else None)
        for place, each in zip(places, parsed, strict=True)
    ]


def parse_where(where: Where) -> Where:
    """A `Position` for a text such as `aldor@9,6` or a route's bare cell. Anything else stays as it is."""
    if isinstance(where, str) and "@" in where and (found := _AT_CELL.fullmatch(where[:7000])):
        return Position(found[1], float(found[2]), float(found[3]))
    return (position_of(where) or where) if isinstance(where, Location) else where


def point_of(position: Position) -> tuple[float, float]:
    """The exact point, in which a whole number becomes the centre of its cell."""
    x, y = (each + 0.5 if each.is_integer() else each for each in check_position((position.x, position.y)))
    return x, y
