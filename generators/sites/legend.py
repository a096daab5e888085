"""Numbers the terrain of site maps: the catalog's props, and then whatever a tile set adds."""

from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from generators.catalog.props import PROPS
from generators.errors import PluginError, did_you_mean
from generators.grids.masks import Cell as Cell
from generators.grids.masks import Mask as Mask
from generators.map_view import LegendEntry, MapView

if TYPE_CHECKING:
    from generators.wfc import TileSet

Grid = NDArray[np.integer[Any]]

CODE = {name: code for code, name in enumerate(PROPS)}
"""The number of each terrain of the catalog, the same in every `Legend`. The built-in ones come first."""

_ENTRIES = [
    LegendEntry(p.name, p.speed > 0, p.opaque, p.color, p.speed, p.cover).as_json() for p in PROPS.values()
]
_FIXED = {name for name, prop in PROPS.items() if not prop.replaceable}


def code_of(name: str) -> int:
    """`CODE[name]`, for a name that comes from a catalog entry and so may be misspelt."""
    return CODE[known(name, CODE, "prop")]


def known(name: str, names: Collection[str], noun: str) -> str:
    """A name that a catalog entry refers to. Raises `PluginError` unless it is one of `names`."""
    if name not in names:
        raise PluginError(f"The catalog names the unknown {noun} {name!r}.{did_you_mean(name, names)}")
    return name


class Legend:
    """The list of terrain that a grid under construction indexes into.

    A tile set's terrain that has a prop's name becomes that prop, so `door` means the same on every map.
    """

    def __init__(self, extra: Iterable[Mapping[str, Any]] = ()) -> None:
        added = {each["name"]: dict(each) for each in extra if each["name"] not in _FIXED}
        self.entries = list((dict(zip(CODE, _ENTRIES, strict=True)) | added).values())
        self._codes = {entry["name"]: code for code, entry in enumerate(self.entries)}
        self.speeds = np.array([each["speed"] if each["walkable"] else 0 for each in self.entries], float)
        self.walkable: Mask = self.speeds > 0

    def __getitem__(self, name: str) -> int:
        return self._codes[name]

    def adopt(self, entries: Iterable[Mapping[str, Any]], grid: Grid | list[list[int]]) -> Grid:
        """Renumbers a grid that indexes into other entries, such as a stored map's, for this legend."""
        codes: Grid = np.array([self._codes[entry["name"]] for entry in entries])[np.asarray(grid)]
        return codes

    def with_map(self, view: MapView) -> tuple["Legend", Grid]:
        """This legend with a stored map's terrain added, and that map's grid in the new legend's numbers."""
        stored = [entry.as_json() for entry in view.legend]
        legend = Legend([*self.entries, *stored])
        return legend, legend.adopt(stored, view.grid)

    def paint(self, tiles: "TileSet", grid: Grid) -> Grid:
        """Expands a solved grid of tiles into a grid of terrain, by each tile's drawing."""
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
