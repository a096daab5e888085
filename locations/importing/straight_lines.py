"""The cells along a straight line."""

from generators.grids.masks import Cell


def straight_line(start: Cell, end: Cell) -> list[Cell]:
    """The cells from `start` to `end`, with both. Each touches the one before it by a side or a corner."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down))
    return [start] + [
        (x + round(across * n / steps), y + round(down * n / steps)) for n in range(1, steps + 1)
    ]
