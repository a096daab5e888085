"""Adds narrow streets where a plan has left a bridge without a way on, or a settled patch without a street.

Each track is the shortest path along the mesh's dry edges to a street or, on a bank with none, off the map.
"""

from collections.abc import Iterable, Iterator

from generators.graphs import dijkstra
from generators.sites.urban.polygons import sides
from generators.sites.urban.settlement_plan import TownPlan, both_ways

_Step = tuple[int, int, tuple[int, ...]]


def add_tracks(plan: TownPlan) -> None:
    mesh = plan.mesh
    for bridge in plan.bridges:
        for landing in (corner for corner in mesh.links[bridge] if corner not in plan.river):
            if not any((landing, other) in plan.streets for other in mesh.links[landing] if other != bridge):
                plan.streets |= both_ways([_track_from(plan, [landing], off_the_map=True)])
            plan.streets |= both_ways([[bridge, landing]])
    for patch in sorted(() if plan.spec.rural else plan.settled):
        if not plan.streets.isdisjoint(sides(mesh.patches[patch].ring)):
            continue
        edges = [edge for edge in sides(mesh.patches[patch].ring) if _is_dry(plan, *edge)]
        if track := _track_from(plan, {corner for edge in edges for corner in edge}, off_the_map=False):
            frontage = max((edge for edge in edges if track[0] in edge), key=lambda e: mesh.length(*e))
            plan.streets |= both_ways([track, list(frontage)])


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
