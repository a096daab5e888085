"""All the ground is one region."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache

import numpy as np

from generators.errors import InvalidOptions, did_you_mean
from generators.wfc.constraints.board import Board, any_tile
from generators.wfc.constraints.constraint import Constraint
from generators.wfc.constraints.corridors import wish_for_ways
from generators.wfc.constraints.regions import Regions, find_regions
from generators.wfc.constraints.tile_connections import HOPES, Ways, by_drawings, by_exits, whole_tiles
from generators.wfc.errors import TilesetError
from generators.wfc.pins import in_words
from generators.wfc.tiles.symmetry import SIDES
from generators.wfc.tiles.tileset import Flags, Grid, Selector, TileSet, folded, words_of


@dataclass(frozen=True)
class Connected(Constraint):
    """From any of the ground, all of it can be reached by steps north, east, south and west.

    The ground is the squares that hold `tile`; or in a drawn set some `terrain`, by default all that is
    walkable; or the tiles in `exits`, which gives the sides by which each can be left.
    """

    tile: Selector | None = None
    _: KW_ONLY
    terrain: Selector | None = None
    exits: Mapping[str, Selector] | None = None

    def __post_init__(self) -> None:
        if sum(each is not None for each in (self.tile, self.terrain, self.exits)) > 1:
            raise InvalidOptions("Connected takes only one of tile, terrain and exits.")
        if self.exits is not None and not (
            isinstance(self.exits, Mapping)
            and all({*words_of(each)} <= {*SIDES} for each in self.exits.values())
        ):
            raise InvalidOptions(f'Give exits as {{"road": ["north", "south"]}}, not {self.exits!r}.')

    def _ways(self, tiles: TileSet) -> Ways:
        if self.exits is not None:
            return _by_exits(tiles, tuple((word, words_of(sides)) for word, sides in self.exits.items()))
        if self.tile is not None:
            return _whole_tiles(tiles, words_of(self.tile))
        return _by_terrain(tiles, None if self.terrain is None else words_of(self.terrain))

    def faults(self, board: Board, grid: Grid) -> Flags:
        return find_regions(self._ways(board.tiles), grid, board.wrap).astray.reshape(board.shape)

    def steer(self, board: Board, grid: Grid) -> None:
        ways = self._ways(board.tiles)
        regions = find_regions(ways, grid, board.wrap)
        if not regions.astray.any():
            return
        if board.setbacks % 4 == 3:
            _erase(ways, regions, board)
        else:
            wish_for_ways(ways, regions, board)

    def narrow(self, board: Board) -> None:
        ways = self._ways(board.tiles)
        ground = ways.joining[0]
        must = ~any_tile(board._sets & ~ground)
        if np.count_nonzero(must) < 2:
            return
        hopes = any_tile(board._sets & ground).astype(np.int32)
        for side in range(4):
            hopes += any_tile(board._sets & ways.joining[1 << side]) << side
        roots = find_regions(HOPES, hopes, board.wrap).roots.reshape(board.shape)
        board._sets[roots != roots[must][0]] &= ~ground

    def __str__(self) -> str:
        chosen = self.tile or self.terrain or list(self.exits or ())
        return f"that all {in_words(chosen) if chosen else 'walkable ground'} is connected"


def _erase(ways: Ways, regions: Regions, board: Board) -> None:
    """Where joining makes no headway, wish away the lesser regions that nothing holds in place."""
    ground = ways.joining[0]
    roots = regions.roots.reshape(len(regions.tiles), -1).max(axis=1)
    held = np.zeros(len(regions.roots), np.bool_)
    held[roots[~any_tile(board._sets & ~ground).reshape(-1) & (roots >= 0)]] = True
    board._sets[(regions.astray & ~held[roots]).reshape(board.shape)] &= ~ground


@lru_cache(maxsize=32)
def _whole_tiles(tiles: TileSet, words: Sequence[str]) -> Ways:
    return whole_tiles(tiles.mask(words))


@lru_cache(maxsize=32)
def _by_exits(tiles: TileSet, exits: Sequence[tuple[str, Sequence[str]]]) -> Ways:
    return by_exits(tiles, {word: [SIDES.index(side) for side in sides] for word, sides in exits})


@lru_cache(maxsize=32)
def _by_terrain(tiles: TileSet, words: Sequence[str] | None) -> Ways:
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
    return by_drawings(ground[tiles.blocks])
