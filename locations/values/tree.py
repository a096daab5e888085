"""The values that stand for stored rows: locations, edges, parties and tokens."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any, NamedTuple, TypeAlias

JUNCTION, LEVEL, ROOM = "junction", "level", "room"
"""The kinds of location that give a map its structure: a fork in a road, one floor of a site, and a room."""
WORLD_MAP = "world_map"
"""The `representation_type` of a world. Any other map is a site's."""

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
    def cell(self) -> Cell | None:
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
    def cell(self) -> Cell:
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
