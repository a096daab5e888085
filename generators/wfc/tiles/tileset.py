"""A loaded tile set: its oriented tiles, their weights and their adjacency rules."""

import math
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from generators.errors import did_you_mean
from generators.wfc.errors import TilesetError

MAX_TILES = 1024

Selector = str | Sequence[str]
"""An oriented tile's name, a base name or a tag, or a choice of them."""

Flags = NDArray[np.bool_]
Grid = NDArray[np.int32]


@dataclass(frozen=True)
class Tile:
    """One orientation of a tile. `base` is the name that all its orientations share."""

    name: str
    base: str
    tags: tuple[str, ...] = ()
    height: float | None = None
    moisture: float | None = None
    color: str | None = None
    speed: float | None = None
    orientation: int = 0
    climate: tuple[str, ...] = ()


def folded(name: str) -> str:
    """Normalises a name for comparison: ignores case, spacing and how accents are encoded."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class TileIndex:
    """Finds the tiles that a word selects. A tile's own name comes before a tag that is spelled alike."""

    def __init__(self, tiles: Sequence[Tile]) -> None:
        tagged: dict[str, list[int]] = {}
        named: dict[str, list[int]] = {}
        for index, tile in enumerate(tiles):
            named.setdefault(tile.base, []).append(index)
            for tag in tile.tags:
                tagged.setdefault(tag, []).append(index)
        self._exact = tagged | {tile.name: [index] for index, tile in enumerate(tiles)} | named
        self._loose = {folded(word): found for word, found in self._exact.items()}
        self._bases = list(named)

    def find(self, word: str) -> list[int]:
        return self._exact.get(word) or self._loose.get(folded(word), [])

    def hint(self, word: str) -> str:
        more = ", ..." if len(self._bases) > 12 else "."
        return did_you_mean(word, self._exact) or f" Its tiles are {', '.join(self._bases[:12])}{more}"


@dataclass(frozen=True, eq=False, repr=False)
class TileSet:
    """Oriented tiles and their rules. Get one from `load_tileset`; its arrays are read-only.

    `horizontal[a, b]` says that b may be east of a, and `vertical[a, b]` that b may be south of a.
    In a drawn set, `blocks[tile]` is a square of indices into `legend`; in any other, `blocks` is None.
    """

    name: str
    tiles: tuple[Tile, ...]
    weights: NDArray[np.float64]
    horizontal: Flags
    vertical: Flags
    blocks: Grid | None = None
    legend: list[dict[str, Any]] = field(default_factory=list)
    symbols: tuple[str, ...] = ()
    description: str = ""
    _portable: str | dict[str, Any] | None = None

    def __post_init__(self) -> None:
        for array in (self.weights, self.horizontal, self.vertical, self.blocks):
            if array is not None:
                array.setflags(write=False)

    def __repr__(self) -> str:
        return f"<TileSet {self.name!r} of {len(self.tiles)} oriented tiles>"

    @property
    def names(self) -> list[str]:
        """The oriented tiles' names, in the order that a grid's numbers refer to."""
        return [tile.name for tile in self.tiles]

    @property
    def cells_per_tile(self) -> int:
        """The side of each tile's drawing, or 1 if the set is not drawn."""
        return 1 if self.blocks is None else int(self.blocks.shape[1])

    @cached_property
    def _names(self) -> TileIndex:
        return TileIndex(self.tiles)

    def mask(self, selector: Selector) -> Flags:
        """For each oriented tile, whether the selector names it."""
        chosen = np.zeros(len(self.tiles), np.bool_)
        for word in words_of(selector):
            found = self._names.find(word)
            if not found:
                message = f"The tile set {self.name!r} has no tile or tag {word!r}.{self._names.hint(word)}"
                raise TilesetError(message, tile=word)
            chosen[found] = True
        return chosen

    def with_weights(self, weights: Mapping[str, float]) -> "TileSet":
        """The same rules with other weights. Where selectors overlap, the narrower one wins."""
        if not weights:
            return self
        result = self.weights.copy()
        for word in sorted(weights, key=lambda word: (-int(self.mask(word).sum()), word)):
            weight = weights[word]
            if not isinstance(weight, Real) or not 0 <= float(weight) < math.inf:
                raise TilesetError(f"The weight of {word!r} must be a number, 0 or more, not {weight!r}.")
            result[self.mask(word)] = weight
        return replace(self, weights=result, _portable=None)

    def paint(self, grid: NDArray[np.integer[Any]]) -> Grid:
        """A solved grid with each tile replaced by its drawing: indices into `legend`."""
        if self.blocks is None:
            raise TilesetError(f"The tile set {self.name!r} is not drawn. Give each tile a `draw` block.")
        height, width = grid.shape
        side = self.cells_per_tile
        return self.blocks.take(grid, axis=0).transpose(0, 2, 1, 3).reshape(height * side, width * side)


def words_of(selector: Selector) -> tuple[str, ...]:
    """The names in a selector, as a tuple."""
    words = tuple(selector) if isinstance(selector, list | tuple | set | frozenset) else (selector,)
    if not all(isinstance(word, str) for word in words):
        raise TilesetError(f"Name a tile by a string, or a choice by a list of strings, not {selector!r}.")
    return tuple(sorted(words)) if isinstance(selector, set | frozenset) else words


def check_count(name: str, count: int) -> None:
    """Refuse a set with no oriented tiles, or with more than the solver takes."""
    if count == 0:
        raise TilesetError(f"The tile set {name!r} has no tiles. Define at least one.")
    if count > MAX_TILES:
        raise TilesetError(
            f"The tile set {name!r} has at least {count:,} oriented tiles, and the limit is {MAX_TILES:,}. "
            "Drop some tiles, or rotate and mirror fewer.",
            limit=MAX_TILES,
        )
