"""Makes a world again around the children that are kept, changing no more of it than they require."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from generators.contract import Draft, Kept
from generators.errors import GenerationError

Make = Callable[[Sequence[Kept], Sequence[Kept]], Draft]
"""Makes the world, given the children for which the land must bend and those that the roads must serve."""


def around_kept(make: Make, kept: Sequence[Kept]) -> Draft:
    """The seed's own world if the kept children fit it, else its own land if they can stand on that."""
    if not kept:
        return make((), ())
    try:
        own = make((), ())
    except GenerationError:  # Kept children may be just what it lacks.
        return make(kept, kept)
    if not all(_has_ground(own.representation_data or {}, each) for each in kept):
        return make(kept, kept)
    if not all(_has_room(own, each) for each in kept):
        return make((), kept)
    names = {each.key: each.name for each in kept}
    return replace(own, children=[replace(c, name=names.get(c.key, c.name)) for c in own.children])


def _has_ground(data: dict[str, Any], kept: Kept) -> bool:
    """Whether the child would stand on dry land, and beside the sea if it is a port."""
    if kept.map_x is None or kept.map_y is None:
        return True
    x, y = int(kept.map_x), int(kept.map_y)
    if not (0 < x < data["width"] - 1 and 0 < y < data["height"] - 1):
        return False
    heights, terrain = data["heightfield"], data["terrain"]
    lowest = min(heights[y][x - 1], heights[y][x + 1], heights[y - 1][x], heights[y + 1][x])
    return bool(terrain["legend"][terrain["grid"][y][x]]["walkable"] and (kept.kind != "port" or lowest < 0))


def _has_room(draft: Draft, kept: Kept) -> bool:
    """Whether the draft has this very child, or else has nothing with its key, cell or name."""
    for child in draft.children:
        here = (
            kept.map_x is not None
            and kept.map_y is not None
            and (child.map_x, child.map_y) == (int(kept.map_x) + 0.5, int(kept.map_y) + 0.5)
        )
        if (child.key == kept.key) != here or (not here and child.name.casefold() == kept.name.casefold()):
            return False
    return True
