"""Adds roads, gates, bridges and streets to a plan.

Each road is a shortest path along the mesh's edges, from the central crossroads to its side of the map.
Penalties keep it off the wall, the water and other roads. In the country it may also cut across a patch.
"""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from generators.compass import STEPS, Side
from generators.graphs import DisjointSet
from generators.seeds import Stream
from generators.sites.urban.polygons import distance, distance_to_path, line_through
from generators.sites.urban.settlement_plan import Gate, TownPlan, both_ways
from generators.sites.urban.tracks import add_tracks
from generators.sites.urban.voronoi_mesh import cheapest_path, reached
from generators.sites.urban.waters import point_on_side

_NEVER, _RIM = 100_000, 2000


def add_roads_and_streets(plan: TownPlan, stream: Stream) -> None:
    plan.crossroads = _crossroads(plan, stream)
    _add_roads(plan, stream)
    _add_gates(plan, stream)
    _add_bridges(plan, stream)
    _add_streets(plan, stream)
    if plan.spec.tracks:
        add_tracks(plan)
    _add_posterns(plan)


def _crossroads(plan: TownPlan, stream: Stream) -> int:
    """A dry corner of the central patch, or failing that the nearest one."""
    mesh = plan.mesh
    heart = {corner for patch in mesh.patches if patch.tile == plan.centre for corner in patch.ring}

    def badness(corner: int) -> float:
        blocked = corner in plan.river or corner in plan.wall_corners or mesh.on_rim(corner)
        away = 0 if corner in heart else distance(mesh.points[corner], mesh.sites[plan.centre])
        return 2000 * blocked + 1000 * (corner in plan.shore_corners) + away

    corners = sorted({corner for patch in plan.settled for corner in mesh.patches[patch].ring})
    return min(stream.shuffled(corners), key=badness)


def _add_roads(plan: TownPlan, stream: Stream) -> None:
    """Routes a road to each side that has one, splits the patches that it crosses, and smooths it."""
    mesh = plan.mesh
    damp = {c for c in plan.wall_corners if any(mesh.length(c, each) < 24 for each in plan.river)}
    damp |= plan.shore_corners
    for side in (side for side in STEPS if side in plan.spec.around.roads):
        steps = partial(_steps, plan, plan.country, damp, {c for road in plan.roads.values() for c in road})
        end = _road_end(plan, side, stream)
        left = [int(0.7 * distance(point, mesh.points[end])) + _RIM - 1 for point in mesh.points]
        left[end] = 0
        road = plan.roads[side] = [plan.crossroads]
        while road[-1] != end:
            for a, b in pairwise(cheapest_path(road[-1:], end, steps, left.__getitem__)):
                if b not in mesh.links[a]:
                    crossed = [patch for patch in mesh.patches_at(a) if b in mesh.patches[patch].ring]
                    if not crossed:  # The road has split this patch already, so the rest is routed again.
                        break
                    mesh.split(crossed[0], a, b)
                road.append(b)
    for road in plan.roads.values():
        mesh.smooth(road, plan.wall_corners | set(plan.river) | plan.shore_corners)


def _steps(
    plan: TownPlan, country: set[int], damp: set[int], taken: set[int], corner: int
) -> Iterator[tuple[int, float]]:
    """The corners that a road can go to next, each with its cost.

    Other roads use the `taken` corners, and the `damp` ones are those of the wall near water.
    """
    mesh, on_wall, river = plan.mesh, plan.wall_corners, plan.river
    ways = [(other, _edge_penalty(plan, corner, other)) for other in mesh.links[corner]]
    if corner not in river and corner not in plan.shore_corners:
        for patch in country.intersection(mesh.patches_at(corner)):
            across = (n for n in mesh.chords(patch, corner) if n not in river and n not in plan.shore_corners)
            ways += [(other, mesh.length(corner, other) / 5) for other in across]
    along_wall = _NEVER // 4 * (corner in on_wall)
    for other, penalty in ways:
        if other in on_wall:
            penalty += (
                200 + 3000 * (other in taken) + 900 * (other in damp) + 8000 * (other in river) + along_wall
            )
        yield other, mesh.length(corner, other) + penalty + 25 * (other in taken) + _RIM * mesh.on_rim(other)


def _edge_penalty(plan: TownPlan, corner: int, other: int) -> float:
    flanks, mesh = plan.flanks(corner, other), plan.mesh
    penalty: float = _NEVER * ((corner, other) in plan.river_edges or (corner, other) in plan.wall_edges)
    penalty += 5000 * (len(flanks) < 2) + 100 * (other in plan.shore_corners)
    penalty += (0, 300, 5000)[sum(patch in plan.wet for patch in flanks)]
    if other in plan.river[1:-1]:
        at = plan.river.index(other)
        flow = line_through(mesh.points[plan.river[at - 1]], mesh.points[plan.river[at + 1]])
        penalty += 30 + 200 * (1 - abs(flow.depth(mesh.points[corner])) / mesh.length(corner, other))
    return penalty


def _road_end(plan: TownPlan, side: Side, stream: Stream) -> int:
    mesh = plan.mesh
    near = point_on_side(mesh, side, stream.uniform(0.35, 0.65))
    mouths = [mesh.points[corner] for corner in plan.river[:1] + plan.river[-1:]]

    def badness(corner: int) -> float:
        point = mesh.points[corner]
        soaked = sum(patch in plan.wet for patch in mesh.patches_at(corner))
        crowded = any(distance(point, mouth) < 18 for mouth in mouths)
        return distance(near, point) + 1000 * soaked + 3000 * crowded + 5000 * (len(mesh.links[corner]) < 3)

    return min((c for c, point in enumerate(mesh.points) if mesh.gap_to(side, point) <= 0), key=badness)


def _add_gates(plan: TownPlan, stream: Stream) -> None:
    """A gate where each road meets the wall, and often a suburb outside it."""
    mesh, country = plan.mesh, plan.country
    for road in plan.roads.values():
        ways = map(Gate, road, road[1:], road[2:])
        plan.gates += [gate for gate in ways if gate.corner in plan.wall_corners and gate not in plan.gates]
    for inner, corner, outer, _ in plan.gates:
        inside = [patch for patch in plan.flanks(inner, corner) if patch in plan.settled]
        if inside and corner not in plan.river and mesh.length(corner, outer) > 24:
            for patch in plan.flanks(corner, outer):
                if patch in country and not mesh.patch_on_rim(patch) and stream.chance(0.85):
                    plan.suburbs.setdefault(patch, inside[0])


def _add_bridges(plan: TownPlan, stream: Stream) -> None:
    """Adds bridges for the roads and for some streets, and then enough to join the two banks."""
    mesh, on_road = plan.mesh, {corner for road in plan.roads.values() for corner in road}
    walls = [[mesh.points[corner] for corner in path] for path in plan.wall]
    dry = [
        c
        for c in plan.river[1:-1]
        if c not in plan.shore_corners and all(distance_to_path(mesh.points[c], wall) > 11 for wall in walls)
    ]
    if plan.spec.tracks:  # A bridge needs an edge or a quay to land on.
        dry = [c for c in dry if len(mesh.links[c]) > 3 or plan.paved.issuperset(mesh.patches_at(c))]
    inner = [corner for corner in dry if plan.settled.issuperset(mesh.patches_at(corner))]
    wanted = [corner for corner in inner if len(mesh.links[corner]) > 2 and stream.chance(0.5)]
    plan.bridges = [corner for corner in plan.river[1:-1] if corner in on_road or corner in wanted]

    joined = DisjointSet(plan.settled)
    for patch in plan.settled if inner else ():
        for other in plan.settled.intersection(plan.on_same_bank(patch)):
            joined.merge(patch, other)

    def span(corner: int) -> bool:
        """Joins the patches around a corner, and says whether any of them were apart."""
        first, *others = mesh.patches_at(corner)
        return sum(joined.merge(first, other) for other in others) > 0

    for corner in set(inner).intersection(plan.bridges):
        span(corner)
    plan.bridges += filter(span, sorted(stream.shuffled(inner), key=lambda corner: -len(mesh.links[corner])))
    if not plan.bridges and dry:
        here = mesh.points[plan.crossroads]
        plan.bridges.append(min(dry, key=lambda corner: distance(mesh.points[corner], here)))


def _add_streets(plan: TownPlan, stream: Stream) -> None:
    """Makes streets of the edges of paved patches, and of the lanes that lead to those or to the centre."""
    mesh = plan.mesh
    edges = sorted({(min(edge), max(edge)) for edge, patch in mesh.owner.items() if patch in plan.settled})
    usable = [list(e) for e in edges if e not in plan.river_edges and e not in plan.wall_edges]
    paved = both_ways(edge for edge in usable if not plan.paved.isdisjoint(plan.flanks(*edge)))
    lanes = both_ways(e for e in usable if plan.is_inner(*e) or (plan.spec.rural and stream.chance(0.15)))
    ways = paved | lanes | plan.road_edges
    unbridged = set(plan.river) - set(plan.bridges)

    def onward(corner: int) -> list[int]:
        return [] if corner in unbridged else [n for n in mesh.links[corner] if (corner, n) in ways]

    quays = {corner for patch in plan.paved for corner in mesh.patches[patch].ring}
    through = reached({plan.crossroads} | quays - unbridged, onward) - unbridged
    plan.streets = paved | {edge for edge in ways if not through.isdisjoint(edge)}
    if not plan.streets:
        plan.streets = both_ways([plan.crossroads, other] for other in mesh.links[plan.crossroads])


def _add_posterns(plan: TownPlan) -> None:
    """Adds a small gate for each stretch of country that the wall and the water would cut off."""
    mesh, country = plan.mesh, plan.country

    def onward(patch: int) -> set[int]:
        ring = mesh.patches[patch].ring
        over = [other for corner in plan.bridges if corner in ring for other in mesh.patches_at(corner)]
        return country.intersection(plan.on_same_bank(patch) + over)

    served = reached({p for gate in plan.gates for p in mesh.patches_at(gate.corner)} & country, onward)
    for corner in sorted(plan.wall_corners - plan.shore_corners - set(plan.river)):
        beyond = country.intersection(mesh.patches_at(corner)) - served
        inside = [n for n in mesh.links[corner] if plan.is_inner(corner, n) and n not in plan.wall_corners]
        if beyond and inside:
            plan.gates.append(Gate(inside[0], corner, corner, postern=True))
            served |= reached(beyond, onward)
