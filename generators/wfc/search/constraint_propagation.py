"""Calls the constraints, which are Python objects, on a wave: to prune domains and to check a grid."""

from collections.abc import Sequence

import numpy as np

from generators.errors import PluginError
from generators.wfc.constraints import Constraint
from generators.wfc.constraints.board import Board
from generators.wfc.core.propagator import propagate_all
from generators.wfc.core.wave import STEPS, Wave, without_margin
from generators.wfc.tiles.tileset import Flags, TileSet

_CALL_STEPS = 2500
_MOST_PASSES = 32


def charge_steps(wave: Wave, constraints: Sequence[Constraint]) -> None:
    """Charges the budget for one call of each constraint, with the number of steps that take as long."""
    wave.counters[STEPS] += len(constraints) * (_CALL_STEPS + len(wave.domains))


def narrow(tiles: TileSet, wave: Wave, constraints: Sequence[Constraint]) -> bool:
    """Alternates `Constraint.narrow` and propagation until nothing changes. False means a contradiction."""
    board = Board(tiles, without_margin(wave, wave.domains), len(wave.wrapped) > 0)
    for _ in range(_MOST_PASSES if constraints else 0):
        before = wave.domains.copy()
        for constraint in constraints:
            constraint.narrow(board)
        charge_steps(wave, constraints)
        if np.array_equal(before, wave.domains):
            break
        if propagate_all(wave) >= 0:
            return False
    return True


def faults(constraint: Constraint, board: Board, wave: Wave) -> Flags:
    """Calls `Constraint.faults` on the wave's finished grid, and checks the shape of its answer."""
    found = constraint.faults(board, wave.grid.copy())
    if not isinstance(found, np.ndarray) or found.shape != board.shape:
        name = type(constraint).__name__
        raise PluginError(f"{name}.faults must return a boolean array of the shape {board.shape}.")
    return found
