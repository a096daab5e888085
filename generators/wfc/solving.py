"""`solve`: from a tile set and demands to a grid."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from generators.seeds import check_seed, derive_seed
from generators.wfc.bits import pack
from generators.wfc.errors import BudgetExceeded, Unsatisfiable
from generators.wfc.pins import Ban, Pin
from generators.wfc.propagation import settle
from generators.wfc.search import search
from generators.wfc.tileset import Grid, Selector, TileSet
from generators.wfc.wave import new_wave, with_margin


def solve(
    tiles: TileSet,
    width: int,
    height: int,
    *,
    seed: int,
    border: Selector | None = None,
    pins: Iterable[Pin] = (),
    bans: Iterable[Ban] = (),
    weights: Any = None,
    allowed: Any = None,
    wrap: bool = False,
    budget: int | None = None,
) -> Grid:
    """A grid [y, x] of indices into `tiles.names` that keeps every rule and demand."""
    count = len(tiles.tiles)
    sets = np.broadcast_to(
        pack(np.ones(count, bool) if allowed is None else allowed), (height, width, -(-count // 64))
    ).copy()
    if border is not None:
        for edge in (sets[0], sets[-1], sets[:, 0], sets[:, -1]):
            edge &= pack(tiles.mask(border))
    for placed in (*pins, *bans):
        x, y, across, down = placed.area(width, height)
        sets[y : y + down, x : x + across] &= pack(tiles.mask(placed.tile) == isinstance(placed, Pin))
    real = (
        tiles.weights if weights is None else np.broadcast_to(weights, (height, width, count)) * tiles.weights
    )
    whole = np.ceil(real / np.maximum(real.max(axis=-1, keepdims=True), 1e-300) * 2**30).astype(np.uint32)
    if weights is not None:
        whole = np.pad(whole, ((1, 1), (1, 1), (0, 0)))
    wave = new_wave(tiles, with_margin(sets), whole, wrap, derive_seed(check_seed(seed), "wfc"))
    if settle(wave) >= 0:
        raise Unsatisfiable("The pins, bans and border cannot all hold.", conflict=[], way_out=None)
    wave.start[:] = wave.domains
    if not search(wave, budget or 1_000_000 + 500 * width * height):
        raise BudgetExceeded("The search ran out of steps.")
    return wave.grid
