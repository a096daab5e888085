"""Least-cost lines over the squares: the crests of ranges, isthmuses and sea channels."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from generators.grids.components import cells_by_label, pieces, rooted
from generators.grids.masks import Cell, Field, Mask, marked
from generators.terrain.paths import Pathfinder


def pathfinder_for(costs: Field, passable: Mask) -> Pathfinder:
    """A pathfinder that pays these costs, from 1 to 100, and keeps to the passable squares."""
    return Pathfinder(np.zeros(costs.shape, dtype=np.int32), passable / np.clip(costs, 1, 100), 1)


def side_connected(shape: tuple[int, ...], line: Sequence[Cell]) -> Mask:
    """A path's squares and a corner of each diagonal step, so that they all join by their sides."""
    return marked(shape, [*line, *((x, y) for (x, _), (_, y) in pairwise(line))])


def connections(loose: Mask, anchor: Mask, costs: Field, passable: Mask) -> Mask:
    """The squares of the cheapest paths that connect each part of `loose` to `anchor`, where possible."""
    labels, _ = pieces(loose | anchor)
    joined = rooted(loose | anchor, anchor)
    finder, lines = pathfinder_for(np.where(loose, 1, costs), passable), np.zeros_like(loose)
    reachable = rooted(passable, anchor)
    for ys, xs in cells_by_label(labels * (reachable & ~joined)).values():
        line = side_connected(loose.shape, finder.to_nearest((int(xs[0]), int(ys[0])), joined) or [])
        lines |= line
        joined |= line
        joined[ys, xs] = True
    return lines
