"""How well each cell suits each kind of place."""

import numpy as np

from generators.terrain.grids import Field, Ints, grow
from generators.terrain.noise import blurred, coordinates, noise
from generators.terrain.waters import Waters


class Appeal:
    """Scores cells by fresh water, shelter, flat and open ground, and a little chance."""

    def __init__(self, waters: Waters, seed: int) -> None:
        ground = waters.ground
        heights = np.maximum(ground.heights, 0).astype(np.float64)
        rugged = np.minimum(blurred(np.abs(heights - blurred(heights)), 1) / 12, 1)
        ease = ground.speeds() - rugged - np.minimum(heights / 1500, 1)
        river = np.sqrt(np.sqrt(np.minimum(waters.flow, 1500) / 1500))
        fresh = np.maximum(river, 0.55 * grow(waters.lakes))
        bankside = grow(waters.flow > 0, corners=True) & (waters.flow == 0)
        coastal = grow(waters.sea, 2, corners=True)
        # A harbour has land on most sides, but is more than the tip of a creek.
        shelter = 1 - 3 * np.abs(blurred(waters.sea.astype(np.float64), 4) - 0.36)
        chance = noise(seed, "sites", coordinates(heights.shape), 7, 1)
        wild = -ease - 2 * (waters.flow > 0) - coastal
        self._scores: dict[str, Field] = {
            "city": ease + 3 * fresh - 0.6 * coastal + 0.2 * chance,
            "town": ease + 1.4 * fresh - 0.8 * coastal + 0.5 * chance,
            "port": ease + 0.8 * fresh + shelter + 0.3 * chance,
            "village": ease + 0.35 * bankside + 0.5 * grow(waters.lakes) - (waters.flow > 0) + 0.6 * chance,
            "dungeon": np.minimum(wild, 0.4) - 0.5 * chance,
            "ruin": np.minimum(wild, -0.6) - 0.5 * chance,
        }

    def of(self, kind: str) -> Ints:
        """Each cell's score, in whole numbers. A kind that is not built in is sited like a ruin."""
        return np.rint(1000 * self._scores.get(kind, self._scores["ruin"])).astype(np.int32)
