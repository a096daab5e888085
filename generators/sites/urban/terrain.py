"""The terrain of towns and districts, and the lie of their land."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from scipy import ndimage

from generators.contract import Surroundings
from generators.map_schema import SQUARE_M
from generators.sites.legend import Cell, Grid, Legend, Mask
from generators.wfc import Tile

PAVED = ("street", "square", "bridge", "gate", "dock")
RIMS: dict[str, Any] = {"north": np.s_[0], "east": np.s_[:, -1], "south": np.s_[-1], "west": np.s_[:, 0]}
_STEEPEST = 0.08

# Name: colour and speed.
_OWN = {
    "yard": ("#b9b183", 1),
    "private_yard": ("#a39c74", 0),
    "graveyard": ("#93a67c", 0.8),
    "orchard": ("#8fb066", 0.8),
    "forest": ("#4f7d48", 0.5),
    "boat": ("#7a5a3a", 0),
    "beyond": ("#b8b0a2", 0),
}


def _entry(name: str, color: str, speed: float) -> dict[str, Any]:
    return {"name": name, "walkable": speed > 0, "opaque": False, "color": color, "speed": speed}


def urban_legend(tiles: Iterable[Tile] = (), stored: Iterable[Mapping[str, Any]] = ()) -> Legend:
    """The shared terrain and a town's own, with open ground for each of these tiles."""
    added = [_entry(t.base, t.color or "#a9a37e", 1 if t.speed is None else t.speed) for t in tiles]
    return Legend([*stored, *added, *(_entry(name, *look) for name, look in _OWN.items())])


def named(terrain: Grid, legend: Legend, names: Iterable[str]) -> Mask:
    chosen = np.zeros(len(legend.entries), bool)
    chosen[[legend[name] for name in names]] = True
    return chosen[terrain]


def joined_to(cell: Cell, mask: Mask) -> Mask:
    """The piece of the mask that holds the cell."""
    pieces, _ = ndimage.label(mask)
    same: Mask = mask & (pieces == pieces[cell[1], cell[0]])
    return same


def nearest_cell(mask: Mask, x: float, y: float) -> Cell:
    rows, columns = np.nonzero(mask)
    at = int(((columns - int(x)) ** 2 + (rows - int(y)) ** 2).argmin())
    return int(columns[at]), int(rows[at])


def rise_of(around: Surroundings, squares: tuple[int, int]) -> list[float]:
    """The height at a map's top left corner, and its slopes, such that no part of it lies below the sea."""
    east, south = (max(-_STEEPEST, min(_STEEPEST, each)) for each in around.slope)
    across, down = east * squares[0] * SQUARE_M / 2, south * squares[1] * SQUARE_M / 2
    return [round(max(around.height, 2 + abs(across) + abs(down)) - across - down), east, south]


def heights(rise: Sequence[float], origin: Cell, water: Mask, scale: int = 1) -> Grid:
    """Metres for each cell of `scale` squares. Water lies a metre below its banks."""
    base, east, south = rise
    across = ((np.arange(water.shape[1]) + 0.5) * scale + origin[0]) * (east * SQUARE_M)
    down = ((np.arange(water.shape[0]) + 0.5) * scale + origin[1]) * (south * SQUARE_M)
    metres: Grid = np.rint(base + across + down[:, None]).astype(np.int64) - water
    return metres
