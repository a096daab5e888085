"""The relative neighbourhood graph, which decides between which places roads run."""

from collections.abc import Sequence

import numpy as np

from generators.grids.masks import Cell

_WITNESSES = 5


def neighbouring_pairs(cells: Sequence[Cell]) -> list[tuple[int, int]]:
    """Index pairs with no third cell nearer to both, shortest first. They connect all the cells."""
    if len(cells) < 2:
        return []
    xs, ys = np.array(cells, dtype=np.int32).T
    squared = np.square(xs[:, None] - xs) + np.square(ys[:, None] - ys)
    # A cell's few nearest neighbours rule out almost all of its pairs, and only the rest are tested in full.
    possible = np.tri(len(xs), k=-1, dtype=bool)
    for near in np.argpartition(squared, min(_WITNESSES, len(xs) - 1), axis=1)[:, : _WITNESSES + 1].T:
        unblocked = np.maximum(squared[np.arange(len(xs)), near, None], squared[near]) >= squared
        possible &= unblocked & unblocked.T
    firsts, seconds = np.nonzero(possible)
    kept = np.maximum(squared[firsts], squared[seconds]).min(axis=1) >= squared[firsts, seconds]
    return sorted(zip(seconds[kept].tolist(), firsts[kept].tolist(), strict=True), key=squared.item)
