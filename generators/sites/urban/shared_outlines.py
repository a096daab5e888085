"""Turns a plan into the shapes that the town and its districts both paint: streets, water and walls."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from generators.seeds import Stream
from generators.sites.urban.polygons import (
    Point,
    Polygon,
    area,
    between,
    blunted,
    clip,
    distance,
    line_through,
    middle,
    rounded,
    sides,
    tidied,
    towards,
)
from generators.sites.urban.settlement_plan import Gate, TownPlan
from generators.sites.urban.vector_map import Shape, Tier, snapped
from generators.sites.urban.voronoi_mesh import Edge, chains

ROAD, STREET, LANE = 6, 4, 3
_WALL, _TOWER = 3, 7
_QUAY = 4.5
_TOWER_GAP = 34
_BEND, _OPEN_BEND = 5, 20
_OVERRUN = 8


def shared_shapes(plan: TownPlan) -> list[Shape]:
    paving = [Shape(Tier.PAVING, "street", plan.mesh.outline(patch)) for patch in sorted(plan.paved)]
    shapes = (*paving, *_streets(plan), *_waters(plan), *_bridges(plan), *_walls(plan), *_gates(plan))
    return [shape._replace(points=snapped(shape.points)) for shape in shapes]


def ground_shapes(plan: TownPlan, ground: str) -> list[Shape]:
    """What lies under everything else. A map is grass where it has no shape, so grass needs none."""
    width, height = plan.spec.squares
    whole = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
    return [] if ground == "grass" else [Shape(Tier.GROUND, ground, whole)]


def parcel_outline(plan: TownPlan, patch: int) -> Polygon:
    """The convex part of a patch that its streets, waters and wall leave free. Empty if too little is."""
    mesh = plan.mesh
    free = outline = mesh.outline(patch)
    for a, b in sides(mesh.patches[patch].ring):
        free = clip(free, line_through(mesh.points[a], mesh.points[b]).moved(_margin(plan, patch, (a, b))))
        if clearance := _clearance(plan, a):
            inwards = line_through(mesh.points[a], middle(outline))
            free = clip(free, inwards.across(inwards.along(mesh.points[a]) + clearance))
    free = tidied(snapped(blunted(tidied(free), 4)))
    return free if area(free) > 50 else []


def _margin(plan: TownPlan, patch: int, edge: Edge) -> float:
    paved = patch in plan.paved
    if edge in plan.river_edges:
        return plan.river_width / 2 + (3.5 if paved else 2)
    if edge in plan.wall_edges:
        return _TOWER / 2 + (2 if paved else 4)
    if not plan.wet.isdisjoint(plan.flanks(*edge)):
        return _QUAY if paved else 7
    return _width(plan, edge) / 2 + (0 if paved else 0.5) if edge in plan.streets else 0


def _clearance(plan: TownPlan, corner: int) -> float:
    if any(gate.corner == corner for gate in plan.gates):
        return 10
    if corner in plan.river:
        return plan.river_width / 2 + 4
    return 6 if corner in plan.wall_corners or corner in plan.shore_corners else 0


def _width(plan: TownPlan, edge: Edge) -> float:
    paved, road = not plan.paved.isdisjoint(plan.flanks(*edge)), edge in plan.road_edges
    return (LANE, STREET, STREET, ROAD)[2 * paved + road]


def _streets(plan: TownPlan) -> Iterator[Shape]:
    mesh = plan.mesh
    for road in plan.roads.values():
        points = [mesh.points[corner] for corner in road]
        if len(points) > 1:
            reaches = [_reach(plan, corner) for corner in road[1:]]
            course = rounded([*points, _extended(points[-2], points[-1])], reaches)
            yield Shape(Tier.STREETS, "street", course, STREET)
    for a, b in sorted(edge for edge in plan.streets if edge[0] < edge[1]):
        ends, flanks = [mesh.points[a], mesh.points[b]], plan.flanks(a, b)
        if (a, b) not in plan.road_edges or not plan.paved.isdisjoint(flanks):
            yield Shape(Tier.STREETS, "street", ends, _width(plan, (a, b)))
        if (a, b) in plan.road_edges and not plan.shore_corners.isdisjoint((a, b)):
            yield Shape(Tier.BRIDGES, "bridge" if plan.wet.issuperset(flanks) else "street", ends, STREET)


def _reach(plan: TownPlan, corner: int) -> float:
    """How far before a corner a road starts to curve. It is 0 where the corner must stay sharp."""
    patches = plan.mesh.patches_at(corner)
    fixed = corner in plan.river or corner in plan.wall_corners or corner in plan.shore_corners
    if fixed or not plan.paved.isdisjoint(patches):
        return 0
    return _BEND if any(each in plan.settled or each in plan.suburbs for each in patches) else _OPEN_BEND


def _extended(before: Point, end: Point, length: float = _OVERRUN) -> Point:
    return between(before, end, 1 + length / distance(before, end))


def _waters(plan: TownPlan) -> Iterator[Shape]:
    mesh = plan.mesh
    if plan.river:
        yield Shape(Tier.WATER, "water", river_course(plan), plan.river_width)
    rings = []
    for ring in outer_rings(plan, plan.wet):
        sharp = [mesh.on_rim(c) or not plan.paved.isdisjoint(mesh.patches_at(c)) for c in ring]
        points = [_off_the_rim(plan, corner) for corner in ring]
        start = between(points[-1], points[0])
        rings.append(rounded([start, *points, start], [0 if each else _OPEN_BEND for each in sharp]))
    if any(area(ring) < 0 for ring in rings):  # One outline that visits every ring leaves an island dry.
        rings = [[point for ring in rings for point in (*ring, rings[0][0])]]
    yield from (Shape(Tier.WATER, "water", ring) for ring in rings)


def _off_the_rim(plan: TownPlan, corner: int) -> Point:
    """A corner's point, moved outwards if it is on the map's edge, so that no shore is drawn there."""
    x, y = plan.mesh.points[corner]
    east, south = (x >= plan.mesh.width) - (x <= 0), (y >= plan.mesh.height) - (y <= 0)
    return x + east * _OVERRUN, y + south * _OVERRUN


def river_course(plan: TownPlan) -> list[Point]:
    points = [plan.mesh.points[corner] for corner in plan.river]
    return rounded([_extended(points[1], points[0]), *points, _extended(points[-2], points[-1])])


def outer_rings(plan: TownPlan, patches: Collection[int]) -> list[list[int]]:
    """The boundaries of a group of patches, each as a ring of corners."""
    mesh = plan.mesh
    edges = [edge for patch in sorted(patches) for edge in sides(mesh.patches[patch].ring)]
    return [ring[:-1] for ring in chains(e for e in edges if mesh.owner.get((e[1], e[0])) not in patches)]


def _bridges(plan: TownPlan) -> Iterator[Shape]:
    mesh = plan.mesh
    for corner in plan.bridges:
        at = plan.river.index(corner)
        here, flow = mesh.points[corner], line_through(*(mesh.points[plan.river[at + s]] for s in (-1, 1)))
        ways = [mesh.points[other] for other in mesh.links[corner] if other not in plan.river]
        across = line_through(*ways[:2]) if len(ways) > 1 else flow.across(0)
        oblique = abs(across.nx * flow.ny - across.ny * flow.nx) < 0.9
        if oblique and plan.paved.issuperset(mesh.patches_at(corner)):
            across = flow.across(0)  # There is a quay to land on.
        slant = max(0.5, abs(across.nx * flow.ny - across.ny * flow.nx))
        reach = (plan.river_width / 2 + 2) / slant + 3 * (1 - slant)
        ends = [(here[0] + way * across.ny, here[1] - way * across.nx) for way in (-reach, reach)]
        wide = any((corner, other) in plan.road_edges for other in mesh.links[corner])
        yield Shape(Tier.BRIDGES, "bridge", ends, STREET + 1 if wide and plan.paved else STREET)


def _walls(plan: TownPlan) -> Iterator[Shape]:
    mesh = plan.mesh
    gaps = {gate.corner: 4.5 if gate.postern else 6 for gate in plan.gates}
    gaps |= dict.fromkeys(plan.river, plan.river_width / 2 + 3)
    for path in plan.wall:
        points = [mesh.points[corner] for corner in path]
        if path[0] != path[-1]:  # It runs out into the water, so that nobody walks round its end.
            points = [_wall_end(plan, path[0], points[1]), *points, _wall_end(plan, path[-1], points[-2])]
        yield Shape(Tier.WALLS, "town_wall", points, _WALL)
        towers = [mesh.points[corner] for corner in dict.fromkeys(path) if corner not in gaps]
        flanking = []
        for a, b in pairwise(path):
            start, end = mesh.points[a], mesh.points[b]
            ends = ((a, start, end), (b, end, start))
            flanking += [towards(here, there, gaps[corner]) for corner, here, there in ends if corner in gaps]
            count = round(distance(start, end) / _TOWER_GAP)
            towers += [between(start, end, step / count) for step in range(1, count)]
        spaced = [tower for tower in towers if all(distance(tower, each) > 10 for each in flanking)]
        yield from (Shape(Tier.TOWERS, "tower", [tower], _TOWER) for tower in spaced)
        yield from (Shape(Tier.TOWERS, "tower", [tower], _TOWER + 0.5) for tower in flanking)


def _wall_end(plan: TownPlan, corner: int, before: Point) -> Point:
    here = plan.mesh.points[corner]
    waters = [plan.mesh.centre(patch) for patch in plan.mesh.patches_at(corner) if patch in plan.wet]
    return towards(here, waters[0], _OVERRUN) if waters else _extended(before, here)


def _gates(plan: TownPlan) -> Iterator[Shape]:
    for gate in plan.gates:
        way = _gateway(plan, gate)
        yield Shape(Tier.GATES, "gate", way, LANE if gate.postern else STREET + 0.5)
        if gate.postern:
            yield Shape(Tier.STREETS, "street", way, LANE)


def _gateway(plan: TownPlan, gate: Gate) -> list[Point]:
    inner, corner, outer = (plan.mesh.points[each] for each in gate[:3])
    outside = _extended(inner, corner, 12) if gate.postern else towards(corner, outer, 12)
    return [towards(corner, inner, 12), corner, outside]


def pier_shapes(plan: TownPlan, patch: int) -> list[Shape]:
    """Piers along a patch's quays, with boats beside them."""
    mesh, shapes = plan.mesh, []
    stream = Stream(plan.spec.seed, "harbour", patch)
    for (a, b), other in mesh.neighbours(patch):
        afloat = other in plan.wet
        if (a, b) in plan.road_edges or not (afloat or (a, b) in plan.river_edges):
            continue
        quay = line_through(mesh.points[b], mesh.points[a])
        start, length = quay.along(mesh.points[b]), mesh.length(a, b)
        count = int((length - 4) // 12)
        for number in range(count):
            along = start + length / 2 if count == 1 else start + 8 + number * (length - 16) / (count - 1)
            near = -3 if afloat else -plan.river_width / 2 - 1.5
            far = stream.between(9, 15) if afloat else near + 4.5
            if any(distance(quay.point(along, 0), mesh.points[each]) < 9 for each in plan.bridges):
                continue
            shapes.append(Shape(Tier.PIERS, "dock", [quay.point(along, near), quay.point(along, far)], 2.5))
            if afloat and stream.chance(0.65):
                side, size = along + stream.choice((-3.4, 3.4)), stream.uniform(5, 8)
                hull = _hull(quay.point(side, far - size), quay.point(side, far + 1))
                shapes.append(Shape(Tier.PIERS, "boat", hull))
    return [shape._replace(points=snapped(shape.points)) for shape in shapes]


def _hull(stern: Point, bow: Point) -> Polygon:
    keel, length = line_through(stern, bow), distance(stern, bow)
    start, beam = keel.along(stern), min(1.5, length / 5)
    half = ((0, 0.6), (0.25, 1), (0.6, 1), (0.85, 0.55))
    outline = [*((at, -wide) for at, wide in half), (1, 0), *reversed(half)]
    return [keel.point(start + at * length, wide * beam) for at, wide in outline]
