"""A mask as a short list of rectangles, which is how a map stores the ground of a room or building."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from generators.sites.legend import Cell, Mask


def rectangles(mask: Mask, origin: Cell = (0, 0)) -> list[list[int]]:
    """Disjoint `[x, y, width, height]` that cover the mask, whose top left cell lies at `origin`."""
    framed = np.zeros((mask.shape[0], mask.shape[1] + 2), bool)
    framed[:, 1:-1] = mask
    rows, columns = np.nonzero(framed[:, 1:] != framed[:, :-1])
    found: list[list[int]] = []
    ending_above: dict[tuple[int, int, int], list[int]] = {}
    for y, start, end in zip(rows[::2].tolist(), columns[::2].tolist(), columns[1::2].tolist(), strict=True):
        rectangle = ending_above.pop((y, start, end), None)
        if rectangle is None:
            rectangle = [origin[0] + start, origin[1] + y, end - start, 0]
            found.append(rectangle)
        rectangle[3] += 1
        ending_above[y + 1, start, end] = rectangle
    return found


def area(kind: str, mask: Mask, origin: Cell = (0, 0)) -> dict[str, Any]:
    """An entry of a stored map's `areas`."""
    return {"kind": kind, "rects": rectangles(mask, origin)}


def covered(rects: Iterable[Sequence[int]], shape: tuple[int, ...]) -> Mask:
    """The mask that the rectangles cover."""
    mask = np.zeros(shape, bool)
    for x, y, width, height in rects:
        mask[y : y + height, x : x + width] = True
    return mask
