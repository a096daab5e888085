"""Decides each hex's terrain, and lays roads from centre to centre and rivers along the sides."""

from collections import defaultdict
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np
from scipy.ndimage import label
from scipy.spatial import KDTree

from locations.render.curves import Line, lengths, smoothed
from locations.render.worlds.hex.lattice import HexGrid
from locations.render.worlds.hex.paths import cheapest, distance_from
from locations.render.worlds.network import STEP, MapFeatures, Marker, Polyline, RiverLine, dense
from locations.render.worlds.terrains import DrawnTerrain, biome_for
from locations.render.worlds.world_grid import WorldGrid

_CUSTOM_PROMINENCE = 1.5


def built_in(name: str) -> DrawnTerrain:
    """A built-in terrain that the map's own legend may lack."""
    return DrawnTerrain(name, "", biome_for(name))


class HexMap:
    """A world fitted to hexes. `terrain` indexes `terrains`, and `homes` holds each place's hex.

    `known` says which hexes have been explored, and `realm` which realm holds most of each.
    """

    def __init__(self, land: WorldGrid, network: MapFeatures, lattice: HexGrid) -> None:
        self._lattice = lattice
        self.terrains = [*land.terrains, built_in("lake")]
        crossings = [marker for marker in network.markers if marker.kind.crossing]
        places = [marker for marker in network.markers if not marker.kind.crossing]
        self.homes = lattice.hex_at(np.reshape([(marker.x, marker.y) for marker in places], (-1, 2))).tolist()
        paths = {_ends(way.line): lattice.walk(way.line) for way in network.roads if way.label != "sea"}
        self.terrain = self._terrain(land, [*self.homes, *chain(*paths.values())])
        self.wet = np.array([each.biome.water for each in self.terrains])[self.terrain]
        x, y = self._cells(land)
        self.known = land.known[y, x].mean(axis=1) > 0.2
        self.realm = _votes(land.realms[y, x], 1, int(land.realms.max()) + 1).argmax(axis=1)
        self.straits = self._straits(land, places)
        self.ponds = self._ponds(network.lakes)
        spans = np.reshape([(marker.x, marker.y) for marker in crossings], (-1, 2))
        notable = [
            river
            for river in network.rivers
            if lengths(river.line)[-1] > 1.5 * lattice.height
            or (distance_from(spans, river.line) < STEP).any()
        ]
        rivers = self._rivers(notable, np.vstack([np.empty((0, 2)), *(lake.line for lake in network.lakes)]))
        lanes = (way.line for way in network.roads if way.label == "sea")
        paths |= {_ends(line): lattice.sail(line, self.wet) for line in lanes}
        roads = [(way, paths[_ends(way.line)]) for way in network.roads]
        ways = [way._replace(line=self._through(path)) for way, path in roads if len(path) > 1]
        paths |= {_ends(way.line[::-1]): path[::-1] for way, path in roads}
        journey = [paths.get(_ends(line)) or lattice.walk(line) for line in network.journey]
        steps = (step for path in [*paths.values(), *journey] for step in pairwise(path))
        self.entered_from_north = {max(step) for step in steps if abs(step[0] - step[1]) == 1}
        self.network = replace(
            network,
            rivers=rivers,
            roads=ways,
            markers=self._centred(places) + self._snapped(crossings, rivers, ways),
            journey=[self._through(path) for path in journey if len(path) > 1],
            parties=[
                party._replace(line=lattice.centres[lattice.hex_at(party.line)]) for party in network.parties
            ],
            ways_out=[way._replace(line=self._leaving(way.line)) for way in network.ways_out],
        )

    def _leaving(self, line: Line) -> Line:
        """A way into the unexplored, moved to lead out of its hex."""
        heading = line[-1] - line[0]
        return np.asarray(
            self._lattice.centres[self._lattice.hex_at(line[:1])] + np.outer((0.5, 1.6), heading)
        )

    def _cells(self, land: WorldGrid) -> tuple[np.ndarray, np.ndarray]:
        """The x and y of cells spread over each hex."""
        lattice = self._lattice
        left, top, right, bottom = lattice.box
        spread = np.mgrid[-4:5, -4:5].reshape(2, -1).T
        spread = spread[np.hypot(*spread.T) < 4.2] * lattice.height / 8.4
        shares = (lattice.centres[:, None] + spread - (left, top)) / (right - left, bottom - top)
        size = np.array(land.grid.shape[::-1])
        x, y = np.moveaxis((shares * size).astype(int).clip(0, size - 1), -1, 0)
        return x, y

    def _straits(self, land: WorldGrid, places: list[Marker]) -> np.ndarray:
        """The sides between hexes of different islands, where the sea is too narrow for a hex of its own."""
        lattice, (x, y) = self._lattice, self._cells(land)
        islands = np.asarray(label(~land.sea, np.ones((3, 3)))[0])
        owners = np.array([np.bincount(row, row > 0).argmax() for row in islands[y, x]])
        corner, far_corner = np.reshape(lattice.box, (2, 2))
        for marker, home in zip(places, self.homes, strict=True):
            share = (np.array([marker.x, marker.y]) - corner) / (far_corner - corner)
            row, column = (share[::-1].clip(0, 0.9999) * islands.shape).astype(int)
            owners[home] = islands[row, column] or owners[home]
        owners[self.wet | ~self.known] = 0
        first, second = owners[lattice.neighbours].T
        parted = lattice.neighbours[(first != second) & (first > 0) & (second > 0)]
        return np.array([np.intersect1d(*lattice.rings[pair]) for pair in parted], int).reshape(-1, 2)

    def _terrain(self, land: WorldGrid, dry: list[int]) -> np.ndarray:
        """What covers most of each hex, with peaks and lakes favoured. Places and roads make it land."""
        x, y = self._cells(land)

        def commonest(grid: np.ndarray, counted: np.ndarray) -> np.ndarray:
            votes = _votes(grid[y, x], counted, len(self.terrains))
            # A terrain's votes count together, however biomes divide them.
            names = np.array([each.name for each in self.terrains])
            votes = (votes > 0) * (votes @ (names[:, None] == names) + votes / 100)
            votes *= [_CUSTOM_PROMINENCE if each.custom else each.look.prominence for each in self.terrains]
            return np.asarray(votes.argmax(axis=1))

        water = land.water[y, x]
        afloat = (water.mean(axis=1) > 0.55) | (land.lakes[y, x].mean(axis=1) > 0.36)
        afloat[dry] = False
        waters = np.where(land.lakes, len(land.terrains), land.grid)
        return np.where(afloat, commonest(waters, water), commonest(land.ground, 0.01 + ~water))

    def _ponds(self, lakes: list[Polyline]) -> list[int]:
        """The corners on which to draw the lakes that are too small to fill a hex."""
        lattice = self._lattice
        small = (lake for lake in lakes if not self.wet[lattice.hex_at(lake.line)].any())
        return sorted({lattice.corner_at(lake.line.mean(axis=0)) for lake in small})

    def _rivers(self, rivers: list[RiverLine], lakes: Line) -> list[RiverLine]:
        """The rivers rerouted along hex sides, close to their courses and clear of other water."""
        lattice, corners = self._lattice, self._lattice.corners
        pairs, _ = lattice.sides(~self.wet)
        shore, flowing, inland = np.zeros((3, len(corners)), bool)
        shore[lattice.rings[self.wet]] = shore[self.ponds] = shore[self.straits] = inland[pairs] = True
        laid = []
        for river in rivers if inland.any() else ():
            from_spring = np.hypot(*(corners - river.line[0]).T) / lattice.radius
            from_mouth = np.hypot(*(corners - river.line[-1]).T) / lattice.radius
            outflow = np.hypot(*(lakes - river.line[0]).T).min(initial=np.inf) < lattice.radius / 2
            springs = from_spring + 0.6 * flowing + shore * (-1.2 if outflow else 1.2)
            cost = 0.2 + (distance_from(corners, river.line) / lattice.radius) ** 2 + 9 * (shore | flowing)
            # A river that leaves the window or the explored land has no mouth to look for.
            has_mouth = from_mouth[shore | flowing].min(initial=np.inf) < 3 and river.ends_in != "edge"
            tolls = np.where(shore | flowing, 0, 60 * has_mouth) + 8 * from_mouth
            path = cheapest(pairs, cost, int(np.where(inland, springs, np.inf).argmin()), tolls)
            if len(path) > 1:
                flowing[path] = True
                line = smoothed(corners[path], 3.2, STEP)
                along, before_along = lengths(line), lengths(river.line)
                widths = np.interp(along / along[-1] * before_along[-1], before_along, river.widths)
                laid.append(river._replace(line=line, widths=widths * 1.2 + 1.2))
        return laid

    def _through(self, path: list[int]) -> Line:
        return smoothed(self._lattice.centres[path], 9, STEP)

    def _centred(self, places: list[Marker]) -> list[Marker]:
        """The places moved to the middles of their hexes, or into a ring where several share one."""
        sharing = defaultdict(list)
        for marker, home in zip(places, self.homes, strict=True):
            sharing[home].append(marker)
        lodged = []
        for home, markers in sharing.items():
            x, y = self._lattice.centres[home].tolist()
            reach = 13 if len(markers) > 1 else 0
            for order, marker in enumerate(sorted(markers, key=lambda marker: -marker.x)):
                turn = 2 * np.pi * order / len(markers)
                lodged.append(marker._replace(x=x + reach * np.cos(turn), y=y + 0.6 * reach * np.sin(turn)))
        return lodged

    def _snapped(
        self, crossings: list[Marker], rivers: list[RiverLine], roads: list[Polyline]
    ) -> list[Marker]:
        """The crossings moved to the nearest hex side with a river, preferably one with a road."""
        sides, _ = self._lattice.sides(~self.wet)
        middles = self._lattice.corners[sides].mean(axis=1)

        def touched(lines: list[Line]) -> np.ndarray:
            return np.asarray(KDTree(dense(lines)).query(middles, distance_upper_bound=7)[0] < 7)

        extra = np.where(touched([way.line for way in roads]), 0.0, self._lattice.height)
        extra[~touched([river.line for river in rivers])] = np.inf
        moved = []
        for marker in crossings:
            gaps = np.hypot(*(middles - (marker.x, marker.y)).T) + extra
            if gaps.min(initial=np.inf) > 2 * self._lattice.height:
                moved.append(marker)
                continue
            side = int(gaps.argmin())
            extra[side] = np.inf
            dx, dy = np.subtract(*self._lattice.corners[sides[side]])
            x, y = middles[side].tolist()
            moved.append(marker._replace(x=x, y=y, degrees=float(np.degrees(np.arctan2(dx, -dy)))))
        return moved


def _votes(choices: np.ndarray, weights: np.ndarray | int, count: int) -> np.ndarray:
    """For each row of `choices`, the total weight that each of the numbers up to `count` gets."""
    votes = np.zeros((len(choices), count))
    np.add.at(votes, (np.arange(len(choices))[:, None], choices), weights)
    return votes


def _ends(line: Line) -> tuple[float, ...]:
    """A key that identifies a road: its first two and last two points."""
    return tuple(line[[0, 1, -2, -1]].ravel().tolist())
