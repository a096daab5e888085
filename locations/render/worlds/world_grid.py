"""A stored world as arrays, with what a plugin left out filled in from its terrain."""

import re
import zlib
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.ndimage import distance_transform_edt, gaussian_filter

from locations.render.noise import Field, clouds, rgb

OWN_TILES = ("ocean", "coast", "lake", "plains", "forest", "hills", "mountains")
WATERS = ("ocean", "coast", "lake")

_WORDS = {
    "ocean": "ocean sea water deep",
    "coast": "coast shallows shallow reef lagoon",
    "lake": "lake pond river",
    "swamp": "swamp marsh fen bog moor wetland mire mangrove",
    "desert": "desert dune sand beach waste",
    "snow": "snow ice glacier tundra",
    "mountains": "mountain peak volcano crag alp",
    "hills": "hill highland down upland",
    "forest": "forest wood woodland jungle taiga tree rainforest",
    "plains": "plain grass grassland meadow steppe savanna prairie field farmland land",
}
_USUAL_HEIGHT = {"ocean": -600, "coast": -40, "hills": 600, "mountains": 2000}


class Biome(NamedTuple):
    """A legend entry. `look` is the kind of country that it is drawn as, or `other`."""

    name: str
    color: str
    look: str

    @property
    def custom(self) -> bool:
        """Whether it is a user's own, which keeps its colour in every style."""
        return self.name not in OWN_TILES


def look_of(name: str, walkable: bool = True) -> str:
    """What a terrain's name suggests. Its last known word decides: `salt marsh` is a swamp."""
    if name in OWN_TILES:
        return name
    for word in reversed(re.findall(r"[^\W\d_]+", name.casefold())):
        for look, words in _WORDS.items():
            if {word, word.removesuffix("s")} & set(words.split()) and not (walkable and look in WATERS):
                return look
    return "other"


class Land:
    """The grids of a world, indexed [y, x]."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self.data = data
        self.grid = np.array(data["terrain"]["grid"], np.intp)
        legend = data["terrain"]["legend"]
        looks = [look_of(entry["name"], entry["walkable"]) for entry in legend]
        if data.get("heightfield"):
            sunk = np.bincount(self.grid.ravel(), np.sign(self.heights.ravel()), len(legend)) < 0
            for at in np.flatnonzero(sunk):
                looks[at] = looks[at] if looks[at] in WATERS or legend[at]["walkable"] else "coast"
        self.biomes = [
            Biome(entry["name"], entry["color"], look) for entry, look in zip(legend, looks, strict=True)
        ]
        self.lakes = self.where("lake")
        for lake in data.get("lakes", ()):
            x, y = np.array(lake["cells"]).T
            self.lakes[y, x] = True
        self.sea = self.where("ocean", "coast") & ~self.lakes
        self.water = self.sea | self.lakes
        self.salt = zlib.crc32(self.water[::8, ::8].tobytes()) % 997

    def where(self, *looks: str) -> np.ndarray:
        return np.array([biome.look in looks for biome in self.biomes])[self.grid]

    @cached_property
    def customs(self) -> list[Biome]:
        """The user's own terrains that occur, the commonest first."""
        counts = np.bincount(self.grid.ravel())
        return [
            self.biomes[at]
            for at in np.argsort(-counts, kind="stable")
            if counts[at] and self.biomes[at].custom
        ]

    @cached_property
    def heights(self) -> Field:
        """Metres."""
        if stored := self.data.get("heightfield"):
            return np.array(stored, np.float64).clip(-20_000, 20_000).astype(np.float32)
        usual = np.array([_USUAL_HEIGHT.get(biome.look, 80) for biome in self.biomes], np.float32)
        rows, columns = self.grid.shape
        ridges = 1.15 - 0.8 * np.abs(clouds((columns, rows), max(rows, columns) / 14, 1, finest=1.5)).clip(
            0, 1
        )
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
        """From 0 to 1."""
        percent = self.data.get("moisture") or np.full(self.grid.shape, 50)
        return np.asarray(np.divide(percent, 100), np.float32)

    @cached_property
    def ground(self) -> np.ndarray:
        """The terrain grid with the nearest land carried on under the water, so that blending stays dry."""
        return _spread(self.grid, ~self.water)

    def own(self, grid: np.ndarray) -> np.ndarray:
        """Where a grid of terrains has a user's own."""
        return np.array([biome.custom for biome in self.biomes]).take(grid)

    def share(self, *looks: str) -> Field:
        """1 where the ground has one of these looks, else 0."""
        return np.array([biome.look in looks for biome in self.biomes], np.float32).take(self.ground)

    def colors(self, palette: Mapping[str, str], grid: np.ndarray) -> Field:
        """Colours [y, x, 3]: the palette's for built-in terrain, and the legend's for all other."""
        table = [
            biome.color if biome.custom else palette.get(biome.name, biome.color) for biome in self.biomes
        ]
        return np.array([rgb(color) for color in table], np.float32).take(grid, axis=0)


def _spread(values: np.ndarray, known: np.ndarray) -> np.ndarray:
    """For each cell, the value of the nearest known one."""
    if not known.any():
        return values
    y, x = np.asarray(distance_transform_edt(~known, return_distances=False, return_indices=True))
    return np.asarray(values[y, x])
