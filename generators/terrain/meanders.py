"""Bends a river's line of cells so that it has no right angles and no long straight runs."""

from collections.abc import Callable

from generators.grids.masks import DIRECTIONS, DX, DY, Cell

LONGEST_STRAIGHT = 5
_ACROSS_A_CORNER = {(2, 0), (-2, 0), (0, 2), (0, -2)}

Reroute = Callable[[Cell, list[Cell], Cell], bool]
"""Gets a cell, a detour and the cell after it. If it returns True, the detour is taken."""


def meandering(line: list[Cell], reroute: Reroute) -> list[Cell]:
    """The line with the same ends, bent where `reroute` allows."""
    line = without_corners(line)
    for index in range(1, len(line) - 1):
        before, after = line[index - 1], line[index + 1]
        if (after[0] - before[0], after[1] - before[1]) in _ACROSS_A_CORNER:
            middle = (before[0] + after[0]) // 2, (before[1] + after[1]) // 2
            if middle != line[index] and middle not in line and reroute(before, [middle], after):
                line[index] = middle
    return _without_straights(without_corners(line), reroute)


def without_corners(line: list[Cell]) -> list[Cell]:
    """The line without each cell that can be skipped because the cells before and after it touch."""
    cut = line[:2]
    for cell in line[2:]:
        while len(cut) > 1 and (cell[0] - cut[-2][0], cell[1] - cut[-2][1]) in DIRECTIONS:
            cut.pop()
        cut.append(cell)
    return cut


def _without_straights(line: list[Cell], reroute: Reroute) -> list[Cell]:
    bent, run, heading = line[:1], 0, -1
    for index, cell in enumerate(line[1:], 1):
        direction = DIRECTIONS[cell[0] - bent[-1][0], cell[1] - bent[-1][1]]
        run, heading = run + 1 if direction == heading else 1, direction
        bent.append(cell)
        if run > LONGEST_STRAIGHT and _bend(bent, heading, line[index:], reroute):
            run = 1
    return bent


def _bend(line: list[Cell], heading: int, ahead: list[Cell], reroute: Reroute) -> bool:
    """Shifts two cells of the line's straight end sideways. Returns whether `reroute` allowed it."""
    start = len(line) - (4 if heading & 1 else 5)
    x, y = line[start]
    for side in (1, -1) if (x + y) // 2 % 2 else (-1, 1):
        out = x + DX[(heading + side) % 8], y + DY[(heading + side) % 8]
        bow = [out, (out[0] + DX[heading], out[1] + DY[heading])]
        if not any(cell in line or cell in ahead for cell in bow) and reroute(line[start], bow, line[-2]):
            line[start + 1 : -2] = bow
            return True
    return False
