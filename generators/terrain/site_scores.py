"""How well each cell suits each kind of place."""

from collections.abc import Iterator

import numpy as np

from generators.grids.masks import Cell, Field, Mask, grow
from generators.grids.noise import averaged, noise
from generators.terrain.waters import Waters

_CELL_BITS = 21
_BATCH = 64


class Appeal:
    """Scores the land by fresh water, shelter, flat and open ground, and a little chance."""

    def __init__(self, waters: Waters, walkable: Mask, seed: int) -> None:
        ground, river = waters.ground, waters.flow > 0
        self._cells = cells = np.flatnonzero(walkable)
        ys, xs = np.divmod(cells, walkable.shape[1])
        surface = np.maximum(ground.heights, 0)
        heights = surface.take(cells)
        rugged = np.minimum(np.abs(heights - averaged(surface, 2).take(cells)) / 25, 1)
        ease = ground.speeds.take(cells) - rugged - np.minimum(heights / 1200, 1)
        lakeside, on_river = grow(waters.lakes).take(cells), river.take(cells)
        stream = np.sqrt(np.sqrt(np.minimum(waters.flow.take(cells), 1500) / 1500))
        fresh = np.maximum(stream, 0.55 * lakeside)
        bankside = grow(river, corners=True).take(cells) & ~on_river
        coastal = grow(waters.sea, 2, corners=True).take(cells)
        # A harbour has land on most sides, but is more than the tip of a creek.
        shelter = 1 - 3 * np.abs(averaged(waters.sea, 4).take(cells) - 0.38)
        shelter -= 2 * (averaged(waters.sea, 1).take(cells) < 0.3)
        chance = noise(seed, "sites", (xs * 1.0, ys * 1.0), 7, 1)
        wild = -ease - 2 * on_river - coastal
        self._scores: dict[str, Field] = {
            "city": ease + 3 * fresh - 0.6 * coastal + 0.2 * chance,
            "town": ease + 1.4 * fresh - 0.8 * coastal + 0.5 * chance,
            "port": ease + 0.8 * fresh + shelter + 0.3 * chance,
            "village": ease + 0.35 * bankside + 0.5 * lakeside - on_river + 0.6 * chance,
            "dungeon": np.minimum(wild, 0.2) - 0.9 * chance,
            "ruin": np.minimum(wild, -0.65) - 0.9 * chance,
        }

    def ranked(self, kind: str, free: Mask, handicap: Field | None = None) -> Iterator[Cell]:
        """The cells that are still `free` when their turn comes, best first. An unknown kind is a ruin."""
        chosen = free.take(self._cells)
        cells, scores = self._cells[chosen], self._scores.get(kind, self._scores["ruin"])[chosen]
        if handicap is not None:
            scores = scores - handicap.take(cells)
        queue = (
            np.sort(np.rint(-1000 * scores).astype(np.int64) << _CELL_BITS | cells) & (1 << _CELL_BITS) - 1
        )
        start, batch = 0, _BATCH
        while start < len(queue):
            waiting = queue[start : start + batch]
            for cell in waiting[free.take(waiting)].tolist():
                y, x = divmod(cell, free.shape[1])
                if free[y, x]:
                    yield x, y
            start, batch = start + batch, batch + _BATCH
