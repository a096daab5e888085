"""Joins a plan's street edges into named streets, and cuts those to a district.

Each road is one street from the crossroads outwards. The other edges are chained greedily: a street starts on
the longest edge that is left, and at each corner goes on along the straightest one.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from generators.catalog.wards import WARDS
from generators.sites.urban.district_brief import Street
from generators.sites.urban.place_names import PlaceNamer
from generators.sites.urban.polygons import Point
from generators.sites.urban.settlement_plan import TownPlan, both_ways
from generators.sites.urban.vector_map import snapped
from generators.sites.urban.voronoi_mesh import Edge

_STRAIGHT = 0.75
"""The cosine of the sharpest turn within one street."""
_SHORTEST = 24


class MainStreet(NamedTuple):
    name: str
    corners: list[int]


def main_streets(
    plan: TownPlan, wards: Mapping[int, str], namer: PlaceNamer, kept: Sequence[Street] = ()
) -> list[MainStreet]:
    """`wards` has the ward of each patch that is built on. The `kept` streets keep their names."""
    mesh, streets = plan.mesh, list[MainStreet]()
    known = {frozenset(step): name for name, points in kept for step in pairwise(points)}
    namer.reserve(known.values())

    def add(corners: list[int], templates: Sequence[str], at: Point) -> None:
        steps = map(frozenset, pairwise(snapped(mesh.points[corner] for corner in corners)))
        old = next((known[step] for step in steps if step in known), None)
        fresh = old is None or any(old == each.name for each in streets)
        streets.append(MainStreet(namer.name(templates, at) if fresh else str(old), corners))

    left = {edge for edge in plan.streets if not wards.keys().isdisjoint(plan.flanks(*edge))}
    for road in plan.roads.values():
        corners = max(_runs(road, left), key=len, default=[])
        if corners:
            left -= both_ways([corners])
            add(corners, ["{road}" if streets else "{high_street}"], mesh.points[road[-1]])
    for edge in sorted(left, key=lambda edge: (-mesh.length(*edge), edge)):
        if edge in left and mesh.length(*edge) >= _SHORTEST:
            left -= {edge, edge[::-1]}
            corners = _extended(plan, _extended(plan, list(edge), left)[::-1], left)
            ward = next(wards[patch] for patch in plan.flanks(*edge) if patch in wards)
            bridged = not set(plan.bridges).isdisjoint(corners[1:-1])
            add(corners, ("{bridge_street}",) if bridged else WARDS[ward].streets, mesh.points[edge[0]])
    return streets


def streets_beside(
    plan: TownPlan, streets: Sequence[MainStreet], patches: Collection[int], origin: tuple[int, int]
) -> list[Street]:
    """The longest stretch of each street that runs along these patches, in squares from `origin`."""
    found = []
    for name, corners in streets:
        own = {edge for edge in pairwise(corners) if any(each in patches for each in plan.flanks(*edge))}
        if stretch := max(_runs(corners, own), key=len, default=[]):
            points = snapped(plan.mesh.points[corner] for corner in stretch)
            found.append(Street(name, [(x - origin[0], y - origin[1]) for x, y in points]))
    return found


def _runs(path: Sequence[int], edges: Collection[Edge]) -> Iterator[list[int]]:
    """The stretches of a path that keep to these edges."""
    for inside, steps in groupby(pairwise(path), key=edges.__contains__):
        if inside:
            run = list(steps)
            yield [run[0][0], *(end for _, end in run)]


def _extended(plan: TownPlan, corners: list[int], left: set[Edge]) -> list[int]:
    """Lengthens a street at its end for as long as it runs straight, and takes those edges out of `left`."""
    points, length = plan.mesh.points, plan.mesh.length

    def straightness(onward: int) -> float:
        (ax, ay), (x, y), (bx, by) = (points[each] for each in (*corners[-2:], onward))
        return (
            ((x - ax) * (bx - x) + (y - ay) * (by - y)) / length(*corners[-2:]) / length(corners[-1], onward)
        )

    while ways := [each for each in plan.mesh.links[corners[-1]] if (corners[-1], each) in left]:
        if straightness(best := max(ways, key=straightness)) < _STRAIGHT:
            break
        left -= {(corners[-1], best), (best, corners[-1])}
        corners.append(best)
    return corners
