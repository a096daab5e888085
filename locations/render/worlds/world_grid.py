"""A stored world as arrays, with what a plugin left out filled in from its terrain."""

import zlib
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter

from generators.catalog.biomes import BIOMES, Biome, BiomeLook, biome_of
from generators.grids.masks import nearest_cells
from generators.map_view import MapView
from locations.render.noise import Field, clouds, rgb


class DrawnTerrain(NamedTuple):
    """A legend entry, with the biome that it is drawn as."""

    name: str
    color: str
    biome: Biome

    @property
    def look(self) -> BiomeLook:
        return self.biome.picture

    @property
    def custom(self) -> bool:
        """Whether the catalog has no colours under its very name, so that it keeps its legend's colour."""
        return self.name != self.biome.name or self.look.hex_colors is None


def biome_for(name: str, walkable: bool = True) -> Biome:
    """The biome that a terrain's name suggests, or else one with the default look."""
    return biome_of(name, walkable=walkable) or Biome(name=name)


class WorldGrid:
    """The grids of a world, indexed [y, x]. `salt` seeds all noise in its pictures."""

    def __init__(self, view: MapView) -> None:
        self._view, self.grid = view, view.terrain_array
        self.terrains = [DrawnTerrain(e.name, e.color, biome_for(e.name, e.walkable)) for e in view.legend]
        if view.heights:  # What cannot be walked on and lies mostly below 0 m is sea, whatever its name.
            sunk = np.bincount(self.grid.ravel(), np.sign(self.heights.ravel()), len(view.legend)) < 0
            for at in np.flatnonzero(sunk):
                if not (self.terrains[at].biome.water or view.legend[at].walkable):
                    self.terrains[at] = self.terrains[at]._replace(biome=BIOMES["coast"])
        self.lakes = self.where(lambda each: each.biome.water and each.biome.inland)
        for lake in view.lakes:
            x, y = np.array(lake.cells).T
            self.lakes[y, x] = True
        self.water = self.where(lambda each: each.biome.water) | self.lakes
        self.sea = self.water & ~self.lakes
        self.salt = zlib.crc32(self.water[::8, ::8].tobytes()) % 997

    def where(self, test: Callable[[DrawnTerrain], bool], grid: np.ndarray | None = None) -> np.ndarray:
        """True for each cell whose terrain passes the test, in the stored grid or in this one."""
        return np.array([test(each) for each in self.terrains]).take(self.grid if grid is None else grid)

    def showing(self, *traits: str, grid: np.ndarray | None = None) -> np.ndarray:
        """True for each cell whose look has one of these as its `relief` or its `cover`."""
        return self.where(lambda each: each.look.relief in traits or each.look.cover in traits, grid)

    def share(self, *traits: str) -> Field:
        """1 where the `ground` has one of these traits as its `relief` or its `cover`, and 0 elsewhere."""
        return self.showing(*traits, grid=self.ground).astype(np.float32)

    def is_custom(self, grid: np.ndarray) -> np.ndarray:
        return self.where(lambda each: each.custom, grid)

    def scattered(self) -> dict[tuple[str, float, float], np.ndarray]:
        """The cells over which each symbol is strewn, by the symbol and its look's `scatter`."""
        keys = [each.look.scatter and (each.look.symbol, *each.look.scatter) for each in self.terrains]
        return {key: np.array([each == key for each in keys]).take(self.grid) for key in keys if key}

    @cached_property
    def customs(self) -> list[DrawnTerrain]:
        """The custom terrains that occur, the commonest first."""
        counts = np.bincount(self.grid.ravel())
        used = (self.terrains[at] for at in np.argsort(-counts, kind="stable") if counts[at])
        return [each for each in used if each.custom]

    @cached_property
    def heights(self) -> Field:
        """Each cell's height in metres: as stored, or else its biome's usual height with some ridges."""
        if self._view.heights:
            return np.array(self._view.heights, np.float64).clip(-20_000, 20_000).astype(np.float32)
        usual = np.array([each.look.usual_height for each in self.terrains], np.float32)
        rows, columns = self.grid.shape
        rough = clouds((columns, rows), max(rows, columns) / 14, 1, finest=1.5)
        ridges = 1.15 - 0.8 * np.abs(rough).clip(0, 1)
        return np.asarray(gaussian_filter(usual[self.grid], 1.2) * ridges, np.float32)

    @cached_property
    def altitude(self) -> Field:
        """Height on land, from 0 to about 1 on the summits. A low country stays low."""
        above = np.maximum(self.heights, 0)
        return np.asarray(above / max(float(np.percentile(above, 99.8)), 1500.0), np.float32)

    @cached_property
    def water_level(self) -> Field:
        """The altitude of the nearest sea or lake."""
        return np.asarray(_spread(self.altitude, self.water) * self.water.any(), np.float32)

    @cached_property
    def lakeside(self) -> np.ndarray:
        """Where the nearest water is a lake."""
        return _spread(self.lakes, self.water)

    @cached_property
    def moisture(self) -> Field:
        """Each cell's moisture, from 0 to 1."""
        percent = self._view.moisture or np.full(self.grid.shape, 50)
        return np.asarray(np.divide(percent, 100), np.float32)

    @cached_property
    def ground(self) -> np.ndarray:
        """The terrain grid with the nearest land carried on under the water, so that blending stays dry."""
        return _spread(self.grid, ~self.water)

    def colors(self, grid: np.ndarray, *, washed: bool = False) -> Field:
        """The legend's colours [y, x, 3]. If `washed`, terrain that is not custom takes its biome's wash."""
        table = [(washed and not each.custom and each.look.wash) or each.color for each in self.terrains]
        return np.array([rgb(color) for color in table], np.float32).take(grid, axis=0)


def _spread(values: np.ndarray, known: np.ndarray) -> np.ndarray:
    """For each cell, the value of the nearest known one."""
    if not known.any():
        return values
    x, y = nearest_cells(known)
    return np.asarray(values[y, x])
