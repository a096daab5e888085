"""The interface of a rule about the whole grid."""

from abc import ABC, abstractmethod

import numpy as np

from generators.wfc.constraints.board import Board
from generators.wfc.core.bitsets import pack
from generators.wfc.tiles.tileset import Flags, Grid


class Constraint(ABC):
    """A rule about the whole grid. `faults` alone decides validity; `steer` and `narrow` speed up the search.

    Keep no state between calls: one constraint may serve many solves, on many threads.
    """

    @abstractmethod
    def faults(self, board: Board, grid: Grid) -> Flags:
        """The squares of a finished grid that break the rule. All are false exactly if the rule holds."""

    def steer(self, board: Board, grid: Grid) -> None:
        """Guides the repair of `grid`, by banning and requiring tiles on a scratch board.

        These are preferences: the solver changes as little as it can, and drops those that it cannot meet. By
        default, half of the faulty squares get another tile.
        """
        faults = self.faults(board, grid)
        changed = board.pick(faults, (int(faults.sum()) + 1) // 2)
        board._sets[changed] &= ~pack(np.eye(len(board.tiles.tiles), dtype=np.bool_))[grid[changed]]

    def narrow(self, board: Board) -> None:  # noqa: B027
        """Removes from the board tiles that no valid grid can have. Proofs rely on this, so never guess."""

    def __str__(self) -> str:
        """What a message calls it, after "the constraint"."""
        return type(self).__name__
