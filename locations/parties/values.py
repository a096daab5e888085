"""The frozen values that tell what a party has done and what it sees."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from locations.values import Exit, Ground, Location, Party


@dataclass(frozen=True, slots=True)
class Step:
    """One call of `travel`."""

    party: Party
    """The party as it is afterwards."""
    hours: float
    arrived: bool
    discovered: tuple[Location, ...]
    """The locations that it has newly seen or newly visited."""

    def as_json(self) -> dict[str, Any]:
        discovered = [each.as_json() for each in self.discovered]
        facts = {"hours": self.hours, "arrived": self.arrived, "discovered": discovered}
        return {"party": self.party.as_json()} | facts


@dataclass(frozen=True, slots=True)
class Sight:
    """A place in view. One that lies inside the party's location has no direction and no distance."""

    location: Location
    direction: str | None = None
    distance_m: float | None = None

    def as_json(self) -> dict[str, Any]:
        return {
            "location": self.location.as_json(),
            "direction": self.direction,
            "distance_m": self.distance_m,
        }


@dataclass(frozen=True, slots=True)
class Hidden:
    """What lies where a party stands, and only the game master knows."""

    exits: tuple[Exit, ...]
    """The ways from here that the party has not found, such as secret doors, or does not know are locked."""
    places: tuple[Location, ...]
    """The secret places that lie in here or in plain view."""
    attributes: Mapping[str, Any]
    """The location's attributes, such as its traps and keys."""

    def as_json(self) -> dict[str, Any]:
        lists = {part: [each.as_json() for each in getattr(self, part)] for part in ("exits", "places")}
        return lists | {"attributes": dict(self.attributes)}


@dataclass(frozen=True, slots=True)
class Look:
    """Where a party is, what it sees, and the ways on. All but `hidden` is as the party knows it."""

    party: Party
    location: Location
    """The place in which it stands, else the location on whose map."""
    ground: Ground | None
    """What lies underfoot, if it stands on a map."""
    sees: tuple[Sight, ...]
    exits: tuple[Exit, ...]
    hidden: Hidden | None
    """None in a party's own view."""

    def as_json(self) -> dict[str, Any]:
        parts = {part: getattr(self, part) for part in ("party", "location", "ground", "hidden")}
        lists = {part: [each.as_json() for each in getattr(self, part)] for part in ("sees", "exits")}
        return {part: value and value.as_json() for part, value in parts.items()} | lists
