"""Line of sight on a map. Importing this loads numpy and numba."""

from collections.abc import Mapping
from math import inf
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from generators.grids.field_of_view import CLEAR, SCREEN, SOLID, shadowcast
from generators.map_view import MapView
from locations.values import Cell

_OPACITIES: WeakKeyDictionary[MapView, NDArray[np.uint8]] = WeakKeyDictionary()


def visible_cells(
    view: MapView, cell: Cell, radius: float | None = None, opaque: Mapping[Cell, bool] | None = None
) -> set[Cell]:
    """The cells in sight of one, with the walls that bound them, up to `radius` cells from centre to centre.

    Of two cells that can be stood in, each sees the other or neither does. `opaque` overrules the terrain
    of some cells, as `{door: False}` does for an open door. The viewer's own cell never blocks the view.
    """
    if not view.contains(*cell):
        return set()
    grid = _OPACITIES.get(view)
    if grid is None:
        kinds = [(SCREEN if each.walkable else SOLID) if each.opaque else CLEAR for each in view.legend]
        grid = _OPACITIES[view] = np.array(kinds, np.uint8).take(view.terrain_array)
    if opaque:
        grid = grid.copy()
        for (x, y), blocks in opaque.items():
            if view.contains(x, y):
                grid[y, x] = SOLID if blocks else CLEAR
    xs, ys = shadowcast(grid, int(cell[0]), int(cell[1]), inf if radius is None else float(radius)).tolist()
    return set(zip(xs, ys, strict=True))
