"""Rivers, roads, crossings, places and the journey, as lines and points in a picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from scipy.spatial import KDTree

from generators.catalog.kinds import Kind, kind_of
from generators.map_view import Cells, River
from locations.render.curves import Line, lengths, nearest, normals, smoothed, spaced
from locations.render.frames import Frame
from locations.values import JUNCTION, Location, Sheet

STEP = 2.5
_CRAMPED_CELL, _ROOM_A_RIVER = 5, 40_000
_THINNEST, _WIDEST = 0.9, 6.0


class RiverLine(NamedTuple):
    name: str
    line: Line
    widths: np.ndarray
    ends_in: str


class Polyline(NamedTuple):
    """A line with a `label`: a road with its kind, or a range or a lake's cells with its name."""

    label: str
    line: Line


class Marker(NamedTuple):
    """A place, or a crossing that has no `place`. `degrees` turns a crossing across its river."""

    kind: Kind
    x: float
    y: float
    place: Location | None = None
    degrees: float = 0.0


@dataclass(frozen=True, slots=True)
class MapFeatures:
    rivers: list[RiverLine]
    roads: list[Polyline]
    ranges: list[Polyline]
    lakes: list[Polyline]
    markers: list[Marker]
    journey: list[Line]

    def moved(self, project: Callable[[Line], Line]) -> Self:
        """The same network under another projection."""
        roads, ranges, lakes = (
            [Polyline(way.label, project(way.line)) for way in ways]
            for ways in (self.roads, self.ranges, self.lakes)
        )
        rivers = [river._replace(line=project(river.line)) for river in self.rivers]
        points = project(np.array([(marker.x, marker.y) for marker in self.markers]).reshape(-1, 2))
        markers = [
            marker._replace(x=x, y=y) for marker, (x, y) in zip(self.markers, points.tolist(), strict=True)
        ]
        journey = [project(line) for line in self.journey]
        return type(self)(rivers, roads, ranges, lakes, markers, journey)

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


def trace(sheet: Sheet, frame: Frame) -> MapFeatures:
    """The sheet's lines as smooth curves, seen from above."""
    scale, stored = frame.matrix[0], sheet.view

    def centres(cells: Sequence[Sequence[int]]) -> Line:
        return frame.project(np.array(cells) + 0.5)

    def curve(cells: Sequence[Sequence[int]], reach: float = 1.0) -> Line:
        return smoothed(centres(cells), max(scale * reach, STEP), STEP)

    roads = [
        Polyline(kind, curve(cells, 2.5) if kind == "sea" else _winding(curve(cells), scale))
        for kind, cells in stored.roads
    ]
    drawn = {str(road.points): way.line for road, way in zip(stored.roads, roads, strict=True)}

    def followed(cells: Cells) -> Line:
        if (back := drawn.get(str(cells[::-1]))) is not None:
            return back[::-1]
        return drawn[str(cells)] if str(cells) in drawn else _winding(curve(cells), scale)

    ranges = [Polyline(chain.name, curve(chain.points, 5)) for chain in stored.ranges]
    lakes = [Polyline(lake.name, centres(lake.cells)) for lake in stored.lakes]
    journey = [followed(cells) for cells in sheet.journey.stretches] if sheet.journey else []
    network = MapFeatures(
        _rivers(stored.rivers, frame), roads, ranges, lakes, _markers(sheet, frame), journey
    )
    return network.snap_crossings(scale * 1.2)


def _markers(sheet: Sheet, frame: Frame) -> list[Marker]:
    markers = [
        Marker(kind_of(place.kind), *frame.to_picture(place.map_x, place.map_y), place)
        for place in sheet.places
        if place.kind != JUNCTION and place.map_x is not None and place.map_y is not None
    ]
    taken = {marker.place.cell for marker in markers if marker.place}
    return markers + [
        Marker(kind_of(kind if kind_of(kind).crossing else "bridge"), *frame.to_picture(x + 0.5, y + 0.5))
        for kind, x, y in sheet.view.crossings
        if (x, y) not in taken
    ]


def _rivers(stored: Sequence[River], frame: Frame) -> list[RiverLine]:
    """The rivers as smooth lines that meet at confluences, widest first. A huge map omits the smallest."""
    flows = _flows(stored)
    greatest = max((flow[-1] for flow in flows), default=1)
    ranked = sorted(zip(stored, flows, strict=True), key=lambda pair: -pair[1][-1])
    if frame.matrix[0] < _CRAMPED_CELL:
        ranked = ranked[: int(frame.width * frame.height / _ROOM_A_RIVER)]
    rivers: list[RiverLine] = []
    owners: dict[tuple[int, ...], Line] = {}
    for river, flow in ranked:
        points = frame.project(np.array(river.points) + 0.5)
        if (main := owners.get(tuple(river.points[-1]))) is not None and river.ends_in == "river":
            points[-1] = main[nearest(main, points[-1])]
        widths = _THINNEST + (_WIDEST - _THINNEST) * (flow / greatest) ** 0.6
        course = smoothed(np.column_stack([points, widths]), max(frame.matrix[0] * 0.8, STEP), STEP)
        line = _meandering(course[:, :2], len(rivers))
        spring = np.minimum(0.35 + lengths(line) / 40, 1)
        rivers.append(
            RiverLine(river.name, line, np.maximum.accumulate(course[:, 2] * spring), river.ends_in)
        )
        owners |= dict.fromkeys(map(tuple, river.points[:-1]), line)
    return rivers


def _flows(rivers: Sequence[River]) -> list[np.ndarray]:
    """Each river's flow at each point: as stored, or else estimated from the length upstream."""
    if all(river.flow for river in rivers):
        return [np.maximum.accumulate(np.array(river.flow, float).clip(1)) for river in rivers]
    joining: dict[tuple[int, ...], int] = {}
    for river in rivers:
        mouth = tuple(river.points[-1])
        joining[mouth] = joining.get(mouth, 0) + len(river.points)
    return [
        np.cumsum([1 + joining.get(tuple(cell), 0) for cell in river.points[:-1]] + [1], dtype=float)
        for river in rivers
    ]


def _meandering(line: Line, phase: int) -> Line:
    """The line with slight bends, so that a run along the grid does not look ruled."""
    along = lengths(line)
    sway = np.sin(along / 5.3 + phase + 1.7 * np.sin(along / 17 + phase * 2)) * 1.25
    hold = np.minimum(np.minimum(along, along[-1] - along) / 12, 1)
    bent: Line = line + normals(line) * (sway * hold)[:, None]
    return bent


def _winding(line: Line, scale: float) -> Line:
    """The road bent by under half a cell. The bends depend on position, so both directions agree."""
    along, (x, y) = lengths(line), line.T
    hold = np.minimum(np.minimum(along, along[-1] - along) / 24, 1)
    sway = np.column_stack(
        [np.sin(y / 13 + 1.8 * np.sin(x / 47 + y / 37)), np.sin(x / 14 + 1.8 * np.sin(y / 43 - x / 31))]
    )
    bent: Line = line + sway * (hold * min(scale * 0.33, 2.6))[:, None]
    return bent


def dense(ways: Sequence[Line]) -> Line:
    """Points at every `STEP` along these lines, in one array."""
    return np.concatenate([np.empty((0, 2)), *(spaced(line, STEP) for line in ways)])
