"""What lies outside a floor's walls: a street and a yard, the earth around a cellar, or the open air."""

from collections.abc import Iterator

import numpy as np

from generators.catalog.biomes import BIOMES
from generators.compass import STEPS
from generators.grids.distances import distance_to
from generators.sites.building.bitboard import Board, shifted, union
from generators.sites.building.floor_plan import FloorPlan
from generators.sites.building.footprint import SYMBOLS
from generators.sites.building.shell import CELLAR, GROUND, Shell

_MOAT_WIDTH = 3.2
_FAR = 4


def ground_of(shell: Shell) -> str:
    biome = BIOMES.get(shell.biome)
    return biome.battle.ground if biome and biome.battle else "grass"


def outside(shell: Shell, number: int, plan: FloorPlan) -> Iterator[tuple[str, int]]:
    """Terrain with its tiles, in the order of painting. It may reach under the building."""
    board = plan.board
    if number == CELLAR:
        yield "wall", board.all
    elif number == GROUND:
        yield from _street_level(shell, plan)
    else:
        yield "open_air", board.all
        yield "building", board.rects(shell.neighbours)
        yield "town_wall", board.rects(shell.curtain)
        for wing in (wing for block in shell.blocks for wing in block.wings):
            if wing.storeys < min(number, shell.blocks[0].storeys):
                yield "tower" if wing.round else "building", board.dilated(wing.squares(board))


def _street_level(shell: Shell, plan: FloorPlan) -> Iterator[tuple[str, int]]:
    board, built = plan.board, plan.walls | plan.floor
    step = board.steps[list(STEPS).index(shell.door)]
    yield ground_of(shell), board.all
    if shell.around:
        symbols = np.array([list(row) for row in shell.around])
        yield from ((names[0], board.from_mask(symbols == symbol)) for symbol, names in SYMBOLS.items())
        yield ground_of(shell), board.from_mask(symbols == ",")
        yield "building", board.rects(shell.neighbours)
        paved = board.from_mask(np.isin(symbols, ["_", ":"])) & ~board.rects(shell.neighbours) & ~built
    else:
        paved = 0 if shell.curtain or shell.ruined else _road(board, built, step)
        yield "street", paved
    path = onward = shifted(plan.entry, step)
    while (onward := shifted(onward, step) & board.all) and not onward & paved:
        path |= onward
    if shell.around and not onward:
        path = shifted(plan.entry, step) | shifted(plan.entry, 2 * step) & board.all
    yield "street", path
    if shell.moat:
        water = board.from_mask(distance_to(board.to_mask(built)) < _MOAT_WIDTH) & ~built
        water &= board.rect(1, 1, board.width - 2, board.height - 2)
        yield "water", water
        yield "bridge", water & path


def _road(board: Board, built: int, step: int) -> int:
    """The strip along the map's edge on the side of the door. It leaves a verge where there is room."""
    x, y, width, height = board.bounds(built)
    whole = board.rect(0, y, board.width, height) if abs(step) > 1 else board.rect(x, 0, width, board.height)
    beyond = board.flood(shifted(whole, step) & ~whole & board.all, board.all & ~whole)
    wide = beyond & ~union(shifted(whole, step * count) for count in range(_FAR))
    return beyond & ~shifted(whole, step) if wide else beyond
