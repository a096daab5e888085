"""Hatching for solid rock: each Voronoi cell of a jittered grid gets parallel strokes at its own angle."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from locations.render.noise import Floats, hash01_array, value_noise
from locations.render.sites.geometry.cell_outlines import Mask

_PATCH = 0.62
_STROKE_OFFSETS = np.linspace(-0.3, 0.3, 5)
_NEIGHBOURS = [(east, south) for east in (-1, 0, 1) for south in (-1, 0, 1) if east or south]
_SAMPLES_A_CELL = 3
_BEYOND = 2


def depths(rock: Mask, points: Floats) -> Floats:
    """How far into the rock each point lies, in cells. The rock goes on past the map's edge."""
    fine = np.pad(rock, _BEYOND, constant_values=True).repeat(_SAMPLES_A_CELL, 0).repeat(_SAMPLES_A_CELL, 1)
    if fine.all():
        return np.full(points.shape[:-1], np.inf)
    inside = np.asarray(ndimage.distance_transform_edt(fine))
    at = np.moveaxis((points[..., ::-1] + _BEYOND) * _SAMPLES_A_CELL - 0.5, -1, 0)
    return np.asarray((ndimage.map_coordinates(inside, at, order=1, mode="nearest") - 0.5) / _SAMPLES_A_CELL)


def scatter(rock: Mask, spacing: float) -> Floats:
    """Points about `spacing` apart, as `[row, column]` of x and y, over the map and a little beyond."""
    rows, columns = np.indices([int((side + 2 * _BEYOND) / spacing) for side in rock.shape])
    x = columns + 0.15 + 0.7 * hash01_array(columns, rows, 1)
    y = rows + 0.15 + 0.7 * hash01_array(columns, rows, 2)
    return np.asarray(np.stack([x, y], axis=-1) * spacing - _BEYOND)


def hatch(rock: Mask) -> tuple[Floats, list[str]]:
    """The centres of the patches that line the open ground, and their strokes as path data."""
    centres = scatter(rock, _PATCH)
    depth = depths(rock, centres)
    reach = 0.8 + 0.22 * value_noise(centres[..., 0], centres[..., 1], 2.1, 3)
    chosen = ((depth > -0.16) & (depth < reach))[1:-1, 1:-1]
    rows, columns = (index + 1 for index in np.nonzero(chosen))
    others = np.stack([centres[rows + south, columns + east] for east, south in _NEIGHBOURS], axis=1)
    # Neighbours differ by at least a sixth of a turn, or their patches would run together.
    angles = (columns * 0.5 + rows * 0.3 + 0.3 * hash01_array(columns, rows, 4)) * np.pi
    return centres[rows, columns], list(_strokes(centres[rows, columns], others, angles))


def _strokes(centres: Floats, others: Floats, angles: Floats) -> Iterator[str]:
    """Parallel lines through each patch, cut off halfway to the neighbouring centres."""
    along = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    starts = _STROKE_OFFSETS[None, :, None] * (along[:, ::-1] * (1, -1))[:, None, :]
    towards = others - centres[:, None, :]
    room = 0.47 * (towards**2).sum(-1)[:, None, :] - np.einsum("psd,pnd->psn", starts, towards)
    rate = np.einsum("pd,pnd->pn", along, towards)[:, None, :]
    limit = room / np.where(abs(rate) < 1e-6, 1e-6, rate)
    first = np.where(rate <= -1e-6, limit, -0.45).max(-1)
    last = np.where(rate > -1e-6, limit, 0.45).min(-1)
    heads = centres[:, None, :] + starts + first[..., None] * along[:, None, :]
    runs = (last - first)[..., None] * along[:, None, :]
    for x, y, east, south in np.concatenate([heads, runs], axis=-1)[last - first > 0.1].round(2).tolist():
        yield f"M{x:g} {y:g}l{east:g} {south:g}"
