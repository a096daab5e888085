"""The squares of a round room. Generators lay them out, and pictures recognise them, by this one rule."""

from functools import cache

SMALLEST_DISC = 4
"""A disc of a smaller diameter is a square."""


@cache
def disc_rows(diameter: int) -> tuple[tuple[int, int, int, int], ...]:
    """The squares whose centres lie in a circle, as one x, y, width and height for each row."""
    offsets = range(1 - diameter, diameter, 2)
    widths = (sum(x * x + y * y <= diameter * diameter for x in offsets) for y in offsets)
    return tuple(((diameter - width) // 2, y, width, 1) for y, width in enumerate(widths))
