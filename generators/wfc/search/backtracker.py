"""Depth-first search with backtracking. It is slow but complete, so its failure proves that no grid exists.

Each choice saves all domains on a stack. A contradiction restores them and removes the chosen tile from its
cell. The cell whose choice failed last is chosen first (the last-conflict heuristic).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from generators.jit import inlined, lean_kernel
from generators.wfc.constraints import Constraint
from generators.wfc.constraints.board import Board
from generators.wfc.core.bitsets import ONE, ZERO, Bits, index, int64
from generators.wfc.core.collapse import collapse, random_tile, write_grid
from generators.wfc.core.propagator import cell_at, clear_queue, enqueue, propagate_all, propagate_queued
from generators.wfc.core.wave import STEPS, Wave, without_margin
from generators.wfc.search.constraint_propagation import faults, narrow
from generators.wfc.tiles.tileset import TileSet

SOLVED, REFUTED, UNDECIDED, _PAUSED = range(4)

MAX_SAVED_WORDS = 2**22
"""The size limit of the stack. A search that needs more ends as UNDECIDED."""

_DEPTH, _CLOCK, _STUCK = range(3)
"""Indices into `counters`: the open choices, the choices undone so far, and whether a domain is empty."""


class _ChoiceStack(NamedTuple):
    saved: Bits  # [depth, cell and word]: the domains before each choice
    choices: NDArray[np.int64]  # [depth, cell or tile]
    failed_at: NDArray[np.int64]  # [cell]: the value of _CLOCK when a choice for this cell last failed
    counters: NDArray[np.int64]


def backtrack(tiles: TileSet, wave: Wave, constraints: Sequence[Constraint], steps: int) -> int:
    """Returns SOLVED with the grid written, REFUTED if none exists, or UNDECIDED after `steps` steps."""
    depth = min(wave.width * wave.height, MAX_SAVED_WORDS // len(wave.domains))
    stack = _ChoiceStack(
        np.empty((depth, len(wave.domains)), np.uint64),
        np.empty((depth, 2), np.int64),
        np.zeros(len(wave.queued), np.int64),
        np.array([0, 0, propagate_all(wave) >= 0], np.int64),
    )
    board = Board(tiles, without_margin(wave, wave.start), len(wave.wrapped) > 0)
    while True:
        outcome = int(_depth_first(wave, stack, steps, bool(constraints)))
        if outcome == _PAUSED:
            stack.counters[_STUCK] = not narrow(tiles, wave, constraints)
        elif outcome == SOLVED and any(faults(each, board, wave).any() for each in constraints):
            stack.counters[_STUCK] = True
        else:
            return outcome


@inlined
def _next_cell(wave: Wave, stack: _ChoiceStack) -> int:
    """The undecided cell that failed last, or else one with the fewest tiles; -1 if all are decided."""
    best, best_score = -1, -(2**20)
    for y in range(wave.height):
        for cell in range(cell_at(wave, int64(0), y), cell_at(wave, wave.width, y)):
            options = 0
            for word in range(cell * wave.words, (cell + 1) * wave.words):
                rest = wave.domains[index(word)]
                while rest != ZERO:
                    rest &= rest - ONE
                    options += 1
            score = stack.failed_at[index(cell)] or -options
            if options > 1 and score > best_score:
                best, best_score = cell, score
    return best


@inlined
def _choose(wave: Wave, stack: _ChoiceStack, cell: int) -> None:
    depth, tile = stack.counters[_DEPTH], random_tile(wave, cell, wave.words)
    for word in range(len(wave.domains)):
        stack.saved[index(depth), word] = wave.domains[word]
    stack.choices[depth, 0], stack.choices[depth, 1] = cell, tile
    stack.counters[_DEPTH] += 1
    collapse(wave, cell, tile, wave.words)


@inlined
def _undo_choice(wave: Wave, stack: _ChoiceStack) -> None:
    """Restores the domains from before the last choice, and removes the chosen tile from its cell."""
    clear_queue(wave)
    stack.counters[_DEPTH] -= 1
    stack.counters[_CLOCK] += 1
    depth = stack.counters[_DEPTH]
    for word in range(len(wave.domains)):
        wave.domains[word] = stack.saved[index(depth), word]
    cell, tile = stack.choices[depth, 0], stack.choices[depth, 1]
    stack.failed_at[cell] = stack.counters[_CLOCK]
    wave.domains[cell * wave.words + (tile >> 6)] &= ~(ONE << np.uint64(tile & 63))
    enqueue(wave, cell)


@lean_kernel
def _depth_first(wave: Wave, stack: _ChoiceStack, until: int, pausing: bool) -> int:
    """With `pausing`, returns _PAUSED after each consistent step, so that Python can run the constraints."""
    while True:
        if stack.counters[_STUCK] and not stack.counters[_DEPTH]:
            return REFUTED
        if wave.counters[STEPS] >= until:
            return UNDECIDED
        wave.counters[STEPS] += len(wave.domains) >> 3
        if stack.counters[_STUCK]:
            _undo_choice(wave, stack)
        else:
            cell = _next_cell(wave, stack)
            if cell < 0:
                write_grid(wave, wave.words)
                return SOLVED
            if stack.counters[_DEPTH] == len(stack.saved):
                return UNDECIDED
            _choose(wave, stack, cell)
        stack.counters[_STUCK] = propagate_queued(wave) >= 0
        if pausing and not stack.counters[_STUCK]:
            return _PAUSED
