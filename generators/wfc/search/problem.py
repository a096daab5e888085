"""Checks the arguments of `solve`, and holds them as a `Problem`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from generators.errors import InvalidOptions
from generators.wfc.constraints import Constraint
from generators.wfc.constraints.board import tile_bits
from generators.wfc.core.bitsets import Bits, pack
from generators.wfc.core.wave import Wave, Weights, new_wave
from generators.wfc.pins import Ban, Pin, whole_number
from generators.wfc.tiles.tileset import Selector, TileSet

MAX_SIDE = 4096
MAX_WORDS = 2**24
"""The limit on a wave's size: the number of squares times the 64-bit words in a domain."""

MAX_TABLE = 2**27
"""The limit on squares times tiles, if each square has weights of its own."""

_MAX_WEIGHT = 2**30
_BASE_WEIGHTS: WeakKeyDictionary[TileSet, Weights] = WeakKeyDictionary()


@dataclass(frozen=True)
class Border:
    tile: Selector


@dataclass(frozen=True, eq=False)
class Allowed:
    sets: Bits


Demand = Pin | Ban | Border | Allowed | Constraint
"""One thing that the caller asks for on top of the adjacency rules. A conflict is a list of these."""


@dataclass(frozen=True, eq=False)
class Problem:
    tiles: TileSet
    width: int
    height: int
    wrap: bool
    weights: Weights  # [tile], or [y, x, tile] with the margin
    demands: tuple[Demand, ...]
    seed: int

    @property
    def words(self) -> int:
        return -(-len(self.tiles.tiles) // 64)

    @property
    def constraints(self) -> list[Constraint]:
        return [each for each in self.demands if isinstance(each, Constraint)]

    def wave(self) -> Wave:
        """A new wave whose domains reflect the pins, bans, border and allowed tiles, before propagation."""
        start = np.zeros((self.height + 2, self.width + 2, self.words), np.uint64)
        sets = start[1:-1, 1:-1]
        sets[...] = [2 ** min(64, len(self.tiles.tiles) - 64 * word) - 1 for word in range(self.words)]
        for demand in self.demands:
            if isinstance(demand, Pin | Ban):
                x, y, across, down = demand.area(self.width, self.height)
                bits = tile_bits(self.tiles, demand.tile)
                sets[y : y + down, x : x + across] &= bits if isinstance(demand, Pin) else ~bits
            elif isinstance(demand, Border):
                bits = tile_bits(self.tiles, demand.tile)
                sets[:: max(1, self.height - 1)] &= bits
                sets[:, :: max(1, self.width - 1)] &= bits
            elif isinstance(demand, Allowed):
                sets &= demand.sets
        return new_wave(self.tiles, start, self.weights, self.wrap, self.seed)


def check_size(tiles: TileSet, width: object, height: object) -> tuple[int, int]:
    """Returns the width and height as ints, or raises `InvalidOptions` if they are wrong or too large."""
    if not isinstance(tiles, TileSet):
        raise InvalidOptions(f"solve takes a tile set from load_tileset(), not {tiles!r:.60}.")
    across, down = whole_number("The width", width, 1), whole_number("The height", height, 1)
    most = MAX_WORDS // -(-len(tiles.tiles) // 64)
    if max(across, down) > MAX_SIDE or across * down > most:
        raise InvalidOptions(
            f"A grid of {across}×{down} is too large. With {len(tiles.tiles):,} oriented tiles, the limit is "
            f"{MAX_SIDE:,} a side and {most:,} squares.",
            limit=most,
        )
    return across, down


def listed(name: str, given: Iterable[Any], kind: type) -> list[Any]:
    """Returns the argument `name` as a list, or raises `InvalidOptions` unless each item is a `kind`."""
    items = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [None]
    if not all(isinstance(each, kind) for each in items):
        raise InvalidOptions(
            f"{name} must be a list in which each item is a {kind.__name__}, not {given!r:.80}."
        )
    return items


def _checked_array(name: str, given: object, shape: tuple[int, int, int], kinds: str) -> NDArray[Any]:
    """Returns an argument as an array, if it broadcasts to `shape` and has one of the dtype `kinds`."""
    try:
        array = np.asarray(given)
        np.broadcast_to(array, shape)
    except ValueError:
        found = getattr(given, "shape", "another")
        raise InvalidOptions(f"{name} must have the shape {shape}, for y, x and tile, not {found}.") from None
    if array.dtype.kind not in kinds:
        wanted = "numbers" if "f" in kinds else "booleans"
        raise InvalidOptions(f"{name} must hold {wanted}, not {array.dtype}.")
    return array


def allowed_sets(given: object, shape: tuple[int, int, int]) -> Allowed:
    flags = _checked_array("allowed", given, shape, "b")
    return Allowed(pack(np.broadcast_to(flags, (*flags.shape[:-1], shape[2]))))


def integer_weights(tiles: TileSet, multipliers: object = None, size: tuple[int, int] = (1, 1)) -> Weights:
    """The tiles' weights times any multipliers, as integers so that all platforms agree. Only 0 becomes 0."""
    if tiles not in _BASE_WEIGHTS:
        _BASE_WEIGHTS[tiles] = _rounded(tiles.weights.copy()).astype(np.uint32)
    if multipliers is None:
        return _BASE_WEIGHTS[tiles]
    (width, height), count = size, len(tiles.tiles)
    if width * height * count > MAX_TABLE:
        raise InvalidOptions(
            f"weights can hold {MAX_TABLE:,} numbers, one for each square and tile. Use a smaller grid."
        )
    given = _checked_array("weights", multipliers, (height, width, count), "buif")
    if not (given.min() >= 0 and given.max() < np.inf):
        raise InvalidOptions("weights must be finite numbers, 0 or more.")
    rows, plain = np.broadcast_to(given, (height, width, count)), tiles.weights / (tiles.weights.max() or 1)
    whole = np.zeros((height + 2, width + 2, count), np.uint32)
    band = 1 + 2**18 // (width * count)
    for y in range(0, height, band):
        whole[1:-1, 1:-1][y : y + band] = _rounded(rows[y : y + band] * plain)
    return whole


def _rounded(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    present, heaviest = weights > 0, weights.max(axis=-1, keepdims=True)
    weights /= np.where(heaviest > 0, heaviest, 1)
    weights *= _MAX_WEIGHT
    return np.maximum(np.ceil(weights, weights), present, out=weights)
