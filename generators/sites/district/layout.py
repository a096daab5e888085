"""Lays a district out: solves its tiles, cuts its blocks, builds on them and paints the squares."""

from collections.abc import Sequence
from dataclasses import dataclass

from generators.contract import Context
from generators.seeds import Stream
from generators.sites.district.block_contents import furnish
from generators.sites.district.blocks import Block, as_block, divide
from generators.sites.district.grid import Setting, Squares, setting_of, to_squares
from generators.sites.district.houses import Fabric
from generators.sites.district.land_uses import USES, Site, use_of
from generators.sites.district.rerolls import fixed_by, reroll_region
from generators.sites.district.tiles import solve_sites
from generators.sites.legend import Grid
from generators.sites.urban.district_brief import Quarter
from generators.sites.urban.polygons import bounds
from generators.sites.urban.terrain import urban_legend
from generators.sites.urban.vector_map import Shape, Tier
from generators.wfc import Pin, TileSet


@dataclass(frozen=True)
class Plot:
    setting: Setting
    grid: Grid
    sites: list[Site]
    blocks: list[Block]
    squares: Squares


def plot(quarter: Quarter, tiles: TileSet, pins: Sequence[Pin], seed: int, context: Context) -> Plot:
    strange = [tile for tile in tiles.tiles if use_of(tile).ground == tile.base and tile.base not in USES]
    stored = context.previous["terrain"]["legend"] if context.previous else ()
    legend = urban_legend(strange, [*stored, *quarter.terrain])
    setting = setting_of(quarter, legend)
    grid, sites = solve_sites(setting, tiles, pins, seed, context)
    fixed, stream = fixed_by(context, setting), Stream(seed, "blocks")
    obstacles = [part for house in fixed.houses for part in house.parts]
    if context.region:
        blocks, fabric = reroll_region(quarter, sites, obstacles, context, stream)
    else:
        blocks, fabric = [], Fabric()
        for number, (parcel, own) in enumerate(zip(quarter.parcels, sites, strict=True)):
            blocks += divide(as_block(f"{number}:", parcel.outline, own, parcel.lanes), obstacles, stream)
        for block in blocks:
            built = furnish(block, quarter.hub, stream)
            fabric.shapes += built.shapes
            fabric.houses += built.houses
    if obstacles:
        _build_around(fabric, [Shape(Tier.BLOCKS, "", part) for part in obstacles])
    squares = to_squares(setting, fabric.snapped(), fixed)
    return Plot(setting, grid, [site for own in sites for site in own], blocks, squares)


def _build_around(fabric: Fabric, obstacles: Sequence[Shape]) -> None:
    boxes = [(each.box(), list(each.points)) for each in obstacles]
    spared = []
    for house in fabric.houses:
        left, top, right, bottom = bounds([point for part in house.parts for point in part])
        near = [part for (a, b, c, d), part in boxes if a < right and b < bottom and c > left and d > top]
        spared.append(house.clear_of(near))
    fabric.houses = [house for house in spared if house]
