"""A party's copy of a map: the cells that it has seen, and nothing that depends on any other."""

from collections.abc import Sequence
from typing import Any

from generators.map_view import LegendEntry, MapView
from locations.db.sql import Sql
from locations.tree.seen_cells import SeenCells, seen_cells
from locations.values import Location

UNEXPLORED = LegendEntry("unexplored", walkable=False, opaque=True, color="#1b1a17", speed=0)
_WALL = LegendEntry("wall", walkable=False, opaque=True, color="#333333", speed=0)


def explored_part(sql: Sql, location: Location, view: MapView, shown: Sequence[Location]) -> dict[str, Any]:
    """`view` is the map as `drawn_map` gives it for the party, and `shown` are the places that it knows."""
    seen = seen_cells(sql, location)
    data = {
        key: view.data[key]
        for key in ("format", "width", "height", "cell_size_m", "theme")
        if key in view.data
    }
    return data | {"terrain": _terrain(view, seen)}


def _terrain(view: MapView, seen: SeenCells) -> dict[str, Any]:
    """The legend lists only what has been seen, in the order of the names."""
    wall = next((entry for entry in view.legend if entry.name == "wall"), _WALL)
    entries = [wall if entry.name == "secret_door" else entry for entry in view.legend]
    cells = [
        [entries[index] if (x, y) in seen else UNEXPLORED for x, index in enumerate(row)]
        for y, row in enumerate(view.grid)
    ]
    legend = sorted(set().union(*cells), key=str)
    index_of = {entry: index for index, entry in enumerate(legend)}
    return {
        "legend": [each.as_json() for each in legend],
        "grid": [[index_of[c] for c in row] for row in cells],
    }
