"""The terrain legend and the heights of towns and districts, with helpers for reading their grids."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from generators.contract import Surroundings
from generators.grids.masks import nearest
from generators.map_schema import SQUARE_M
from generators.map_view import MapView
from generators.sites.legend import Cell, Grid, Legend, Mask
from generators.sites.urban.rasterizer import flood_fill
from generators.wfc import Tile

PAVED = ("street", "square", "bridge", "gate", "dock")
_STEEPEST = 0.08

# The colour and the speed of the terrain that only towns and districts have.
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


def urban_legend(tiles: Sequence[Tile] = (), stored: Sequence[Mapping[str, Any]] = ()) -> Legend:
    """A legend of the `stored` entries, open ground for each tile, and the built-in terrain of towns."""
    if not tiles and not stored:
        return _built_in_legend()
    added = [_entry(t.base, t.color or "#a9a37e", 1 if t.speed is None else t.speed) for t in tiles]
    return Legend([*stored, *added, *(_entry(name, *look) for name, look in _OWN.items())])


@cache
def _built_in_legend() -> Legend:
    return Legend(_entry(name, *look) for name, look in _OWN.items())


def legend_entries(view: MapView | None) -> list[dict[str, Any]]:
    return [entry.as_json() for entry in view.legend] if view else []


def mask_of(terrain: Grid, legend: Legend, names: Iterable[str]) -> Mask:
    chosen = np.zeros(len(legend.entries), bool)
    chosen[[legend[name] for name in names]] = True
    return chosen.take(terrain)


def connected_to(cell: Cell, mask: Mask) -> Mask:
    """The connected piece of the mask that holds the cell."""
    start = cell if mask[cell[1], cell[0]] else (-1, -1)
    return flood_fill(mask.astype(np.int64), np.array([(-1, -1), start], np.int64)) > 0


def nearest_cell(mask: Mask, x: float, y: float) -> Cell:
    cell = nearest(mask, (int(x), int(y)))
    assert cell is not None
    return cell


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
