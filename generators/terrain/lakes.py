"""Which hollows hold water, and the lakes as they are stored."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from generators.grids.components import cells_by_label, pieces
from generators.grids.masks import Cell, Ints, Mask, dilated, grow
from generators.names import Namer

_DEPTH_M = 5
_SMALLEST, _LARGEST = 12, 260
_LAND_FOR_EACH = 5000


def flooded_hollows(depths: Ints, water: Mask, dry: Mask) -> Mask:
    """The few hollows that hold the most water, of those clear of other water and of ground that is `dry`."""
    deep = (depths >= _DEPTH_M) & ~water
    labels, sizes = pieces(grow(~grow(~deep)) & deep)
    volumes = np.bincount(labels[deep], depths[deep], minlength=1).astype(np.int64)
    volumes[(sizes < _SMALLEST) | (sizes > _LARGEST)] = 0
    volumes[labels[dry | dilated(water, 2)]] = 0
    chosen = np.argsort(-volumes, kind="stable")[: np.count_nonzero(~water) // _LAND_FOR_EACH]
    floods = np.zeros(len(sizes), dtype=bool)
    floods[chosen] = volumes[chosen] > 0
    return floods.take(labels)


def stored_lakes(lakes: Mask, heights: Ints, names: Mapping[Cell, str], namer: Namer) -> list[dict[str, Any]]:
    """Each lake with its level and cells, the largest first."""
    labels, _ = pieces(lakes, corners=True)
    given = {int(labels[y, x]): name for (x, y), name in names.items()}
    cells = cells_by_label(labels)
    return [
        {
            "name": given.get(label) or namer.lake(),
            "level": int(heights[ys[0], xs[0]]),
            "cells": np.column_stack([xs, ys]).tolist(),
        }
        for label, (ys, xs) in sorted(cells.items(), key=lambda lake: (-len(lake[1][0]), lake[0]))
    ]
