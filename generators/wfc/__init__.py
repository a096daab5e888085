"""Wave function collapse on the simple tiled model: tile sets, pins, constraints and `solve`.

A square is one position of the grid, and its domain is the set of tiles that it may still hold. To read the
code, start at `solver`, then `search/scheduler`, `search/greedy_search` and `core/propagator`.
"""

from generators.wfc.constraints import Connected, Constraint, Count, MaxRun, Separation
from generators.wfc.constraints.board import Board
from generators.wfc.errors import BudgetExceeded, TilesetError, Unsatisfiable
from generators.wfc.pins import Ban, Pin, stored_wfc
from generators.wfc.solver import solve
from generators.wfc.tiles.loader import load_tileset, portable_tileset
from generators.wfc.tiles.tileset import Tile, TileSet

__all__ = [
    "Ban",
    "Board",
    "BudgetExceeded",
    "Connected",
    "Constraint",
    "Count",
    "MaxRun",
    "Pin",
    "Separation",
    "Tile",
    "TileSet",
    "TilesetError",
    "Unsatisfiable",
    "load_tileset",
    "portable_tileset",
    "solve",
    "stored_wfc",
]
