"""Places furniture in rooms without cutting any open ground off.

The test is local: a blocking prop may stand on a square only if its open neighbours stay joined to each other
within the ring of eight squares around it.
"""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from generators.seeds import Stream
from generators.sites.canvas import SIDES, Canvas
from generators.sites.furniture_patterns import CHOICES, PATTERNS, RING, Piece, RoomFrame
from generators.sites.legend import CODE, Cell, Mask, code_of, known


def may_disconnect(open_ring: Sequence[bool]) -> bool:
    """Whether blocking a square might separate its open neighbours, given in the order of `RING`."""
    runs = sum(open_ring[side] and not (open_ring[side - 1] and open_ring[side - 2]) for side in (0, 2, 4, 6))
    return runs > 1


class Furnisher:
    """Places pieces on `free` squares. Call `finish` to put them on the canvas."""

    def __init__(self, canvas: Canvas, free: Mask) -> None:
        self._canvas = canvas
        # A row and a column of padding, which index -1 reaches too.
        self._open = np.pad(canvas.walkable, (0, 1)).tolist()
        self._free = np.pad(free & canvas.editable, (0, 1)).tolist()
        self._walkable = canvas.legend.walkable.tolist()
        self._placed: dict[Cell, int] = {}
        self._patterns = PATTERNS | {"shore": self._shore}

    def furnish(self, space: RoomFrame, orders: str, random: Stream) -> bool:
        """Carries out orders of the form `pattern:prop`, such as `"head:altar columns:pillar"`.

        Tables get chairs. Returns False, and places nothing, if the first order finds no place.
        """
        before = len(self._placed)
        for order in orders.split():
            pattern, _, prop = order.partition(":")
            code, pattern = code_of(prop), known(pattern, self._patterns, "furniture pattern")
            for piece in self._patterns[pattern](space, random):
                if all(cell in space.ground and self._free[cell[1]][cell[0]] for cell in piece):
                    for cell in piece:
                        self.put(cell, code)
                    if pattern in CHOICES and piece[0] in self._placed:
                        break
            if len(self._placed) == before:
                return False
        newest_first = islice(reversed(self._placed.items()), len(self._placed) - before)
        for x, y in [cell for cell, code in newest_first if code == CODE["table"]]:
            for dx, dy in SIDES:
                if (x + dx, y + dy) in space.ground and random.chance(0.6):
                    self.put((x + dx, y + dy), CODE["chair"])
        return True

    def _shore(self, space: RoomFrame, _: Stream) -> list[Piece]:
        """The squares beside what has been placed in a room so far."""
        return [[(x, y)] for x, y in space.cells if any((x + dx, y + dy) in self._placed for dx, dy in SIDES)]

    def middle(self, cells: Sequence[Cell], region: Mask) -> Cell:
        """A room's most central walkable square. One in the `region` and without furniture is preferred."""
        count, (x, y) = len(cells), map(sum, zip(*cells, strict=True))
        return min(
            (cell for cell in cells if self._open[cell[1]][cell[0]]),
            key=lambda cell: (
                not region[cell[::-1]],
                cell in self._placed,
                (cell[0] * count - x) ** 2 + (cell[1] * count - y) ** 2,
            ),
        )

    def put(self, cell: Cell, code: int) -> None:
        """Places one prop, unless its square is taken or the prop might cut open ground off."""
        x, y = cell
        if not self._free[y][x]:
            return
        if not self._walkable[code]:
            if may_disconnect([self._open[y + dy][x + dx] for dx, dy in RING]):
                return
            self._open[y][x] = False
        self._free[y][x] = False
        self._placed[cell] = code

    def finish(self) -> None:
        for (x, y), code in self._placed.items():
            self._canvas.terrain[y, x] = code
