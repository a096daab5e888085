"""The connectivity constraint. `regions` finds its violations, and `corridors` repairs them."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass

import numpy as np

from generators.errors import InvalidOptions
from generators.wfc.constraints.board import Board, any_tile
from generators.wfc.constraints.constraint import Constraint
from generators.wfc.constraints.corridors import prefer_corridors
from generators.wfc.constraints.regions import Regions, find_regions
from generators.wfc.constraints.tile_connections import (
    UNDECIDED_TILES,
    TileLinks,
    by_exits,
    by_terrain,
    whole_tiles,
)
from generators.wfc.pins import in_words
from generators.wfc.tiles.symmetry import SIDES
from generators.wfc.tiles.tileset import Flags, Grid, Selector, TileSet, words_of


@dataclass(frozen=True)
class Connected(Constraint):
    """All the ground is one region, by steps north, east, south and west.

    The ground is one of: the squares that hold `tile`; a `terrain` of a drawn set, by default all that is
    walkable; or the tiles in `exits`, which gives the sides by which each can be left.
    """

    tile: Selector | None = None
    _: KW_ONLY
    terrain: Selector | None = None
    exits: Mapping[str, Selector] | None = None

    def __post_init__(self) -> None:
        if sum(each is not None for each in (self.tile, self.terrain, self.exits)) > 1:
            raise InvalidOptions("Connected takes only one of tile, terrain and exits.")
        exits = {} if self.exits is None else self.exits
        if not isinstance(exits, Mapping) or any({*words_of(each)} - {*SIDES} for each in exits.values()):
            raise InvalidOptions(f'Give exits as {{"road": ["north", "south"]}}, not {self.exits!r}.')

    def _connections(self, tiles: TileSet) -> TileLinks:
        if self.exits is not None:
            return by_exits(tiles, tuple((word, words_of(sides)) for word, sides in self.exits.items()))
        if self.tile is not None:
            return whole_tiles(tiles, words_of(self.tile))
        return by_terrain(tiles, None if self.terrain is None else words_of(self.terrain))

    def faults(self, board: Board, grid: Grid) -> Flags:
        return find_regions(self._connections(board.tiles), grid, board.wrap).cut_off.reshape(board.shape)

    def steer(self, board: Board, grid: Grid) -> None:
        links = self._connections(board.tiles)
        regions = find_regions(links, grid, board.wrap)
        if not regions.cut_off.any():
            return
        if board.setbacks % 4 == 3:
            _ban_small_regions(links, regions, board)
        else:
            prefer_corridors(links, regions, board)

    def narrow(self, board: Board) -> None:
        links = self._connections(board.tiles)
        ground = links.with_exits[0]
        must = ~any_tile(board._sets & ~ground)
        if np.count_nonzero(must) < 2:
            return
        possible_exits = any_tile(board._sets & ground).astype(np.int32)
        for side in range(4):
            possible_exits += any_tile(board._sets & links.with_exits[1 << side]) << side
        roots = find_regions(UNDECIDED_TILES, possible_exits, board.wrap).roots.reshape(board.shape)
        board._sets[roots != roots[must][0]] &= ~ground

    def __str__(self) -> str:
        chosen = self.tile or self.terrain or list(self.exits or ())
        return f"that all {in_words(chosen) if chosen else 'walkable ground'} is connected"


def _ban_small_regions(links: TileLinks, regions: Regions, board: Board) -> None:
    """The fallback when corridors fail: bans ground in each cut-off region that has no forced ground."""
    ground = links.with_exits[0]
    roots = regions.roots.reshape(len(regions.tiles), -1).max(axis=1)
    anchored = np.zeros(len(regions.roots), np.bool_)
    anchored[roots[~any_tile(board._sets & ~ground).reshape(-1) & (roots >= 0)]] = True
    board._sets[(regions.cut_off & ~anchored[roots]).reshape(board.shape)] &= ~ground
