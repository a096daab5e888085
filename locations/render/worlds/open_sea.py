"""Finds open sea, or unexplored ground, for the title, the compass and other ornaments."""

import numpy as np
from scipy.ndimage import uniform_filter

from locations.render.labels import Labeller
from locations.render.worlds.network import MapFeatures, dense
from locations.render.worlds.top_view import PlanView

_GRAIN = 8
_INSET = 20


class OpenSea:
    """Hands out boxes of sea in which nothing is drawn yet."""

    def __init__(self, plan: PlanView, network: MapFeatures, labeller: Labeller) -> None:
        self._plan, self._labeller = plan, labeller
        columns, rows = plan.pixels(_GRAIN)
        y, x = np.mgrid[0:rows, 0:columns].reshape(2, -1) + 0.5
        self._centres = np.column_stack([x / columns, y / rows]) * plan.extent + plan.corner
        lanes = plan.distance_to(dense([way.line for way in network.roads] + network.journey), grain=_GRAIN)
        plain = plan.land.sea & ~plan.land.is_custom(plan.land.grid)
        shore = plan.sample(plan.offshore, self._centres) * plan.sample(plain, self._centres)
        beyond = plan.sample(plan.beyond, self._centres)
        self._unexplored = np.minimum((beyond - 30).clip(0).reshape(rows, columns), lanes * 2)
        afloat = np.minimum((shore * (beyond < 5)).reshape(rows, columns), lanes * 2)
        self._room = np.maximum(afloat, self._unexplored)
        self._claims: list[np.ndarray] = []

    def claim(
        self, width: float, height: float, *, cornered: bool = True, unexplored: bool = False
    ) -> tuple[float, float] | None:
        """Reserves a free box and returns its centre: near a corner if `cornered`, else in wide water.

        With `unexplored`, the sea will not do.
        """
        room = self._unexplored if unexplored else self._room
        window = (int(height / _GRAIN) + 1, int(width / _GRAIN) + 1)
        hidden = uniform_filter((room < 8).astype(float), window).ravel()
        cost = 700 * uniform_filter(np.exp(-room / 50), window).ravel()
        within = self._centres - self._plan.corner
        gaps = np.minimum(within, self._plan.extent - within) - (width / 2, height / 2)
        if cornered:
            cost += np.hypot(*(gaps - 2 * _INSET).T) + within @ (0.02, 0.06)
        else:
            cost += 400 * np.exp(-gaps.min(axis=1).clip(0) / 40)
        for other in self._claims:
            cost += 900 * np.exp(-np.hypot(*(self._centres - other).T) / 260)
        usable = np.flatnonzero((hidden < 1e-6) & (gaps.min(axis=1) > _INSET))
        for centre in self._centres[usable[np.argsort(cost[usable], kind="stable")]]:
            x, y = centre.tolist()
            if self._labeller.free(box := (x - width / 2, y - height / 2, x + width / 2, y + height / 2)):
                self._labeller.block(box)
                self._claims.append(centre)
                return x, y
        return None
