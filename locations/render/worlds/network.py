"""Rivers, roads, crossings, places and the journey, as lines and points in a picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self, get_args

import numpy as np
from scipy.spatial import KDTree

from generators.catalog.kinds import Kind, Symbol
from generators.map_view import NamedArea
from locations.render.curves import Line, normals, spaced
from locations.render.worlds.regions import Region
from locations.values import Location

STEP = 2.5
"""The distance between the points of a line, in units."""


class RiverLine(NamedTuple):
    name: str
    line: Line
    widths: np.ndarray
    ends_in: str


class Polyline(NamedTuple):
    """A line with a `label`: a road with its kind, or a range or a lake's cells with its name."""

    label: str
    line: Line
    closed: bool = False


class Marker(NamedTuple):
    """A place, a `landmark` such as a pass, or a crossing that is neither.

    `degrees` turns a crossing across its river. A `minor` place gives way to a greater neighbour on a crowded
    map, and is only a dot. A crossing is `closed` if every way over it is.
    """

    kind: Kind
    x: float
    y: float
    place: Location | None = None
    degrees: float = 0.0
    minor: bool = False
    capital: bool = False
    landmark: NamedArea | None = None
    closed: bool = False

    @property
    def name(self) -> str:
        named = self.place or self.landmark
        return named.name if named else ""

    @property
    def symbol(self) -> str:
        """The name of its drawing."""
        if self.landmark:
            return self.landmark.type
        by_name = self.kind.symbol == "other" and self.kind.name in get_args(Symbol)
        return self.kind.name if by_name else self.kind.symbol


@dataclass(frozen=True, slots=True)
class MapFeatures:
    rivers: list[RiverLine]
    roads: list[Polyline]
    ranges: list[Polyline]
    lakes: list[Polyline]
    markers: list[Marker]
    journey: list[Line]
    parties: list[Polyline]
    """Each party's name, with its position as a line of one point."""
    ways_out: list[Polyline]
    """The ways into the unexplored, each from where it leaves the known to a little further on."""
    regions: list[Region]

    def moved(self, project: Callable[[Line], Line]) -> Self:
        """The same network under another projection."""
        lines = {
            part: [way._replace(line=project(way.line)) for way in getattr(self, part)]
            for part in ("roads", "ranges", "lakes", "parties", "ways_out")
        }
        rivers = [river._replace(line=project(river.line)) for river in self.rivers]
        points = project(np.array([(marker.x, marker.y) for marker in self.markers]).reshape(-1, 2))
        markers = [
            marker._replace(x=x, y=y) for marker, (x, y) in zip(self.markers, points.tolist(), strict=True)
        ]
        journey = [project(line) for line in self.journey]
        regions = [region._replace(points=project(region.points)) for region in self.regions]
        return replace(self, rivers=rivers, markers=markers, journey=journey, regions=regions, **lines)

    def snap_crossings(self, reach: float) -> Self:
        """A copy with each crossing snapped to a river within `reach`, and turned across it."""
        if not self.rivers:
            return self
        points = np.concatenate([river.line for river in self.rivers])
        across = np.concatenate([normals(river.line) for river in self.rivers])
        finder = KDTree(points)

        def settled(marker: Marker) -> Marker:
            gap, at = finder.query((marker.x, marker.y))
            degrees = float(np.degrees(np.arctan2(across[at, 1], across[at, 0])))
            return (
                marker._replace(x=points[at, 0], y=points[at, 1], degrees=degrees) if gap <= reach else marker
            )

        return replace(
            self, markers=[settled(marker) if marker.kind.crossing else marker for marker in self.markers]
        )


def greatest_first(marker: Marker) -> tuple[bool, float, float]:
    """A sort key: capitals, then by the size of the kind's lettering, and then by population."""
    people = marker.place.attributes.get("population") if marker.place else None
    return not marker.capital, -marker.kind.label.size, -people if isinstance(people, int) else 0


def dense(ways: Sequence[Line]) -> Line:
    """Points at every `STEP` along these lines, in one array."""
    return np.concatenate([np.empty((0, 2)), *(spaced(line, STEP) for line in ways)])
