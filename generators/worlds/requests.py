"""Turns a world's features into restrictions on its tiles, and into `Wishes` for the terrain pipeline."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from generators.catalog.kinds import kind_of
from generators.compass import WORDS, compass_word, locate
from generators.contract import Outcome
from generators.errors import CannotFit
from generators.grids.masks import Cell, Mask, dilated, distance_to, grow, marked, nearest, pieces
from generators.grids.noise import blocks, coordinates, noise
from generators.names import Namer
from generators.terrain.landscape import PlaceWish, RiverWish, Target, Wishes, outcome
from generators.worlds.allowed_tiles import TileDomains
from generators.worlds.features import Feature, LakeFeature, PlaceFeature, RangeFeature, RiverFeature, title
from generators.worlds.lines import side_connected
from generators.worlds.options import CELLS_PER_TILE
from generators.worlds.ranges import Spine, winding_line
from generators.worlds.tile_traits import Band

_Position = Cell | str


def middle_cell(square: Cell) -> Cell:
    """A cell that always shows the square's own tile."""
    return square[0] * CELLS_PER_TILE + 2, square[1] * CELLS_PER_TILE + 2


class FeaturePlanner:
    """Fixes ranges and lakes on the squares. Rivers and places only reserve land, and get cells later."""

    def __init__(self, features: Sequence[Feature], domains: TileDomains, seed: int, namer: Namer) -> None:
        invent = {"range": namer.range, "lake": namer.lake, "river": namer.river}
        self._features = [
            each.model_copy(update={"name": each.name or invent.get(each.type, str)()}) for each in features
        ]
        self._names = {each.name.casefold(): each.name for each in self._features}
        self._domains, self._seed = domains, seed
        self._squares: dict[str, Mask] = {}
        self._lake_names: dict[Cell, str] = {}
        self._outcomes: list[Outcome] = []
        self.spines: list[Spine] = []
        self.lakes = np.zeros(domains.shape, dtype=bool)

    def fix_ranges_and_lakes(self) -> None:
        """Requires their tiles in the order of the features. Raises CannotFit if one has no room."""
        for feature in self._features:
            if isinstance(feature, RangeFeature):
                self._fix_range(feature)
            elif isinstance(feature, LakeFeature):
                self._fix_lake(feature)

    def needed_cells(self) -> list[tuple[Cell, bool]]:
        """The cells on which a place or a river needs land, each with whether it needs the sea too."""
        asked: list[tuple[_Position | None, bool]] = []
        for feature in self._features:
            if isinstance(feature, PlaceFeature):
                asked.append((feature.at, kind_of(feature.kind).harbour))
            elif isinstance(feature, RiverFeature):
                asked += [(feature.start, False), (feature.end, True)]
        # Land anywhere in a compass word's part of the map has a shore, except in the centre.
        return [
            (middle_cell(self._square(at)), needs_sea and word in (None, "centre"))
            for at, needs_sea in asked
            if at is not None and ((word := _word(at)) or not isinstance(at, str))
        ]

    def river_land(self) -> Mask:
        """The squares on a line from each river's source to its mouth, which should be one land mass."""
        ends: dict[str, Cell] = {name: _middle(squares) for name, squares in self._squares.items()}
        lands = np.zeros_like(self.lakes)
        for river in (each for each in self._features if isinstance(each, RiverFeature)):
            start, end = (
                ends[self._names[at.casefold()]]
                if isinstance(at, str) and not _word(at)
                else self._square(at)
                for at in (river.start, river.end or river.start)
            )
            ends[river.name] = (start[0] + end[0]) // 2, (start[1] + end[1]) // 2
            lands |= marked(lands.shape, winding_line(self._seed, start, end, np.ones_like(lands)) or [])
        return lands

    def wishes(self) -> Wishes:
        """The rivers, places and lake names that the terrain pipeline is to add."""
        rivers = [self._river(each) for each in self._features if isinstance(each, RiverFeature)]
        asked = [each for each in self._features if isinstance(each, PlaceFeature)]
        keys = [f"asked:{each.name.casefold() or number}" for number, each in enumerate(asked, 1)]
        sites = [
            PlaceWish(key=key, name=each.name, kind=each.kind, at=self._target(each.at, reach=1))
            for key, each in zip(keys, asked, strict=True)
        ]
        return Wishes(sites=sites, rivers=rivers, lake_names=self._lake_names)

    def outcomes(self, later: Sequence[Outcome]) -> list[Outcome]:
        """The outcomes of ranges and lakes, merged with the pipeline's in the order of the features."""
        waiting = [*self._outcomes, *later]
        return [
            waiting.pop(next(index for index, each in enumerate(waiting) if each.type == feature.type))
            for feature in self._features
        ]

    def _square(self, position: _Position) -> Cell:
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
            f"Mountains cannot stand at {_in_words(position)}, so near to water or pinned low ground, "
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
        water = self._basin(centre, labels == labels[y, x], feature.size)
        shore = dilated(water) & ~water
        if not room[y, x] or not domains.require((water, ~land), (shore, land)):
            raise CannotFit(
                f"There is no room for {title(feature)}, of {feature.size} tiles with land all around. "
                "Ask for a smaller lake or a larger map.",
                feature=feature.name,
            )
        why = f"A lake at {_in_words(feature.at)} would touch the sea, another lake or high or pinned ground."
        self.lakes |= water
        self._squares[feature.name], self._lake_names[middle_cell(centre)] = water, feature.name
        self._outcomes.append(outcome("lake", feature.name, middle_cell(centre), why * (centre != asked)))

    def _basin(self, centre: Cell, room: Mask, size: int) -> Mask:
        """A lake of `size` squares, grown from `centre` in the order of noisy distance."""
        water = marked(room.shape, [centre])
        uneven = 1 + 0.7 * noise(self._seed, "basin", coordinates(room.shape), 2 + np.sqrt(size), 2)
        costs = np.rint(1000 * distance_to(water) * uneven)
        for _ in range(size - 1):
            water.flat[np.argmin(np.where(grow(water) & room & ~water, costs, np.inf))] = True
        return water

    def _river(self, feature: RiverFeature) -> RiverWish:
        source, mouth = self._target(feature.start, reach=0), self._target(feature.end, reach=0)
        assert isinstance(source, Target)
        if isinstance(mouth, Target) and mouth.words in self._squares:
            return RiverWish(name=feature.name, source=source, mouth=mouth.words)
        if isinstance(mouth, Target) and (word := _word(feature.end)):
            (rows, columns), (east, south) = mouth.zone.shape, WORDS[word]
            mouth = replace(mouth, cell=(columns * (1 + east) // 2, rows * (1 + south) // 2))
        return RiverWish(name=feature.name, source=source, mouth=mouth)

    def _target(self, position: _Position | None, reach: int) -> Target | str | None:
        """Where a position points on the cells. A name that only the pipeline can find stays a name."""
        if position is None:
            return None
        if isinstance(position, str) and not _word(position):
            name = self._names[position.casefold()]
            if name not in self._squares:
                return name
            squares = self._squares[name]
            reach += bool((squares & self.lakes).any())
            zone = blocks(dilated(squares, reach), CELLS_PER_TILE)
            return Target(name, middle_cell(_middle(squares)), zone)
        square, word = self._square(position), _word(position)
        zone = _ninth(self._domains.shape, word) if word else marked(self._domains.shape, [square])
        return Target(_in_words(position), middle_cell(square), blocks(zone, CELLS_PER_TILE))


def _middle(squares: Mask) -> Cell:
    ys, xs = np.nonzero(squares)
    return nearest(squares, (int(xs.sum()) // len(xs), int(ys.sum()) // len(ys))) or (0, 0)


def _word(position: _Position | None) -> str | None:
    return compass_word(position) if isinstance(position, str) else None


def _in_words(position: _Position) -> str:
    return f"the {_word(position)}" if isinstance(position, str) else f"tile {position[0]},{position[1]}"


def _ninth(shape: tuple[int, int], word: str) -> Mask:
    """The part of the map that a compass word means, when it is cut in three each way."""
    rows, columns = np.indices(shape)
    east, south = WORDS[word]
    return np.asarray((columns * 3 // shape[1] == east + 1) & (rows * 3 // shape[0] == south + 1))
