"""Rasterises an Azgaar world: each cell of the map takes the values of the nearest Voronoi cell."""

import tomllib
from collections.abc import Sequence
from functools import cache, cached_property
from importlib.resources import files
from math import ceil, sqrt
from typing import Any

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from generators.catalog.biomes import BIOMES, biome_of, zones
from generators.grids.masks import Cell, Field, Ints, Mask
from generators.map_schema import MAX_SIDE
from generators.map_view import LAKE_ENTRY, BiomeEntry, LegendEntry
from locations.errors import InvalidInput
from locations.importing.readers.azgaar.export import Biome, Export

MAX_MAP_CELLS = 500_000
_CELLS_FOR_EACH = 15
"""How many cells of the map stand for one of Azgaar's, so that neighbouring burgs have room between them."""
_USUAL_GRID = 10_000
_SHORE, _HILLS, _MOUNTAINS = 20, 50, 70
"""Azgaar's heights, from 0 to 100, at which land, hills and mountains begin."""
_HIGHEST_M, _DEEPEST_COAST_M = 30_000, 25
_WIDTHS_M = 100, 1e9

_UNITS_M = {"km": 1000, "mi": 1609.344, "lg": 4828, "vr": 1066.8, "nmi": 1852, "nlg": 5556, "m": 1}
_BIOMES = (
    ("grassland", 50),
    ("desert", 5),
    ("steppe", 15),
    ("savanna", 30),
    ("grassland", 40),
    ("rainforest", 60),
    ("temperate forest", 65),
    ("rainforest", 90),
    ("temperate forest", 85),
    ("taiga", 60),
    ("tundra", 35),
    ("ice", 30),
    ("swamp", 95),
)
"""By the id of Azgaar's biome: the catalog's closest, and its moisture. The first is for land without one."""


class Ground:
    """The grids of an export, indexed [y, x]. `owners` holds each cell's nearest Voronoi cell."""

    def __init__(self, export: Export) -> None:
        self.export, cells = export, export.pack.cells
        self.centres = np.array([each.p for each in cells])
        self.extent = self._extent()
        lattice = len(export.grid.cells) or _USUAL_GRID
        area = self.extent[0] * self.extent[1]
        self.pixels = max(
            sqrt(area / min(lattice * _CELLS_FOR_EACH, MAX_MAP_CELLS)), max(self.extent) / MAX_SIDE
        )
        """A cell's side in Azgaar's pixels."""
        self.spacing = max(sqrt(area / lattice) / self.pixels, 1)
        """The distance between Voronoi cells, in cells of the map."""
        self.width, self.height = (min(max(ceil(side / self.pixels), 2), MAX_SIDE) for side in self.extent)
        self.cell_size_m = self._cell_size()
        ys, xs = np.indices((self.height, self.width))
        spots = (np.stack([xs, ys], axis=-1) + 0.5) * self.pixels
        self._levels = np.array([each.h for each in cells])
        distinct = np.unique(self.centres, axis=0, return_index=True)[1]  # Repeats would slow the search.
        self.owners = distinct[KDTree(self.centres[distinct]).query(spots)[1]]
        self.land = self._smooth_coast()
        self.features = self.layer("f")
        self.lakes = ~self.land & np.isin(
            self.features, [e.i for e in export.pack.features if e.type == "lake"]
        )
        self.sea = ~self.land & ~self.lakes

    def _extent(self) -> tuple[float, float]:
        """The size in pixels. Older versions give only a frame of points around it, or just the cells."""
        info, frame = self.export.info, np.array(self.export.grid.boundary)
        guess = frame.max(axis=0) + frame.min(axis=0) if len(frame) else self.centres.max(axis=0) + 10
        width, height = float(info.width or guess[0]), float(info.height or guess[1])
        if min(width, height) < 1:
            raise InvalidInput(f"The Azgaar export is damaged: its map is {width:g}×{height:g} pixels.")
        return width, height

    def _cell_size(self) -> float:
        settings = self.export.settings
        if (unit := _UNITS_M.get(settings.unit.casefold())) is None:
            raise InvalidInput(
                f"The length of the distance unit {settings.unit!r} is not known. In Azgaar's Units Editor,"
                " choose a built-in one, such as miles or kilometres."
            )
        if not _WIDTHS_M[0] <= max(self.extent) * settings.scale * unit <= _WIDTHS_M[1]:
            raise InvalidInput("By its distance scale, the world is not between 100 m and 1,000,000 km wide.")
        return round(self.pixels * settings.scale * unit, 4)

    def _smooth_coast(self) -> Mask:
        """The land with its corners rounded. A cell that changes sides gets an owner on its new side."""
        dry = self._levels >= _SHORE
        rough = dry[self.owners]
        if not rough.any():
            raise InvalidInput("The Azgaar world has no land.")
        land: Mask = ndimage.gaussian_filter(rough.astype(float), self.spacing / 4) >= 0.5
        xs, ys = self._cells_at(self.centres).T
        land[ys, xs] = rough[ys, xs]  # The smallest islands and lakes stay.
        land |= rough & ~land.any()
        for side, was in ((land, rough), (~land, ~rough)):
            if (side & ~was).any():
                near_x, near_y = nearest_cells(was & side if (was & side).any() else was)
                self.owners = np.where(side & ~was, self.owners[near_y, near_x], self.owners)
        return land

    def _cells_at(self, points: Field) -> Ints:
        return np.asarray((points // self.pixels).clip(0, (self.width - 1, self.height - 1)), np.int32)

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell that holds a point in pixels, or else the nearest."""
        column, row = int(x / self.pixels), int(y / self.pixels)
        return min(max(column, 0), self.width - 1), min(max(row, 0), self.height - 1)

    def is_dry(self, pack_cell: int) -> bool:
        return bool(self._levels[pack_cell] >= _SHORE)

    def layer(self, field: str) -> Ints:
        """Each cell's value of one field of the Voronoi cells."""
        return np.array([getattr(each, field) for each in self.export.pack.cells], np.int32)[self.owners]

    def numbered(self, field: str, ids: Sequence[int]) -> Ints:
        """Each land cell's index into `ids`, counted from 1. It is 0 on water and for any other id."""
        index = {each: number for number, each in enumerate(ids, 1)}
        numbers = np.array([index.get(getattr(each, field), 0) for each in self.export.pack.cells], np.int32)
        return np.asarray(numbers[self.owners] * self.land)

    @cached_property
    def _relief(self) -> Field:
        """Azgaar's height on land, blurred so that the steps between Voronoi cells become slopes."""
        sums, weights = (
            ndimage.gaussian_filter(each * self.land, self.spacing / 3)
            for each in (self._levels[self.owners], 1.0)
        )
        return np.asarray(np.maximum(sums / np.maximum(weights, 1e-9), _SHORE))

    def metres(self, level: Field | float) -> Ints:
        """The height of land by Azgaar's formula."""
        above = (np.maximum(level, _SHORE) - 18.0) ** self.export.settings.exponent
        return np.asarray(np.minimum(np.rint(above), _HIGHEST_M), np.int32)

    @cached_property
    def heights(self) -> Ints:
        """In metres. A lake lies at its own level."""
        grid, levels = self.export.grid, self._levels[self.owners]
        if grid.rows > 0 and grid.rows * grid.columns == len(grid.cells) > 0:
            rows, columns = (
                np.arange(own) * theirs // own
                for own, theirs in ((self.height, grid.rows), (self.width, grid.columns))
            )
            lattice = np.reshape([each.h for each in grid.cells], (grid.rows, grid.columns))
            levels = lattice[np.ix_(rows, columns)]
        levels = ndimage.gaussian_filter(levels.clip(1, _SHORE - 1), self.spacing / 2)
        depths = np.rint(50 * (levels - _SHORE) / levels).astype(np.int32)
        surfaces = {each.i: each.height for each in self.export.pack.features}
        lake_levels = np.array([surfaces.get(each.f, 0) for each in self.export.pack.cells])[self.owners]
        return np.where(self.sea, depths, self.metres(np.where(self.lakes, lake_levels, self._relief)))

    @cached_property
    def _biomes(self) -> tuple[list[BiomeEntry], list[str], list[int], Ints]:
        """The legend, each entry's biome of the catalog and its moisture, and the grid."""
        used = sorted({each.biome for each in self.export.pack.cells if each.h >= _SHORE})
        given = {each.i: each for each in self.export.pack.biomes if each.i > 0}
        legend, closest, moisture = [BiomeEntry("water", _terrain("coast").color)], [_BIOMES[0][0]], [100]
        for biome in (given.get(each) or Biome() for each in used):
            name, wetness = _BIOMES[biome.i] if biome.i < len(_BIOMES) else _guessed(biome.name)
            zone, look = zones()[name], BIOMES[name].picture
            color = zone.color if biome.i < len(_BIOMES) else biome.color or zone.color
            scatter, own = list(zone.scatter or ()) or None, biome.name.lower() or name
            legend.append(BiomeEntry(own, color, zone.symbol, look.cover, scatter, look.pools, zone.climate))
            closest.append(name)
            moisture.append(wetness)
        return legend, closest, moisture, self.numbered("biome", used)

    @cached_property
    def terrain(self) -> tuple[list[LegendEntry], Ints]:
        """The legend and the grid, with the terrains that a generated world would have there."""
        _, closest, _, biomes = self._biomes
        low, hilly = ([zones()[each].terrain for each in closest], [zones()[e].hill_terrain for e in closest])
        hills = [each or "hills" for each in hilly]
        names = list(dict.fromkeys(["ocean", "coast", "lake", "mountains", *low, *hills]))
        offshore = ndimage.distance_transform_edt(~self.land)
        shallow = (self.heights > -_DEEPEST_COAST_M) & (offshore <= self.spacing)
        grid = np.select(
            [self.sea, self.lakes, self._relief >= _MOUNTAINS, self._relief >= _HILLS],
            [shallow.astype(int), 2, 3, np.take([names.index(each) for each in hills], biomes)],
            np.take([names.index(each) for each in low], biomes),
        )
        return [_terrain(each) for each in names], grid

    @cached_property
    def speeds(self) -> Field:
        """Each cell's factor on the walking pace. It is 0 on water."""
        legend, grid = self.terrain
        return np.array([float(each.speed) for each in legend])[grid]

    def stored(self) -> dict[str, Any]:
        """The keys of the stored map that hold its size and its ground."""
        (terrains, grid), (legend, _, moisture, biomes) = self.terrain, self._biomes
        return {
            "width": self.width,
            "height": self.height,
            "cell_size_m": self.cell_size_m,
            "heightfield": self.heights.tolist(),
            "moisture": np.take(moisture, biomes).tolist(),
            "terrain": {"legend": [each.as_json() for each in terrains], "grid": grid.tolist()},
            "biomes": {"legend": [each._asdict() for each in legend], "grid": biomes.tolist()},
        }


def _guessed(name: str) -> tuple[str, int]:
    """The catalog's closest biome to one that a user made, by the words of its name."""
    meant = (found := biome_of(name, walkable=True)) and found.name
    same_ground = (each for each, zone in zones().items() if zone.terrain == meant)
    return meant if meant in zones() else next(same_ground, _BIOMES[0][0]), _BIOMES[0][1]


@cache
def _overworld() -> dict[str, Any]:
    """The default world's tiles. The tile set's own loader would import the solver and its compiler."""
    text = files("generators").joinpath("tilesets/overworld.toml").read_text("utf-8")
    return dict(tomllib.loads(text)["tiles"], lake=LAKE_ENTRY)


def _terrain(name: str) -> LegendEntry:
    if tile := _overworld().get(name):
        return LegendEntry(name, tile["speed"] > 0, False, tile["color"], tile["speed"])
    color = next(zone.color for zone in zones().values() if name in (zone.terrain, zone.hill_terrain))
    return LegendEntry(name, True, False, color, BIOMES[name].speed)


def nearest_cells(mask: Mask) -> tuple[Ints, Ints]:
    """The x and the y of each cell's nearest cell of the mask. With scipy, an import compiles no kernel."""
    near_y, near_x = ndimage.distance_transform_edt(~mask, return_distances=False, return_indices=True)
    return near_x, near_y
