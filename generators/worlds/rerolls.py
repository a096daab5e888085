"""Makes a world again around the children that are kept, changing no more of it than they require."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from generators.catalog.kinds import kind_of
from generators.contract import Draft, Kept
from generators.errors import GenerationError
from generators.map_view import MapView
from generators.terrain.landscape import kept_cell

Make = Callable[[Sequence[Kept], Sequence[Kept]], Draft]
"""Makes a world from the kept children that need land under them, and those that need roads."""


def around_kept(make: Make, kept: Sequence[Kept]) -> Draft:
    """The first that fits the kept children: the seed's world, its land with new roads, or reshaped land."""
    if not kept:
        return make((), ())
    try:
        own = make((), ())
    except GenerationError:  # Kept children may be just what it lacks.
        return make(kept, kept)
    view = MapView(own.representation_data or {})
    if not all(_has_ground(view, each) for each in kept):
        return make(kept, kept)
    if not all(_has_room(own, each) for each in kept):
        return make((), kept)
    names = {each.key: each.name for each in kept}
    return replace(own, children=[replace(c, name=names.get(c.key, c.name)) for c in own.children])


def _has_ground(view: MapView, kept: Kept) -> bool:
    """Whether the child would stand on dry land, and beside the sea if it has a harbour."""
    if not (cell := kept_cell(kept)):
        return True
    x, y = cell
    if not view.contains(x, y):
        return False
    sides = (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
    by_sea = any(view.contains(*side) and view.height_at(*side) < 0 for side in sides)
    return view.terrain_at(x, y).walkable and (by_sea or not kind_of(kept.kind).harbour)


def _has_room(draft: Draft, kept: Kept) -> bool:
    """Whether the draft has this very child, or else has nothing with its key, cell or name."""
    cell = kept_cell(kept)
    for child in draft.children:
        here = cell is not None and (child.map_x, child.map_y) == (cell[0] + 0.5, cell[1] + 0.5)
        if (child.key == kept.key) != here or (not here and child.name.casefold() == kept.name.casefold()):
            return False
    return True
