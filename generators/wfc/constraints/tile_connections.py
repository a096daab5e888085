"""How the ground of a tile hangs together, and on which sides it meets its neighbours'."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from generators.wfc.core.bitsets import Bits, pack
from generators.wfc.tiles.symmetry import moved_side
from generators.wfc.tiles.tileset import Flags, TileSet

Edges = NDArray[np.uint32]


class Ways(NamedTuple):
    """A tile's ground is in one or more parts. Parts of neighbours meet where their edges share a bit."""

    parts: NDArray[np.int64]  # [tile]
    edges: Edges  # [tile, part, side]: a bit for each square along the side
    exits: NDArray[np.uint8]  # [tile, part]: a bit for each side that the part reaches
    joining: Bits  # [exits, word]: the tiles with a part that reaches at least those sides


def _ways(parts: NDArray[np.int64], edges: Edges) -> Ways:
    exits = ((edges != 0) << np.arange(4)).sum(axis=2).astype(np.uint8)
    wanted = np.arange(16)[:, None, None]
    exists = np.arange(edges.shape[1]) < parts[:, None]
    return Ways(parts, edges, exits, pack(((exits & wanted == wanted) & exists).any(axis=2)))


def whole_tiles(chosen: Flags) -> Ways:
    """Each chosen tile is ground from edge to edge."""
    return _ways(chosen.astype(np.int64), np.repeat(chosen, 4).reshape(-1, 1, 4).astype(np.uint32))


def by_exits(tiles: TileSet, exits: Mapping[str, Sequence[int]]) -> Ways:
    """Each named tile has one part. Its sides turn with it, unless the name is that of one orientation."""
    parts, edges = np.zeros(len(tiles.tiles), np.int64), np.zeros((len(tiles.tiles), 1, 4), np.uint32)
    for word, sides in exits.items():
        chosen = np.flatnonzero(tiles.mask(word))
        for index in chosen:
            symmetry = tiles.tiles[index].orientation if len(chosen) > 1 else 0
            parts[index] = 1
            edges[index, 0, [moved_side(side, symmetry) for side in sides]] = 1
    return _ways(parts, edges)


def by_drawings(ground: Flags) -> Ways:
    """The parts of each tile's drawn ground, [tile, y, x]."""
    numbers = _numbered(ground)
    rims = np.stack((numbers[:, 0], numbers[:, :, -1], numbers[:, -1], numbers[:, :, 0]), axis=1)
    found = []
    for block, rim in zip(numbers, rims, strict=True):
        # Two parts that reach no edge are as far from connected as any more would be.
        pockets = np.setdiff1d(block[block > 0], rim)[:2]
        found.append(np.concatenate((np.unique(rim[rim > 0]), pockets)))
    parts = np.array([len(each) for each in found], np.int64)
    edges = np.zeros((len(found), max(1, parts.max()), 4), np.uint32)
    for tile, each in enumerate(found):
        edges[tile, : len(each)] = ((rims[tile] == each[:, None, None]) << np.arange(rims.shape[2])).sum(
            axis=2
        )
    return _ways(parts, edges)


def _numbered(ground: Flags) -> NDArray[np.int32]:
    from scipy import ndimage

    within_a_tile = np.zeros((3, 3, 3), np.bool_)
    within_a_tile[1, 1, :] = within_a_tile[1, :, 1] = True
    return np.asarray(ndimage.label(ground, within_a_tile)[0], np.int32)


HOPES = _ways(
    np.arange(17).clip(max=1),
    (np.arange(-1, 16).clip(0)[:, None, None] >> np.arange(4) & 1).astype(np.uint32),
)
"""Stand-ins for undecided squares. 0 has no ground, and any other has the exits of its number less one."""
