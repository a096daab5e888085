"""Smooth random fields, in whole numbers so that every platform agrees."""

import numpy as np

from generators.seeds import derive_seed
from generators.sites.legend import Grid

FULL = 256


def speckle(seed: int, label: str, shape: tuple[int, ...]) -> Grid:
    """An independent number below `FULL` for each square."""
    rows, columns = np.arange(shape[0], dtype=np.uint64)[:, None], np.arange(shape[1], dtype=np.uint64)
    word = (rows << np.uint64(20) | columns) * np.uint64(0x9E3779B97F4A7C15)
    word += np.uint64(derive_seed(seed, label))
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        word = (word ^ word >> np.uint64(shift)) * np.uint64(factor)
    numbers: Grid = (word >> np.uint64(56)).astype(np.int64)
    return numbers


def swell(seed: int, label: str, shape: tuple[int, ...], span: int) -> Grid:
    """Numbers below `FULL` that rise and fall over about `span` squares."""
    knots = speckle(seed, label, (shape[0] // span + 2, shape[1] // span + 2))
    row, down = np.divmod(np.arange(shape[0]), span)
    column, across = np.divmod(np.arange(shape[1]), span)
    rows = knots[row] * (span - down)[:, None] + knots[row + 1] * down[:, None]
    field: Grid = (rows[:, column] * (span - across) + rows[:, column + 1] * across) // span**2
    return field
