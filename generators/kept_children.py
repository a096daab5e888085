"""Adds to a re-rolled draft the kept children that its generator left out or misplaced."""

from collections.abc import Sequence
from dataclasses import replace

from generators.contract import SELF, Context, Draft, DraftEdge, Kept
from generators.errors import CannotFit
from generators.seeds import derive_seed

LEFT_OUT = "left_out"
"""The key of `generation` that lists the kept children which were added for the generator."""


def place_kept_children(draft: Draft, context: Context, seed: int) -> Draft:
    """Returns the draft with every kept child at its old position and connected by edges."""
    for kept in context.kept:
        child = next((each for each in draft.children if each.key == kept.key), None)
        if child and (kept.map_x is None or _cell(child) == _cell(kept)):
            continue
        draft = _add(_rekey(draft, kept.key, context) if child else draft, kept, seed)
    return draft


def _cell(place: Draft | Kept) -> tuple[int, int] | None:
    return None if place.map_x is None or place.map_y is None else (int(place.map_x), int(place.map_y))


def _rekey(draft: Draft, key: str, context: Context) -> Draft:
    """Gives another key to a new child whose key belongs to a kept one."""
    taken = {each.key for each in draft.children} | {each.key for each in context.kept}
    free = key
    while free in taken:
        free += "+"
    swap = {key: free}
    return replace(
        draft,
        children=[replace(each, key=swap.get(each.key, each.key)) for each in draft.children],
        edges=[
            replace(e, from_key=swap.get(e.from_key, e.from_key), to_key=swap.get(e.to_key, e.to_key))
            for e in draft.edges
        ],
    )


def _add(draft: Draft, kept: Kept, seed: int) -> Draft:
    from generators.terrain.added_places import choose_cell, join

    child = Draft(key=kept.key, name=kept.name, kind=kept.kind, secret=kept.secret, number=kept.number)
    edges: Sequence[DraftEdge] = DraftEdge(kept.key, SELF, 0.0, "entrance", 0.0).both_ways()
    if data := draft.representation_data:
        cells = {each.key: cell for each in draft.children if (cell := _cell(each))}
        hubs = {each.key: cells[each.key] for each in draft.children if each.key in cells and not each.secret}
        try:
            taken = list(cells.values())
            x, y = _cell(kept) or choose_cell(data, kept.kind, derive_seed(seed, kept.key), taken)
            edges = join(data, kept.key, (x, y), hubs) or edges
        except CannotFit as error:
            raise CannotFit(f"{kept.name} must be kept, but does not fit: {error}", kept=kept.name) from None
        child = replace(child, map_x=x + 0.5, map_y=y + 0.5)
    generation = dict(draft.generation or {})
    generation[LEFT_OUT] = [*generation.get(LEFT_OUT, ()), kept.key]
    children = [*draft.children, child]
    return replace(draft, children=children, edges=[*draft.edges, *edges], generation=generation)
