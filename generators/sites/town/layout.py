"""A settlement's plan with its wards solved and gathered into districts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from generators.catalog.wards import WARDS
from generators.contract import Context
from generators.errors import CannotFit, InvalidOptions
from generators.names import first_unused
from generators.sites.land import Land, settled_land
from generators.sites.legend import Grid
from generators.sites.rerolls import previous_map
from generators.sites.town import TownOptions
from generators.sites.town.countryside import countryside, patch_shapes
from generators.sites.town.districts import PatchGroup, group_patches
from generators.sites.town.overview import Overview
from generators.sites.town.plan_inputs import own_districts
from generators.sites.town.wards import COUNTRY, WardSolver, role
from generators.sites.urban.district_brief import DistrictBrief, Parcel, parcels_of
from generators.sites.urban.polygons import Polygon, distance_to_path
from generators.sites.urban.settlement_plan import PATCH, TownPlan
from generators.sites.urban.shared_outlines import ground_shapes, pier_shapes, shared_shapes
from generators.sites.urban.terrain import legend_entries, urban_legend
from generators.sites.urban.vector_map import Shape, Tier
from generators.wfc import Pin, TileSet


@dataclass(frozen=True)
class TownLayout:
    plan: TownPlan
    tiles: TileSet
    grid: Grid
    wards: dict[int, str]
    """The ward of each patch that is built on."""
    groups: dict[str, PatchGroup]
    """The districts, by key."""
    parcels: dict[int, Parcel]
    frame: list[Shape]
    farms: list[list[Polygon]]
    overview: Overview
    land: Land


def lay_out_town(
    plan: TownPlan,
    tiles: TileSet,
    pins: Sequence[Pin],
    options: TownOptions,
    seed: int,
    context: Context,
) -> TownLayout:
    kept, demands = own_districts(context), options.demands
    land = _land(options, context)
    patches = plan.mesh.patches
    held = {
        patches[patch].tile: name
        for each in kept.values()
        for patch, name in zip(each.town.patches, each.town.tiles, strict=True)
    }
    groups = {key: PatchGroup(each.brief.ward, each.town.patches) for key, each in kept.items()}
    shunned = {
        (patches[near].tile, avoided)
        for group in groups.values()
        if (avoided := WARDS[group.ward].avoids)
        for near in plan.mesh.touching(group.patches)
    }
    grid = WardSolver(plan, tiles, seed, shunned, demands, land).solve(pins, held, context)
    roles = [role(tiles.tiles[grid[patch.tile[::-1]]]) for patch in patches]
    wards = {patch: roles[patch] for patch in sorted(plan.settled) if roles[patch] in WARDS}
    for ward, demand in demands.items():
        if not demand.wanted and ward in wards.values():
            raise CannotFit(f"The option {demand} cannot hold: a pin or what must be kept has the {ward}.")
    taken = {each.key for each in context.kept}
    for group in group_patches(plan, wards, list(groups.values())):
        keys = (f"{group.ward}-{number}" for number in count(1))
        groups[first_unused(keys, {*groups, *taken})] = group
    wards |= {patch: "suburb" for each in groups.values() for patch in each.patches if patch in plan.suburbs}
    frame, farms = ground_shapes(plan, land.country.ground) + shared_shapes(plan), []
    for patch in sorted(set(range(len(patches))) - plan.wet):
        if patch not in wards:
            shapes, wings = countryside(plan, patch, roles[patch])
            frame += shapes
            farms += [wings] if wings else []
        elif WARDS[wards[patch]].waterfront:
            frame += pier_shapes(plan, patch)
    meadows = [patch for patch in sorted(plan.country) if roles[patch] == "meadow" and patch not in wards]
    frame += patch_shapes(plan, meadows, land.landscape)
    custom = [tile for tile in tiles.tiles if role(tile) not in (*WARDS, *COUNTRY)]
    legend = urban_legend(custom, legend_entries(previous_map(context)))
    overview = Overview(plan, legend, frame)
    if overview.leaks():
        frame = _without_piers_by_the_wall(plan, frame)
        overview = Overview(plan, legend, frame)
    for each in context.kept:
        overview.check_room(each)
    return TownLayout(plan, tiles, grid, wards, groups, parcels_of(plan, wards), frame, farms, overview, land)


def _land(options: TownOptions, context: Context) -> Land:
    """The land that the options or the map above give. A re-roll of a part keeps that of the rest."""
    kept = [each.brief.biome for each in own_districts(context).values()]
    if context.region and (old := previous_map(context)):
        kept = [str(old.extra.get("biome", DistrictBrief.biome))]
    if kept and options.biome not in (None, kept[0]):
        raise InvalidOptions(
            f"What must be kept of this town lies in the biome {kept[0]}. To change that, re-roll all of it."
        )
    return settled_land(context.surroundings, kept[0] if kept else options.biome)


def _without_piers_by_the_wall(plan: TownPlan, frame: Sequence[Shape]) -> list[Shape]:
    walls = [[plan.mesh.points[corner] for corner in path] for path in plan.wall]
    return [
        shape
        for shape in frame
        if shape.tier != Tier.PIERS
        or all(distance_to_path(shape.points[0], wall) > PATCH / 2 for wall in walls)
    ]
