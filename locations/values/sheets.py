"""A sheet, from which pictures and exports are made, and the marks on it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from generators.map_view import MapView
from locations.map_images import MapImage
from locations.values.tree import Location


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
