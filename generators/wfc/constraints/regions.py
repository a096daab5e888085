"""Labels the connected regions of a grid's ground, by union-find with path halving.

Squares are numbered row by row, with no margin. A tile's ground may be in several separate parts, so each
square has `per_tile` nodes, the most parts that any tile has.
"""

from typing import NamedTuple

import numpy as np

from generators.jit import inlined, lean_kernel
from generators.wfc.constraints.tile_connections import TileLinks
from generators.wfc.core.bitsets import index, int64
from generators.wfc.tiles.tileset import Flags, Grid


class Regions(NamedTuple):
    width: int
    height: int
    wrap: bool
    tiles: Grid  # [square]
    roots: Grid  # [node]: the first node of its region, or -1 if there is no such part
    sizes: Grid  # [node]: for a root, the nodes in its region
    cut_off: Flags  # [square]: whether it has ground outside the largest region


def find_regions(links: TileLinks, grid: Grid, wrap: bool) -> Regions:
    nodes = grid.size * links.edges.shape[1]
    height, width = grid.shape
    tiles = np.ascontiguousarray(grid, np.int32).reshape(-1)
    roots, sizes = np.empty(nodes, np.int32), np.zeros(nodes, np.int32)
    regions = Regions(width, height, wrap, tiles, roots, sizes, np.zeros(grid.size, np.bool_))
    _label(links, regions)
    return regions


@inlined
def find_root(roots: Grid, node: int) -> int:
    node = int64(node)
    while roots[index(node)] != node:
        roots[index(node)] = roots[index(roots[index(node)])]
        node = int64(roots[index(node)])
    return node


@inlined
def union(roots: Grid, first: int, second: int) -> None:
    first, second = find_root(roots, first), find_root(roots, second)
    roots[index(max(first, second))] = min(first, second)


@inlined
def _join_parts(
    links: TileLinks, regions: Regions, square: int, side: int, other: int, per_tile: int
) -> None:
    """Merges each part of a square with the parts of its neighbour `other` that it touches on `side`."""
    tile, beyond = index(regions.tiles[index(square)]), index(regions.tiles[index(other)])
    for part in range(per_tile):
        edge = links.edges[tile, index(part), index(side)]
        for facing in range(per_tile):
            if edge & links.edges[beyond, index(facing), index(side ^ 2)]:
                union(regions.roots, square * per_tile + part, other * per_tile + facing)


@inlined
def _label_parts(links: TileLinks, regions: Regions, per_tile: int) -> None:
    roots, width, squares = regions.roots, regions.width, len(regions.tiles)
    for y in range(regions.height):
        for square in range(y * width, (y + 1) * width):
            for part in range(per_tile):
                exists = part < links.parts[index(regions.tiles[index(square)])]
                roots[index(square * per_tile + part)] = square * per_tile + part if exists else -1
            if square > y * width:
                _join_parts(links, regions, square, int64(3), square - 1, per_tile)
            if y:
                _join_parts(links, regions, square, int64(0), square - width, per_tile)
    if regions.wrap:
        for x in range(width):
            _join_parts(links, regions, x, int64(0), squares - width + x, per_tile)
        for y in range(regions.height):
            _join_parts(links, regions, y * width, int64(3), (y + 1) * width - 1, per_tile)


@lean_kernel
def _label(links: TileLinks, regions: Regions) -> None:
    roots, per_tile, largest = regions.roots, links.edges.shape[1], 0
    if per_tile == 1:
        _label_parts(links, regions, int64(1))
    else:
        _label_parts(links, regions, per_tile)
    for node in range(len(roots)):
        if roots[node] >= 0:
            root = roots[node] = roots[index(roots[node])]
            regions.sizes[index(root)] += 1
            if regions.sizes[index(root)] > regions.sizes[index(largest)]:
                largest = root
    for square in range(len(regions.tiles)):
        for node in range(square * per_tile, (square + 1) * per_tile):
            regions.cut_off[square] |= (roots[index(node)] >= 0) & (roots[index(node)] != largest)
