"""Works out, for `Connected`, the separate parts of each tile's ground and the sides that each reaches."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from generators.errors import did_you_mean
from generators.wfc.core.bitsets import Bits, pack
from generators.wfc.errors import TilesetError
from generators.wfc.tiles.symmetry import SIDES, moved_side
from generators.wfc.tiles.tileset import Flags, TileSet, folded

Edges = NDArray[np.uint32]


class TileLinks(NamedTuple):
    """Parts of neighbouring tiles are connected where their facing `edges` share a bit."""

    parts: NDArray[np.int64]  # [tile]
    edges: Edges  # [tile, part, side]: a bit for each square along the side
    exits: NDArray[np.uint8]  # [tile, part]: a bit for each side that the part reaches
    with_exits: Bits  # [exits, word]: the tiles with a part that reaches at least those sides


def _tile_links(parts: NDArray[np.int64], edges: Edges) -> TileLinks:
    exits = ((edges != 0) << np.arange(4)).sum(axis=2).astype(np.uint8)
    wanted = np.arange(16)[:, None, None]
    exists = np.arange(edges.shape[1]) < parts[:, None]
    return TileLinks(parts, edges, exits, pack(((exits & wanted == wanted) & exists).any(axis=2)))


@lru_cache(maxsize=32)
def whole_tiles(tiles: TileSet, words: Sequence[str]) -> TileLinks:
    """Each named tile is one part, which is open on all four sides."""
    chosen = tiles.mask(words)
    return _tile_links(chosen.astype(np.int64), np.repeat(chosen, 4).reshape(-1, 1, 4).astype(np.uint32))


@lru_cache(maxsize=32)
def by_exits(tiles: TileSet, exits: Sequence[tuple[str, Sequence[str]]]) -> TileLinks:
    """Each named tile is one part, open on the given sides, which turn with its orientations."""
    parts, edges = np.zeros(len(tiles.tiles), np.int64), np.zeros((len(tiles.tiles), 1, 4), np.uint32)
    for word, sides in exits:
        chosen = np.flatnonzero(tiles.mask(word))
        for index in chosen:
            symmetry = tiles.tiles[index].orientation if len(chosen) > 1 else 0
            parts[index] = 1
            edges[index, 0, [moved_side(SIDES.index(side), symmetry) for side in sides]] = 1
    return _tile_links(parts, edges)


@lru_cache(maxsize=32)
def by_terrain(tiles: TileSet, words: Sequence[str] | None) -> TileLinks:
    if tiles.blocks is None:
        raise TilesetError(
            f"The tile set {tiles.name!r} is not drawn, so it has no terrain to connect. "
            'Name the tiles, as in Connected("land"), or give their exits.'
        )
    names = [folded(entry["name"]) for entry in tiles.legend]
    for word in words or ():
        if folded(word) not in names:
            raise TilesetError(
                f"The tile set {tiles.name!r} has no terrain {word!r}.{did_you_mean(word, names)}"
            )
    walkable = [entry["walkable"] for entry in tiles.legend]
    ground = np.array(walkable) if words is None else np.isin(names, [folded(word) for word in words])
    return _by_drawings(ground[tiles.blocks])


def _by_drawings(ground: Flags) -> TileLinks:
    """Finds each tile's parts by labelling the connected components of `ground`, which is [tile, y, x]."""
    from scipy import ndimage

    within_a_tile = np.zeros((3, 3, 3), np.bool_)
    within_a_tile[1, 1, :] = within_a_tile[1, :, 1] = True
    numbers = np.asarray(ndimage.label(ground, within_a_tile)[0], np.int32)
    rims = np.stack((numbers[:, 0], numbers[:, :, -1], numbers[:, -1], numbers[:, :, 0]), axis=1)
    found = []
    for block, rim in zip(numbers, rims, strict=True):
        # Two enclosed parts already make the tile disconnected, so further ones need no node.
        pockets = np.setdiff1d(block[block > 0], rim)[:2]
        found.append(np.concatenate((np.unique(rim[rim > 0]), pockets)))
    parts = np.array([len(each) for each in found], np.int64)
    edges = np.zeros((len(found), max(1, parts.max()), 4), np.uint32)
    for tile, each in enumerate(found):
        on_rim = rims[tile] == each[:, None, None]
        edges[tile, : len(each)] = (on_rim << np.arange(rims.shape[2])).sum(axis=2)
    return _tile_links(parts, edges)


UNDECIDED_TILES = _tile_links(
    np.arange(17).clip(max=1),
    (np.arange(-1, 16).clip(0)[:, None, None] >> np.arange(4) & 1).astype(np.uint32),
)
"""Pseudo-tiles for undecided squares: 0 cannot be ground, and n + 1 has the possible exits in bit mask n."""
