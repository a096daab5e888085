"""Puts the sea and the river on the sides where the world has them.

The river is a shortest path from patch to patch that stays near a smooth guide curve. Each patch on it is
split in two, so that the river runs along edges of the mesh.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import sqrt

from generators.compass import STEPS, Side
from generators.contract import Surroundings
from generators.seeds import Stream
from generators.sites.legend import Cell
from generators.sites.urban.polygons import (
    Point,
    between,
    distance,
    distance_to_path,
    rounded,
    share_along,
    sides,
)
from generators.sites.urban.voronoi_mesh import Edge, Mesh, cheapest_path

_ISTHMUS = 55


def flooded(
    mesh: Mesh, around: Surroundings, centre: Cell, reach: float, stream: Stream, *, straight: bool
) -> set[Cell]:
    """The tiles under the sea or a lake, whose shore lies about `reach` from the centre."""
    shores = [side for side in STEPS if side in around.sea or side in around.lake]
    wet: set[Cell] = set()
    neck = min(_ISTHMUS, mesh.width / 5, mesh.height / 5)
    for side in shores:
        bay, flank = stream.uniform(-0.7, 0.7), stream.choice((-1, 1))
        hands = {_bearings(side, STEPS[other], (0, 0))[1] for other in shores} - {0}
        for patch in mesh.patches:
            out, along = _bearings(side, mesh.sites[patch.tile], mesh.sites[centre])
            spared = abs(along) < neck if len(hands) == 2 else along * min(hands, default=flank) < neck / 2
            if side in around.roads and spared:
                continue  # The road takes this part of the side.
            curve = 0 if straight else max(-reach / 2, bay * along * 0.6 - abs(along) * 0.15)
            shore = reach * (1 + 0.5 * (len(shores) > 2)) + curve
            if out > shore or _on_side(mesh, side, patch.tile):
                wet.add(patch.tile)
    x, y = centre
    core = ((x - 1, y), (x, y - 1), (x - 1, y - 1)) if len(shores) > 1 else ()
    return wet - {centre, *(tile for tile in core if not any(_on_side(mesh, side, tile) for side in shores))}


def bay_tiles(mesh: Mesh, side: Side, centre: Cell, stream: Stream) -> set[Cell]:
    """The tiles of a bay that has its head at the centre, and curves out to one side of the map."""
    bearings = {tile: _bearings(side, tile, centre) for tile in mesh.sites}
    breadth = len({along for _, along in bearings.values()})
    half, drift = max(1, breadth * stream.uniform(0.14, 0.2)), stream.uniform(-0.2, 0.2)
    aside = stream.uniform(0.1, 0.5) * stream.choice((-1, 1))
    return {
        tile
        for tile, (out, along) in bearings.items()
        if out > 0 and abs(along - aside - drift * (out - 1)) <= half * min(1, sqrt(out / half) * 0.9)
    }


def _bearings(side: Side, point: Point, origin: Point) -> tuple[float, float]:
    """How far a point lies from the origin towards a side, and along that side."""
    (east, south), dx, dy = STEPS[side], point[0] - origin[0], point[1] - origin[1]
    return dx * east + dy * south, dy * east - dx * south


def _on_side(mesh: Mesh, side: Side, tile: Cell) -> bool:
    east, south = STEPS[side]
    return (tile[0] + east, tile[1] + south) not in mesh.sites


def carve_river(mesh: Mesh, course: tuple[Side, ...], centre: Cell, stream: Stream) -> list[int]:
    """Split the patches that the river runs through. Returns its corners, from the source downwards.

    Every second corner, from the first, is one at which an edge of the mesh crosses it.
    """
    guide = _guide(mesh, course, centre, stream)
    source, mouth = _rim_edge(mesh, course[0], guide[0]), _rim_edge(mesh, course[-1], guide[-1])
    detour = [distance_to_path(mesh.sites[patch.tile], guide) for patch in mesh.patches]

    def steps(patch: int) -> Iterator[tuple[int, float]]:
        for edge, other in mesh.neighbours(patch):
            narrow = max(0, 30 - mesh.length(*edge))
            yield other, 25 + detour[other] + narrow * narrow / 3 + 400 * (mesh.patches[other].tile == centre)

    route = cheapest_path([mesh.owner[source]], mesh.owner[mouth], steps)
    inner = [next(edge for edge, other in mesh.neighbours(a) if other == b) for a, b in pairwise(route)]
    edges = [source, *inner, mouth]
    corners = [mesh.insert(*edge, point) for edge, point in zip(edges, _crossings(mesh, edges), strict=True)]
    for patch, (a, b) in zip(route, pairwise(corners), strict=True):
        mesh.split(patch, a, b)
    return mesh.bend(corners)


def _guide(mesh: Mesh, course: tuple[Side, ...], centre: Cell, stream: Stream) -> list[Point]:
    """A smooth curve from the river's first side to its last, which passes beside the centre."""
    x, y = mesh.sites[centre]
    (east, south), aside = STEPS[course[0]], stream.choice((-45, 45))
    onward = STEPS[course[-1]]
    turn = (east + onward[0], south + onward[1])
    near = (x + (turn[0] * 40 or aside * south), y + (turn[1] * 40 or aside * east))
    first, last = (point_on_side(mesh, side, stream.uniform(0.3, 0.7)) for side in (course[0], course[-1]))
    return rounded([first, between(first, near, 0.8), between(last, near, 0.8), last])


def point_on_side(mesh: Mesh, side: Side, share: float) -> Point:
    east, south = STEPS[side]
    x, y = (east + 1) / 2 if east else share, (south + 1) / 2 if south else share
    return mesh.width * x, mesh.height * y


def _rim_edge(mesh: Mesh, side: Side, near: Point) -> Edge:
    def cost(edge: Edge) -> float:
        midpoint = between(mesh.points[edge[0]], mesh.points[edge[1]])
        return distance(near, midpoint) + 5 * max(0, 30 - mesh.length(*edge))

    edges = (edge for patch in mesh.patches for edge in sides(patch.ring))
    return min(
        (edge for edge in edges if all(mesh.gap_to(side, mesh.points[c]) <= 0 for c in edge)), key=cost
    )


def _crossings(mesh: Mesh, edges: list[Edge]) -> list[Point]:
    """Where the river crosses each edge: near its middle, and in line with the crossings before and after."""
    ends = [(mesh.points[a], mesh.points[b]) for a, b in edges]
    points = [between(a, b) for a, b in ends]
    for _ in range(3):
        for at, (a, b) in enumerate(ends[1:-1], 1):
            share = share_along(between(points[at - 1], points[at + 1]), a, b)
            slack = max(0.0, 0.5 - 13 / distance(a, b))
            points[at] = between(a, b, min(0.5 + slack, max(0.5 - slack, share)))
    return points
