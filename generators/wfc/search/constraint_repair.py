"""Finds a grid: solves by the rules alone, then mends it in rounds until it keeps the constraints."""

import numpy as np

from generators.seeds import derive_seed
from generators.wfc.constraints.board import Board, any_tile
from generators.wfc.core.bitsets import Bits, pack
from generators.wfc.core.propagator import settle
from generators.wfc.core.wave import KEEP_FROM, NEVER, STEPS, Wave, inner, new_wave
from generators.wfc.search.constraint_propagation import charge, faults
from generators.wfc.search.greedy_search import reopen_unwished, search
from generators.wfc.search.problem import Problem, whole_weights

_SLICE = 4_000_000
"""Python gets control back after so many steps, and with it a chance to see Ctrl-C."""

_FIRST_PATIENCE = 24
_INSIST_EVERY = 3


class Finder:
    """A search that can be left and taken up again. Give it a consistent wave."""

    def __init__(self, problem: Problem, wave: Wave) -> None:
        self._problem, self._constraints, self._wave = problem, problem.constraints, wave
        self._rounds = self._setbacks = 0
        self._fewest_faults, self._patience = NEVER, _FIRST_PATIENCE
        self._in_turn, self._mending = False, -1
        self._weighty: Bits | None = None

    def run(self, until: int) -> bool:
        """Go on until the wave's grid is valid, which gives True, or its count of steps reaches `until`."""
        counters = self._wave.counters
        while counters[STEPS] < until:
            if search(self._wave, min(until, int(counters[STEPS]) + _SLICE)):
                counts = self._count_faults() if self._constraints else []
                count = sum(counts)
                if not count:
                    return True
                self._setbacks = 0 if count < self._fewest_faults else self._setbacks + 1
                self._fewest_faults = min(count, self._fewest_faults)
                if self._setbacks > self._patience:
                    self._start_afresh()
                else:
                    self._mend(counts)
        return False

    def _count_faults(self) -> list[int]:
        wave = self._wave
        board = Board(self._problem.tiles, inner(wave, wave.start), self._problem.wrap)
        charge(wave, self._constraints)
        return [int(np.count_nonzero(faults(each, board, wave))) for each in self._constraints]

    def _start_afresh(self) -> None:
        wave = self._wave = self._wave._replace(wishes=np.empty(0, np.uint64))
        wave.domains[:], wave.failures[:], wave.counters[KEEP_FROM] = wave.start, 0, NEVER
        settle(wave)
        self._fewest_faults, self._patience = NEVER, self._patience * 3 // 2
        self._in_turn = not self._in_turn

    def _mend(self, counts: list[int]) -> None:
        """The constraints that hold speak first, so that the others can look for room beside their wishes."""
        self._rounds += 1
        start = self._wave.start
        first, *rest = [number for number, count in enumerate(counts) if not count] + self._in_hand(counts)
        wishes = self._wished(first, start)
        for number in rest:
            polite = counts[number] and self._setbacks % _INSIST_EVERY != _INSIST_EVERY - 1
            own = self._wished(number, self._followed(wishes)) if polite else None
            if own is None or not self._asks_for_more(own, wishes):
                own = self._wished(number, start)
            wishes = self._reconciled(wishes, own)
        wave = self._wave = self._wave._replace(wishes=self._without_weightless(wishes))
        wave.failures[:] = wave.counters[KEEP_FROM] = 0
        charge(wave, self._constraints)
        reopen_unwished(wave)

    def _in_hand(self, counts: list[int]) -> list[int]:
        """The constraints to mend. Some pairs undo each other's work together, and some in turn."""
        broken = [number for number, count in enumerate(counts) if count]
        if self._mending not in broken:
            self._mending = next((each for each in broken if each > self._mending), broken[0])
        return [self._mending] if self._in_turn else broken

    def _followed(self, wishes: Bits) -> Bits:
        """The wishes with all that the rules make of them, unless that is a contradiction."""
        problem, shape = self._problem, (self._wave.height + 2, self._wave.width + 2, -1)
        trial = new_wave(problem.tiles, wishes.reshape(shape), whole_weights(problem.tiles), problem.wrap, 0)
        clash = settle(trial) >= 0
        self._wave.counters[STEPS] += trial.counters[STEPS]
        return wishes if clash else trial.domains

    def _asks_for_more(self, own: Bits, others: Bits) -> bool:
        """Whether some wishes can be met, and change a cell that the others would leave alone."""
        own, others, held = (each.reshape(-1, self._wave.words) for each in (own, others, self._wave.domains))
        return bool((any_tile(own) & ~any_tile(own & held) & any_tile(others & held)).any())

    def _wished(self, number: int, possible: Bits) -> Bits:
        """One constraint's wishes among some tiles."""
        problem, wave = self._problem, self._wave
        wishes = possible.copy()
        seed = derive_seed(problem.seed, self._rounds, number)
        board = Board(problem.tiles, inner(wave, wishes), problem.wrap, seed, self._setbacks)
        self._constraints[number].steer(board, wave.grid.copy())
        return wishes

    def _without_weightless(self, wishes: Bits) -> Bits:
        """Tiles of no weight are left out where others would do."""
        problem, wave = self._problem, self._wave
        if self._weighty is None:
            self._weighty = pack(problem.weights > 0).reshape(-1, wave.words)
        sets = wishes.reshape(-1, wave.words)
        liked = sets & (self._weighty | wave.domains.reshape(sets.shape))
        return np.where(any_tile(liked)[:, None], liked, sets).reshape(-1)

    def _reconciled(self, first: Bits, second: Bits) -> Bits:
        """Both wishes for each cell, or where they clash, one that asks for a change."""
        shape = (-1, self._wave.words)
        both = (first & second).reshape(shape)
        second_is_met = any_tile((second & self._wave.domains).reshape(shape))[:, None]
        either = np.where(second_is_met, first.reshape(shape), second.reshape(shape))
        return np.where(any_tile(both)[:, None], both, either).reshape(-1)
