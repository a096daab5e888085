"""Places the mountains, hills, trees and fields of a parchment map, by rejection from jittered grids."""

from collections.abc import Sequence

import numpy as np
from scipy.ndimage import gaussian_filter
from scipy.spatial import KDTree

from locations.render.noise import waves
from locations.render.rasters import ramp
from locations.render.stamps import Stamp, Stamps
from locations.render.text import Box
from locations.render.worlds.network import MapFeatures, dense
from locations.render.worlds.parchment.terrain_symbols import definitions, reach, sketch_name
from locations.render.worlds.top_view import PlanView

_GRAIN = 2
_RELIEF = {"peaks": "peak", "hills": "hill"}
_Pair = tuple[float, float]


def terrain_stamps(plan: PlanView, network: MapFeatures, labels: Sequence[Box]) -> Stamps:
    """The symbols from back to front, clear of water, roads, rivers and `labels`."""
    lines = [way.line for way in network.roads] + [river.line for river in network.rivers]
    placer = _SymbolPlacer(plan, plan.distance_to(dense(lines), labels, 3.5))
    placer.add_specks()
    placer.add_mountains()
    placer.add_hills()
    placer.add_fields(network)
    placer.add_trees()
    placer.add_scattered()
    copies = [
        Stamp(name, round(x, 1), round(y, 1), round(size, 1)) for y, x, size, name in sorted(placer.symbols)
    ]
    names = {copy.symbol for copy in copies}
    return Stamps(definitions(names), {name: reach(name) for name in names}, copies)


class _SymbolPlacer:
    def __init__(self, plan: PlanView, clear: np.ndarray) -> None:
        self.plan, self.land, self._clear = plan, plan.land, clear
        self.symbols: list[tuple[float, float, float, str]] = []
        self._closer = min(plan.land.detail, 5) ** 0.3
        self._covered = np.zeros(plan.size[::-1], bool)

    def add_specks(self) -> None:
        """Gives each speck of land a symbol, and keeps the others off it."""
        for order, (x, y, terrain) in enumerate(self.plan.specks):
            if not terrain.biome.water:
                kind = _RELIEF.get(terrain.look.relief) or (
                    terrain.growth.tree if terrain.wooded else terrain.symbol
                )
                self._put(kind, x, y + 3, 0.7 if kind == "peak" else 1, order * 0.37 % 1)
                column, row = ((np.array([x, y]) - self.plan.corner) / _GRAIN).astype(int)
                self._covered[max(row - 3, 0) : row + 8, max(column - 5, 0) : column + 6] = True

    def add_mountains(self) -> None:
        """Places the largest mountain symbols on the crests, and then smaller ones around them."""
        spots = self._spots(6, 1, self.land.showing("peaks"))
        height = self.plan.sample(self.land.altitude, spots, blend=True)
        crest = self.plan.sample(self.land.altitude - gaussian_filter(self.land.altitude, 3), spots)
        sizes = 0.66 + 0.62 * ramp(height + crest, 0.3, 1.15) + 0.22 * (spots[:, 2] - 0.5)
        order = np.argsort(-sizes, kind="stable")
        for shrink in (1, 0.72):
            self._pack("peak", spots[order], sizes[order] * shrink * self._closer, (24, 30), (0.72, 0.36))

    def add_hills(self) -> None:
        spots = self._spots(8, 2, self.land.showing("hills", "peaks"))
        sizes = 0.72 + 0.5 * ramp(self.plan.sample(self.land.altitude, spots), 0.1, 0.5) + 0.2 * spots[:, 2]
        order = np.argsort(-sizes, kind="stable")
        self._pack("hill", spots[order], sizes[order] * self._closer, (15, 10), (1.2, 1.15))

    def add_fields(self, network: MapFeatures) -> None:
        spots = self._spots(11, 3, self.land.showing("grass"))
        farms = np.array(
            [(m.x, m.y, m.kind.farmland) for m in network.markers if m.kind.farmland and not m.minor]
        )
        if not (len(farms) and len(spots)):
            return
        gaps, nearest = KDTree(farms[:, :2]).query(spots[:, :2])
        near = gaps < farms[nearest, 2] * self._closer**2
        spots = spots[near & (spots[:, 2] < 0.55) & (self._room(spots) > 8)]
        self._pack("field", spots, (0.8 + 0.4 * spots[:, 2]) * self._closer, (12, 5), (1.1, 1.5))

    def add_trees(self) -> None:
        """Places trees in the woods, and in copses on wet plains. Without biomes, firs take high ground."""
        plan, land, spots = self.plan, self.land, self._spots(10.8 * self._closer, 4, ~self.land.water)
        wood = plan.sample(gaussian_filter(land.share("trees"), 0.7), spots, blend=True)
        patches = plan.sample(waves(plan.pixels(8), 4, land.salt), spots)
        copse = plan.sample(land.showing("grass") * land.moisture, spots) * patches > 0.43
        thin = plan.sample(land.measure(lambda each: each.woods * (each.woods > 0.4)), spots) * (
            0.7 + patches
        )
        grows = (wood > 0.3 + 0.35 * spots[:, 2]) | (copse & (spots[:, 2] < 0.6)) | (spots[:, 2] < thin)
        spots = spots[grows & (self._room(spots) > 3) & (self._room(spots, 0, -8) > 5.5)]
        spots = spots[~plan.sample(self._covered, spots) & ~plan.sample(self._covered, spots[:, :2] - (0, 6))]
        north = plan.sample(waves(plan.pixels(8), 30, land.salt + 1), spots)
        high = plan.sample(land.altitude, spots) * 3 + north * 0.6 + spots[:, 2] * 0.3 > 0.72
        for (x, y, size, form), at, is_high in zip(
            spots.tolist(), plan.sample(land.ground, spots), high, strict=True
        ):
            terrain = land.terrains[at]
            kind = "firs" if is_high and not terrain.zone else terrain.growth.tree
            self._put(
                "jungle" if kind == "palms" and size * 7 % 1 < 0.55 and terrain.cover == "trees" else kind,
                x,
                y,
                (0.92 + 0.28 * size) * self._closer,
                form,
            )

    def add_scattered(self) -> None:
        for (symbol, step, share), cells in self.land.scattered().items():
            spots = self._spots(step * self._closer, 5, cells)
            bare = ~self.plan.sample(self._covered, spots) & (self._room(spots) > 6)
            for x, y, size, form in spots[bare & (spots[:, 2] < share)].tolist():
                self._put(symbol, x, y, (0.9 + 0.2 * (size * 9 % 1 > 0.5)) * self._closer, form)

    def _spots(self, step: float, salt: int, cells: np.ndarray) -> np.ndarray:
        spots = self.plan.scatter(step, salt)
        found: np.ndarray = spots[
            self.plan.sample(cells, spots) & (self.plan.sample(self.plan.beyond, spots) < 1)
        ]
        return found

    def _room(self, spots: np.ndarray, dx: np.ndarray | float = 0, dy: np.ndarray | float = 0) -> np.ndarray:
        """How far from everything else, and from the map's edge, a point beside each spot lies."""
        plan, points = self.plan, np.column_stack([spots[:, 0] + dx, spots[:, 1] + dy])
        (x, y), (left, top, right, bottom) = points.T, plan.box
        clear, inland = plan.sample(self._clear, points), plan.sample(plan.inland, points)
        return np.asarray(np.min([clear, inland, x - left, y - top, right - x, bottom - y], axis=0))

    def _pack(self, kind: str, spots: np.ndarray, sizes: np.ndarray, shape: _Pair, spacing: _Pair) -> None:
        """Puts a symbol on each spot that is still free. `shape` is its half width and its height."""
        half, tall = shape[0] * sizes, shape[1] * sizes
        spots = spots + np.outer(tall, (0, 0.25, 0, 0))
        fits = self._room(spots) > 1
        fits &= self._room(spots, 0, -tall * 0.35) > np.minimum(half, tall) * 0.4
        for dx, dy in ((-0.62, 0.05), (0.62, 0.05), (0, 0.75)):
            fits &= self._room(spots, half * dx, -tall * dy) > 2.5
        frozen = self.plan.sample(self.land.measure(lambda each: each.growth.warmth) < -0.9, spots)
        rows = np.column_stack([spots, sizes, half * spacing[0], tall * spacing[1], frozen])[fits]
        left, top = self.plan.corner
        for x, y, _, form, size, across, down, snowy in rows.tolist():
            column, row = int((x - left) / _GRAIN), int((y - top) / _GRAIN)
            dx, dy = int(across / _GRAIN), int(down / _GRAIN)
            core = np.s_[max(row - dy // 2, 0) : row + 1, max(column - dx // 3, 0) : column + dx // 3 + 1]
            if not self._covered[row, column] and not self._covered[core].any():
                whole = np.s_[max(row - dy - 1, 0) : row + dy // 2, max(column - dx, 0) : column + dx + 1]
                self._covered[whole] = True
                self._put(f"snow{kind}" if snowy and kind != "field" else kind, x, y, size, form)

    def _put(self, kind: str, x: float, y: float, size: float, form: float) -> None:
        self.symbols.append((y, x, size, sketch_name(kind, form)))
