"""Turns a stored world's rivers, roads and places into the smooth lines and markers of its picture."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import product

import numpy as np

from generators.catalog.kinds import Kind, Label, kind_of
from generators.map_view import Cells, MapView, River, Road
from locations.render.curves import Line, lengths, nearest, normals, runs, smoothed
from locations.render.frames import Frame
from locations.render.worlds.network import STEP, MapFeatures, Marker, Polyline, RiverLine, greatest_first
from locations.render.worlds.regions import LANDMARKS, find_regions
from locations.render.worlds.scene import Scene
from locations.render.worlds.top_view import cell_scale
from locations.values import JUNCTION

_CRAMPED_CELL, _ROOM_A_RIVER = 5, 40_000
_THINNEST, _WIDEST = 0.9, 6.0
_ROOM_A_PLACE, _CROWDED_GAP = 20_000, 120
_LANDMARK = Kind(name="landmark", label=Label(size=13, bold=False, italic=True))
_OVERHANG = 12  # cells of a line that are kept outside the window, so that its curve is the same


def trace(scene: Scene, frame: Frame, *, every_place: bool = False) -> MapFeatures:
    """The lines within the scene's window as smooth curves, seen from above.

    With `every_place`, no marker is minor, however crowded the map is.
    """
    sheet, tracer = scene.sheet, _Tracer(scene, frame)
    stored = sheet.view
    ways = _ways(stored, sheet.closed) if scene.shows("roads") else []
    drawn = {str(road.points): tracer.road(road) for road, _ in ways}

    def followed(cells: Cells) -> list[Line]:
        if (back := drawn.get(str(cells[::-1]))) is not None:
            return [line[::-1] for line in back[::-1]]
        return drawn[str(cells)] if str(cells) in drawn else tracer.road(Road("road", cells))

    lakes = (Polyline(lake.name, tracer.within(tracer.centres(lake.cells))) for lake in stored.lakes)
    parties = (
        Polyline(each.name, tracer.within(frame.project([(each.x, each.y)]))) for each in sheet.markers
    )
    markers = tracer.markers(_barred_cells(ways))
    left, top, right, bottom = scene.box(frame)
    crowded = sum(not each.kind.crossing for each in markers) * _ROOM_A_PLACE > (right - left) * (
        bottom - top
    )
    network = MapFeatures(
        rivers=tracer.rivers(),
        roads=[
            Polyline(road.kind, line, closed) for road, closed in ways for line in drawn[str(road.points)]
        ],
        ranges=[
            Polyline(chain.name, max(parts, key=len))
            for chain in stored.ranges
            if (parts := tracer.cut(tracer.curve(chain.points, 5)))
        ],
        lakes=[lake for lake in lakes if len(lake.line)],
        markers=markers if every_place or not crowded else _thinned(markers),
        journey=[
            line for cells in (sheet.journey.stretches if sheet.journey else ()) for line in followed(cells)
        ],
        parties=[party for party in parties if len(party.line)],
        ways_out=[way for cells in sheet.ways_out for way in tracer.way_out(cells)],
        regions=find_regions(scene, frame),
    )
    return network.snap_crossings(frame.matrix[0] * 1.2)


def _ways(stored: MapView, closed: Sequence[Cells]) -> list[tuple[Road, bool]]:
    """Each road once, and whether it is closed."""

    def key(cells: Cells) -> str:
        return str(min(cells, cells[::-1]))

    def guessed(cells: Cells) -> Road:
        afloat = sum(not stored.terrain_at(x, y).walkable for x, y in cells if stored.contains(x, y))
        return Road("sea" if afloat > len(cells) / 2 else "road", cells)

    shut = {key(cells): cells for cells in closed if cells}
    listed = {key(road.points) for road in stored.roads}
    return [(road, key(road.points) in shut) for road in stored.roads] + [
        (guessed(cells), True) for name, cells in shut.items() if name not in listed
    ]


def _barred_cells(ways: Sequence[tuple[Road, bool]]) -> set[tuple[int, int]]:
    """The cells that a closed way crosses and no open one."""
    barred = {(x, y) for road, closed in ways if closed for x, y in road.points}
    return barred and barred - {(x, y) for road, closed in ways if not closed for x, y in road.points}


class _Tracer:
    """Turns cells into lines and points of the picture, and cuts them to the window."""

    def __init__(self, scene: Scene, frame: Frame) -> None:
        self._scene, self._frame, self._view = scene, frame, scene.sheet.view
        self._scale = frame.matrix[0]
        self._closer = max(cell_scale(scene) / cell_scale(Scene.whole(scene.sheet)), 1)
        self._low, self._high = np.reshape(scene.box(frame), (2, 2))
        self._places = {place.cell for place in scene.sheet.places}

    def centres(self, cells: Cells) -> Line:
        return self._frame.project(np.array(cells) + 0.5)

    def inside(self, points: Line, margin: float = 0) -> np.ndarray:
        xy = points[:, :2]
        return np.asarray(((xy >= self._low - margin) & (xy <= self._high + margin)).all(axis=1))

    def within(self, points: Line) -> Line:
        return np.asarray(points[self.inside(points)])

    def cut(self, line: Line) -> list[Line]:
        """The stretches of the line within the window. Those that leave it end on its edge."""
        parts = [part.copy() for part in runs(line, self.inside(line, STEP))]
        for part in parts:
            part[:, :2] = part[:, :2].clip(self._low, self._high)
        return parts

    def curve(self, cells: Cells, reach: float) -> Line:
        return self._smoothed(self.centres(cells), reach)

    def road(self, road: Road) -> list[Line]:
        points = self._run_off(self.centres(road.points), road.points)
        line = self._smoothed(points, 2.5 if road.kind == "sea" else 1)
        return self.cut(line if road.kind == "sea" or not len(line) else _winding(line, self._scale))

    def way_out(self, cells: Cells) -> list[Polyline]:
        start, end = self.centres(cells)[[0, -1]]
        if not (self.inside(start[None])[0] and (length := np.hypot(*(end - start)))):
            return []
        return [Polyline("", np.array([start, start + (end - start) / length * 26]))]

    def markers(self, barred: set[tuple[int, int]]) -> list[Marker]:
        frame, realms = self._frame, self._view.realms if self._scene.shows("borders") else None
        capitals = {realm.capital for realm in realms.legend if realm.capital} if realms else set()
        markers = [
            Marker(
                kind_of(place.kind),
                *frame.to_picture(place.map_x, place.map_y),
                place,
                capital=place.key in capitals,
                closed=place.cell in barred and kind_of(place.kind).crossing,
            )
            for place in self._scene.sheet.places
            if place.kind != JUNCTION and place.map_x is not None and place.map_y is not None
        ]
        taken = {marker.place.cell for marker in markers if marker.place}
        markers += [
            Marker(kind_of(kind if kind_of(kind).crossing else "bridge"), *frame.to_picture(x + 0.5, y + 0.5))
            for kind, x, y in self._view.crossings
            if (x, y) not in taken
        ]
        markers += [
            Marker(_LANDMARK, *frame.to_picture(x + 0.5, y + 0.5), landmark=area)
            for area in self._view.named_areas
            if area.type in LANDMARKS
            for x, y in area.label[:1]
        ]
        seen = self.inside(np.reshape([(each.x, each.y) for each in markers], (-1, 2)))
        roads = self._scene.shows("roads")
        return [
            each
            for each, shown in zip(markers, seen, strict=True)
            if shown and (roads or not each.kind.crossing)
        ]

    def rivers(self) -> list[RiverLine]:
        """The rivers as smooth lines that meet at confluences, widest first. A huge map omits the least."""
        flows = _flows(self._view.rivers)
        greatest = max((flow[-1] for flow in flows), default=1)
        ranked = sorted(zip(self._view.rivers, flows, strict=True), key=lambda pair: -pair[1][-1])
        most = (
            self._frame.width * self._frame.height / _ROOM_A_RIVER if self._scale < _CRAMPED_CELL else np.inf
        )
        rivers: list[RiverLine] = []
        owners: dict[tuple[int, ...], Line] = {}
        for order, (river, flow) in enumerate(ranked):
            if len(rivers) >= most:
                break
            points = self.centres(river.points)
            main = owners.get(tuple(river.points[-1]))
            if main is not None and river.ends_in == "river" and self.inside(points[-1:], 2 * self._scale)[0]:
                points[-1] = main[nearest(main, points[-1])]
            widths = (_THINNEST + (_WIDEST - _THINNEST) * (flow / greatest) ** 0.6) * self._closer**0.45
            course = self._smoothed(self._run_off(np.column_stack([points, widths]), river.points), 0.8)
            if len(course):
                line = _meandering(course[:, :2], order, min(self._closer**0.7, 4))
                spring = np.minimum(0.35 + lengths(line) / 40, 1)
                course = np.column_stack([line, np.maximum.accumulate(course[:, 2] * spring)])
                rivers += [
                    RiverLine(river.name, run[:, :2], run[:, 2], river.ends_in) for run in self.cut(course)
                ]
                owners |= dict.fromkeys(map(tuple, river.points[:-1]), line)
        return rivers

    def _smoothed(self, points: Line, reach: float) -> Line:
        """The part of the line near the window, rounded over `reach` cells. It is empty if there is none."""
        near = np.flatnonzero(self.inside(points, _OVERHANG * self._scale))
        low, high = points[:, :2].min(axis=0), points[:, :2].max(axis=0)
        if (high < self._low - self._scale).any() or (low > self._high + self._scale).any():
            return points[:0]
        part = points[max(near[0] - 1, 0) : near[-1] + 2] if len(near) else points
        return smoothed(part, max(self._scale * reach, STEP), STEP)

    def _run_off(self, points: Line, cells: Cells) -> Line:
        """The line carried on over the map's edge, where it ends in an outermost cell that has no place."""

        def further(end: int) -> Line:
            x, y = cells[end]
            step = (x == self._view.width - 1) - (x == 0), (y == self._view.height - 1) - (y == 0)
            if step == (0, 0) or (x, y) in self._places:
                return points[:0]
            point = points[[end]].copy()
            point[:, :2] += np.multiply(step, self._scale * 1.5)
            return point

        return np.concatenate([further(0), points, further(-1)])


def _thinned(markers: Sequence[Marker]) -> list[Marker]:
    """The markers of a crowded map. The greatest go first, and one too near an earlier one is minor."""
    buckets: defaultdict[tuple[int, int], list[Marker]] = defaultdict(list)
    kept = []
    for marker in sorted(markers, key=greatest_first):
        column, row = int(marker.x // _CROWDED_GAP), int(marker.y // _CROWDED_GAP)
        near = (each for dx, dy in product((-1, 0, 1), repeat=2) for each in buckets[column + dx, row + dy])
        gap = _CROWDED_GAP * min(14 / marker.kind.label.size, 1) ** 2.2
        crowded = any(math.hypot(each.x - marker.x, each.y - marker.y) < gap for each in near)
        minor = marker.kind.crossing or (crowded and not marker.capital)
        if not minor:
            buckets[column, row].append(marker)
        if not minor or marker.closed or (marker.place and not marker.kind.crossing):
            kept.append(marker._replace(minor=minor and not marker.closed))
    return kept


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


def _meandering(line: Line, phase: int, size: float) -> Line:
    """The line with slight bends, so that a run along the grid does not look ruled."""
    along = lengths(line) / size
    sway = np.sin(along / 5.3 + phase + 1.7 * np.sin(along / 17 + phase * 2)) * 1.25 * size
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
