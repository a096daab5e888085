"""Finds a change that lifts a conflict, by solving the problem with each candidate change."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from generators.wfc.constraints.board import Board
from generators.wfc.core.wave import without_margin
from generators.wfc.diagnosis.minimal_conflict import VariantSolver
from generators.wfc.pins import Ban, Pin
from generators.wfc.search.problem import Demand, Problem
from generators.wfc.search.scheduler import consistent_wave

_PINS_TRIED = 3
_CHANGES_TRIED = 4


class Remedy(NamedTuple):
    """One change. It is `sufficient` if the whole request was solved with it, not only the conflict."""

    action: Literal["move", "replace", "drop", "unwrap"]
    old: Demand | None
    new: Pin | None
    sufficient: bool


def find_remedy(variants: VariantSolver, conflict: Sequence[Demand]) -> Remedy | None:
    """The mildest change that works: move a pin, give it another tile, drop a demand, or stop wrapping."""
    whole = variants.problem.demands
    for demands in (whole, conflict) if len(conflict) < len(whole) else (whole,):
        sufficient = demands is whole
        pins = [each for each in reversed(conflict) if isinstance(each, Pin)][:_PINS_TRIED]
        for pin in pins:
            others = _without(demands, pin)
            for changed in _changes(replace(variants.problem, demands=others), pin):
                if variants.solve((*others, changed)).grid is not None:
                    return Remedy("move" if changed.tile == pin.tile else "replace", pin, changed, sufficient)
        for demand in list(reversed(conflict))[:_CHANGES_TRIED]:
            if variants.solve(_without(demands, demand)).grid is not None:
                return Remedy("drop", demand, None, sufficient)
        if variants.problem.wrap and variants.solve(demands, wrap=False).grid is not None:
            return Remedy("unwrap", None, None, sufficient)
    return None


def _without(demands: Sequence[Demand], dropped: Demand) -> tuple[Demand, ...]:
    placed = isinstance(dropped, Pin | Ban)
    return tuple(each for each in demands if not (each is dropped or (placed and each == dropped)))


def _changes(others: Problem, pin: Pin) -> Iterator[Pin]:
    """Candidates to replace a pin: its nearest free places, by a summed-area table, then other tiles."""
    wave, refutation = consistent_wave(others)
    if refutation:
        return
    board = Board(others.tiles, without_margin(wave, wave.start), others.wrap)
    x, y, width, height = pin.area(others.width, others.height)
    blocked = np.pad(~board.can(pin.tile), ((1, 0), (1, 0))).cumsum(0, np.int32).cumsum(1, np.int32)
    by_rows = blocked[height:] - blocked[:-height]
    rows, columns = np.nonzero(by_rows[:, width:] == by_rows[:, :-width])
    distances = (columns - x) ** 2 + (rows - y) ** 2
    for place in np.argsort(distances, kind="stable")[:_CHANGES_TRIED]:
        if distances[place]:
            yield replace(pin, x=int(columns[place]), y=int(rows[place]), at=None)
    area = Board(others.tiles, board._sets[y : y + height, x : x + width], False)
    bases = dict.fromkeys(tile.base for tile in others.tiles.tiles)
    for base in [each for each in bases if each != pin.tile and area.can(each).all()][:_CHANGES_TRIED]:
        yield replace(pin, tile=base)
