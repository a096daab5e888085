"""Connected components of a mask, by flood fill.

scipy labels them too, but importing its image module takes twice as long as generating a world.
"""

import numpy as np
from numpy.typing import NDArray

from generators.grids.masks import STEPS, Ints, Mask
from generators.jit import lean_kernel

Indices = NDArray[np.intp]

_UNLABELLED = -1


def pieces(mask: Mask, *, corners: bool = False) -> tuple[Ints, Ints]:
    """Each cell's label (0 off the mask), and each label's size (0 for 0). Labels count up row by row."""
    height, width = mask.shape
    padded = np.zeros((height + 2, width + 2), dtype=np.int32)
    np.multiply(mask, _UNLABELLED, out=padded[1:-1, 1:-1], casting="unsafe")
    offsets = (STEPS[0] + STEPS[1] * (width + 2))[:: 1 if corners else 2].copy()
    sizes = np.zeros(mask.size // 2 + 2, dtype=np.int32)
    count = _flood_fill(padded.ravel(), offsets, sizes, np.empty(mask.size, dtype=np.int32))
    return padded[1:-1, 1:-1].copy(), sizes[: count + 1]


def rooted(mask: Mask, roots: Mask) -> Mask:
    """The connected components of the mask that hold a cell of `roots`."""
    labels, sizes = pieces(mask)
    held = np.zeros(len(sizes), dtype=bool)
    held[labels[roots & mask]] = True
    return held.take(labels)


def cells_by_label(labels: Ints) -> dict[int, tuple[Indices, Indices]]:
    """The ys and the xs of each label other than 0, row by row. The labels come in rising order."""
    cells = np.flatnonzero(labels)
    cells = cells[np.argsort(labels.take(cells), kind="stable")]
    found, starts = np.unique(labels.take(cells), return_index=True)
    return {
        label: np.divmod(own, labels.shape[1])
        for label, own in zip(found.tolist(), np.split(cells, starts)[1:], strict=True)
    }


@lean_kernel
def _flood_fill(labels: Ints, offsets: Indices, sizes: Ints, queue: Ints) -> int:
    """Numbers the unlabelled cells of a flattened grid with an empty border, and counts the components."""
    count = 0
    for start in range(len(labels)):
        if labels[start] == _UNLABELLED:
            count += 1
            labels[start], queue[0], size, done = count, start, 1, 0
            while done < size:
                cell = queue[done]
                done += 1
                for way in range(len(offsets)):
                    beside = np.uint32(cell + offsets[way])
                    if labels[beside] == _UNLABELLED:
                        labels[beside], queue[size] = count, beside
                        size += 1
            sizes[count] = size
    return count
