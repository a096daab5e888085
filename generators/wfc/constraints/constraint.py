"""The interface of a rule about the whole grid."""

from abc import ABC, abstractmethod

import numpy as np

from generators.wfc.constraints.board import Board
from generators.wfc.core.bitsets import pack
from generators.wfc.tiles.tileset import Flags, Grid


class Constraint(ABC):
    """A rule about the whole grid. `faults` alone decides what is valid; the other two make it fast.

    Keep no state between calls: one constraint may serve many solves, on many threads.
    """

    @abstractmethod
    def faults(self, board: Board, grid: Grid) -> Flags:
        """The squares of a finished grid that are to blame. None is, exactly if the rule holds."""

    def steer(self, board: Board, grid: Grid) -> None:
        """Wish for a better grid, by banning and requiring tiles on a scratch board.

        The solver changes as little as it can, and drops the wishes that it cannot meet.
        """
        faults = self.faults(board, grid)
        changed = board.pick(faults, (int(faults.sum()) + 1) // 2)
        board._sets[changed] &= ~pack(np.eye(len(board.tiles.tiles), dtype=np.bool_))[grid[changed]]

    def narrow(self, board: Board) -> None:  # noqa: B027
        """Take off the board the tiles that no valid grid can have. Proofs rest on this, so never guess."""

    def __str__(self) -> str:
        """What a message calls it, after "the constraint"."""
        return type(self).__name__
