"""The brief of a district that no town has given one."""

from dataclasses import replace
from itertools import chain
from typing import get_args

import numpy as np

from generators.contract import Context, Surroundings
from generators.names import Namer
from generators.seeds import Stream, derive_seed
from generators.sites.district import DEFAULT_SIZE, DistrictOptions, Ward
from generators.sites.district.wards import outskirts
from generators.sites.urban.district_brief import TILE, Quarter, hub_of, parcels_of
from generators.sites.urban.planner import by_the_sea, draw_up, invent_surroundings
from generators.sites.urban.polygons import area, distance
from generators.sites.urban.rasterizer import paint_shapes
from generators.sites.urban.settlement_plan import Charter, Plan
from generators.sites.urban.shared_outlines import framework, harbour
from generators.sites.urban.terrain import PAVED, RIMS, joined_to, named, nearest_cell, rise_of, urban_legend

_TRIES = 24


def own_quarter(seed: int, options: DistrictOptions, context: Context) -> Quarter:
    """Its main streets and its ward come from `seed`, which a re-roll keeps if it keeps anything."""
    tiles = options.size or DEFAULT_SIZE
    ward = options.ward or Stream(seed, "ward").choice(get_args(Ward)[:-1])
    around = context.surroundings or invent_surroundings(seed, wet=False)
    roads = around.roads
    around = _for_ward(around, ward)
    around = options.overriding(replace(around, roads=roads) if context.surroundings else around)
    squares = tiles[0] * TILE, tiles[1] * TILE
    charter = Charter(
        seed=derive_seed(seed, "charter"), squares=squares, around=around, extent=0, rural=ward == "village"
    )
    others = (replace(charter, seed=derive_seed(seed, "charter", attempt)) for attempt in range(_TRIES))
    plan = next(filter(_meets_its_sides, map(draw_up, chain([charter], others))), None) or draw_up(charter)
    wards = dict.fromkeys(plan.settled, outskirts(ward))
    wards[_heart(plan)] = "green" if ward == "village" and len(wards) > 5 else ward
    piers = [shape for patch in sorted(plan.settled) if ward == "docks" for shape in harbour(plan, patch)]
    namer = Namer(seed)
    return Quarter(
        ward=ward,
        origin=(0, 0),
        tiles=tiles,
        hub=hub_of(plan, plan.settled),
        parcels=list(parcels_of(plan, wards).values()),
        frame=framework(plan) + piers,
        needs=("tavern", "temple") if ward == "village" else ("tavern",),
        rise=rise_of(around, squares),
        people=[namer.person() for _ in range(12)],
    )


def _for_ward(around: Surroundings, ward: str) -> Surroundings:
    return by_the_sea(around) if ward == "docks" and not around.river else around


def _heart(plan: Plan) -> int:
    """A large patch near the middle."""
    mesh = plan.mesh
    middle = mesh.width / 2, mesh.height / 2
    return min(
        sorted(plan.settled),
        key=lambda p: distance(mesh.centre(p), middle) - min(area(mesh.outline(p)), 2400) / 40,
    )


def _meets_its_sides(plan: Plan) -> bool:
    """Whether the water and the roads reach their sides. On so few patches, they can crowd each other out."""
    around, legend = plan.charter.around, urban_legend()
    if not (shores := around.sea + around.lake) and not around.river:
        return True
    terrain = paint_shapes(
        np.full(plan.charter.squares[::-1], legend["grass"], np.int64), framework(plan), legend
    )
    x, y = plan.mesh.points[plan.crossroads]
    streets = joined_to(nearest_cell(terrain == legend["street"], x, y), named(terrain, legend, PAVED))
    afloat = named(terrain, legend, ("water", "bridge"))
    return all(streets[RIMS[side]].any() for side in around.roads) and all(
        afloat[RIMS[side]].mean() >= (0.2 if side in around.roads else 0.65) for side in shores
    )
