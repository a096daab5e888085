"""Fills the unexplored cells of a party's map with a guess, so that the seen part can be drawn as usual.

The guess is made from the seen cells alone. Ground runs on a little way into the dark, where the picture
fades it out. Without that, every open passage would be drawn as ending at a wall.
"""

from dataclasses import replace

import numpy as np
from scipy import ndimage

from generators.catalog.looks import look_of
from locations.render.map_constants import UNEXPLORED
from locations.render.sites.geometry.cell_outlines import Mask
from locations.values import Sheet

_REACH = 2.5
"""How many cells the ground runs on underground, before the rock begins."""
_SURFACES = ("floor", "grass", "sand", "street", "square", "field", "water", "shallows")


def continued(sheet: Sheet) -> tuple[Sheet, Mask]:
    """The sheet with a guess in each unexplored cell, and those cells."""
    view = sheet.view
    dark = view.mask(UNEXPLORED)
    if dark.all() or not dark.any():
        return sheet, dark
    legend, counts = view.legend, np.bincount(view.terrain_array[~dark], minlength=len(view.legend))
    seen = sorted(np.flatnonzero(counts).tolist(), key=lambda index: -counts[index])
    ground = next((i for i in seen if legend[i].walkable and not legend[i].opaque), seen[0])
    wall = next((i for i in seen if legend[i].name == "wall"), None)
    onward = [
        wall if entry.name == "wall" else index if entry.name in _SURFACES else ground
        for index, entry in enumerate(legend)
    ]
    distance, nearest = ndimage.distance_transform_edt(dark, return_indices=True)
    guess = np.array([ground if each is None else each for each in onward])[view.terrain_array[*nearest]]
    if wall is not None and look_of(view.theme).underground:
        guess[distance > _REACH] = wall
    grid = np.where(dark, guess, view.terrain_array).tolist()
    data = {**sheet.data, "terrain": {**sheet.data["terrain"], "grid": grid}}
    if view.heights:
        data["heightfield"] = np.array(view.heights)[*nearest].tolist()
    return replace(sheet, data=data), dark
