"""A complete search, which tries every choice and its opposite. Only its failure proves anything."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from generators.jit import inlined, lean_kernel
from generators.wfc.constraints import Constraint
from generators.wfc.constraints.board import Board
from generators.wfc.core.bitsets import ONE, ZERO, Bits
from generators.wfc.core.collapse import drawn_tile, place, write_grid
from generators.wfc.core.entropy_buckets import index
from generators.wfc.core.propagator import cell_at, drop_queue, enqueue, settle, spread
from generators.wfc.core.wave import STEPS, Wave, inner
from generators.wfc.search.constraint_propagation import faults, narrow
from generators.wfc.tiles.tileset import TileSet

SOLVED, REFUTED, UNDECIDED, _PAUSED = range(4)

MAX_SAVED_WORDS = 2**22
"""The domains are saved whole at each choice. A search that would need more room gives up."""

_DEPTH, _CLOCK, _STUCK = range(3)


class _Path(NamedTuple):
    saved: Bits  # [depth, cell and word]: the domains before each choice
    choices: NDArray[np.int64]  # [depth, cell or tile]
    clashes: NDArray[np.int64]  # [cell]: when a choice for it last failed
    counters: NDArray[np.int64]


def backtrack(tiles: TileSet, wave: Wave, constraints: Sequence[Constraint], steps: int) -> int:
    """SOLVED, with the wave's grid written; REFUTED; or after so many steps, UNDECIDED."""
    depth = min(wave.width * wave.height, MAX_SAVED_WORDS // len(wave.domains))
    path = _Path(
        np.empty((depth, len(wave.domains)), np.uint64),
        np.empty((depth, 2), np.int64),
        np.zeros(len(wave.queued), np.int64),
        np.array([0, 0, settle(wave) >= 0], np.int64),
    )
    board = Board(tiles, inner(wave, wave.start), len(wave.twins) > 0)
    while True:
        outcome = int(_descend(wave, path, steps, bool(constraints)))
        if outcome == _PAUSED:
            path.counters[_STUCK] = not narrow(tiles, wave, constraints)
        elif outcome == SOLVED and any(faults(each, board, wave).any() for each in constraints):
            path.counters[_STUCK] = True
        else:
            return outcome


@inlined
def _next_cell(wave: Wave, path: _Path) -> Any:
    """The undecided cell that clashed last, else one with the fewest tiles; -1 if all are decided."""
    best, best_score = -1, -(2**20)
    for y in range(wave.height):
        for cell in range(cell_at(wave, np.int64(0), y), cell_at(wave, wave.width, y)):
            options = 0
            for word in range(cell * wave.words, (cell + 1) * wave.words):
                rest = wave.domains[index(word)]
                while rest != ZERO:
                    rest &= rest - ONE
                    options += 1
            score = path.clashes[index(cell)] or -options
            if options > 1 and score > best_score:
                best, best_score = cell, score
    return best


@inlined
def _choose(wave: Wave, path: _Path, cell: Any) -> None:
    depth, tile = path.counters[_DEPTH], drawn_tile(wave, cell, wave.words)
    for word in range(len(wave.domains)):
        path.saved[index(depth), word] = wave.domains[word]
    path.choices[depth, 0], path.choices[depth, 1] = cell, tile
    path.counters[_DEPTH] += 1
    place(wave, cell, tile, wave.words)


@inlined
def _take_back(wave: Wave, path: _Path) -> None:
    """Undo the last choice, and rule it out."""
    drop_queue(wave)
    path.counters[_DEPTH] -= 1
    path.counters[_CLOCK] += 1
    depth = path.counters[_DEPTH]
    for word in range(len(wave.domains)):
        wave.domains[word] = path.saved[index(depth), word]
    cell, tile = path.choices[depth, 0], path.choices[depth, 1]
    path.clashes[cell] = path.counters[_CLOCK]
    wave.domains[cell * wave.words + (tile >> 6)] &= ~(ONE << np.uint64(tile & 63))
    enqueue(wave, cell)


@lean_kernel
def _descend(wave: Wave, path: _Path, until: int, pausing: bool) -> int:
    """With `pausing`, it returns after each choice that the rules allow, for the constraints to judge."""
    while True:
        if path.counters[_STUCK] and not path.counters[_DEPTH]:
            return REFUTED
        if wave.counters[STEPS] >= until:
            return UNDECIDED
        wave.counters[STEPS] += len(wave.domains) >> 3
        if path.counters[_STUCK]:
            _take_back(wave, path)
        else:
            cell = _next_cell(wave, path)
            if cell < 0:
                write_grid(wave, wave.words)
                return SOLVED
            if path.counters[_DEPTH] == len(path.saved):
                return UNDECIDED
            _choose(wave, path, cell)
        path.counters[_STUCK] = spread(wave) >= 0
        if pausing and not path.counters[_STUCK]:
            return _PAUSED
