"""Settles one problem within a budget. The fast search and the complete one take turns of growing length."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from generators.seeds import derive_seed
from generators.wfc.constraints import Constraint
from generators.wfc.core.propagator import settle
from generators.wfc.core.wave import BLOCK_SHIFT, STEPS, Wave, inner, new_wave, with_margin
from generators.wfc.search.backtracker import MAX_SAVED_WORDS, REFUTED, SOLVED, backtrack
from generators.wfc.search.constraint_propagation import narrow
from generators.wfc.search.constraint_repair import Finder
from generators.wfc.search.problem import Problem, whole_weights
from generators.wfc.tiles.tileset import Grid

_WINDOW_SIDES = (4, 8, 16, 32)
_SMALL_GRID = 64
"""Up to so many squares, the complete search is the likelier one to finish, and gets the longer turns."""


@dataclass(frozen=True)
class Verdict:
    """A grid, a proof that there is none, or neither. `near` is a square where the search was stuck."""

    steps: int
    grid: Grid | None = None
    refuted: bool = False
    near: tuple[int, int] | None = None


def default_budget(problem: Problem) -> int:
    """Dozens of times what the hardest known sets need."""
    return (20_000_000 + 1000 * problem.width * problem.height * problem.words) * (
        1 + len(problem.constraints)
    )


def consistent_wave(problem: Problem) -> tuple[Wave, Verdict | None]:
    """The wave after all that follows without a choice, and a verdict if that is a contradiction."""
    wave = problem.wave()
    emptied = settle(wave)
    if emptied >= 0 or (problem.constraints and not narrow(problem.tiles, wave, problem.constraints)):
        y, x = divmod(emptied, problem.width + 2)
        near = (x - 1, y - 1) if emptied >= 0 else None
        return wave, Verdict(int(wave.counters[STEPS]) + len(wave.domains), refuted=True, near=near)
    wave.start[:] = wave.domains
    return wave, None


def decide(problem: Problem, budget: int) -> Verdict:
    wave, verdict = consistent_wave(problem)
    if verdict:
        return verdict
    finder, constraints = Finder(problem, wave), problem.constraints
    turn = (50_000 + 100 * len(wave.domains)) * (1 + 2 * len(constraints))
    while (steps := int(wave.counters[STEPS])) < budget:
        if finder.run(min(budget, steps + turn)):
            return Verdict(int(wave.counters[STEPS]), wave.grid)
        trials = list(_trials(problem, wave, derive_seed(problem.seed, steps)))
        proof = 8 * turn if wave.grid.size <= _SMALL_GRID else turn // 2
        for trial, rules in trials:
            share = min(proof // len(trials), budget - int(wave.counters[STEPS]))
            outcome = backtrack(problem.tiles, trial, rules, share)
            wave.counters[STEPS] += trial.counters[STEPS]
            if outcome == REFUTED:
                return Verdict(int(wave.counters[STEPS]), refuted=True, near=_worst_square(wave))
            if outcome == SOLVED and trial.grid.shape == wave.grid.shape:
                return Verdict(int(wave.counters[STEPS]), trial.grid)
        turn *= 2
    return Verdict(steps, near=_worst_square(wave))


def _trials(problem: Problem, wave: Wave, seed: int) -> Iterator[tuple[Wave, Sequence[Constraint]]]:
    """Squares around the worst spot, and then the whole. If a part cannot be filled, nor can the whole."""
    tiles, worst = problem.tiles, _worst_square(wave)
    for side in _WINDOW_SIDES:
        if worst and 2 * side <= max(problem.width, problem.height):
            columns = _span(worst[0], side, problem.width, problem.wrap)
            rows = _span(worst[1], side, problem.height, problem.wrap)
            part = with_margin(inner(wave, wave.start)[np.ix_(rows, columns)])
            yield new_wave(tiles, part, whole_weights(tiles), False, seed), ()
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
