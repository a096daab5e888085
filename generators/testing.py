"""The checks that every built-in generator passes, for a plugin's own tests."""

import json
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from generators.contract import SELF, SIBLING, Context, Draft, Generator, Kept, Surroundings
from generators.errors import CannotFit
from generators.graphs import dijkstra
from generators.runner import generate

__all__ = ["check_generator"]

_SURROUNDINGS = (
    None,
    Surroundings(terrain="forest", height=300, slope=(0.05, -0.02), roads=("north", "west")),
    Surroundings(roads=("north",), river=("west", "south"), sea=("south",)),
)

Make = Callable[[int, Context], Draft]
Address = tuple[str, ...]


def check_generator(
    generator: str | Generator[Any],
    *,
    seeds: Iterable[int] = range(6),
    options: Mapping[str, Any] | None = None,
) -> None:
    """Runs a generator on each seed, and raises `AssertionError` at the first broken rule of the contract.

    A draft that could not be stored raises `PluginError`, as it does in use.
    """

    def make(seed: int, context: Context) -> Draft:
        return generate(generator, seed=seed, options=options, context=context)

    for turn, seed in enumerate(seeds):
        context = Context(surroundings=_SURROUNDINGS[turn % len(_SURROUNDINGS)])
        draft = make(seed, context)
        for check in (_check_determinism, _check_connectivity, _check_kept_child):
            for fault in check(make, seed, context, draft):
                raise AssertionError(f"With seed {seed}, {fault}.")


def _check_determinism(make: Make, seed: int, context: Context, draft: Draft) -> Iterator[str]:
    def global_state() -> object:
        return random.getstate(), repr(np.random.get_state())

    before = global_state()
    again = make(seed, context)
    if global_state() != before:
        yield "it draws from a global random state: use generators.Stream"
    if json.dumps(asdict(again)) != json.dumps(asdict(draft)):
        yield "the same inputs gave two different drafts"
    if make(seed, replace(context, name="Another Name")).representation_data != draft.representation_data:
        yield "the location's name changed the map"


def _check_connectivity(make: Make, seed: int, context: Context, draft: Draft) -> Iterator[str]:
    for players in (False, True):
        places = dict(_places(draft, (), players))
        ways = [way for address, place in places.items() for way in _edges(place, address, players)]
        ways = [way for way in ways if places.keys() >= set(way)]
        for direction, edges in (("to", ways), ("back from", [(b, a) for a, b in ways])):
            for address in sorted(places.keys() - _reached(edges)):
                yield f"{'players have' if players else 'there is'} no way {direction} {'/'.join(address)!r}"


def _places(draft: Draft, address: Address, players: bool) -> Iterator[tuple[Address, Draft]]:
    yield address, draft
    for child in draft.children:
        if not (players and child.secret):
            yield from _places(child, (*address, child.key), players)


def _edges(draft: Draft, address: Address, players: bool) -> list[tuple[Address, Address]]:
    def end(key: str) -> Address:
        if key.startswith(SIBLING):
            return (*address[:-1], key.removeprefix(SIBLING))
        return address if key == SELF else (*address, key)

    return [(end(edge.from_key), end(edge.to_key)) for edge in draft.edges if not (players and edge.secret)]


def _reached(edges: Iterable[tuple[Address, Address]]) -> set[Address]:
    onward = defaultdict(set)
    for start, end in edges:
        onward[start].add(end)
    root: tuple[int, Address, None] = (0, (), None)
    return {step[1] for step in dijkstra([root], lambda step: [(0, end, None) for end in onward[step[1]]])}


def _check_kept_child(make: Make, seed: int, context: Context, draft: Draft) -> Iterator[str]:
    """A re-roll that keeps a child must leave everything connected, or raise `CannotFit`."""
    child = next((each for each in draft.children[::-1] if each.map_x is not None and not each.secret), None)
    if child is None:
        return
    fields = ("key", "name", "kind", "map_x", "map_y", "number", "options", "brief")
    context = replace(context, kept=(Kept(**{field: getattr(child, field) for field in fields}),))
    try:
        rerolled = make(seed + 1, context)
    except CannotFit:
        return
    for fault in _check_connectivity(make, seed, context, rerolled):
        yield f"after a re-roll that keeps {child.key!r}, {fault}"
