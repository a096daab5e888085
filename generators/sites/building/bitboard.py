"""Sets of squares as bitboards: integers with one bit for each square.

Planning and furnishing take thousands of unions, shifts and flood fills on small grids, where an integer is
many times faster than an array. Each row ends in an unused bit, so a shift by one does not wrap around.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_

import numpy as np

from generators.grids.masks import Cell, Mask

Rect = tuple[int, int, int, int]
"""X, y, width and height."""


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def shifted(squares: int, offset: int) -> int:
    return squares << offset if offset >= 0 else squares >> -offset


def indices(squares: int) -> list[int]:
    """The positions of the bits that are set, in reading order."""
    found = []
    while squares:
        lowest = squares & -squares
        found.append(lowest.bit_length() - 1)
        squares ^= lowest
    return found


class Board:
    """The operations on sets of squares that depend on the grid's size."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self.stride = width, height, width + 1
        self.steps = (-self.stride, 1, self.stride, -1)
        """The offsets to the north, east, south and west."""
        self._column = ((1 << self.stride * height) - 1) // ((1 << self.stride) - 1)
        self.all = self.rect(0, 0, width, height)

    def rect(self, x: int, y: int, width: int = 1, height: int = 1) -> int:
        """The part of a rectangle that lies on the grid."""
        left, top = max(x, 0), max(y, 0)
        across, down = min(x + width, self.width) - left, min(y + height, self.height) - top
        if across < 1 or down < 1:
            return 0
        rows = self._column >> self.stride * (self.height - down)
        return rows * ((1 << across) - 1) << top * self.stride + left

    def rects(self, rects: Iterable[Sequence[int]]) -> int:
        return union(self.rect(*each) for each in rects)

    def cell(self, index: int) -> Cell:
        return index % self.stride, index // self.stride

    def cells(self, squares: int) -> list[Cell]:
        return [self.cell(index) for index in indices(squares)]

    def bounds(self, squares: int) -> Rect:
        top = ((squares & -squares).bit_length() - 1) // self.stride
        height = (squares.bit_length() - 1) // self.stride - top + 1
        squares >>= top * self.stride
        columns = union(squares >> row * self.stride for row in range(height)) & (1 << self.stride) - 1
        left = (columns & -columns).bit_length() - 1
        return left, top, columns.bit_length() - left, height

    def grown(self, squares: int) -> int:
        """The squares, and those that share a side with them."""
        return (
            squares | squares << 1 | squares >> 1 | squares << self.stride | squares >> self.stride
        ) & self.all

    def dilated(self, squares: int, reach: int = 1) -> int:
        """The squares within `reach` steps, diagonal steps included."""
        for _ in range(reach):
            squares |= squares << 1 | squares >> 1
            squares = (squares | squares << self.stride | squares >> self.stride) & self.all
        return squares

    def opened(self, squares: int) -> int:
        """The squares without their parts that are only one square wide: a morphological opening."""
        corners = squares & squares >> 1
        corners &= corners >> self.stride
        corners |= corners << 1
        return corners | corners << self.stride

    def between(self, one: int, other: int, jambs: int) -> int:
        """The squares with `one` and `other` on two opposite sides, and `jambs` on the two others."""
        found = 0
        for through, along in ((self.stride, 1), (1, self.stride)):
            faced = one << through & other >> through | one >> through & other << through
            found |= faced & jambs << along & jambs >> along
        return found

    def flood(self, start: int, within: int, goal: int = 0) -> int:
        """A flood fill, which ends early once it covers a `goal`."""
        reached, stride = start & within, self.stride
        while True:
            wider = (reached | reached << 1 | reached >> 1 | reached << stride | reached >> stride) & within
            if wider == reached or (goal and wider & goal == goal):
                return wider
            reached = wider

    def pieces(self, squares: int) -> Iterator[int]:
        """The connected components."""
        while squares:
            piece = self.flood(squares & -squares, squares)
            squares ^= piece
            yield piece

    def from_mask(self, mask: Mask) -> int:
        padded = np.zeros((self.height, self.stride), bool)
        padded[:, :-1] = mask
        return int.from_bytes(np.packbits(padded, bitorder="little").tobytes(), "little")

    def to_mask(self, squares: int) -> Mask:
        count = self.height * self.stride
        packed = np.frombuffer(squares.to_bytes((count + 7) // 8, "little"), np.uint8)
        return (
            np.unpackbits(packed, count=count, bitorder="little").view(bool).reshape(-1, self.stride)[:, :-1]
        )

    def cover(self, squares: int) -> list[list[int]]:
        """Disjoint `[x, y, width, height]` that cover the squares."""
        found = []
        while squares:
            first = (squares & -squares).bit_length() - 1
            run = squares >> first
            width, height = (run ^ run + 1).bit_length() - 1, 0
            row = (1 << width) - 1 << first
            while squares & row == row:
                squares, row, height = squares ^ row, row << self.stride, height + 1
            found.append([*self.cell(first), width, height])
        return found
