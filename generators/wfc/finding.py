"""Finds a grid: solves by the rules alone, then mends it in rounds until it keeps the constraints."""

import numpy as np

from generators.seeds import derive_seed
from generators.wfc.bits import Bits, pack
from generators.wfc.board import Board, any_tile
from generators.wfc.narrowing import charge, faults
from generators.wfc.problem import Problem
from generators.wfc.propagation import settle
from generators.wfc.search import reopen_unwished, search
from generators.wfc.wave import KEEP_FROM, NEVER, STEPS, Wave, inner

_SLICE = 4_000_000
"""Python gets control back after so many steps, and with it a chance to see Ctrl-C."""

_FIRST_PATIENCE = 24


class Finder:
    """A search that can be left and taken up again. Give it a consistent wave."""

    def __init__(self, problem: Problem, wave: Wave) -> None:
        self._problem, self._constraints, self._wave = problem, problem.constraints, wave
        self._rounds = self._setbacks = 0
        self._fewest_faults, self._patience = NEVER, _FIRST_PATIENCE
        self._weighty: Bits | None = None

    def run(self, until: int) -> bool:
        """Go on until the wave's grid is valid, which gives True, or its count of steps reaches `until`."""
        counters = self._wave.counters
        while counters[STEPS] < until:
            if search(self._wave, min(until, int(counters[STEPS]) + _SLICE)):
                count = self._count_faults() if self._constraints else 0
                if not count:
                    return True
                self._setbacks = 0 if count < self._fewest_faults else self._setbacks + 1
                self._fewest_faults = min(count, self._fewest_faults)
                if self._setbacks > self._patience:
                    self._start_afresh()
                else:
                    self._mend()
        return False

    def _count_faults(self) -> int:
        wave = self._wave
        board = Board(self._problem.tiles, inner(wave, wave.start), self._problem.wrap)
        charge(wave, self._constraints)
        return sum(int(np.count_nonzero(faults(each, board, wave))) for each in self._constraints)

    def _start_afresh(self) -> None:
        wave = self._wave = self._wave._replace(wishes=np.empty(0, np.uint64))
        wave.domains[:], wave.failures[:], wave.counters[KEEP_FROM] = wave.start, 0, NEVER
        settle(wave)
        self._fewest_faults, self._patience = NEVER, self._patience * 3 // 2

    def _mend(self) -> None:
        self._rounds += 1
        wishes = self._wished(0)
        for number in range(1, len(self._constraints)):
            wishes = self._reconciled(wishes, self._wished(number))
        wave = self._wave = self._wave._replace(wishes=wishes)
        wave.failures[:] = wave.counters[KEEP_FROM] = 0
        charge(wave, self._constraints)
        reopen_unwished(wave)

    def _wished(self, number: int) -> Bits:
        """One constraint's wishes. Tiles of no weight are left out where others would do."""
        problem, wave = self._problem, self._wave
        wishes = wave.start.copy()
        seed = derive_seed(problem.seed, self._rounds, number)
        board = Board(problem.tiles, inner(wave, wishes), problem.wrap, seed, self._setbacks)
        self._constraints[number].steer(board, wave.grid.copy())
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
