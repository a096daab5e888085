"""The terrain that site maps are made of, and that pictures know by name."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from generators.wfc import TileSet

Grid = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Cell = tuple[int, int]

# Name: colour, speed (0 cannot be walked on, under 1 is difficult ground), blocks sight, cover.
_TERRAIN: dict[str, tuple[str, float, bool, str | None]] = {
    "wall": ("#35312d", 0, True, "full"),
    "floor": ("#e8dfc8", 1, False, None),
    "door": ("#8a5a2b", 1, True, None),
    "secret_door": ("#7b4b94", 1, True, None),
    "window": ("#9cc7de", 0, False, "three_quarters"),
    "stairs_up": ("#6aa86f", 1, False, None),
    "stairs_down": ("#b5533c", 1, False, None),
    "rubble": ("#a99f8c", 0.5, False, None),
    "pit": ("#15120f", 0, False, None),
    "water": ("#4a7fb0", 0, False, None),
    "shallows": ("#8dbbd6", 0.5, False, None),
    "pillar": ("#6f6a63", 0, True, "three_quarters"),
    "stalagmite": ("#7d7365", 0, False, "three_quarters"),
    "statue": ("#8f9399", 0, False, "three_quarters"),
    "altar": ("#c2a14d", 0, False, "half"),
    "tomb": ("#85808f", 0, False, "half"),
    "grave": ("#8c8a7c", 0.5, False, "half"),
    "table": ("#9a6b3c", 0, False, "half"),
    "chair": ("#b98c58", 0.5, False, None),
    "bed": ("#b56a63", 0.5, False, "half"),
    "counter": ("#7d5230", 0, False, "half"),
    "shelf": ("#664526", 0, False, "three_quarters"),
    "hearth": ("#d2692f", 0, False, "half"),
    "crate": ("#ad8449", 0, False, "half"),
    "barrel": ("#8e6435", 0, False, "half"),
    "anvil": ("#4c4f55", 0, False, "half"),
    "stall": ("#c9714f", 0, False, "half"),
    "well": ("#5f8da3", 0, False, "half"),
    "boulder": ("#8b8880", 0, False, "three_quarters"),
    "bush": ("#5f8f47", 0.5, False, "half"),
    "tree": ("#2f6136", 0, True, "three_quarters"),
    "log": ("#75573a", 0.5, False, "half"),
    "grass": ("#a3bd73", 1, False, None),
    "sand": ("#e0d1a0", 0.8, False, None),
    "field": ("#cdbf72", 0.6, False, None),
    "garden": ("#86ae66", 0.6, False, None),
    "street": ("#d6c8a8", 1, False, None),
    "square": ("#e3d8bd", 1, False, None),
    "building": ("#a5674c", 0, True, "full"),
    "town_wall": ("#55514c", 0, True, "full"),
    "tower": ("#45413d", 0, True, "full"),
    "gate": ("#8a7355", 1, False, None),
    "fence": ("#8b7048", 0, False, "half"),
    "bridge": ("#b39868", 1, False, None),
    "dock": ("#9d7f52", 1, False, None),
}

CODE = {name: code for code, name in enumerate(_TERRAIN)}
"""The number of each built-in terrain, the same in every `Legend`."""


def _entry(name: str) -> dict[str, Any]:
    color, speed, opaque, cover = _TERRAIN[name]
    entry = {"name": name, "walkable": speed > 0, "opaque": opaque, "color": color, "speed": speed}
    return entry | {"cover": cover} if cover else entry


class Legend:
    """The built-in terrain, then whatever a tile set adds. Grids under construction index into it.

    A tile set's entry with a built-in name takes that name's number and keeps its built-in meaning, so that
    `door` is the same on every map whichever set drew it.
    """

    def __init__(self, extra: Iterable[Mapping[str, Any]] = ()) -> None:
        added = {entry["name"]: dict(entry) for entry in extra if entry["name"] not in CODE}
        self.entries = [_entry(name) for name in _TERRAIN] + list(added.values())
        self._codes = {entry["name"]: code for code, entry in enumerate(self.entries)}
        self.speeds = np.array([each["speed"] if each["walkable"] else 0 for each in self.entries], float)
        self.walkable: Mask = self.speeds > 0

    def __getitem__(self, name: str) -> int:
        return self._codes[name]

    def adopt(self, entries: Iterable[Mapping[str, Any]], grid: Grid | list[list[int]]) -> Grid:
        """A grid that indexes into other entries, such as a stored map's, in this legend's numbers."""
        codes: Grid = np.array([self._codes[entry["name"]] for entry in entries])[np.asarray(grid)]
        return codes

    def paint(self, tiles: "TileSet", grid: Grid) -> Grid:
        """The cells of a solved grid of drawn tiles."""
        assert tiles.blocks is not None
        (height, width), side = grid.shape, tiles.cells_per_tile
        strips = self.adopt(tiles.legend, tiles.blocks).reshape(-1, side)
        wanted = grid.astype(np.intp)[:, None] * side + np.arange(side)[:, None]
        return strips.take(wanted, axis=0).reshape(height * side, width * side)

    def stored(self, terrain: Grid) -> dict[str, Any]:
        """The `terrain` part of a stored map, with only the entries that are used."""
        used = np.bincount(terrain.ravel(), minlength=len(self.entries)) > 0
        return {
            "legend": [dict(self.entries[code]) for code in np.flatnonzero(used)],
            "grid": (np.cumsum(used) - 1)[terrain].tolist(),
        }
