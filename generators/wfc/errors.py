"""The exceptions of the solver and of tile sets."""

from generators.errors import GenerationError


class TilesetError(GenerationError):
    """A tile set cannot be read, or has no tile of some name."""

    code = "invalid_tileset"


class Unsatisfiable(GenerationError):
    """It is proven that no grid meets the request.

    `details["conflict"]` lists the pins, bans and other demands that cannot all hold, and
    `details["way_out"]` is a change that lifts the conflict, or None.
    """

    code = "unsatisfiable"


class BudgetExceeded(GenerationError):
    """The search ran out of steps. A grid may still exist."""

    code = "budget_exceeded"
