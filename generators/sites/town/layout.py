"""A settlement's plan with its wards solved and gathered into districts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from generators.contract import Context, Kept
from generators.sites.district.wards import WARDS
from generators.sites.legend import Cell, Grid
from generators.sites.town.countryside import countryside
from generators.sites.town.districts import FOES, Group, group_patches
from generators.sites.town.overview import Overview
from generators.sites.town.plan_inputs import own_districts
from generators.sites.town.wards import COUNTRY, Warding, role
from generators.sites.urban.district_brief import Parcel, parcels_of
from generators.sites.urban.polygons import Polygon, distance_to_path
from generators.sites.urban.settlement_plan import PATCH, Plan
from generators.sites.urban.shared_outlines import framework, harbour
from generators.sites.urban.terrain import urban_legend
from generators.sites.urban.vector_map import Shape, Tier
from generators.wfc import Pin, TileSet


@dataclass(frozen=True)
class Layout:
    plan: Plan
    tiles: TileSet
    grid: Grid
    wards: dict[int, str]
    """The ward of each patch that is built on."""
    groups: dict[str, Group]
    """The districts, by key."""
    parcels: dict[int, Parcel]
    frame: list[Shape]
    farms: list[list[Polygon]]
    overview: Overview


def lay_out(plan: Plan, tiles: TileSet, pins: Sequence[Pin], seed: int, context: Context) -> Layout:
    kept = own_districts(context)
    patches = plan.mesh.patches
    held = {
        patches[patch].tile: name
        for each in kept
        for patch, name in zip(each.brief["town"]["patches"], each.brief["town"]["tiles"], strict=True)
    }
    grid = Warding(plan, tiles, seed, _shunned(plan, kept)).solve(pins, held, context)
    roles = [role(tiles.tiles[grid[patch.tile[::-1]]]) for patch in patches]
    wards = {patch: roles[patch] for patch in sorted(plan.settled) if roles[patch] in WARDS}
    groups = {each.key: Group(each.brief["ward"], each.brief["town"]["patches"]) for each in kept}
    taken = {each.key for each in context.kept}
    for group in group_patches(plan, wards, list(groups.values())):
        groups[next(k for n in count(1) if (k := f"{group.ward}-{n}") not in groups and k not in taken)] = (
            group
        )
    wards |= {
        patch: "suburb" for group in groups.values() for patch in group.patches if patch in plan.suburbs
    }
    frame, farms = framework(plan), []
    for patch in sorted(set(range(len(patches))) - plan.wet):
        if patch not in wards:
            shapes, wings = countryside(plan, patch, roles[patch], plan.charter.seed)
            frame += shapes
            farms += [wings] if wings else []
        elif wards[patch] == "docks":
            frame += harbour(plan, patch)
    strange = [tile for tile in tiles.tiles if role(tile) not in (*WARDS, *COUNTRY)]
    legend = urban_legend(strange, context.previous["terrain"]["legend"] if context.previous else ())
    overview = Overview(plan, legend, frame)
    if overview.leaks():
        frame = _without_piers_by_the_wall(plan, frame)
        overview = Overview(plan, legend, frame)
    for each in context.kept:
        overview.check_room(each)
    return Layout(plan, tiles, grid, wards, groups, parcels_of(plan, wards), frame, farms, overview)


def _shunned(plan: Plan, kept: Sequence[Kept]) -> set[tuple[Cell, str]]:
    """No slum is built beside a kept keep's district, and no keep beside a kept slum."""
    mesh = plan.mesh
    return {
        (mesh.patches[near].tile, foe)
        for each in kept
        if (foe := FOES.get(each.brief["ward"]))
        for patch in each.brief["town"]["patches"]
        for corner in mesh.patches[patch].ring
        for near in mesh.patches_at(corner)
    }


def _without_piers_by_the_wall(plan: Plan, frame: Sequence[Shape]) -> list[Shape]:
    walls = [[plan.mesh.points[corner] for corner in path] for path in plan.wall]
    return [
        shape
        for shape in frame
        if shape.tier != Tier.PIERS
        or all(distance_to_path(shape.points[0], wall) > PATCH / 2 for wall in walls)
    ]
