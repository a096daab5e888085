"""Finds the tiles of a set that can never appear, or fit only on the edge of a map."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import chain, compress, islice
from typing import Literal, NamedTuple

import numpy as np
from scipy.sparse.csgraph import connected_components

from generators.wfc.constraints import Count
from generators.wfc.core.wave import supports
from generators.wfc.pins import Pin, in_words
from generators.wfc.search.problem import Demand, Problem, integer_weights
from generators.wfc.search.scheduler import SearchResult, run_search
from generators.wfc.tiles.loader import definition_of
from generators.wfc.tiles.symmetry import SIDES
from generators.wfc.tiles.tileset import TileSet, folded

SAMPLE_SIDE = 15
_TRIAL_STEPS = 500_000
_ALL_STEPS = 200_000_000
_MOST_SOCKETS = 500

Level = Literal["error", "warning", "note"]


class Finding(NamedTuple):
    level: Level
    code: str
    tiles: list[str]
    message: str


def check_tileset(tiles: TileSet) -> list[Finding]:
    """Finds the flaws of a tile set by trial solves, errors first. Every error is proven."""
    trials = _TrialSolver(tiles)
    sample = trials.run(steps=20 * _TRIAL_STEPS)
    by_base: dict[tuple[str, str], Finding] = {}
    for index, tile in enumerate(tiles.tiles):
        if finding := _check_tile(trials, index, sample.refuted):
            by_base.setdefault((tile.base, finding.code), finding._replace(tiles=[])).tiles.append(tile.name)
    findings = [
        *_odd_sockets(tiles),
        *_check_whole_set(tiles, sample),
        *map(_naming_all_orientations, by_base.values()),
    ]
    return sorted(findings, key=lambda each: ("error", "warning", "note").index(each.level))


class _TrialSolver:
    """Solves small grids on a shared budget, and records in `placed` each tile seen away from the edges."""

    def __init__(self, tiles: TileSet) -> None:
        self.tiles, self._left = tiles, _ALL_STEPS
        self.placed = np.zeros(len(tiles.tiles), np.bool_)

    def run(self, *demands: Demand, steps: int = _TRIAL_STEPS) -> SearchResult:
        if self._left <= 0:
            return SearchResult(0)
        weights = integer_weights(self.tiles)
        problem = Problem(self.tiles, SAMPLE_SIDE, SAMPLE_SIDE, False, weights, demands, self._left)
        result = run_search(problem, steps)
        self._left -= result.steps
        if result.grid is not None:
            self.placed[result.grid[4:-4, 4:-4]] = True
        return result


def _check_tile(trials: _TrialSolver, index: int, nothing_solves: bool) -> Finding | None:
    name, middle = trials.tiles.tiles[index].name, SAMPLE_SIDE // 2
    if trials.placed[index]:
        return None
    unmatched = list(compress(SIDES, ~supports(trials.tiles)[index].any(axis=1)))
    if unmatched:
        return _no_neighbour(name, unmatched, nothing_solves or trials.run(Count(name, 1)).refuted)
    if nothing_solves:
        return None
    result = trials.run(Pin(name, middle, middle))
    if result.grid is not None:
        return None
    if not result.refuted:
        return Finding("warning", "hard_to_place", [], f"No map was found with {name!r} in its middle.")
    cause = "its neighbours cannot be continued on all sides. Check their rules."
    if trials.run(Count(name, 1)).refuted:
        return Finding("error", "never_appears", [], f"{name!r} can never appear: {cause}")
    return Finding("warning", "edge_only", [], f"{name!r} can appear only near the edge of a map: {cause}")


def _no_neighbour(name: str, sides: Sequence[str], never: bool) -> Finding:
    where = "any side" if len(sides) == 4 else f"the {' or '.join(sides)} side"
    cause = f"No tile fits on {where} of {name!r}"
    advice = "Give it a rule, a socket or a drawn edge that another tile matches."
    if never:
        return Finding("error", "never_fits", [], f"{cause}, so it can never appear. {advice}")
    place = "edge" if len(sides) == 1 else "corner"
    return Finding("warning", "edge_only", [], f"{cause}, so it appears only on that {place} of a map.")


def _naming_all_orientations(finding: Finding) -> Finding:
    """Adds the other affected orientations of a tile to the message about the first."""
    others = f" The same goes for {', '.join(map(repr, finding.tiles[1:]))}." if finding.tiles[1:] else ""
    return finding._replace(message=finding.message + others)


def _odd_sockets(tiles: TileSet) -> Iterator[Finding]:
    """Finds likely typos: sockets that only one tile has, spelled much like one that several share."""
    definition = definition_of(tiles)
    users: dict[str, set[str]] = {}
    for tile in definition.tiles if definition else ():
        for socket in chain.from_iterable(tile.sockets.values()):
            users.setdefault(folded(socket).rstrip("<>"), set()).add(tile.name)
    shared = [socket for socket, names in users.items() if len(names) > 1][:_MOST_SOCKETS]
    for socket, (name, *others) in islice(users.items(), _MOST_SOCKETS):
        if not others and (meant := get_close_matches(socket, shared, 1, 0.8)):
            message = f"Only {name!r} has the socket {socket!r}. Did you mean {meant[0]!r}?"
            yield Finding("warning", "odd_socket", [name], message)


def _check_whole_set(tiles: TileSet, sample: SearchResult) -> Iterator[Finding]:
    size = f"{SAMPLE_SIDE}×{SAMPLE_SIDE}"
    if sample.refuted:
        yield Finding("error", "unsatisfiable", [], f"The rules allow no map of {size} or more. Add rules.")
    elif sample.grid is None:
        yield Finding("warning", "hard_to_solve", [], f"No map of {size} was found, though one may exist.")
    touching = tiles.horizontal | tiles.vertical
    labels = connected_components(touching, directed=False)[1]
    joined = touching.any(axis=0) | touching.any(axis=1)
    groups = sorted((labels == label for label in np.unique(labels[joined])), key=np.count_nonzero)
    for group in groups[:-1]:
        names = list(compress(tiles.names, group))
        message = (
            f"No rule joins {in_words(names)} to the rest of the set, so they never share a map with it."
        )
        yield Finding("warning", "cut_off", names, message)
    if weightless := list(dict.fromkeys(tile.base for tile in compress(tiles.tiles, tiles.weights == 0))):
        message = f"With a weight of 0, these appear only where pinned or forced: {', '.join(weightless)}."
        yield Finding("note", "weightless", weightless, message)
