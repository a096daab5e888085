"""Turns a world's features into restrictions on its tiles, and into `Wishes` for the terrain pipeline."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from generators.catalog.kinds import KINDS, kind_of
from generators.compass import WORDS, locate
from generators.contract import Outcome
from generators.errors import CannotFit
from generators.grids.components import pieces
from generators.grids.masks import Cell, Ints, Mask, dilated, grow, marked, nearest
from generators.grids.noise import blocks
from generators.names import Namer
from generators.terrain.landscape import PlaceWish, RealmWish, RiverWish, Target, Wishes, outcome
from generators.worlds.allowed_tiles import TileDomains
from generators.worlds.features import (
    AreaFeature,
    Feature,
    LakeFeature,
    PlaceFeature,
    RangeFeature,
    RealmFeature,
    RiverFeature,
    new_capitals,
    title,
)
from generators.worlds.landforms import Landforms
from generators.worlds.lines import side_connected
from generators.worlds.options import CELLS_PER_TILE
from generators.worlds.positions import Position, blob, in_words, middle_cell, middle_of, ninth, word_of
from generators.worlds.ranges import Spine, winding_line
from generators.worlds.tile_traits import Band


class FeaturePlanner:
    """Fixes the land's features on the squares. Rivers, places and realms only reserve land for later."""

    def __init__(self, features: Sequence[Feature], domains: TileDomains, seed: int, namer: Namer) -> None:
        self._features = [
            each.model_copy(update={"name": each.name or _invented(each, namer)}) for each in features
        ]
        self._names = {each.name.casefold(): each.name for each in self._features}
        self._domains, self._seed = domains, seed
        self._squares: dict[str, Mask] = {}
        self._lake_names: dict[Cell, str] = {}
        self._outcomes: list[Outcome] = []
        self.spines: list[Spine] = []
        self.lakes = np.zeros(domains.shape, dtype=bool)
        self.landforms = Landforms(self._features, domains, seed, self._squares)
        self._areas: dict[str, Mask] = {}

    def fix_tiles(self) -> None:
        """Requires the tiles of ranges and lakes, then of landforms. Raises CannotFit if one has no room."""
        for feature in self._features:
            if isinstance(feature, RangeFeature):
                self._fix_range(feature)
            elif isinstance(feature, LakeFeature):
                self._fix_lake(feature)
        self.landforms.fix()

    def needed_cells(self) -> list[tuple[Cell, bool]]:
        """The cells on which a place or a river needs land, each with whether it needs the sea too."""
        asked: list[tuple[Position | None, bool]] = []
        for feature in self._features:
            if isinstance(feature, PlaceFeature):
                asked.append((feature.at, kind_of(feature.kind).harbour))
            elif isinstance(feature, RiverFeature):
                asked += [(feature.start, False), (feature.end, bool(self._domains.coasts))]
            elif isinstance(feature, RealmFeature):
                asked.append((feature.at, False))
        # Land anywhere in a compass word's part of the map has a shore, except in the centre.
        return [
            (middle_cell(self._square(at)), needs_sea and word in (None, "centre"))
            for at, needs_sea in asked
            if at is not None and ((word := word_of(at)) or not isinstance(at, str))
        ]

    def river_land(self) -> Mask:
        """The squares on a line from each river's source to its mouth, which should be one land mass."""
        ends: dict[str, Cell] = {name: middle_of(squares) for name, squares in self._squares.items()}
        lands = np.zeros_like(self.lakes)
        for river in (each for each in self._features if isinstance(each, RiverFeature)):
            start, end = (
                ends[self._names[at.casefold()]]
                if isinstance(at, str) and not word_of(at)
                else self._square(at)
                for at in (river.start, river.end or river.start)
            )
            ends[river.name] = (start[0] + end[0]) // 2, (start[1] + end[1]) // 2
            lands |= marked(lands.shape, winding_line(self._seed, start, end, np.ones_like(lands)) or [])
        return lands

    def wishes(self, heights: Ints) -> Wishes:
        """The rivers, areas, places and realms that the terrain pipeline is to add to these heights."""
        areas = self.landforms.wishes(heights)
        self._areas = {
            each.name: each.cells if each.biome else grow(each.cells, 3) & (heights >= 0) for each in areas
        }
        asked = [each for each in self._features if isinstance(each, PlaceFeature)]
        sites = [
            PlaceWish(
                key=_key(each.name, number),
                name=each.name,
                kind=each.kind,
                at=self._target(each.at, reach=1),
                description=each.description,
            )
            for number, each in enumerate(asked, 1)
        ]
        realms = [each for each in self._features if isinstance(each, RealmFeature)]
        keys = [_key(each.capital, f"capital-{number}") for number, each in enumerate(realms, 1)]
        city, lacking = next(name for name in KINDS if KINDS[name].capital), new_capitals(self._features)
        sites += [
            PlaceWish(key=key, name=each.capital, kind=city, at=None, implied=True)
            for key, each in zip(keys, realms, strict=True)
            if each in lacking
        ]
        return Wishes(
            sites=sites,
            rivers=[self._river(each) for each in self._features if isinstance(each, RiverFeature)],
            lake_names=self._lake_names,
            descriptions={each.name: each.description for each in self._features},
            areas=areas,
            realms=[self._realm(each, key) for key, each in zip(keys, realms, strict=True)],
        )

    def _realm(self, feature: RealmFeature, capital: str) -> RealmWish:
        target = self._target(feature.at, reach=1)
        assert not isinstance(target, str)
        given = feature.model_dump(include={"name", "description", "form", "color", "language"})
        border = feature.border and self._names[feature.border.casefold()]
        return RealmWish(capital=capital, at=target, border=border, **given)

    def outcomes(self, later: Sequence[Outcome]) -> list[Outcome]:
        """The outcomes of the land's features, merged with the pipeline's in the order of the features."""
        waiting = [*self._outcomes, *self.landforms.outcomes, *later]
        return [
            waiting.pop(next(index for index, each in enumerate(waiting) if each.type == feature.type))
            for feature in self._features
        ]

    def _square(self, position: Position) -> Cell:
        return locate(position, *self._domains.shape[::-1])

    def _fix_range(self, feature: RangeFeature) -> None:
        peaks = self._domains.traits.bands == Band.PEAK
        room = self._domains.can(peaks)
        positions = feature.start, feature.end
        asked = [self._square(each) for each in positions]
        labels, _ = pieces(room)
        start = nearest(room, asked[0])
        end = start and nearest(labels == labels[start[1], start[0]], asked[1])
        line = winding_line(self._seed, start, end, room) if start and end and start != end else None
        if not line or not self._domains.require((side_connected(room.shape, line), peaks)):
            why = (
                "Mountains need land all around, and the border, pins or lakes leave none between its ends."
                if peaks.any()
                else "The tile set has no tile that is 1,100 m high or more."
            )
            raise CannotFit(f"There is no room for {title(feature)}. {why}", feature=feature.name)
        moves = [
            f"Mountains cannot stand at {in_words(position)}, so near to water or pinned low ground, "
            f"so that end is at {got[0]},{got[1]}."
            for position, square, got in zip(positions, asked, (line[0], line[-1]), strict=True)
            if got != square
        ]
        self.spines.append(Spine(line, feature.name))
        self._squares[feature.name] = marked(room.shape, line)
        middle = middle_cell(line[len(line) // 2])
        self._outcomes.append(outcome("range", feature.name, middle, " ".join(moves)))

    def _fix_lake(self, feature: LakeFeature) -> None:
        domains, land = self._domains, self._domains.traits.land
        room = domains.can(~land) & ~dilated(~domains.can(land))
        asked = self._square(feature.at)
        labels, sizes = pieces(room)
        x, y = centre = nearest(room & (sizes[labels] >= feature.size), asked) or (0, 0)
        water = blob(self._seed, centre, labels == labels[y, x], feature.size)
        shore = dilated(water) & ~water
        if not room[y, x] or not domains.require((water, ~land), (shore, land)):
            raise CannotFit(
                f"There is no room for {title(feature)}, of {feature.size} tiles with land all around. "
                "Ask for a smaller lake or a larger map.",
                feature=feature.name,
            )
        why = f"A lake at {in_words(feature.at)} would touch the sea, another lake or high or pinned ground."
        self.lakes |= water
        self._squares[feature.name], self._lake_names[middle_cell(centre)] = water, feature.name
        self._outcomes.append(outcome("lake", feature.name, middle_cell(centre), why * (centre != asked)))

    def _river(self, feature: RiverFeature) -> RiverWish:
        source, mouth = self._target(feature.start, reach=0), self._target(feature.end, reach=0)
        assert isinstance(source, Target)
        if isinstance(mouth, Target) and mouth.words in self._squares:
            return RiverWish(name=feature.name, source=source, mouth=mouth.words)
        if isinstance(mouth, Target) and (word := word_of(feature.end)):
            (rows, columns), (east, south) = mouth.zone.shape, WORDS[word]
            mouth = replace(mouth, cell=(columns * (1 + east) // 2, rows * (1 + south) // 2))
        return RiverWish(name=feature.name, source=source, mouth=mouth)

    def _target(self, position: Position | None, reach: int) -> Target | str | None:
        """Where a position points on the cells. A name that only the pipeline can find stays a name."""
        if position is None:
            return None
        if isinstance(position, str) and not word_of(position):
            name = self._names[position.casefold()]
            if name in self._areas:
                return Target(name, middle_of(self._areas[name]), self._areas[name])
            if name not in self._squares:
                return name
            squares = self._squares[name]
            reach += bool((squares & self.lakes).any())
            zone = blocks(dilated(squares, reach), CELLS_PER_TILE)
            return Target(name, middle_cell(middle_of(squares)), zone)
        square, word = self._square(position), word_of(position)
        zone = ninth(self._domains.shape, word) if word else marked(self._domains.shape, [square])
        return Target(in_words(position), middle_cell(square), blocks(zone, CELLS_PER_TILE))


def _invented(feature: Feature, namer: Namer) -> str:
    """A name for a feature that has none. Places and realms get theirs later, once their site is known."""
    if isinstance(feature, PlaceFeature | RealmFeature):
        return ""
    invent = {"range": namer.range, "lake": namer.lake, "river": namer.river}.get(feature.type)
    name = (
        invent()
        if invent
        else namer.area(feature.area_type if isinstance(feature, AreaFeature) else feature.type)
    )
    namer.reserve(name)
    return name


def _key(name: str, number: int | str) -> str:
    return f"asked:{name.casefold() or number}"
