"""Finds the separate regions of a grid's ground, and the shortest ways that would join them.

Squares are numbered row by row with no margin. Each has as many nodes as a tile can have parts.
"""

from typing import Any, NamedTuple

import numpy as np

from generators.jit import inlined, lean_kernel
from generators.wfc.constraints.tile_connections import Ways
from generators.wfc.core.entropy_buckets import index
from generators.wfc.tiles.tileset import Flags, Grid


class Regions(NamedTuple):
    width: int
    height: int
    wrap: bool
    tiles: Grid  # [square]
    roots: Grid  # [node]: the first node of its region, or -1 if there is no such part
    sizes: Grid  # [node]: for a root, the nodes in its region
    astray: Flags  # [square]: whether it has ground outside the largest region


def find_regions(ways: Ways, grid: Grid, wrap: bool) -> Regions:
    nodes = grid.size * ways.edges.shape[1]
    height, width = grid.shape
    tiles = np.ascontiguousarray(grid, np.int32).reshape(-1)
    regions = Regions(
        width,
        height,
        wrap,
        tiles,
        np.empty(nodes, np.int32),
        np.zeros(nodes, np.int32),
        np.zeros(grid.size, np.bool_),
    )
    _label(ways, regions)
    return regions


@inlined
def root_of(roots: Grid, node: Any) -> Any:
    node = np.int64(node)
    while roots[index(node)] != node:
        roots[index(node)] = roots[index(roots[index(node)])]
        node = np.int64(roots[index(node)])
    return node


@inlined
def unite(roots: Grid, first: Any, second: Any) -> None:
    first, second = root_of(roots, first), root_of(roots, second)
    roots[index(max(first, second))] = min(first, second)


@inlined
def _meet(ways: Ways, regions: Regions, square: Any, side: Any, other: Any, most: Any) -> None:
    tile, beyond = index(regions.tiles[index(square)]), index(regions.tiles[index(other)])
    for part in range(most):
        for facing in range(most):
            if (
                ways.edges[tile, index(part), index(side)]
                & ways.edges[beyond, index(facing), index(side ^ 2)]
            ):
                unite(regions.roots, square * most + part, other * most + facing)


@inlined
def _label_parts(ways: Ways, regions: Regions, most: Any) -> None:
    roots, width, squares = regions.roots, regions.width, len(regions.tiles)
    for y in range(regions.height):
        for square in range(y * width, (y + 1) * width):
            for part in range(most):
                exists = part < ways.parts[index(regions.tiles[index(square)])]
                roots[index(square * most + part)] = square * most + part if exists else -1
            if square > y * width:
                _meet(ways, regions, square, np.int64(3), square - 1, most)
            if y:
                _meet(ways, regions, square, np.int64(0), square - width, most)
    if regions.wrap:
        for x in range(width):
            _meet(ways, regions, x, np.int64(0), squares - width + x, most)
        for y in range(regions.height):
            _meet(ways, regions, y * width, np.int64(3), (y + 1) * width - 1, most)


@lean_kernel
def _label(ways: Ways, regions: Regions) -> None:
    roots, most, largest = regions.roots, ways.edges.shape[1], 0
    if most == 1:
        _label_parts(ways, regions, np.int64(1))
    else:
        _label_parts(ways, regions, most)
    for node in range(len(roots)):
        if roots[node] >= 0:
            root = roots[node] = roots[index(roots[node])]
            regions.sizes[index(root)] += 1
            if regions.sizes[index(root)] > regions.sizes[index(largest)]:
                largest = root
    for square in range(len(regions.tiles)):
        for node in range(square * most, (square + 1) * most):
            regions.astray[square] |= (roots[index(node)] >= 0) & (roots[index(node)] != largest)
