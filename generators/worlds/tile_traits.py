"""What each tile of a set means on a world: water or land, how high, how wet, and how it is drawn."""

from dataclasses import dataclass
from enum import IntEnum
from itertools import cycle
from typing import Any

import numpy as np

from generators.catalog.biomes import water_names
from generators.catalog.climates import CLIMATES
from generators.errors import InvalidOptions, did_you_mean
from generators.grids.masks import Field, Ints, Mask
from generators.wfc import TileSet, load_tileset
from generators.worlds.options import PlainOptions

MAX_TILES = 64
_BAND_FLOORS_M = (-150, 0, 400, 1100)
_SPARE_COLORS = (
    ("#24477f", "#37609c"),
    ("#5f9ea0", "#7db7cf"),
    ("#6f8f72", "#d2b97a", "#8aa85a", "#8f7fa8", "#b5894a"),
    ("#a9745b", "#b8a27e"),
    ("#7d6b5d", "#c9d6d9"),
)
"""By band, for tiles that have no colour of their own."""


class Band(IntEnum):
    """The height classes in which a world is planned. A tile's height puts it in one."""

    DEEP = 0
    SHALLOW = 1
    LOW = 2
    HILL = 3
    PEAK = 4


@dataclass(frozen=True)
class TileTraits:
    """A tile set with each tile's height, moisture and band. What a tile omits is inferred."""

    tiles: TileSet
    heights: Field
    moisture: Field
    bands: Ints
    legend: list[dict[str, Any]]
    terrain: Ints
    """Indices into `legend`. All orientations of a tile share one."""

    @property
    def land(self) -> Mask:
        return self.bands >= Band.LOW

    @property
    def footing(self) -> Mask:
        """The tiles on which a place can stand."""
        return np.array([entry["walkable"] for entry in self.legend])[self.terrain]

    @property
    def border(self) -> str:
        """The tile that rings the map: ocean, or else the deepest."""
        names = [tile.base for tile, dry in zip(self.tiles.tiles, self.land, strict=True) if not dry]
        return "ocean" if "ocean" in names else self.tiles.tiles[int(np.argmin(self.heights))].base


def load_tile_traits(options: PlainOptions) -> TileTraits:
    """Loads the options' tile set with their weights. Raises InvalidOptions if it cannot make a world."""
    tiles = load_tileset(options.tileset).with_weights(options.weights)
    if len(tiles.tiles) > MAX_TILES:
        raise InvalidOptions(
            f"The tile set {tiles.name!r} has {len(tiles.tiles)} tiles. A world takes at most {MAX_TILES}."
        )
    for tile in tiles.tiles:
        for name in (name for name in tile.climate if name not in CLIMATES):
            hint = did_you_mean(name, CLIMATES) or f" Use one of {', '.join(CLIMATES)}."
            raise InvalidOptions(f"The tile {tile.base!r} names {name!r}, which is not a climate.{hint}")
    heights = _heights(tiles)
    if (heights < 0).all() or (heights >= 0).all():
        raise InvalidOptions(
            f"The tile set {tiles.name!r} cannot make a world, which needs a tile with a height below 0 for "
            'the sea and another for the land. Give the tiles heights, or add extends = "overworld".'
        )
    legend: dict[str, dict[str, Any]] = {}
    bands = np.searchsorted(_BAND_FLOORS_M, heights, side="right").astype(np.int32)
    spare = [cycle(colors) for colors in _SPARE_COLORS]
    for tile, height, band in zip(tiles.tiles, heights.tolist(), bands.tolist(), strict=True):
        speed = 0.0 if height < 0 else 1.0 if tile.speed is None else tile.speed
        color = tile.color or next(spare[band])
        entry = {"name": tile.base, "walkable": speed > 0, "opaque": False, "color": color, "speed": speed}
        legend.setdefault(tile.base, entry)
    moisture = _like_neighbours(tiles, [tile.moisture for tile in tiles.tiles], 50)
    terrain = np.array([list(legend).index(tile.base) for tile in tiles.tiles], dtype=np.int32)
    return TileTraits(tiles, heights, moisture, bands, list(legend.values()), terrain)


def _heights(tiles: TileSet) -> Field:
    """A tile with no height is land, unless it is tagged as water or touches only water. A lake is water."""
    given = [tile.height for tile in tiles.tiles]
    heights = _like_neighbours(tiles, given, 80)
    for index, tile in enumerate(tiles.tiles):
        if tile.height is None:
            around = _known_around(tiles, given, index)
            wet = "water" in tile.tags or ("land" not in tile.tags and max(around, default=0) < 0)
            heights[index] = min(heights[index], -10) if wet else max(heights[index], 10)
        if tile.base in water_names(inland=True):
            heights[index] = min(heights[index], -10)
    return heights


def _like_neighbours(tiles: TileSet, values: list[float | None], default: float) -> Field:
    """The values, with each gap filled by the mean of the tiles that may touch it."""
    filled = []
    for index, value in enumerate(values):
        known = _known_around(tiles, values, index) if value is None else [value]
        filled.append(round(sum(known) / len(known), 2) if known else default)
    return np.array(filled, dtype=np.float64)


def _known_around(tiles: TileSet, values: list[float | None], index: int) -> list[float]:
    rules = tiles.horizontal | tiles.vertical
    touching = zip(values, rules[index] | rules[:, index], strict=True)
    return [value for value, touches in touching if touches and value is not None]
