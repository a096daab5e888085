"""Gives each cell a biome from its weather and its ground, by a lookup table made from the catalog's niches.

In a temperate world the biomes follow the terrain. Another climate, or a requested area, also changes the
terrain: a forest that lies in the desert becomes desert.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from generators.catalog.biomes import BIOMES, Ground, Niche, biome_of, zones
from generators.catalog.climates import DEFAULT_CLIMATE
from generators.grids.distances import distance_to
from generators.grids.masks import Cell, Field, Ints, Mask, around
from generators.grids.noise import coordinates, noise
from generators.map_view import BiomeEntry
from generators.terrain.climate import Weather, weather
from generators.terrain.landscape import AreaWish, Landscape, Wishes

WATER = BiomeEntry("water", "#5b93c7")
_OPEN, _WOODED, _HILLS, _PEAKS = range(4)
_GROUNDS = get_args(Ground)[:4]
_COLDEST, _HOTTEST = -40, 40
_HILLS_M, _PEAKS_M, _WETLAND_M = 400, 1100, 42
_FRINGE = 9
"""Over this many cells, the weather around a requested area changes to the area's own."""


def with_biomes(ground: Landscape, wishes: Wishes, seed: int) -> Landscape:
    """The landscape with its `biomes`, and changed to suit them wherever the wishes shape it."""
    climate = weather(seed, ground.heights, ground.moisture, wishes.climate)
    shaped = np.full(ground.heights.shape, set(wishes.climate) != {DEFAULT_CLIMATE})
    areas = [area for area in wishes.areas if area.biome]
    for area in areas:
        climate, fringe = _drawn_towards(climate, area)
        shaped |= fringe
    pinned = np.zeros_like(shaped) if ground.pinned is None else ground.pinned
    shaped &= ~pinned & (ground.heights >= 0)
    biomes = assign_biomes(ground, climate, seed, ~shaped)
    for area in areas:
        biomes[area.cells & shaped & (_own_biomes(ground).take(ground.terrain) == 0)] = biome_index(
            area.biome
        )
    ground = replace(ground, biomes=biomes)
    return _shaped(ground, biomes, climate.rain, shaped) if shaped.any() else ground


def assign_biomes(ground: Landscape, climate: Weather, seed: int, fixed: Mask) -> Ints:
    """Each cell's `biome_index`. Where the terrain is `fixed`, lowland has trees only if the terrain does."""
    cells = np.flatnonzero(ground.heights >= 0)
    ys, xs = np.divmod(cells, ground.heights.shape[1])
    heights, terrain = ground.heights.take(cells), ground.terrain.take(cells)
    patches = noise(seed, "biomes", (xs * 1.0, ys * 1.0), 11, 2, 0.6)
    degrees = np.clip(climate.temperature.take(cells) - 1.1 * patches, _COLDEST, _HOTTEST - 1) - _COLDEST
    rain = climate.rain.take(cells)
    rain = np.clip(rain + np.minimum(rain / 3, 7) * patches, 0, 99)
    wetland = heights < _WETLAND_M * (0.5 + 1.3 * noise(seed, "wetland", (xs * 1.0, ys * 1.0), 22, 1))
    found = _table()[
        fixed.take(cells).view(np.int8),
        wetland.view(np.int8),
        _grounds(ground).take(terrain),
        degrees.astype(np.intp),
        rain.astype(np.intp),
    ]
    own = _own_biomes(ground).take(terrain)
    biomes = np.zeros_like(ground.heights)
    biomes.put(cells, np.where(own > 0, own, found))
    return biomes


def biome_index(name: str) -> int:
    """A biome's number in a grid of biomes. Water is 0."""
    return list(zones()).index(name) + 1


def trait(biomes: Ints, name: str) -> Field:
    """Each cell's `fertility` or `runoff`. It is 1 on water."""
    return np.array([1.0, *(getattr(zone, name) for zone in zones().values())]).take(biomes)


def has_springs(biomes: Ints) -> Mask:
    """Where a settlement would have an oasis, or whatever else its biome's `watered` names."""
    return np.array([False, *(bool(zone.watered) for zone in zones().values())]).take(biomes)


def patch(seed: int, shape: tuple[int, ...], centre: Cell, radius: float) -> Mask:
    """A rough disc of cells."""
    mask, window = np.zeros(shape, dtype=bool), around(centre, int(2 * radius) + 1)
    xs, ys = coordinates(mask[window].shape)
    xs, ys = xs + window[1].start, ys + window[0].start
    reach = radius * np.maximum(1 + 0.6 * noise(seed, "patch", (xs, ys), radius + 1, 2), 0.5)
    mask[window] = np.square(xs - centre[0]) + np.square(ys - centre[1]) <= reach * reach
    return mask


def with_oases(ground: Landscape, settlements: Sequence[Cell], seed: int) -> Landscape:
    """Surrounds each settlement with its biome's `watered` one, if it has any. The terrain stays."""
    assert ground.biomes is not None
    biomes, records = ground.biomes.copy(), [None, *zones().values()]
    for x, y in settlements:
        zone = records[own := biomes[y, x]]
        if zone and zone.watered in zones() and ground.fertility is not None:
            biomes[patch(seed, biomes.shape, (x, y), 2.2) & (biomes == own)] = biome_index(zone.watered)
    return replace(ground, biomes=biomes)


def stored_biomes(biomes: Ints) -> dict[str, Any]:
    """The map's `biomes`, with a legend of those that occur."""
    occurs = np.bincount(biomes.ravel(), minlength=len(zones()) + 1) > 0
    occurs[0] = True
    entries = [WATER, *map(legend_entry, zones())]
    return {
        "legend": [entry._asdict() for entry, used in zip(entries, occurs, strict=True) if used],
        "grid": (np.cumsum(occurs) - 1).take(biomes).tolist(),
    }


def legend_entry(name: str) -> BiomeEntry:
    """A biome of the catalog as a map stores it."""
    zone, look = zones()[name], BIOMES[name].picture
    scatter = list(zone.scatter) if zone.scatter else None
    return BiomeEntry(name, zone.color, zone.symbol, look.cover, scatter, look.pools, zone.climate)


@cache
def _table() -> NDArray[np.int8]:
    """The biome for [fixed terrain, wetland, ground, degrees, rain]: the narrowest or the nearest niche."""
    degrees, rain = np.ogrid[_COLDEST + 0.5 : _HOTTEST, 0.5:100]
    niches = [(name, niche) for name, zone in zones().items() for niche in zone.niches]
    misfits = np.array([_misfit(niche, degrees, rain) for _, niche in niches])
    indices = np.array([biome_index(name) for name, _ in niches], dtype=np.int8)
    table = np.zeros((2, 2, len(_GROUNDS), *misfits.shape[1:]), dtype=np.int8)
    for fixed, wet, ground in product((0, 1), (0, 1), range(len(_GROUNDS))):
        low, usable = ground <= _WOODED, []
        for number, (name, niche) in enumerate(niches):
            agrees = (BIOMES[name].picture.cover == "trees") == (ground == _WOODED) or not (fixed and low)
            if (_GROUNDS[ground] in niche.on and agrees) or (wet and low and "wetland" in niche.on):
                usable.append(number)
        table[fixed, wet, ground] = indices[usable][misfits[usable].argmin(axis=0)]
    return table


def _misfit(niche: Niche, degrees: Field, rain: Field) -> Field:
    """Lowest inside a narrow niche, and rising steeply with the distance outside it."""
    (coldest, hottest), (driest, wettest) = niche.temperature, niche.rain
    outside = 5 * np.abs(degrees - degrees.clip(coldest, hottest)) + np.abs(rain - rain.clip(driest, wettest))
    breadth = (hottest - coldest) * (wettest - driest) * (0.01 if "wetland" in niche.on else 1)
    return np.asarray(outside * 1e6 + breadth)


def _grounds(ground: Landscape) -> NDArray[np.intp]:
    """The ground of each terrain: as its name suggests, or else by its mean height."""
    grounds = []
    for index, entry in enumerate(ground.legend):
        if biome := biome_of(entry["name"], walkable=True):
            low = _WOODED if biome.picture.cover == "trees" else _OPEN
            grounds.append({"hills": _HILLS, "peaks": _PEAKS}.get(biome.picture.relief, low))
        else:
            heights = ground.heights[ground.terrain == index]
            mean = int(heights.sum()) / max(len(heights), 1)
            grounds.append(_PEAKS if mean >= _PEAKS_M else _HILLS if mean >= _HILLS_M else _OPEN)
    return np.array(grounds)


def _own_biomes(ground: Landscape) -> Ints:
    """For each terrain, the biome that its name stands for, as a user's `salt marsh` does. Otherwise 0."""
    own = []
    for entry in ground.legend:
        name = (biome := biome_of(entry["name"], walkable=True)) and biome.name
        makers = [name] if name in zones() else [k for k, zone in zones().items() if zone.terrain == name]
        own.append(biome_index(makers[0]) if len(makers) == 1 and makers[0] else 0)
    return np.array(own, dtype=np.int32)


def _drawn_towards(climate: Weather, area: AreaWish) -> tuple[Weather, Mask]:
    """The weather moved towards an area's own, so that its neighbours are plausible, and where it moved."""
    if not (niches := zones()[area.biome].niches):
        return climate, area.cells
    pull = np.clip(0.97 - distance_to(area.cells) / _FRINGE, 0, 1)
    bounds = niches[0].temperature, niches[0].rain
    moved = Weather(
        *(each + pull * (each.clip(*span) - each) for each, span in zip(climate, bounds, strict=True))
    )
    changed = np.abs(moved.temperature - climate.temperature) + np.abs(moved.rain - climate.rain) > 1
    return moved, changed | area.cells


def _shaped(ground: Landscape, biomes: Ints, rain: Field, shaped: Mask) -> Landscape:
    """Changes plain lowland and hills to their biome's terrain, and sets the rain, runoff and fertility."""
    legend, terrain = list(ground.legend), ground.terrain.copy()
    names = [entry["name"] for entry in legend]
    lowlands = {zone.terrain for zone in zones().values()}
    plain = np.array([name in lowlands for name in names]) & (_own_biomes(ground) == 0)
    hills = np.array([name in BIOMES for name in names]) & (_grounds(ground) == _HILLS)
    low, hilly = (each.take(terrain) & shaped for each in (plain, hills))
    for index, zone in enumerate(zones().values(), 1):
        for name, cells in ((zone.terrain, low), (zone.hill_terrain, hilly)):
            if name and (cells := cells & (biomes == index)).any():
                if name not in names:
                    names.append(name)
                    speed = BIOMES[name].speed if name in BIOMES else 1.0
                    legend.append(
                        {"name": name, "walkable": True, "opaque": False, "color": zone.color, "speed": speed}
                    )
                terrain[cells] = names.index(name)
    return replace(
        ground,
        legend=legend,
        terrain=terrain,
        moisture=np.where(shaped, np.rint(rain), ground.moisture).astype(np.int32),
        runoff=trait(biomes * shaped, "runoff"),
        fertility=trait(biomes * shaped, "fertility"),
    )
