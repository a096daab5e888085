"""Shares a budget of steps between the two searches, in alternating turns that double in length.

The greedy search (with constraint repair) finds most grids in its first turn. If it stalls, the backtracker
tries windows around the most contradictions, and then the whole grid. A window with no solution is a proof
that the whole grid has none.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from generators.seeds import derive_seed
from generators.wfc.constraints import Constraint
from generators.wfc.core.propagator import propagate_all
from generators.wfc.core.wave import BLOCK_SHIFT, STEPS, Wave, new_wave, without_margin
from generators.wfc.search.backtracker import MAX_SAVED_WORDS, REFUTED, SOLVED, backtrack
from generators.wfc.search.constraint_propagation import narrow
from generators.wfc.search.constraint_repair import RepairSearch
from generators.wfc.search.problem import Problem, integer_weights
from generators.wfc.tiles.tileset import Grid

_WINDOW_SIDES = (4, 8, 16, 32)
_SMALL_GRID = 64
"""On a grid of at most this many squares, the backtracker is likelier to finish and gets longer turns."""


@dataclass(frozen=True)
class SearchResult:
    """A grid, a proof that none exists (`refuted`), or neither. `near` is where the search was stuck."""

    steps: int
    grid: Grid | None = None
    refuted: bool = False
    near: tuple[int, int] | None = None


def default_budget(problem: Problem) -> int:
    """A number of steps that is dozens of times what the hardest known tile sets need."""
    words = problem.width * problem.height * problem.words
    return (20_000_000 + 1000 * words) * (1 + len(problem.constraints))


def consistent_wave(problem: Problem) -> tuple[Wave, SearchResult | None]:
    """Returns the problem's wave after initial propagation, and a refutation if that empties a domain."""
    wave = problem.wave()
    emptied = propagate_all(wave)
    if emptied >= 0 or (problem.constraints and not narrow(problem.tiles, wave, problem.constraints)):
        y, x = divmod(emptied, problem.width + 2)
        near = (x - 1, y - 1) if emptied >= 0 else None
        return wave, SearchResult(int(wave.counters[STEPS]) + len(wave.domains), refuted=True, near=near)
    wave.start[:] = wave.domains
    return wave, None


def run_search(problem: Problem, budget: int) -> SearchResult:
    wave, result = consistent_wave(problem)
    if result:
        return result
    search, constraints = RepairSearch(problem, wave), problem.constraints
    turn_steps = (50_000 + 100 * len(wave.domains)) * (1 + 2 * len(constraints))
    while (steps := int(wave.counters[STEPS])) < budget:
        if search.run(min(budget, steps + turn_steps)):
            return SearchResult(int(wave.counters[STEPS]), wave.grid)
        trials = list(_subproblems(problem, wave, derive_seed(problem.seed, steps)))
        proof_steps = 8 * turn_steps if wave.grid.size <= _SMALL_GRID else turn_steps // 2
        for trial, rules in trials:
            share = min(proof_steps // len(trials), budget - int(wave.counters[STEPS]))
            outcome = backtrack(problem.tiles, trial, rules, share)
            wave.counters[STEPS] += trial.counters[STEPS]
            if outcome == REFUTED:
                return SearchResult(int(wave.counters[STEPS]), refuted=True, near=_worst_square(wave))
            if outcome == SOLVED and trial.grid.shape == wave.grid.shape:
                return SearchResult(int(wave.counters[STEPS]), trial.grid)
        turn_steps *= 2
    return SearchResult(steps, near=_worst_square(wave))


def _subproblems(problem: Problem, wave: Wave, seed: int) -> Iterator[tuple[Wave, Sequence[Constraint]]]:
    """The waves to backtrack on, each with its constraints: windows of growing size, then the whole grid."""
    tiles, worst = problem.tiles, _worst_square(wave)
    for side in _WINDOW_SIDES:
        if worst and 2 * side <= max(problem.width, problem.height):
            columns = _span(worst[0], side, problem.width, problem.wrap)
            rows = _span(worst[1], side, problem.height, problem.wrap)
            part = np.pad(without_margin(wave, wave.start)[np.ix_(rows, columns)], ((1, 1), (1, 1), (0, 0)))
            yield new_wave(tiles, part, integer_weights(tiles), False, seed), ()
    if 2 * len(wave.start) <= MAX_SAVED_WORDS:
        whole = wave.start.reshape(problem.height + 2, problem.width + 2, -1)
        yield new_wave(tiles, whole, problem.weights, problem.wrap, seed), problem.constraints


def _span(middle: int, side: int, length: int, wrap: bool) -> list[int]:
    side = min(side, length)
    first = middle - side // 2 if wrap else max(0, min(middle - side // 2, length - side))
    return [each % length for each in range(first, first + side)]


def _worst_square(wave: Wave) -> tuple[int, int] | None:
    """The middle of the block with the most contradictions, if any had one."""
    block = int(wave.failures.argmax())
    row, column = divmod(block, ((wave.width + 2) >> BLOCK_SHIFT) + 1)
    x, y = (column << BLOCK_SHIFT) + 1, (row << BLOCK_SHIFT) + 1
    return (min(x, wave.width - 1), min(y, wave.height - 1)) if wave.failures[block] else None
