"""The relative neighbourhood graph, which decides between which places roads run."""

from collections.abc import Sequence

import numpy as np

from generators.grids.masks import Cell


def neighbouring_pairs(cells: Sequence[Cell]) -> list[tuple[int, int]]:
    """Index pairs with no third cell nearer to both, shortest first. They connect all the cells."""
    points = np.array(cells, dtype=np.int32).reshape(-1, 2)
    squared = ((points[:, None] - points[None]) ** 2).sum(axis=2, dtype=np.int32)
    pairs = []
    for first, row in enumerate(squared):
        bypass = np.maximum(row, squared[:first]).min(axis=1, initial=np.iinfo(np.int32).max)
        pairs += [(second, first) for second in np.flatnonzero(bypass >= row[:first]).tolist()]
    return sorted(pairs, key=lambda pair: squared[pair])
