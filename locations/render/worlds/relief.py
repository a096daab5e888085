"""Adds detail between the stored heights, and shades it.

Cells are far coarser than pixels, so slopes get gullies from phasor noise: waves whose crests run downhill.
"""

import numpy as np
from scipy.ndimage import gaussian_filter

from locations.render.noise import clouds, uniform
from locations.render.rasters import Field, Size, ramp, resized
from locations.render.worlds.network import MapFeatures, dense
from locations.render.worlds.top_view import PlanView

_SUMMIT, _SNOW_LINE = 46, 39
_FINEST_CELL = 7
_LEAST_RUGGED = 0.07
_BATCH = 16_384  # pixels that are carved at a time, so that the work stays in the processor's cache
_GULLIES = ((34.0, 5.6), (17.0, 2.9), (8.5, 1.35), (4.6, 0.55))
"""How far apart the gullies of each size lie, and how deep they are, in units."""


class Relief:
    """Fields of `grain` units to a pixel. `surface` is the height in units, exaggerated to be seen."""

    def __init__(self, plan: PlanView, network: MapFeatures, grain: float) -> None:
        land, self.size, self.grain = plan.land, plan.pixels(grain), grain
        blur = max(1.0, _FINEST_CELL / plan.scale)
        raised = land.share("peaks") + 0.42 * land.share("hills")
        rough = np.maximum(gaussian_filter(raised, blur * 1.3), 0.7 * raised)
        valleys = plan.distance_to(dense([river.line for river in network.rivers]), grain=4)
        shore = resized(plan.inland, valleys.shape[::-1], smooth=False)
        near = np.minimum(valleys, shore)
        open_ground = 1 - np.exp(-near / 13)
        wild = resized(np.maximum(rough, 0.8 * land.altitude - 0.1), near.shape[::-1])
        swell = clouds(near.shape[::-1], 11, land.salt + 3, finest=2, roughness=0.56)
        base = _SUMMIT * resized(gaussian_filter(land.altitude, blur * 0.7), near.shape[::-1])
        base += _knolls(plan, near.shape[::-1])
        base += open_ground * (1.3 + 3 * wild + swell * (1.0 + 4.2 * wild))
        level = _SUMMIT * resized(land.water_level, near.shape[::-1], smooth=False)
        base = level + (base - level) * ramp(shore, 0, 12)
        self.rugged = resized(wild * open_ground, self.size, smooth=False).clip(0, 1)
        self.smooth = resized(base, self.size)
        steeper = min(land.detail, 6) ** 0.75
        self.carved = _gullies(resized(gaussian_filter(base, 1.6), self.size), self.rugged, grain, land.salt)
        self.surface = self.smooth + self.carved
        self.shaded = self.surface if land.detail == 1 else self.smooth * steeper + self.carved
        """The surface to shade. A closer view has it steeper, as its slopes spread over more of the sheet."""

    def snow(self, warmth: Field) -> Field:
        """The snow cover, from 0 to 1. It lies lower on spurs than in gullies, and where it is cold."""
        lower = resized(np.where(warmth < 0, warmth * 26, warmth * 9), self.size, smooth=False)
        return ramp(self.smooth + 2.2 * self.carved - lower, _SNOW_LINE, _SNOW_LINE + 9)


def _knolls(plan: PlanView, size: Size) -> Field:
    """A cone for each speck of hills or peaks, since painting one on a plain leaves the heights alone."""
    added = np.zeros(plan.land.grid.shape, np.float32)
    for x, y, terrain in plan.specks:
        column, row = ((np.array([x, y]) - plan.corner) / plan.scale).astype(int)
        added[row, column] = {"hills": 25, "peaks": 90}.get(terrain.look.relief, 0) * plan.land.detail
    return resized(gaussian_filter(added * ramp(plan.land.altitude, 0.5, 0.15), plan.land.detail**0.5), size)


def sunlight(surface: Field, grain: float, sun: tuple[float, float] = (-0.7, -0.7)) -> Field:
    """Hill shading: 1 on level ground, up to about 1.4 facing the sun, and down to 0 facing away."""
    light = np.empty_like(surface)
    rows = max(_BATCH * 4 // surface.shape[1], 2)
    for top in range(0, len(surface), rows):
        above = min(top, 1)
        dy, dx = np.gradient(surface[top - above : top + rows + 1], grain)
        shade = (1 - sun[0] * dx - sun[1] * dy) / np.sqrt(1 + dx * dx + dy * dy)
        light[top : top + rows] = shade[above : above + rows].clip(0)
    return light


def _gullies(surface: Field, rugged: Field, grain: float, salt: int) -> Field:
    """The height to add for gullies. Each octave follows the slopes of the last, so that they branch."""
    height, width = surface.shape
    carved, spots = np.zeros_like(surface), np.flatnonzero(rugged[1:-1] > _LEAST_RUGGED) + width
    starts = [
        0.9
        * np.pi
        * uniform(int((height * grain / apart + 2) * 67 + width * grain / apart) + 2, salt + order)
        - 1.4
        for order, (apart, _) in enumerate(_GULLIES)
    ]
    for first in range(0, len(spots), _BATCH):
        at = spots[first : first + _BATCH]
        y, x = np.asarray(np.divmod(at, width), np.float32) * grain
        east, west = at + (at % width < width - 1), at - (at % width > 0)
        dx = (surface.take(east) - surface.take(west)) / (2 * grain)
        dy = (surface.take(at + width) - surface.take(at - width)) / (2 * grain)
        strength, cut = rugged.take(at) - _LEAST_RUGGED, np.zeros(len(at), np.float32)
        for (apart, depth), phases in zip(_GULLIES, starts, strict=True):
            steep = np.sqrt(dx * dx + dy * dy) + 1e-6
            across = -dy / steep, dx / steep
            phase, amplitude = _phasor_noise(x / apart, y / apart, across, phases)
            amount = depth * strength * amplitude * np.minimum(steep * 5, 1)
            cut += amount * (1 - np.abs(phase) * (2 / np.pi))
            tilt = amount * np.sign(phase) * (-4 / apart)
            dx, dy = dx + tilt * across[0], dy + tilt * across[1]
        carved.put(at, cut)
    return carved


def _phasor_noise(x: Field, y: Field, across: tuple[Field, Field], starts: Field) -> tuple[Field, Field]:
    """Phasor noise: the phase and amplitude of a blend of waves that travel along `across`.

    `starts` holds the phase at each corner of a square lattice, in rows 67 apart.
    """
    left, top = np.floor(x), np.floor(y)
    u, v, at = x - left, y - top, (top * 67 + left).astype(np.intp)
    east, south = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
    step_x, step_y = across[0] * (2 * np.pi), across[1] * (2 * np.pi)
    travelled = u * step_x + v * step_y
    cosine, sine = np.zeros((2, len(x)), np.float32)
    for row, in_row, row_weight in ((0, travelled, 1 - south), (67, travelled - step_y, south)):
        for column, angle, weight in ((0, in_row, 1 - east), (1, in_row - step_x, east)):
            turned, share = angle + starts[row + column :].take(at), weight * row_weight
            cosine += share * np.cos(turned)
            sine += share * np.sin(turned)
    return np.arctan2(sine, cosine), np.minimum(np.sqrt(cosine * cosine + sine * sine) * 1.8, 1)
