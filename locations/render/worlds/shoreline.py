"""Blurs and roughens the shores to hide the grid. They move by up to a cell, and only where nothing is."""

import numpy as np
from scipy.ndimage import gaussian_filter

from generators.grids.masks import dilated, marked
from locations.render.noise import clouds
from locations.render.rasters import Field
from locations.values import Sheet

_SURE = 0.11


def dryness(sheet: Sheet, water: np.ndarray, lakes: np.ndarray, salt: int) -> Field:
    """For each cell, a number that is above 0.5 if it is drawn as land."""
    dry = ~water
    soft = gaussian_filter(dry.astype(np.float32), 1.3, mode="nearest")
    soft += 0.2 * clouds(dry.shape[::-1], 3.6, salt + 15, finest=1.5, roughness=0.5).clip(-1.2, 1.2)
    soft[_pinches(dry) & dilated(lakes)] = 0.5 + 2 * _SURE
    held = np.where(dry, np.maximum(soft, 0.5 + _SURE), np.minimum(soft, 0.5 - _SURE))
    loose = (_rim(dry) | _rim(~dry)) & ~_occupied(sheet)
    return np.asarray(np.where(loose, soft, held), np.float32)


def _rim(mask: np.ndarray) -> np.ndarray:
    """The edge cells of those parts that are at least three wide, so that no islet or strait is lost."""
    core = ~dilated(~mask)
    return dilated(core) & ~core


def _pinches(mask: np.ndarray) -> np.ndarray:
    """The four cells around each corner where two waters touch. There a lake must not run into the sea."""
    north_west, south_east = mask[:-1, :-1], mask[1:, 1:]
    corners = (north_west == south_east) & (mask[:-1, 1:] == mask[1:, :-1]) & (north_west != mask[:-1, 1:])
    padded = np.pad(corners, 1)
    return np.asarray(padded[:-1, :-1] | padded[:-1, 1:] | padded[1:, :-1] | padded[1:, 1:])


def _occupied(sheet: Sheet) -> np.ndarray:
    """The cells of roads and rivers, and those around places and the ends of rivers."""
    view = sheet.view
    shape, rivers = (view.height, view.width), [river.points for river in view.rivers]
    spots = [list(place.cell) for place in sheet.places if place.cell]
    spots = [[min(max(x, 0), view.width - 1), min(max(y, 0), view.height - 1)] for x, y in spots]
    ends = [cell for course in rivers for cell in (*course[:1], *course[-2:])]
    lines = [cell for line in (*rivers, *(road.points for road in view.roads)) for cell in line]
    return marked(shape, lines) | dilated(marked(shape, spots + ends))
