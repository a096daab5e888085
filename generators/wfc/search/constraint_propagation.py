"""Lets the constraints and the rules take tiles from a wave in turn, until none can take more."""

from collections.abc import Sequence

import numpy as np

from generators.errors import PluginError
from generators.wfc.constraints import Constraint
from generators.wfc.constraints.board import Board
from generators.wfc.core.propagator import settle
from generators.wfc.core.wave import STEPS, Wave, inner
from generators.wfc.tiles.tileset import Flags, TileSet

_CALL_STEPS = 2500
_MOST_PASSES = 32


def charge(wave: Wave, constraints: Sequence[Constraint]) -> None:
    """Count one call on each constraint as the steps that take about as long."""
    wave.counters[STEPS] += len(constraints) * (_CALL_STEPS + len(wave.domains))


def narrow(tiles: TileSet, wave: Wave, constraints: Sequence[Constraint]) -> bool:
    """Narrow a consistent wave. False proves that no grid in it keeps the constraints."""
    board = Board(tiles, inner(wave, wave.domains), len(wave.twins) > 0)
    for _ in range(_MOST_PASSES if constraints else 0):
        before = wave.domains.copy()
        for constraint in constraints:
            constraint.narrow(board)
        charge(wave, constraints)
        if np.array_equal(before, wave.domains):
            break
        if settle(wave) >= 0:
            return False
    return True


def faults(constraint: Constraint, board: Board, wave: Wave) -> Flags:
    """Where the wave's finished grid breaks a constraint."""
    found = constraint.faults(board, wave.grid.copy())
    if not isinstance(found, np.ndarray) or found.shape != board.shape:
        name = type(constraint).__name__
        raise PluginError(f"{name}.faults must return a boolean array of the shape {board.shape}.")
    return found
