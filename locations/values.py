"""The frozen values that reads return."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from generators.map_view import MapView
from locations.map_images import MapImage

HOURS_A_DAY = 8
JUNCTION = "junction"
SPOT = "cell"
"""The kind of the location, with the id 0, that stands for a bare cell in a route."""

Cell: TypeAlias = tuple[int, int]


class Location(NamedTuple):
    """A row of `locations`, without its map and its generation."""

    id: int
    parent_id: int | None
    slug: str
    address: str
    name: str
    kind: str
    description: str = ""
    number: int | None = None
    map_x: float | None = None
    map_y: float | None = None
    representation_type: str | None = None
    filled_at: datetime | None = None
    owner_id: int | None = None
    key: str | None = None
    edited: bool = False
    attributes: Mapping[str, Any] = {}
    secret: bool = False
    locked: bool = False
    revision: int = 1
    needs_map: bool = True

    @property
    def depth(self) -> int:
        """How many ancestors it has."""
        return self.address.count("/")

    @property
    def cell(self) -> tuple[int, int] | None:
        """The cell of its frame's map in which it stands."""
        return None if self.map_x is None or self.map_y is None else (int(self.map_x), int(self.map_y))

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"filled_at": self.filled_at and self.filled_at.isoformat()}


Ref: TypeAlias = Location | int | str
"""A location, its id or its address."""


class Edge(NamedTuple):
    """A row of `location_edges`: one direction of travel."""

    id: int
    from_location_id: int
    to_location_id: int
    travel_cost: float
    kind: str = "path"
    distance_m: float | None = None
    secret: bool = False
    closed: bool = False
    geometry: list[list[int]] | None = None
    attributes: Mapping[str, Any] = {}
    owner_id: int | None = None
    requires: str | None = None

    def as_json(self) -> dict[str, Any]:
        return self._asdict()


@dataclass(frozen=True, slots=True, init=False)
class Position:
    """A point on a location's map, in cells. Whole numbers name a cell, and stand for its centre."""

    location_id: int | str
    """The location whose map it is. It is an id, unless the caller has given an address."""
    x: float
    y: float

    def __init__(self, location_id: Ref, x: float, y: float) -> None:
        key = location_id.id if isinstance(location_id, Location) else location_id
        for name, value in (("location_id", key), ("x", x), ("y", y)):
            object.__setattr__(self, name, value)

    @property
    def cell(self) -> tuple[int, int]:
        return int(self.x), int(self.y)

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class Party:
    """A group that travels together, and has knowledge of its own."""

    id: int
    name: str
    location_id: int
    """The location in which it stands, or on whose map."""
    position: Position | None
    """Where it stands on that map. It is None while the party is at the location itself."""
    keys: tuple[str, ...] = ()
    edge_id: int | None = None
    """The edge without cells, such as a ferry, on which it has set out from the location."""
    edge_share: float = 0.0
    """How much of that edge lies behind it, from 0 to 1."""

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"keys": list(self.keys)}


PartyRef: TypeAlias = Party | int | str
"""A party, its id or its name."""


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


@dataclass(frozen=True, slots=True)
class Regeneration:
    """What `regenerate` did or would do to a location and its children. A dry run's new ones have id 0."""

    location: Location
    seed: int
    added: tuple[Location, ...] = ()
    changed: tuple[Location, ...] = ()
    removed: tuple[Location, ...] = ()
    kept: tuple[Location, ...] = ()
    lost: tuple[str, ...] = ()
    """A sentence for each piece of people's work that the re-roll cannot keep."""

    def as_json(self) -> dict[str, Any]:
        lists = {
            part: [each.as_json() for each in getattr(self, part)]
            for part in ("added", "changed", "removed", "kept")
        }
        return self.location.as_json() | {"seed": self.seed} | lists | {"lost": list(self.lost)}


@dataclass(frozen=True, slots=True)
class Change:
    """One write call, or what one SQL transaction wrote to a world.

    `added` and `removed` list only the top of each subtree. `changed` lists the locations whose row, map or
    edges are different now. All three hold ids.
    """

    id: int
    at: datetime
    actor: str
    action: str
    location_id: int | None
    """The location that it is mainly about."""
    summary: str
    """What the actor did, as in "renamed Bidain to Ashbury"."""
    added: tuple[int, ...] = ()
    changed: tuple[int, ...] = ()
    removed: tuple[int, ...] = ()
    undoes: int | None = None
    undone: bool = False

    def as_json(self) -> dict[str, Any]:
        lists = {part: list(getattr(self, part)) for part in ("added", "changed", "removed")}
        return asdict(self) | lists | {"at": self.at.isoformat()}


@dataclass(frozen=True, slots=True)
class Token:
    """A token of the HTTP API for one world's game master, or with `party_id` for one party."""

    id: int
    name: str
    world_id: int
    party_id: int | None
    created_at: datetime
    secret: str | None = field(default=None, repr=False)
    """What its holder sends. Only a hash is stored, so only `issue_token` gives it."""

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"created_at": self.created_at.isoformat()}


@dataclass(frozen=True, slots=True)
class ChangePage:
    """A page of the feed, oldest first, and the cursor from which the next page starts."""

    items: tuple[Change, ...]
    cursor: str

    def as_json(self) -> dict[str, Any]:
        return {"items": [each.as_json() for each in self.items], "cursor": self.cursor}


@dataclass(frozen=True, slots=True)
class Journey:
    """A route as it shows on one map: its stretches there, as cells in the order of travel."""

    start_name: str
    end_name: str
    hours: float
    stretches: tuple[list[list[int]], ...]


@dataclass(frozen=True, slots=True)
class Marker:
    """A party on a map, at a point in cells."""

    name: str
    x: float
    y: float


@dataclass(frozen=True)
class Sheet:
    """A map and the places that stand on it: all that a picture or an export is made from."""

    location: Location
    data: Mapping[str, Any]
    places: tuple[Location, ...] = ()
    journey: Journey | None = None
    whole: Location | None = None
    """The dungeon of which this is a level."""
    closed: tuple[list[list[int]], ...] = ()
    """The cells of each closed road or passage."""
    markers: tuple[Marker, ...] = ()
    ways_out: tuple[list[list[int]], ...] = ()
    """For a party, each way into the unexplored: its last seen cell, and the cell after that."""
    image: MapImage | None = None
    """The imported picture that is drawn in place of the terrain."""

    @cached_property
    def view(self) -> MapView:
        """`data` with typed parts."""
        return MapView(self.data)


def duration(hours: float) -> str:
    """A travel time in the unit that suits it: `12 s`, `5 min` or `31.4 hours`."""
    if hours < 1 / 60:
        return f"{hours * 3600:.0f} s"
    return f"{hours * 60:.0f} min" if hours < 0.99 else f"{hours:.1f} hours"
