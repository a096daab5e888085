"""The brief of a district that no town has given one."""

from dataclasses import replace
from itertools import chain
from typing import get_args

from generators.catalog.wards import WARDS
from generators.contract import Context
from generators.names import Namer
from generators.seeds import Stream, derive_seed
from generators.sites.canvas import RIMS
from generators.sites.district import DEFAULT_SIZE, DistrictOptions, Ward
from generators.sites.land import settled_land
from generators.sites.urban.district_brief import TILE, DistrictBrief, hub_of, parcels_of
from generators.sites.urban.main_streets import main_streets, streets_beside
from generators.sites.urban.place_names import PlaceNamer
from generators.sites.urban.planner import by_the_sea, invent_surroundings, make_plan
from generators.sites.urban.polygons import area, distance
from generators.sites.urban.rasterizer import paint_on_grass
from generators.sites.urban.settlement_plan import PlanSpec, TownPlan
from generators.sites.urban.shared_outlines import ground_shapes, pier_shapes, shared_shapes
from generators.sites.urban.terrain import PAVED, connected_to, mask_of, nearest_cell, rise_of, urban_legend

_TRIES = 24


def default_brief(seed: int, options: DistrictOptions, context: Context) -> DistrictBrief:
    """Plans a small settlement and makes one district of it. `seed` decides its main streets and ward."""
    tiles = options.size or DEFAULT_SIZE
    ward = options.ward or Stream(seed, "ward").choice([w for w in get_args(Ward) if not WARDS[w].rural])
    traits = WARDS[ward]
    around = context.surroundings or invent_surroundings(seed, wet=False)
    roads = around.roads
    if traits.waterfront and not around.river:
        around = by_the_sea(around)
    around = options.overriding(replace(around, roads=roads) if context.surroundings else around)
    squares = tiles[0] * TILE, tiles[1] * TILE
    spec = PlanSpec(
        seed=derive_seed(seed, "charter"), squares=squares, around=around, extent=0, rural=traits.rural
    )
    others = (replace(spec, seed=derive_seed(seed, "charter", attempt)) for attempt in range(_TRIES))
    plan = next(filter(_meets_its_sides, map(make_plan, chain([spec], others))), None) or make_plan(spec)
    wards = dict.fromkeys(plan.settled, traits.outskirts or ward)
    wards[_central_patch(plan)] = "green" if traits.rural and len(wards) > 5 else ward
    piers = [
        shape for patch in sorted(plan.settled) if traits.waterfront for shape in pier_shapes(plan, patch)
    ]
    namer, land = Namer(seed), settled_land(context.surroundings, options.biome)
    people = [namer.person() for _ in range(12)]
    streets = main_streets(plan, wards, PlaceNamer(seed, namer, plan.mesh.points[plan.crossroads]))
    return DistrictBrief(
        ward=ward,
        origin=(0, 0),
        tiles=tiles,
        hub=hub_of(plan, plan.settled),
        parcels=list(parcels_of(plan, wards).values()),
        frame=ground_shapes(plan, land.country.ground) + shared_shapes(plan) + piers,
        biome=land.biome.name,
        needs=("tavern", "temple") if traits.rural else ("tavern",),
        rise=rise_of(around, squares),
        people=people,
        streets=streets_beside(plan, streets, plan.settled, (0, 0)),
    )


def _central_patch(plan: TownPlan) -> int:
    """The patch for the ward's main feature: a large one near the middle of the map."""
    mesh = plan.mesh
    middle = mesh.width / 2, mesh.height / 2
    return min(
        sorted(plan.settled),
        key=lambda p: distance(mesh.centre(p), middle) - min(area(mesh.outline(p)), 2400) / 40,
    )


def _meets_its_sides(plan: TownPlan) -> bool:
    """Whether the water and the roads reach their sides of the map, which a small mesh can prevent."""
    around, legend = plan.spec.around, urban_legend()
    if not (shores := around.sea + around.lake) and not around.river:
        return True
    terrain = paint_on_grass(plan.spec.squares[::-1], shared_shapes(plan), legend)
    x, y = plan.mesh.points[plan.crossroads]
    streets = connected_to(nearest_cell(terrain == legend["street"], x, y), mask_of(terrain, legend, PAVED))
    afloat = mask_of(terrain, legend, ("water", "bridge"))
    return all(streets[RIMS[side]].any() for side in around.roads) and all(
        afloat[RIMS[side]].mean() >= (0.2 if side in around.roads else 0.65) for side in shores
    )
