"""The brief of a district that no town has given one."""

from typing import get_args

from generators.contract import Context, Surroundings
from generators.names import Namer
from generators.seeds import Stream, derive_seed
from generators.sites.district import DEFAULT_SIZE, DistrictOptions, Ward
from generators.sites.district.wards import outskirts
from generators.sites.urban.framework import framework, harbour
from generators.sites.urban.grounds import rise_of
from generators.sites.urban.planning import by_the_sea, draw_up, invent_surroundings
from generators.sites.urban.plans import Charter, Plan
from generators.sites.urban.polygons import area, distance
from generators.sites.urban.quarters import TILE, Quarter, hub_of, parcels_of


def own_quarter(seed: int, options: DistrictOptions, context: Context) -> Quarter:
    """Its main streets and its ward come from `seed`, which a re-roll keeps if it keeps anything."""
    tiles = options.size or DEFAULT_SIZE
    ward = options.ward or Stream(seed, "ward").choice(get_args(Ward)[:-1])
    around = context.surroundings or invent_surroundings(seed, wet=False)
    around = options.overriding(_for_ward(around, ward))
    squares = tiles[0] * TILE, tiles[1] * TILE
    plan = draw_up(
        Charter(
            seed=derive_seed(seed, "charter"),
            squares=squares,
            around=around,
            extent=0,
            rural=ward == "village",
        )
    )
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
