"""Adds narrow streets where a plan has left a bridge without a way on, or a settled patch without a street.

Each track is the shortest path along the mesh's dry edges to a street or, on a bank with none, off the map.
A patch whose streets do not meet gets a lane around it, so that its district can reach them all.
"""

from collections.abc import Iterable, Iterator, Sequence

from generators.graphs import dijkstra
from generators.sites.urban.polygons import sides
from generators.sites.urban.settlement_plan import TownPlan, both_ways
from generators.sites.urban.voronoi_mesh import Edge

_Step = tuple[int, int, tuple[int, ...]]


def add_tracks(plan: TownPlan) -> None:
    mesh = plan.mesh
    for bridge in plan.bridges:
        for landing in (corner for corner in mesh.links[bridge] if corner not in plan.river):
            if not any((landing, other) in plan.streets for other in mesh.links[landing] if other != bridge):
                plan.streets |= both_ways([_track_from(plan, [landing], off_the_map=True)])
            plan.streets |= both_ways([[bridge, landing]])
    for patch in sorted(() if plan.spec.rural else plan.settled - plan.paved):
        ring = list(sides(mesh.patches[patch].ring))
        edges = [edge for edge in ring if _is_dry(plan, *edge)]
        if _street_count(plan, ring) > 1:
            plan.streets |= both_ways(map(list, edges))
        if not plan.streets.isdisjoint(ring):
            continue
        if track := _track_from(plan, {corner for edge in edges for corner in edge}, off_the_map=False):
            frontage = max((edge for edge in edges if track[0] in edge), key=lambda e: mesh.length(*e))
            plan.streets |= both_ways([track, list(frontage)])


def _street_count(plan: TownPlan, ring: Sequence[Edge]) -> int:
    """How many streets touch a patch without meeting along its sides."""
    corners = (a for a, _ in ring if any((a, other) in plan.streets for other in plan.mesh.links[a]))
    return sum(1 for _ in corners) - sum(edge in plan.streets for edge in ring)


def _is_dry(plan: TownPlan, a: int, b: int) -> bool:
    """Whether an edge keeps clear of the water, the wall and the map's rim."""
    barred = any(c in plan.river or c in plan.wall_corners for c in (a, b))
    flanks = plan.flanks(a, b)
    return not barred and len(flanks) == 2 and plan.wet.isdisjoint(flanks)


def _track_from(plan: TownPlan, starts: Iterable[int], *, off_the_map: bool) -> list[int]:
    """The corners of the shortest way to a street, else to the rim if that is allowed, else none."""
    mesh, to_the_rim = plan.mesh, []
    served = {a for a, b in plan.streets if b not in plan.bridges}

    def onward(step: _Step) -> Iterator[_Step]:
        cost, corner, way = step
        for other in mesh.links[corner]:
            if _is_dry(plan, corner, other):
                yield cost + round(mesh.length(corner, other)), other, (*way, other)

    first: list[_Step] = [(0, start, (start,)) for start in starts]
    for _, corner, way in dijkstra(first, onward):
        if corner in served:
            return list(way)
        if off_the_map and mesh.on_rim(corner):
            to_the_rim.append(list(way))
    return to_the_rim[0] if to_the_rim else []
