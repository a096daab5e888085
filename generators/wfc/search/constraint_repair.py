"""Meets the constraints by iterative repair, a local search.

The greedy search first fills the grid by the adjacency rules alone. In each round, `Constraint.steer` then
names the tiles that each constraint prefers, and the cells that hold other tiles are reset and solved again.
A round that does not beat the fewest faults so far is a setback. Too many in a row cause a full restart.
Preferences are bit sets of tiles, indexed [cell, word].
"""

import numpy as np

from generators.seeds import derive_seed
from generators.wfc.constraints.board import Board, any_tile
from generators.wfc.core.bitsets import Bits, pack
from generators.wfc.core.propagator import propagate_all
from generators.wfc.core.wave import NEVER, REUSE_FROM, STEPS, Wave, new_wave, without_margin
from generators.wfc.search.constraint_propagation import charge_steps, faults
from generators.wfc.search.greedy_search import greedy_search, reset_unpreferred
from generators.wfc.search.problem import Problem, integer_weights

_SLICE = 4_000_000
"""The kernel returns to Python after this many steps, so that Ctrl-C is noticed."""

_FIRST_SETBACK_LIMIT = 24
_OVERRIDE_EVERY = 3
"""On every third setback, a broken constraint steers without regard to the preferences of the others."""


class RepairSearch:
    """A resumable search for a grid that keeps the constraints. The wave must be fully propagated."""

    def __init__(self, problem: Problem, wave: Wave) -> None:
        self._problem, self._constraints, self._wave = problem, problem.constraints, wave
        self._rounds = self._setbacks = 0
        self._fewest_faults, self._setback_limit = NEVER, _FIRST_SETBACK_LIMIT
        self._one_at_a_time, self._current = False, -1
        self._weighted: Bits | None = None

    def run(self, until: int) -> bool:
        """Returns True once the wave's grid is valid, or False when its step count reaches `until`."""
        counters = self._wave.counters
        while counters[STEPS] < until:
            if greedy_search(self._wave, min(until, int(counters[STEPS]) + _SLICE)):
                counts = self._count_faults() if self._constraints else []
                count = sum(counts)
                if not count:
                    return True
                self._setbacks = 0 if count < self._fewest_faults else self._setbacks + 1
                self._fewest_faults = min(count, self._fewest_faults)
                if self._setbacks > self._setback_limit:
                    self._restart()
                else:
                    self._repair(counts)
        return False

    def _count_faults(self) -> list[int]:
        wave = self._wave
        board = Board(self._problem.tiles, without_margin(wave, wave.start), self._problem.wrap)
        charge_steps(wave, self._constraints)
        return [int(np.count_nonzero(faults(each, board, wave))) for each in self._constraints]

    def _restart(self) -> None:
        wave = self._wave = self._wave._replace(preferred=np.empty(0, np.uint64))
        wave.domains[:], wave.failures[:], wave.counters[REUSE_FROM] = wave.start, 0, NEVER
        propagate_all(wave)
        self._fewest_faults, self._setback_limit = NEVER, self._setback_limit * 3 // 2
        self._one_at_a_time = not self._one_at_a_time

    def _repair(self, counts: list[int]) -> None:
        """Starts a round. Satisfied constraints steer first, so that broken ones can avoid undoing them."""
        self._rounds += 1
        start = self._wave.start.reshape(-1, self._wave.words)
        first, *rest = [number for number, count in enumerate(counts) if not count] + self._to_repair(counts)
        preferred = self._steer(first, start)
        for number in rest:
            defer = counts[number] and self._setbacks % _OVERRIDE_EVERY != _OVERRIDE_EVERY - 1
            own = self._steer(number, self._propagated(preferred)) if defer else None
            if own is None or not self._adds_a_change(own, preferred):
                own = self._steer(number, start)
            preferred = self._merged(preferred, own)
        wave = self._wave = self._wave._replace(preferred=self._without_weightless(preferred))
        wave.failures[:] = wave.counters[REUSE_FROM] = 0
        charge_steps(wave, self._constraints)
        reset_unpreferred(wave)

    def _to_repair(self, counts: list[int]) -> list[int]:
        """All broken constraints, or just one. Either way can cycle, so each restart switches."""
        broken = [number for number, count in enumerate(counts) if count]
        if self._current not in broken:
            self._current = next((each for each in broken if each > self._current), broken[0])
        return [self._current] if self._one_at_a_time else broken

    def _propagated(self, preferred: Bits) -> Bits:
        """The preferred tiles after propagation, or unchanged if that finds a contradiction."""
        problem = self._problem
        start = preferred.reshape(problem.height + 2, problem.width + 2, -1)
        trial = new_wave(problem.tiles, start, integer_weights(problem.tiles), problem.wrap, 0)
        contradiction = propagate_all(trial) >= 0
        self._wave.counters[STEPS] += trial.counters[STEPS]
        return preferred if contradiction else trial.domains.reshape(preferred.shape)

    def _adds_a_change(self, own: Bits, others: Bits) -> bool:
        """Whether `own` asks for another tile in some cell whose current tile `others` accepts."""
        current = self._wave.domains.reshape(own.shape)
        return bool((any_tile(own) & ~any_tile(own & current) & any_tile(others & current)).any())

    def _steer(self, number: int, possible: Bits) -> Bits:
        """The tiles among `possible` that the constraint with this number prefers in each cell."""
        problem, wave = self._problem, self._wave
        preferred = possible.copy()
        seed = derive_seed(problem.seed, self._rounds, number)
        board = Board(problem.tiles, without_margin(wave, preferred), problem.wrap, seed, self._setbacks)
        self._constraints[number].steer(board, wave.grid.copy())
        return preferred

    def _without_weightless(self, preferred: Bits) -> Bits:
        """Drops the preferred tiles of weight 0, except a cell's current tile or where no other is left."""
        problem, wave = self._problem, self._wave
        if self._weighted is None:
            self._weighted = pack(problem.weights > 0).reshape(-1, wave.words)
        liked = preferred & (self._weighted | wave.domains.reshape(preferred.shape))
        return np.where(any_tile(liked)[:, None], liked, preferred).reshape(-1)

    def _merged(self, first: Bits, second: Bits) -> Bits:
        """For each cell, the tiles that both prefer or, if none, the preference that asks for a change."""
        both, second_is_met = first & second, any_tile(second & self._wave.domains.reshape(second.shape))
        return np.where(any_tile(both)[:, None], both, np.where(second_is_met[:, None], first, second))
