"""The ground of a settlement as patches: the Voronoi cells of one random point in each tile.

Patches share numbered corners, and streets and walls run along their edges. Rivers and roads split patches.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np
from scipy.spatial import Voronoi

from generators.compass import Side
from generators.graphs import dijkstra
from generators.seeds import Stream
from generators.sites.legend import Cell
from generators.sites.urban.polygons import Point, Polygon, between, distance, line_through, middle, sides

Edge = tuple[int, int]

_JITTER, _PLANNED_JITTER, _PLANNED_REACH = 0.41, 0.06, 0.33
_SHORTEST_EDGE = 14
_DENT = 0.3
"""The sine of the sharpest inward turn that a patch may have."""


@dataclass
class Patch:
    """A tile's ground, or the part of it on one bank of the river."""

    tile: Cell
    ring: list[int]


class Mesh:
    """Patches that share numbered corners and fill a rectangle."""

    def __init__(self, columns: int, rows: int, size: Point, planned: bool, stream: Stream) -> None:
        """If it is `planned`, the patches around the middle are nearly squares."""
        self.width, self.height = width, height = size
        self.sites: dict[Cell, Point] = {}
        for y, x in product(range(rows), range(columns)):
            out = distance(((x + 0.5) / columns, (y + 0.5) / rows), (0.5, 0.5))
            jitter = _PLANNED_JITTER if planned and out < _PLANNED_REACH else _JITTER
            east, south = stream.uniform(-jitter, jitter), stream.uniform(-jitter, jitter)
            self.sites[x, y] = (x + 0.5 + east) * width / columns, (y + 0.5 + south) * height / rows
        cells = _voronoi(list(self.sites.values()), width, height)
        self.points: list[Point] = sorted({point for cell in cells for point in cell})
        numbers = {point: number for number, point in enumerate(self.points)}
        self.patches = [
            Patch(tile, [numbers[point] for point in cell])
            for tile, cell in zip(self.sites, cells, strict=True)
        ]
        self._index()
        self._close_short_edges()

    def _index(self) -> None:
        self.owner: dict[Edge, int] = {}
        """The patch that runs along each edge in this direction."""
        self.links: list[dict[int, None]] = [{} for _ in self.points]
        for number in range(len(self.patches)):
            self._enter(number)

    def _enter(self, number: int) -> None:
        for a, b in sides(self.patches[number].ring):
            self.owner[a, b] = number
            self.links[a][b] = self.links[b][a] = None

    def _close_short_edges(self) -> None:
        """Collapses each very short edge, so that two forks close together become one crossroads."""
        merged: dict[int, int] = {}
        for a, b in self.owner:
            short = distance(self.points[a], self.points[b]) < _SHORTEST_EDGE
            if short and not any(self.on_rim(each) or each in merged for each in (a, b)):
                merged[a] = merged[b] = a
                self.points[a] = between(self.points[a], self.points[b])
        for patch in self.patches:
            patch.ring = list(dict.fromkeys(merged.get(corner, corner) for corner in patch.ring))
        self._index()

    def outline(self, patch: int) -> Polygon:
        return [self.points[corner] for corner in self.patches[patch].ring]

    def centre(self, patch: int) -> Point:
        return middle(self.outline(patch))

    def length(self, a: int, b: int) -> float:
        return distance(self.points[a], self.points[b])

    def gap_to(self, side: Side, point: Point) -> float:
        """How far a point lies from one side of the map."""
        x, y = point
        return {"north": y, "east": self.width - x, "south": self.height - y, "west": x}[side]

    def on_rim(self, corner: int) -> bool:
        x, y = self.points[corner]
        return not (0 < x < self.width and 0 < y < self.height)

    def patch_on_rim(self, patch: int) -> bool:
        return any(map(self.on_rim, self.patches[patch].ring))

    def touching(self, patches: Iterable[int]) -> set[int]:
        """These patches, and all that share a corner with one of them."""
        return {near for each in patches for c in self.patches[each].ring for near in self.patches_at(c)}

    def neighbours(self, patch: int) -> list[tuple[Edge, int]]:
        owner = self.owner
        return [((a, b), owner[b, a]) for a, b in sides(self.patches[patch].ring) if (b, a) in owner]

    def patches_at(self, corner: int) -> list[int]:
        return [self.owner[corner, other] for other in self.links[corner] if (corner, other) in self.owner]

    def frontier(self, inside: Collection[int], outside: Collection[int]) -> list[Edge]:
        """The edges along which one group of patches meets another."""
        return [edge for each in sorted(inside) for edge, other in self.neighbours(each) if other in outside]

    def insert(self, a: int, b: int, point: Point) -> int:
        """A new corner on the edge from `a` to `b`."""
        corner = len(self.points)
        self.points.append(point)
        self.links.append({})
        del self.links[a][b], self.links[b][a]
        for start, end in ((a, b), (b, a)):
            if (patch := self.owner.pop((start, end), None)) is not None:
                ring = self.patches[patch].ring
                ring.insert(ring.index(start) + 1, corner)
                self._enter(patch)
        return corner

    def chords(self, patch: int, corner: int) -> Iterator[int]:
        """The corners to which a patch can be cut from this one without leaving a sliver."""
        ring = self.patches[patch].ring
        ring = ring[ring.index(corner) :] + ring[: ring.index(corner)]
        points = [self.points[each] for each in ring]
        for at in range(2, len(ring) - 1):
            line = line_through(points[0], points[at])
            left, right = [-line.depth(p) for p in points[1:at]], [line.depth(p) for p in points[at + 1 :]]
            if min(left + right) > 3 and min(max(left), max(right)) > 9:
                yield ring[at]

    def split(self, patch: int, a: int, b: int) -> None:
        """Cut a patch in two between two of its corners."""
        ring = self.patches[patch].ring
        ring = ring[ring.index(a) :] + ring[: ring.index(a)]
        self.patches[patch].ring = ring[: ring.index(b) + 1]
        self.patches.append(Patch(self.patches[patch].tile, [*ring[ring.index(b) :], a]))
        self._enter(patch)
        self._enter(len(self.patches) - 1)

    def smooth(self, path: Sequence[int], fixed: Collection[int] = ()) -> None:
        """Smooths a path by Laplacian smoothing, as far as the patches beside it stay nearly convex."""
        for _ in range(3):
            for before, corner, after in zip(path, path[1:], path[2:], strict=False):
                if corner in fixed or self.on_rim(corner):
                    continue
                was = self.points[corner]
                self.points[corner] = between(was, between(self.points[before], self.points[after]), 0.35)
                if not self._is_sound(corner):
                    self.points[corner] = was

    def _is_sound(self, corner: int) -> bool:
        if any(self.length(corner, other) < _SHORTEST_EDGE * 0.8 for other in self.links[corner]):
            return False
        for patch in self.patches_at(corner):
            ring = self.patches[patch].ring
            at = ring.index(corner)
            near = [self.points[ring[(at + step) % len(ring)]] for step in range(-2, 3)]
            for (ax, ay), (bx, by), (cx, cy) in zip(near, near[1:], near[2:], strict=False):
                ux, uy, vx, vy = bx - ax, by - ay, cx - bx, cy - by
                turn = ux * vy - uy * vx
                if turn < 0 and turn * turn > _DENT * _DENT * (ux * ux + uy * uy) * (vx * vx + vy * vy):
                    return False
        return True

    def bend(self, path: Sequence[int]) -> list[int]:
        """The path with a new corner in each edge, on a smooth curve through the old ones."""
        points = [self.points[corner] for corner in (path[0], *path, path[-1])]
        bent = [path[0]]
        for number, (a, b) in enumerate(pairwise(path)):
            before, start, end, after = points[number : number + 4]
            line = line_through(start, end)
            bulge = -(line.depth(before) + line.depth(after)) / 14
            most = distance(start, end) / 10
            point = line.point(line.along(between(start, end)), max(-most, min(most, bulge)))
            bent += [self.insert(a, b, point), b]
        return bent


def chains(edges: Iterable[Edge]) -> list[list[int]]:
    """Joins directed edges end to end into paths. A loop ends on its first corner."""
    waiting = list(edges)
    paths = []
    while waiting:
        ends = {b for _, b in waiting}
        path = [next((a for a, _ in waiting if a not in ends), waiting[0][0])]
        while edge := next((each for each in waiting if each[0] == path[-1]), None):
            waiting.remove(edge)
            path.append(edge[1])
        paths.append(path)
    return paths


def cheapest_path(
    starts: Iterable[int],
    goal: int,
    steps: Callable[[int], Iterable[tuple[int, float]]],
    least_left: Callable[[int], int] = lambda _: 0,
) -> list[int]:
    """A* search of a connected graph. `steps` gives a node's neighbours and their costs.

    `least_left` is the heuristic. If it falls by less than the cost along every step, it changes no path.
    """

    def onward(step: tuple[int, int, int]) -> Iterator[tuple[int, int, int]]:
        spent, here = step[0] - least_left(step[1]), step[1]
        return ((spent + round(cost) + least_left(other), other, here) for other, cost in steps(here))

    came: dict[int, int] = {}
    for _, node, before in dijkstra([(least_left(start), start, start) for start in starts], onward):
        came[node] = before
        if node == goal:
            break
    path = [goal]
    while came[path[-1]] != path[-1]:
        path.append(came[path[-1]])
    return path[::-1]


def reached(starts: Iterable[int], steps: Callable[[int], Iterable[int]]) -> set[int]:
    seen = set(starts)
    waiting = sorted(seen)
    for node in waiting:
        for other in steps(node):
            if other not in seen:
                seen.add(other)
                waiting.append(other)
    return seen


def _voronoi(sites: list[Point], width: float, height: float) -> list[Polygon]:
    """Each site's cell, in whole squares. Mirror images beyond each side make the cells end at that side."""
    points = np.array(sites)
    mirrored = [points]
    for axis, size in enumerate((width, height)):
        for side in (0, size):
            image = points[np.abs(points[:, axis] - side) < 120]
            image[:, axis] = 2 * side - image[:, axis]
            mirrored.append(image)
    diagram = Voronoi(np.concatenate(mirrored))
    corners = [(float(x), float(y)) for x, y in np.rint(diagram.vertices).astype(int).tolist()]
    return [
        sorted({corners[each] for each in diagram.regions[region]}, key=lambda p: _bearing(site, p))
        for site, region in zip(sites, diagram.point_region, strict=False)
    ]


def _bearing(origin: Point, point: Point) -> float:
    """A pseudo-angle: it sorts points clockwise around the origin, and needs no trigonometry."""
    dx, dy = point[0] - origin[0], point[1] - origin[1]
    lean = dy / (abs(dx) + abs(dy))
    return lean if dx >= 0 else 2 - lean
