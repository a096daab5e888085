"""The values of travel: modes, routes, exits and what lies in a cell."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, TypeAlias

from locations.values.tree import Cell, Edge, Location, Position

HOURS_A_DAY = 8
SPOT = "cell"
"""The kind of the location, with the id 0, that stands for a bare cell in a route."""


@dataclass(frozen=True, slots=True)
class Mode:
    """A way of travelling. A pace multiplies a walker's speed, and a pace of 0 cannot pass."""

    name: str
    hours_a_day: float = HOURS_A_DAY
    edges: Mapping[str, float] = field(default_factory=dict)
    """The pace on each kind of edge, whose stored hours are a walker's. "*" is for all others, else 1."""
    terrain: Mapping[str, float] = field(default_factory=dict)
    """The pace on each terrain. "*" is for all the other land of a world. Any other terrain has 1."""
    water_kmh: float = 0
    """Its speed on open water."""
    air_kmh: float = 0
    """Its speed in flight, whatever lies below."""
    fording_hours: float | None = 1
    """What it takes to cross a small river without a bridge. With None it cannot."""
    off_road: bool = False
    """Whether it always leaves the roads where that is faster."""

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


ModeRef: TypeAlias = Mode | Mapping[str, Any] | str
"""A mode, its fields, or a built-in one's name."""
FOOT = Mode("foot")


@dataclass(frozen=True, slots=True)
class Leg:
    """An edge of a route, a part of one, or a stretch over the cells of a map."""

    start: Location
    end: Location
    hours: float
    kind: str
    distance_m: float | None
    edge_id: int | None
    map_id: int | None = None
    """The location on whose map `cells` lie."""
    cells: tuple[Cell, ...] = field(default=(), repr=False)
    _elapsed: tuple[float, ...] = field(default=(), repr=False, compare=False)
    """The hours at which each cell is reached, unless this is a whole edge. Setting out between the first two
    cells makes the first negative."""

    def as_json(self) -> dict[str, Any]:
        return {
            "from": self.start.as_json(),
            "to": self.end.as_json(),
            "hours": self.hours,
            "kind": self.kind,
            "distance_m": self.distance_m,
            "edge_id": self.edge_id,
            "map_id": self.map_id,
            "cells": [list(cell) for cell in self.cells],
        }


@dataclass(frozen=True, slots=True)
class Border:
    """Where a route passes from one realm into another. None stands for unclaimed land and the sea."""

    position: Position
    leaves: str | None
    enters: str | None

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class Route:
    """The fastest way between two locations or cells."""

    start: Location
    end: Location
    legs: tuple[Leg, ...]
    mode: Mode = field(default_factory=lambda: FOOT)
    borders: tuple[Border, ...] = ()

    @property
    def hours(self) -> float:
        return sum((leg.hours for leg in self.legs), 0.0)

    @property
    def days(self) -> float:
        """Travel days of the mode, which have eight hours on foot."""
        return self.hours / self.mode.hours_a_day

    @property
    def distance_m(self) -> float:
        """The length of the legs that have one."""
        return sum((leg.distance_m or 0.0 for leg in self.legs), 0.0)

    def as_json(self) -> dict[str, Any]:
        return {
            "from": self.start.as_json(),
            "to": self.end.as_json(),
            "hours": self.hours,
            "days": self.days,
            "distance_m": self.distance_m,
            "legs": [leg.as_json() for leg in self.legs],
            "mode": self.mode.name,
            "borders": [each.as_json() for each in self.borders],
        }


@dataclass(frozen=True, slots=True)
class Day:
    """One day of a route."""

    number: int
    hours: float
    distance_m: float
    passed: tuple[Location, ...]
    """The places reached on this day."""
    position: Position | None
    """Where the day ends, if that is on a map."""
    towards: Location | None
    """The next place on the way, or None on the last day."""

    def as_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "hours": self.hours,
            "distance_m": self.distance_m,
            "passed": [each.as_json() for each in self.passed],
            "position": self.position and self.position.as_json(),
            "towards": self.towards and self.towards.as_json(),
        }


@dataclass(frozen=True, slots=True)
class Path:
    """The fastest way across one map, with both its ends."""

    cells: tuple[Cell, ...]
    hours: float
    distance_m: float

    def as_json(self) -> dict[str, Any]:
        return {
            "cells": [list(each) for each in self.cells],
            "hours": self.hours,
            "distance_m": self.distance_m,
        }


@dataclass(frozen=True, slots=True)
class Exit:
    """A way on from a place. `to` and `hours` are None where a party does not know where it leads."""

    edge: Edge
    """The edge by which it sets out."""
    to: Location | None
    direction: str | None
    """A compass word, or up, down, in or out."""
    hours: float | None

    def as_json(self) -> dict[str, Any]:
        to = self.to and self.to.as_json()
        return {"edge": self.edge.as_json(), "to": to, "direction": self.direction, "hours": self.hours}


@dataclass(frozen=True, slots=True)
class Ground:
    """What lies in one cell of a map."""

    terrain: str
    biome: str | None
    height: int | None
    """Metres above the sea, on a map that has heights."""
    realm: str | None
    location: Location | None
    """The place that stands in the cell, else the one whose room, building or district covers it."""
    walkable: bool
    opaque: bool

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"location": self.location and self.location.as_json()}


@dataclass(frozen=True, slots=True)
class Nearby:
    """A location and the hours that it takes to get there."""

    location: Location
    hours: float

    def as_json(self) -> dict[str, Any]:
        return self.location.as_json() | {"hours": self.hours}


def duration(hours: float) -> str:
    """A travel time in the unit that suits it: `12 s`, `5 min` or `31.4 hours`."""
    if hours < 1 / 60:
        return f"{hours * 3600:.0f} s"
    return f"{hours * 60:.0f} min" if hours < 0.99 else f"{hours:.1f} hours"
