"""Lays a district out: solves its tiles, cuts its blocks, builds on them and paints the squares."""

from collections.abc import Sequence
from dataclasses import dataclass

from generators.contract import Context
from generators.seeds import Stream
from generators.sites.district.block_contents import build_block
from generators.sites.district.blocks import Block, as_block, divide
from generators.sites.district.grid import BaseMap, PaintedGrid, base_map, paint_grid, sketch_grid
from generators.sites.district.houses import Contents
from generators.sites.district.land_uses import Zone, land_uses, use_of
from generators.sites.district.rerolls import kept_parts, reroll_region
from generators.sites.district.tiles import solve_land_uses
from generators.sites.legend import Grid
from generators.sites.rerolls import previous_map
from generators.sites.urban.district_brief import DistrictBrief
from generators.sites.urban.polygons import bounds
from generators.sites.urban.terrain import legend_entries, urban_legend
from generators.sites.urban.vector_map import Shape, Tier
from generators.wfc import Pin, TileSet


@dataclass(frozen=True)
class DistrictLayout:
    base: BaseMap
    grid: Grid
    zones: list[Zone]
    blocks: list[Block]
    squares: PaintedGrid


def lay_out_district(
    brief: DistrictBrief,
    tiles: TileSet,
    pins: Sequence[Pin],
    seed: int,
    context: Context,
    *,
    sketch: bool = False,
) -> DistrictLayout:
    """A `sketch` has the same houses, but its grid is unfinished. It is for a town's overview."""
    custom = [t for t in tiles.tiles if use_of(t).ground == t.base and t.base not in land_uses()]
    legend = urban_legend(custom, [*legend_entries(previous_map(context)), *brief.terrain])
    base = base_map(brief, legend)
    grid, zones = solve_land_uses(base, tiles, pins, seed, context)
    fixed, stream = kept_parts(context, base), Stream(seed, "blocks")
    obstacles = [part for house in fixed.houses for part in house.parts]
    if context.region:
        blocks, contents = reroll_region(brief, zones, obstacles, context, stream)
    else:
        blocks, contents = [], Contents()
        for number, (parcel, own) in enumerate(zip(brief.parcels, zones, strict=True)):
            blocks += divide(as_block(f"{number}:", parcel.outline, own, parcel.lanes), obstacles, stream)
        for block in blocks:
            built = build_block(block, brief.hub, stream)
            contents.shapes += built.shapes
            contents.houses += built.houses
    if obstacles:
        _build_around(contents, [Shape(Tier.BLOCKS, "", part) for part in obstacles])
    if ground := next((shape.terrain for shape in brief.frame if shape.tier == Tier.GROUND), None):
        contents.shapes = [s._replace(terrain=ground) if s.terrain == "grass" else s for s in contents.shapes]
    squares = sketch_grid(base, contents) if sketch else paint_grid(base, contents.snapped(), fixed)
    return DistrictLayout(base, grid, [zone for own in zones for zone in own], blocks, squares)


def _build_around(contents: Contents, obstacles: Sequence[Shape]) -> None:
    boxes = [(each.box(), list(each.points)) for each in obstacles]
    spared = []
    for house in contents.houses:
        left, top, right, bottom = bounds([point for part in house.parts for point in part])
        near = [part for (a, b, c, d), part in boxes if a < right and b < bottom and c > left and d > top]
        spared.append(house.clear_of(near))
    contents.houses = [house for house in spared if house]
