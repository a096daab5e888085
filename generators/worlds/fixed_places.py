"""Keeps dry ground under the places whose cell is fixed, and the sea beside those that are ports."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from generators.catalog.kinds import kind_of
from generators.contract import Kept
from generators.grids.masks import Cell, Mask, marked
from generators.terrain.landscape import kept_cell
from generators.worlds.allowed_tiles import TileDomains
from generators.worlds.options import CELLS_PER_TILE


@dataclass(frozen=True)
class FixedCells:
    """The cells that must be land and those that must be sea, whatever shape the shore takes."""

    dry: Mask
    wet: Mask
    harbours: Mask
    """The squares (not cells) of water that must be connected to the open sea."""

    def __or__(self, later: "FixedCells") -> "FixedCells":
        dry = self.dry | later.dry & ~self.wet
        return FixedCells(dry, (self.wet | later.wet) & ~dry, self.harbours | later.harbours)


def kept_cells(kept: Iterable[Kept]) -> list[tuple[Cell, bool]]:
    """The cell of each kept child that has one, and whether that child needs the sea beside it."""
    return [(cell, kind_of(each.kind).harbour) for each in kept if (cell := kept_cell(each))]


def reserve_cells(domains: TileDomains, places: Sequence[tuple[Cell, bool]]) -> FixedCells:
    """Requires land under each cell, and sea beside it if its flag is set, wherever the pins allow."""
    traits, (rows, columns) = domains.traits, domains.shape
    dry, wet = np.zeros((2, rows * CELLS_PER_TILE, columns * CELLS_PER_TILE), dtype=bool)
    ground = marked(domains.shape, (_square(cell) for cell, _ in places)) & domains.can(traits.footing)
    if not domains.require((ground, traits.footing)):
        return FixedCells(dry, wet, np.zeros_like(ground))
    open_water, harbours = np.pad(domains.can(~traits.land), 1), np.zeros_like(ground)
    for cell, needs_sea in places:
        x, y = _square(cell)
        if not (0 <= x < columns and 0 <= y < rows and ground[y, x]):
            continue
        dry[_to_middle(cell, (x, y))] = True
        sides = [
            (dx, dy) for dx, dy in _nearest_sides(cell, domains.shape) if open_water[y + dy + 1, x + dx + 1]
        ]
        if needs_sea and sides:
            dx, dy = sides[0]
            harbours[y + dy, x + dx] = True
            wet[_to_middle((cell[0] + dx, cell[1] + dy), (x + dx, y + dy))] = True
    granted = domains.require((harbours, ~traits.land))
    return FixedCells(dry, wet & ~dry & granted, harbours & granted)


def _square(cell: Cell) -> Cell:
    return cell[0] // CELLS_PER_TILE, cell[1] // CELLS_PER_TILE


def _nearest_sides(cell: Cell, shape: tuple[int, int]) -> list[Cell]:
    """The two sides of its tile that a cell lies towards: the nearer first, or else the more outward."""
    across, down = (2 * (each % CELLS_PER_TILE) + 1 - CELLS_PER_TILE for each in cell)
    east, south = (1 if across > 0 else -1), (1 if down > 0 else -1)
    x, y = _square(cell)
    ranked = [
        (abs(across), east * (2 * x - shape[1]), (east, 0)),
        (abs(down), south * (2 * y - shape[0]), (0, south)),
    ]
    return [side for _, _, side in sorted(ranked, reverse=True)]


def _to_middle(cell: Cell, square: Cell) -> tuple[slice, slice]:
    """The index of the cells from this one to the nearest of a square's four middle cells."""
    spans = []
    for at, tile in zip(cell, square, strict=True):
        middle = min(max(at, tile * CELLS_PER_TILE + 1), tile * CELLS_PER_TILE + 2)
        spans.append(slice(min(at, middle), max(at, middle) + 1))
    return spans[1], spans[0]
