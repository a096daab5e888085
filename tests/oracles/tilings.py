"""Checks grids of tiles by plain enumeration and flood fill, with none of the solver's code."""

from itertools import product

import numpy as np

SIDES = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
FACING = {"north": "south", "east": "west", "south": "north", "west": "east"}


def keeps_rules(tiles, grid, wrap=False):
    if wrap:
        grid = np.pad(grid, ((0, 1), (0, 1)), mode="wrap")
    return bool(
        tiles.horizontal[grid[:, :-1], grid[:, 1:]].all() and tiles.vertical[grid[:-1], grid[1:]].all()
    )


def all_grids(tiles, width, height, wrap=False):
    """Every grid that keeps the rules, as [grid, y, x]."""
    count = len(tiles.names)
    grids = np.zeros((1, 0), np.int8)
    for y, x in product(range(height), range(width)):
        grids = np.column_stack((np.repeat(grids, count, axis=0), np.tile(np.arange(count), len(grids))))
        if x:
            grids = grids[tiles.horizontal[grids[:, -2], grids[:, -1]]]
        if y:
            grids = grids[tiles.vertical[grids[:, -1 - width], grids[:, -1]]]
        if wrap and x == width - 1:
            grids = grids[tiles.horizontal[grids[:, -1], grids[:, -width]]]
        if wrap and y == height - 1:
            grids = grids[tiles.vertical[grids[:, -1], grids[:, x]]]
    return grids.reshape(-1, height, width)


def region_count(ground, wrap=False, exits=None):
    """The regions of a boolean grid. `exits[y][x]` may name the only sides by which a square is left."""
    height, width = ground.shape
    left, count = {(int(x), int(y)) for y, x in np.argwhere(ground)}, 0
    while left:
        count += 1
        frontier = [left.pop()]
        while frontier:
            x, y = frontier.pop()
            for side, (east, south) in SIDES.items():
                near = ((x + east) % width, (y + south) % height) if wrap else (x + east, y + south)
                if near in left and (
                    not exits or (side in exits[y][x] and FACING[side] in exits[near[1]][near[0]])
                ):
                    left.remove(near)
                    frontier.append(near)
    return count


def longest_run(held, wrap=False, along=None):
    lines = [*(held if along != "columns" else ()), *(held.T if along != "rows" else ())]
    texts = ["".join("x" if each else " " for each in line) for line in lines]
    return max(min(len(text), max(map(len, (text * (1 + wrap)).split(" ")))) for text in texts)


def least_distance(first, second, wrap=False):
    """The least Manhattan distance between two different squares, one from each boolean grid."""
    gaps = np.abs(np.argwhere(first)[:, None] - np.argwhere(second)[None])
    steps = (np.minimum(gaps, np.array(first.shape) - gaps) if wrap else gaps).sum(axis=2)
    return steps[steps > 0].min(initial=10**6)
