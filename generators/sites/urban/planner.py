"""Makes a settlement's plan from its `PlanSpec`.

The map is cut into Voronoi patches, and those towards the sea are flooded. The settlement grows from the
central patch, nearest neighbour first. Then come the river, the wall around the settled patches, and the
roads.
"""

from dataclasses import replace
from math import sqrt

from generators.compass import OPPOSITE, STEPS
from generators.contract import Surroundings
from generators.seeds import Stream
from generators.sites.urban.polygons import distance, middle
from generators.sites.urban.roads import add_roads_and_streets
from generators.sites.urban.settlement_plan import PATCH, PlanSpec, TownPlan
from generators.sites.urban.voronoi_mesh import Mesh, chains, cheapest_path, reached
from generators.sites.urban.waters import bay_tiles, carve_river, flooded

_SEAWARD = 0.07
"""How far a shore draws the centre towards it, as a share of the map."""


def invent_surroundings(seed: int, *, wet: bool) -> Surroundings:
    """Random surroundings for a place with no world: roads and, if `wet`, perhaps a river and a sea."""
    stream = Stream(seed, "surroundings")
    seaward, *inland = stream.shuffled(STEPS)
    sea = (seaward,) if wet and stream.chance(0.25) else ()
    source = OPPOSITE[seaward] if stream.chance(0.7) else inland[0]
    roads = inland[: stream.between(2, 3)] + [seaward] * (not sea)
    river = (source, seaward) if wet and stream.chance(0.6) else ()
    return Surroundings(roads=tuple(roads), sea=sea, river=river)


def by_the_sea(around: Surroundings) -> Surroundings:
    """The surroundings with a shore where the river leaves, or else on a side that has no road."""
    if around.sea or around.lake:
        return around
    side = (*around.river[-1:], *(side for side in STEPS if side not in around.roads), "south")[0]
    return replace(around, sea=(side,), roads=tuple(each for each in around.roads if each != side))


def make_plan(spec: PlanSpec) -> TownPlan:
    stream = Stream(spec.seed, "plan")
    width, height = spec.squares
    mesh = Mesh(
        max(2, round(width / PATCH)), max(2, round(height / PATCH)), spec.squares, spec.planned, stream
    )
    seaward = [STEPS[side] for side in STEPS if side in (*spec.around.sea, *spec.around.lake)]
    pull = 0 if spec.bay else _SEAWARD
    aim = (
        width * (0.5 + pull * sum(x for x, _ in seaward)),
        height * (0.5 + pull * sum(y for _, y in seaward)),
    )
    inland = [(x, y) for x, y in mesh.sites if all((x + dx, y + dy) in mesh.sites for dx, dy in seaward)]
    plan = TownPlan(spec, mesh, min(inland or mesh.sites, key=lambda tile: distance(mesh.sites[tile], aim)))
    _choose_ground(plan, stream)
    if spec.extent:
        heart = middle([mesh.centre(patch) for patch in sorted(plan.settled)])
        central = min(sorted(plan.settled), key=lambda patch: distance(mesh.centre(patch), heart))
        plan.centre = mesh.patches[central].tile
    if spec.extent or len(plan.settled) > 2:  # An islet would shrink to nothing.
        _smooth_borders(plan)
    if spec.around.river:
        _add_river(plan, stream)
    country = plan.country
    if spec.walled:
        plan.wall = chains(mesh.frontier(plan.settled, country))
        plan.paved = set(plan.settled)
    elif not spec.rural:
        plan.paved = {
            patch
            for patch in plan.settled
            if sum(other in country for _, other in mesh.neighbours(patch)) < 2
            or mesh.patches[patch].tile == plan.centre
        }
    add_roads_and_streets(plan, stream)
    return plan


def _choose_ground(plan: TownPlan, stream: Stream) -> None:
    mesh, spec = plan.mesh, plan.spec
    everything = set(range(len(mesh.patches)))
    radius = PATCH * sqrt((spec.extent or len(mesh.patches)) / 3.14)
    reach = max(radius * 0.6, PATCH * 0.6)
    if spec.bay:  # The open shore lies far out, beyond the bay's headlands.
        reach = max(reach, mesh.gap_to(spec.bay, mesh.sites[plan.centre]) - PATCH * 0.8)
    wet = flooded(mesh, spec.around, plan.centre, reach, stream, straight=bool(spec.bay))
    if spec.bay:
        wet |= bay_tiles(mesh, spec.bay, plan.centre, stream)
    dry = {number for number, patch in enumerate(mesh.patches) if patch.tile not in wet}
    heart = next(number for number, patch in enumerate(mesh.patches) if patch.tile == plan.centre)
    plan.wet = everything - reached([heart], lambda patch: dry.intersection(plan.on_same_bank(patch)))
    plan.settled = _grow(plan, heart, stream)
    country = plan.country
    outside = [each for each in country if mesh.patch_on_rim(each)]
    plan.settled |= country - reached(outside, lambda patch: country.intersection(plan.on_same_bank(patch)))


def _grow(plan: TownPlan, heart: int, stream: Stream) -> set[int]:
    """The patches to settle: a path to each pinned tile, then roughly the nearest to the centre."""
    mesh, spec = plan.mesh, plan.spec
    stretch = stream.uniform(0.85, 1.2) * spec.stretch
    x, y = mesh.sites[plan.centre]
    across, down = spec.squares[1] * stretch, spec.squares[0] / stretch
    remoteness = [
        distance(((sx - x) * across, (sy - y) * down), (0, 0)) * stream.uniform(0.87, 1.13)
        for sx, sy in mesh.sites.values()
    ]
    barred = set(plan.wet)
    if spec.extent:
        barred |= set(filter(mesh.patch_on_rim, range(len(mesh.patches))))
    room = reached([heart], lambda patch: (n for n in plan.on_same_bank(patch) if n not in barred))
    settled = {heart}
    for claim in sorted(each for each in room if mesh.patches[each].tile in spec.claimed):
        way = cheapest_path(settled, claim, lambda p: ((n, 1) for n in plan.on_same_bank(p) if n in room))
        settled.update(way)
    fringe = {n for patch in settled for n in plan.on_same_bank(patch)} & room - settled
    while fringe and len(settled) < (spec.extent or len(mesh.patches)):
        nearest = min(fringe, key=lambda patch: (remoteness[patch], patch))
        settled.add(nearest)
        fringe = (fringe | room.intersection(plan.on_same_bank(nearest))) - settled
    return settled


def _smooth_borders(plan: TownPlan) -> None:
    mesh = plan.mesh
    shores = chains(mesh.frontier(plan.wet, plan.settled | plan.country))
    for path in shores + chains(mesh.frontier(plan.settled, plan.country)):
        mesh.smooth([*path, path[1]] if path[0] == path[-1] else path)


def _add_river(plan: TownPlan, stream: Stream) -> None:
    mesh = plan.mesh
    before = [patch.tile for patch in mesh.patches]
    plan.river = carve_river(mesh, plan.spec.around.river, plan.centre, stream)
    plan.river_width = stream.between(6, 8) if plan.spec.rural else stream.between(9, 12)
    for group in (plan.wet, plan.settled):
        tiles = {before[patch] for patch in group}
        group.update(number for number, patch in enumerate(mesh.patches) if patch.tile in tiles)
