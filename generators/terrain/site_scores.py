"""Scores each walkable cell for a kind of place, as a sum of factors times the kind's `site` weights.

- ease: the terrain's speed, less up to 1 each for ruggedness and for height.
- fresh_water: up to 1 on a river, by its flow, and 0.55 beside a lake.
- shelter: up to 1 in a bay.
- riverbank, lakeside, on_river, coast: 1 or 0.
- chance: smooth noise, from about -1 to 1.

Where a climate shapes the world, a settlement also loses up to 3 on barren land (a city twice that), less
by fresh water, and next to nothing where a desert has a river, a lake or, by chance, a spring.
"""

from collections.abc import Iterator

import numpy as np

from generators.catalog.kinds import SiteFactor, kind_of
from generators.grids.masks import Cell, Field, Mask, dilated, grow
from generators.grids.noise import averaged, noise
from generators.terrain.biomes import has_springs
from generators.terrain.waters import Waters

_CELL_BITS = 21
_BATCH = 64


class SiteScores:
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
        bankside = dilated(river).take(cells) & ~on_river
        coastal = dilated(waters.sea, 2).take(cells)
        # A harbour has land on most sides, but is more than the tip of a creek.
        shelter = 1 - 3 * np.abs(averaged(waters.sea, 4).take(cells) - 0.38)
        shelter -= 2 * (averaged(waters.sea, 1).take(cells) < 0.3)
        self._chance = noise(seed, "sites", (xs * 1.0, ys * 1.0), 7, 1)
        self._hardship = None
        if ground.fertility is not None and ground.biomes is not None:
            watered = dilated(river | waters.lakes).take(cells)
            self._hardship = 3 * np.square(1 - ground.fertility.take(cells)) * (1 - 0.4 * watered)
            self._hardship[has_springs(ground.biomes.take(cells)) & (watered | (self._chance > 0.75))] = 0.25
        self._factors: dict[SiteFactor, Field | Mask] = {
            "ease": ease,
            "fresh_water": fresh,
            "shelter": shelter,
            "riverbank": bankside,
            "lakeside": lakeside,
            "on_river": on_river,
            "coast": coastal,
        }

    def ranked(self, kind: str, free: Mask, penalty: Field | None = None) -> Iterator[Cell]:
        """Yields cells by score less `penalty`, best first, skipping any that is no longer `free`."""
        chosen, record = free.take(self._cells), kind_of(kind) if kind_of(kind).site else kind_of("ruin")
        cells, weights = self._cells[chosen], record.site
        total = sum(weights[name] * each[chosen] for name, each in self._factors.items() if name in weights)
        scores = np.minimum(total, record.site_cap) + weights.get("chance", 0) * self._chance[chosen]
        if self._hardship is not None and record.town_size:
            # A kind that a great river draws strongly needs as strong a reason to keep off a barren one.
            scores = scores - self._hardship[chosen] * max(0.7 * weights.get("fresh_water", 0), 1)
        if penalty is not None:
            scores = scores - penalty.take(cells)
        keys = np.rint(-1000 * scores).astype(np.int64) << _CELL_BITS | cells
        queue = np.sort(keys) & (1 << _CELL_BITS) - 1
        start, batch = 0, _BATCH
        while start < len(queue):
            waiting = queue[start : start + batch]
            for cell in waiting[free.take(waiting)].tolist():
                y, x = divmod(cell, free.shape[1])
                if free[y, x]:
                    yield x, y
            start, batch = start + batch, batch + _BATCH
