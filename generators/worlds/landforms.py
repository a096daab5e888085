"""The requested islands, bays, volcanoes and areas: first on the squares, and then on the cells."""

from collections.abc import Sequence
from dataclasses import replace
from math import sqrt

import numpy as np

from generators.compass import STEPS, WORDS, locate
from generators.contract import Outcome
from generators.errors import CannotFit
from generators.grids.components import rooted
from generators.grids.distances import distance_to
from generators.grids.masks import Cell, Ints, Mask, dilated, marked, nearest, rim
from generators.grids.noise import blocks, coordinates, noise
from generators.terrain.drainage import open_sea
from generators.terrain.landscape import AreaWish, outcome
from generators.terrain.volcanoes import volcano
from generators.worlds.allowed_tiles import TileDomains
from generators.worlds.features import AreaFeature, BayFeature, Feature, IslandFeature, VolcanoFeature, title
from generators.worlds.options import CELLS_PER_TILE
from generators.worlds.positions import blob, in_words, is_name, middle_cell, middle_of, ninth, word_of
from generators.worlds.tile_traits import Band

_STRAIT = 2
"""The least width of the water around an island, in squares."""
_OFFSHORE, _INSHORE = 0.42, 0.27
"""How far from the centre a compass word puts an island and a bay, as a share of the map's side."""
_SUMMIT_M, _CONE_CELLS, _WASTE_CELLS = 2300, 13, 9

_Landform = IslandFeature | BayFeature | VolcanoFeature | AreaFeature


class Landforms:
    """Every feature must have a name by now. `squares` gains each one's, by that name."""

    def __init__(
        self, features: Sequence[Feature], domains: TileDomains, seed: int, squares: dict[str, Mask]
    ) -> None:
        self._features = [each for each in features if isinstance(each, _Landform)]
        self._names = {each.name.casefold(): each.name for each in features}
        self._domains, self._seed, self._squares = domains, seed, squares
        self._moved: dict[str, str] = {}
        self.islands, self.volcanoes, self.areas = np.zeros((3, *domains.shape), dtype=bool)
        self.outcomes: list[Outcome] = []

    def fix(self) -> None:
        """Requires their tiles: the shores first, since the others may lie on an island."""
        for feature in sorted(
            self._features, key=lambda each: not isinstance(each, IslandFeature | BayFeature)
        ):
            match feature:
                case IslandFeature():
                    squares = self._island(feature)
                case BayFeature():
                    squares = self._bay(feature)
                case VolcanoFeature():
                    squares = self._volcano(feature)
                case AreaFeature():
                    squares = self._area(feature)
            self._squares[feature.name] = squares
            if not (squares & self._zone(feature)).any():
                self._moved[feature.name] = (
                    f"Water, pins or other features leave no room at {in_words(feature.at)}."
                )

    def _zone(self, feature: _Landform) -> Mask:
        """The squares of which a feature must cover one."""
        if isinstance(feature.at, tuple):
            return marked(self._domains.shape, [feature.at])
        word = word_of(feature.at)
        return ninth(self._domains.shape, word) if word else self._squares[self._names[feature.at.casefold()]]

    def _square(self, feature: _Landform, outwards: float = 0.25) -> Cell:
        (rows, columns), word = self._domains.shape, word_of(feature.at)
        if word:
            return int(columns * (0.5 + outwards * WORDS[word][0])), int(
                rows * (0.5 + outwards * WORDS[word][1])
            )
        return middle_of(self._zone(feature)) if is_name(feature.at) else locate(feature.at, columns, rows)

    def _centre(self, feature: IslandFeature | BayFeature, room: Mask, outwards: float) -> Cell:
        """The square nearest to the asked one that has most of the feature's radius free around it."""
        clear = distance_to(~room)
        needed = min(0.6 + 1.1 * sqrt(feature.size / 3.14), float(clear.max()))
        return nearest(room & (clear >= needed), self._square(feature, outwards)) or (0, 0)

    def _island(self, feature: IslandFeature) -> Mask:
        domains, land = self._domains, self._domains.traits.land
        room = domains.can(land) & ~dilated(domains.must(land), _STRAIT) & ~rim(domains.shape, _STRAIT + 1)
        # A frayed margin keeps the map's edge from cutting a straight shore, if there is room.
        fray = 2.5 * noise(self._seed, "margin", coordinates(room.shape), 3.5, 1)
        for usable in (room & (distance_to(~room) > 1.8 + fray), room):
            island = blob(self._seed, self._centre(feature, usable, _OFFSHORE), usable, feature.size, 0.6)
            if island.sum() == feature.size:
                break
        island |= _capes(island) & room
        strait = dilated(island, _STRAIT) & ~island
        island |= strait & ~open_sea(~island)
        if island.sum() < feature.size or not domains.require((island, land), (strait & ~island, ~land)):
            raise _no_room(feature, f"of {feature.size} tiles with sea all around. Ask for a smaller island")
        self.islands |= island
        return island

    def _bay(self, feature: BayFeature) -> Mask:
        """Water that opens towards the nearest coast of the map, in a horseshoe of land."""
        domains, land = self._domains, self._domains.traits.land
        (rows, columns), (xs, ys) = domains.shape, coordinates(domains.shape)
        room = domains.can(~land) & ~dilated(domains.must(~land)) & ~rim(domains.shape, 3)
        x, y = centre = self._centre(feature, room, _INSHORE)
        water = blob(self._seed, centre, room, feature.size, 0.5)
        gaps = {"north": y / rows, "south": 1 - y / rows, "west": x / columns, "east": 1 - x / columns}
        east, south = STEPS[min(domains.coasts, key=gaps.__getitem__)]
        ahead, aside = (xs - x) * east + (ys - y) * south, np.abs((xs - x) * south - (ys - y) * east)
        radius, wander = sqrt(feature.size / 3.14), noise(self._seed, "bay", (xs, ys), 5, 2)
        mouth = (ahead >= 0) & (aside <= np.maximum(0.55 * radius + (0.3 + 0.25 * wander) * ahead, 1))
        shore = dilated(water, 2) & ~water & ~mouth & domains.can(land)
        if water.sum() < feature.size or not domains.require((water, ~land), (shore, land)):
            raise _no_room(
                feature, f"of {feature.size} tiles with land on three sides. Ask for a smaller bay"
            )
        domains.require((mouth & (ahead <= radius + 4) & domains.can(~land), ~land))
        return water

    def _volcano(self, feature: VolcanoFeature) -> Mask:
        """One square of the highest band that fits: a small island has no room for a mountain tile."""
        domains = self._domains
        within = (
            self._zone(feature) if is_name(feature.at) else ~dilated(self.islands, _STRAIT) | self.islands
        )
        for band in (Band.PEAK, Band.HILL, Band.LOW):
            tiles = domains.traits.bands == band
            square = nearest(domains.can(tiles) & within & ~dilated(self.volcanoes), self._square(feature))
            if square and domains.require((squares := marked(domains.shape, [square]), tiles)):
                self.volcanoes |= squares
                return squares
        raise _no_room(feature, "which needs land. Ask for it elsewhere")

    def _area(self, feature: AreaFeature) -> Mask:
        """Only its middle is required to be land. The rest is hoped for, and its cells are chosen later."""
        domains, land = self._domains, self._domains.traits.land
        room = domains.can(land) & ~self.areas & ~self.volcanoes
        centre = nearest(room & self._zone(feature) if is_name(feature.at) else room, self._square(feature))
        if not centre or not domains.require((marked(domains.shape, [centre]), land)):
            raise _no_room(feature, "which needs land. Ask for it elsewhere")
        self.areas |= blob(self._seed, centre, room, min(feature.size, 400))
        return marked(domains.shape, [centre])

    def with_cones(self, heights: Ints) -> Ints:
        """The heights, with a cone on each volcano's square that falls to the shore."""
        if not self.volcanoes.any():
            return heights
        summits = marked(
            heights.shape, (middle_cell((x, y)) for y, x in np.argwhere(self.volcanoes).tolist())
        )
        away, inland = distance_to(summits), distance_to(heights < 0)
        rise = np.clip(np.minimum(1 - away / _CONE_CELLS, inland / (inland + away)), 0, 1)
        gullies = 1 + 0.5 * (1 - rise) * noise(self._seed, "cones", coordinates(heights.shape), 4, 2)
        cones = np.rint(_SUMMIT_M * rise * rise * gullies).astype(np.int32)
        return np.where(heights < 0, heights, np.maximum(heights, cones))

    def wishes(self, heights: Ints) -> list[AreaWish]:
        """Each one's cells, with the volcanoes last so that their waste covers any area. Sets `outcomes`."""
        land, wishes = heights >= 0, []
        free = land.copy()
        for feature in self._features:
            squares = self._squares[feature.name]
            centre, cells = middle_cell(middle_of(squares)), blocks(dilated(squares), CELLS_PER_TILE)
            match feature:
                case IslandFeature():
                    wish = AreaWish(type="island", cells=rooted(land, marked(land.shape, [centre])))
                case BayFeature():
                    wish = AreaWish(type="bay", cells=cells & ~land)
                case VolcanoFeature():
                    wish = volcano(self._seed, land, centre, _WASTE_CELLS)
                case AreaFeature():
                    centre = nearest(free, centre) or centre
                    wish = AreaWish(
                        type=feature.area_type, cells=self._cells(feature, free, centre), biome=feature.biome
                    )
                    free &= ~wish.cells
            wishes.append(replace(wish, name=feature.name, description=feature.description))
            self.outcomes.append(
                outcome(feature.type, feature.name, centre, self._moved.get(feature.name, ""))
            )
        return sorted(wishes, key=lambda wish: wish.point is not None)

    def _cells(self, feature: AreaFeature, free: Mask, centre: Cell) -> Mask:
        """The free cells that are nearest to the centre by a noisy distance."""
        if not free.any():
            raise _no_room(feature, "since earlier areas cover all the land. Ask for smaller areas")
        start, wanted = marked(free.shape, [centre]), feature.size * CELLS_PER_TILE**2
        uneven = noise(self._seed, f"area {centre}", coordinates(free.shape), 6 + sqrt(wanted) / 1.6, 4, 0.6)
        costs, mass = (
            np.rint(100 * distance_to(start) * (1 + 0.45 * uneven.clip(-1.4, 1.4))),
            rooted(free, start),
        )
        ranked, cells = np.sort(costs[mass]), start
        for count in range(wanted, 4 * wanted, wanted // 8):  # Some of the nearest cells lie across water.
            cells = rooted(mass & (costs <= ranked[min(count, len(ranked)) - 1]), start)
            if cells.sum() >= min(0.95 * wanted, len(ranked)):
                break
        if cells.sum() < 0.8 * wanted:
            self._moved[feature.name] = (
                f"The free land there holds only {cells.sum() // CELLS_PER_TILE**2} of its tiles."
            )
        return cells


def _capes(island: Mask) -> Mask:
    """A square of new land in the middle of every five that lie along a straight shore."""
    capes = np.zeros_like(island)
    for turns in range(4):
        land, added = np.rot90(island, turns), np.rot90(capes, turns)
        for y, row in enumerate(land[1:] & ~land[:-1]):
            run = 0
            for x, is_shore in enumerate(row.tolist()):
                if (run := (run + 1) * is_shore) == 5:
                    added[y, x - 2], run = True, 0
    return capes


def _no_room(feature: _Landform, why: str) -> CannotFit:
    return CannotFit(
        f"There is no room for {title(feature)}, {why}, or for a larger map.", feature=feature.name
    )
