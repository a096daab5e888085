"""Turns the cells, rectangles and lines of a command or a request into the cells that `Tree.paint` takes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from locations.errors import InvalidInput
from locations.values import Cell

MAX_CELLS = 65_536


def check_size(count: int) -> None:
    if count > MAX_CELLS:
        raise InvalidInput(f"That is {count:,} cells, and the limit for one call is {MAX_CELLS:,}.")


def cells_of(
    cells: Iterable[Sequence[int]], rects: Sequence[Sequence[int]], lines: Sequence[Sequence[Sequence[int]]]
) -> list[Cell]:
    """A rectangle is x, y, width and height. A line runs through two or more cells."""
    if any(width < 1 or height < 1 for _, _, width, height in rects):
        raise InvalidInput("A rectangle is x, y, width and height, and its width and height are at least 1.")
    legs = [leg for line in lines for leg in pairwise(line)]
    steps = sum(abs(end[0] - start[0]) + abs(end[1] - start[1]) for start, end in legs)
    check_size(steps + sum(width * height for _, _, width, height in rects))
    found = [(x, y) for x, y in cells]
    found += [(x + dx, y + dy) for x, y, w, h in rects for dy in range(h) for dx in range(w)]
    found += [cell for start, end in legs for cell in _line(start, end)]
    return list(dict.fromkeys(found))


def _line(start: Sequence[int], end: Sequence[int]) -> Iterator[Cell]:
    """A line whose cells share sides, so that it can be walked as a corridor, and has no gaps as a wall."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    yield x, y
    while (x, y) != (end[0], end[1]):
        if (1 + 2 * abs(x - start[0])) * abs(down) < (1 + 2 * abs(y - start[1])) * abs(across):
            x += 1 if across > 0 else -1
        else:
            y += 1 if down > 0 else -1
        yield x, y
