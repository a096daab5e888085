"""Temperature and rain: a north and a south climate blended over the latitudes, and cooled with height."""

from typing import NamedTuple

import numpy as np

from generators.catalog.climates import CLIMATES, Climate
from generators.grids.masks import Field, Ints, Mask
from generators.grids.noise import coordinates, enlarged, noise

_COOLING_PER_M = 0.0055
_COARSE = 4
"""Latitude is smooth, so it is computed for blocks of this many cells and enlarged."""
_ZONE_BORDERS = 0.36, 0.62
"""The latitudes at which the north climate ends and the south one begins."""


class Weather(NamedTuple):
    """Each cell's yearly mean in °C, and its rain from 0 to 100."""

    temperature: Field
    rain: Field


def weather(seed: int, heights: Ints, moisture: Ints, climate: tuple[str, str]) -> Weather:
    """The weather on any heightfield. `moisture` says which ground is wetter, and the climate how wet."""
    north, middle, south = _zones(climate)
    (rows, columns), coarse = heights.shape, latitudes(seed, heights[::_COARSE, ::_COARSE] >= 0, climate)

    def blended(knots: list[float], values: list[float]) -> Field:
        # Rounded, because platforms may differ in the last digit of an interpolation.
        return enlarged(np.interp(coarse, knots, values).round(3), _COARSE)[:rows, :columns]

    knots = [0, 0.25, 0.75, 1]
    temperature = blended(knots, [(north if each < 0.5 else south).temperature_at(each) for each in knots])
    driest, wettest = (
        north.rain[end]
        if north == south
        else blended([0.2, 0.5, 0.72], [c.rain[end] for c in (north, middle, south)])
        for end in (0, 1)
    )
    rain = np.clip(driest + (wettest - driest) / 100 * moisture, 0, 100)
    return Weather(temperature - _COOLING_PER_M * np.maximum(heights, 0), rain)


def latitudes(seed: int, land: Mask, climate: tuple[str, str]) -> Field:
    """About 0 at the land's north end and 1 at its south end, along lines that wander.

    Between two climates it also follows the land's area, so that neither is scarce at a narrow end.
    """
    above = np.cumsum(land.sum(axis=1))
    top, bottom = np.searchsorted(above, [0.02 * above[-1], 0.98 * above[-1]]).tolist()
    at, span = coordinates(land.shape), max(bottom - top, 1)
    even: Field = (at[1] - top) / span
    if climate[0] != climate[1]:
        even = (even + above[:, None] / max(above[-1], 1)) / 2
    return even + 0.13 * noise(seed, "latitude", at, span / 2.2 + 2, 3, 0.6)


def in_climates(latitude: Field, climate: tuple[str, str], wanted: tuple[str, ...]) -> Mask:
    """Where the local climate is one of those that are `wanted`."""
    fits = np.array([each.name in wanted for each in _zones(climate)])
    return fits.take(np.searchsorted(_ZONE_BORDERS, latitude))


def _zones(climate: tuple[str, str]) -> tuple[Climate, Climate, Climate]:
    """The north's climate, the one whose warmth lies nearest to halfway, and the south's."""
    north, south = (CLIMATES[name] for name in climate)
    halfway = (north.temperature_at(0.5) + south.temperature_at(0.5)) / 2
    choices = north, south, *(CLIMATES[name] for name in CLIMATES.built_in)
    return north, min(choices, key=lambda each: abs(each.temperature_at(0.5) - halfway)), south
