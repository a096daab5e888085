"""Finds the tiles of a set that can never appear, or fit only on the edge of a map."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import chain, islice
from typing import Literal, NamedTuple

import numpy as np

from generators.wfc.constraints import Count
from generators.wfc.core.wave import supports
from generators.wfc.pins import Pin, in_words
from generators.wfc.search.problem import Demand, Problem, whole_weights
from generators.wfc.search.scheduler import Verdict, decide
from generators.wfc.tiles.loader import definition_of
from generators.wfc.tiles.symmetry import SIDES
from generators.wfc.tiles.tileset import Flags, TileSet, folded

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
    """What is wrong with a set that loads, the worst first. Every error is proven."""
    trials = _Trials(tiles)
    sample = trials.run(steps=20 * _TRIAL_STEPS)
    by_base: dict[tuple[str, str], Finding] = {}
    for index, tile in enumerate(tiles.tiles):
        if finding := _judge(trials, index, sample.refuted):
            by_base.setdefault((tile.base, finding.code), finding._replace(tiles=[])).tiles.append(tile.name)
    findings = [*_odd_sockets(tiles), *_of_the_whole(tiles, sample), *map(_with_others, by_base.values())]
    return sorted(findings, key=lambda each: ("error", "warning", "note").index(each.level))


class _Trials:
    """Small solves on one budget. Each grid that is found clears the tiles in its middle."""

    def __init__(self, tiles: TileSet) -> None:
        self.tiles, self._left = tiles, _ALL_STEPS
        self.cleared = np.zeros(len(tiles.tiles), np.bool_)

    def run(self, *demands: Demand, steps: int = _TRIAL_STEPS) -> Verdict:
        if self._left <= 0:
            return Verdict(0)
        weights = whole_weights(self.tiles)
        verdict = decide(
            Problem(self.tiles, SAMPLE_SIDE, SAMPLE_SIDE, False, weights, demands, self._left), steps
        )
        self._left -= verdict.steps
        if verdict.grid is not None:
            self.cleared[verdict.grid[4:-4, 4:-4]] = True
        return verdict


def _judge(trials: _Trials, index: int, nothing_solves: bool) -> Finding | None:
    name, middle = trials.tiles.tiles[index].name, SAMPLE_SIDE // 2
    if trials.cleared[index]:
        return None
    lonely = [
        side for side, beside in zip(SIDES, supports(trials.tiles)[index], strict=True) if not beside.any()
    ]
    if lonely:
        return _lonely(name, lonely, nothing_solves or trials.run(Count(name, 1)).refuted)
    if nothing_solves:
        return None
    verdict = trials.run(Pin(name, middle, middle))
    if verdict.grid is not None:
        return None
    if not verdict.refuted:
        return Finding("warning", "hard_to_place", [], f"No map was found with {name!r} in its middle.")
    cause = "its neighbours cannot be continued on all sides. Check their rules."
    if trials.run(Count(name, 1)).refuted:
        return Finding("error", "never_appears", [], f"{name!r} can never appear: {cause}")
    return Finding("warning", "edge_only", [], f"{name!r} can appear only near the edge of a map: {cause}")


def _lonely(name: str, sides: Sequence[str], never: bool) -> Finding:
    where = "any side" if len(sides) == 4 else f"the {' or '.join(sides)} side"
    cause = f"No tile fits on {where} of {name!r}"
    advice = "Give it a rule, a socket or a drawn edge that another tile matches."
    if never:
        return Finding("error", "never_fits", [], f"{cause}, so it can never appear. {advice}")
    place = "edge" if len(sides) == 1 else "corner"
    return Finding("warning", "edge_only", [], f"{cause}, so it appears only on that {place} of a map.")


def _with_others(finding: Finding) -> Finding:
    """One message serves all the orientations of a tile."""
    others = f" The same goes for {', '.join(map(repr, finding.tiles[1:]))}." if finding.tiles[1:] else ""
    return finding._replace(message=finding.message + others)


def _odd_sockets(tiles: TileSet) -> Iterator[Finding]:
    """Sockets are not declared, so a slip shows only as one tile's own, spelled much like a shared one."""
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


def _of_the_whole(tiles: TileSet, sample: Verdict) -> Iterator[Finding]:
    size = f"{SAMPLE_SIDE}×{SAMPLE_SIDE}"
    if sample.refuted:
        yield Finding("error", "unsatisfiable", [], f"The rules allow no map of {size} or more. Add rules.")
    elif sample.grid is None:
        yield Finding("warning", "hard_to_solve", [], f"No map of {size} was found, though one may exist.")
    touching = tiles.horizontal | tiles.vertical
    groups = sorted(_groups(touching | touching.T), key=np.count_nonzero)
    for group in groups[:-1]:
        names = [tile.name for tile, inside in zip(tiles.tiles, group, strict=True) if inside]
        message = (
            f"No rule joins {in_words(names)} to the rest of the set, so they never share a map with it."
        )
        yield Finding("warning", "cut_off", names, message)
    if weightless := [
        *{tile.base: 0 for tile, weight in zip(tiles.tiles, tiles.weights, strict=True) if not weight}
    ]:
        message = f"With a weight of 0, these appear only where pinned or forced: {', '.join(weightless)}."
        yield Finding("note", "weightless", weightless, message)


def _groups(touching: Flags) -> Iterator[Flags]:
    left = np.asarray(touching.any(axis=0))
    while left.any():
        group = newest = np.arange(len(left)) == left.argmax()
        while newest.any():
            newest = touching[newest].any(axis=0) & ~group
            group = group | newest
        left &= ~group
        yield group
