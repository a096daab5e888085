"""The eight symmetries of a square. 0 to 3 are quarter turns anticlockwise; 4 to 7 then mirror left-right."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from generators.compass import Side

SIDES: tuple[Side, ...] = ("north", "east", "south", "west")
NORTH, EAST, SOUTH, WEST = range(4)

T = TypeVar("T", bound=np.generic)


def moved_side(side: int, symmetry: int) -> int:
    """The side that `side` becomes under a symmetry."""
    turned = (side - symmetry) % 4
    return -turned % 4 if symmetry >= 4 else turned


def moved_block(block: NDArray[T], symmetry: int) -> NDArray[T]:
    """A drawing or picture, indexed [y, x], turned and mirrored by a symmetry."""
    turned = np.rot90(block, symmetry % 4)
    return turned[:, ::-1] if symmetry >= 4 else turned


def composed(first: int, second: int) -> int:
    """The symmetry that equals applying `first` and then `second`."""
    turns = first - second if first >= 4 else first + second
    return turns % 4 + ((first ^ second) & 4)


class Adjacency:
    """Collects which tile may lie on which side of which. Every rule holds from both ends."""

    def __init__(self, count: int) -> None:
        self.horizontal = np.zeros((count, count), np.bool_)
        self.vertical = np.zeros((count, count), np.bool_)
        self._towards = (self.vertical.T, self.horizontal, self.vertical, self.horizontal.T)

    def allow(self, tile: int, side: int, neighbours: int | list[int] | NDArray[np.intp]) -> None:
        self._towards[side][tile, neighbours] = True
