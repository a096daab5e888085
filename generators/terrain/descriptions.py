"""The sentences that say where on a world a place stands, whose it is, and how it is reached."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from generators.catalog.biomes import BIOMES, water_names, zones
from generators.catalog.kinds import kind_of
from generators.compass import WORDS
from generators.map_view import MapView, NamedArea
from generators.wording import capitalised, listed, with_article

Cell = tuple[int, int]

_POPULATION = re.compile(r" About [\d,]+ people live here\.$")
_PREPOSITIONS = {"island": "on", "plain": "on", "moor": "on", "pass": "at", "volcano": "below"}
_WORDS = {step: word for word, step in WORDS.items()}
_CLOCKWISE = "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"
_ROAD_CELLS = 7
"""A road leads the way in which this many of its cells take it."""


class SiteDescriber:
    """Describes places from a world's stored map, so that one can be described again after an edit."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self._view = view = MapView(data)
        self._rivers = {(x, y): river.name for river in view.rivers[::-1] for x, y in river.points}
        self._lakes = {at for at, entry in enumerate(view.legend) if entry.name in water_names(inland=True)}
        self._lake_names = {(x, y): lake.name for lake in view.lakes[::-1] for x, y in lake.cells}
        stretches = {zone.area for zone in zones().values()}
        self._lowlands = {zone.terrain for zone in zones().values()}
        self._ways: dict[Cell, list[tuple[str, list[int]]]] = defaultdict(list)
        for kind, points in view.roads:
            for line in (points[:_ROAD_CELLS], points[::-1][:_ROAD_CELLS]):
                self._ways[line[0][0], line[0][1]].append((kind, line[-1]))
        self._areas = sorted(view.named_areas, key=lambda each: -each.size)
        self._owners = np.full((2, view.height, view.width), -1, dtype=np.int32)
        """Each cell's smallest stretch of a biome, and its smallest other area."""
        for number, area in enumerate(self._areas):
            owners = self._owners[int(area.type not in stretches)]
            for x, y, width, height in area.rects:
                owners[y : y + height, x : x + width] = number

    def describe(self, kind: str, cell: Cell, *, population: int = 0, capital: bool = False) -> str:
        """Such as "A town on the moor, by the sea. It lies in the Duchy of Ker. A road leads west." """
        river = self._rivers.get(cell)
        sentences = [self._site(kind, cell, river and _river_phrase(river))]
        if realm := self._view.realm_at(*cell):
            sentences.append(f"It {'is the capital of' if capital else 'lies in'} {_the(realm.title)}.")
        elif self._view.realms and len(self._view.realms.legend) > 1:
            sentences.append("No realm claims it.")
        if self._view.biomes and kind_of(kind).town_size:
            sentences += self._roads(cell)
        if population and population > 1:
            sentences.append(f"About {population:,} people live here.")
        return " ".join(sentences)

    def wrote(self, text: str, kind: str, cell: Cell) -> bool:
        """Whether the text is the generated one. Older worlds put "the river" before every river's name."""
        if not self._view.contains(*cell):
            return False
        river = self._rivers.get(cell)
        older = self._site(kind, cell, river and f"the river {river}")
        return _POPULATION.sub("", text) in (
            older,
            *(self.describe(kind, cell, capital=c) for c in (True, False)),
        )

    def revised(self, text: str, earlier: "SiteDescriber", key: str, kind: str, cell: Cell) -> str:
        """The place's description on this map, if `text` was generated from the earlier one. Else `text`."""
        if not (self._view.contains(*cell) and earlier.wrote(text, kind, cell)):
            return text
        old, new = (
            each.describe(kind, cell, capital=getattr(each._view.realm_at(*cell), "capital", None) == key)
            for each in (earlier, self)
        )
        return text if new == old else new + "".join(_POPULATION.findall(text))

    def _site(self, kind: str, cell: Cell, river: str | None) -> str:
        ground, biome = self._view.terrain_at(*cell).name, self._view.biome_at(*cell)
        stretch, area = None, self._area_at(cell)
        # A biome says more than plain lowland does, but less than hills or a terrain of the user's own.
        if biome and ground in self._lowlands:
            ground, stretch = biome.name, self._area_at(cell, stretch=True)
        preposition = BIOMES[ground].preposition if ground in BIOMES else "in"
        site = _where(stretch) if stretch else f"{preposition} the {ground}"
        parts = [capitalised(f"{with_article(kind)} {site}")]
        if area:
            parts.append(_where(area))
        if river:
            parts.append(f"on {river}")
        if water := self._water_beside(cell):
            parts.append(f"by {water}")
        return ", ".join(parts) + "."

    def _area_at(self, cell: Cell, *, stretch: bool = False) -> NamedArea | None:
        number = self._owners.item(int(not stretch), cell[1], cell[0])
        return self._areas[number] if number >= 0 else None

    def _water_beside(self, cell: Cell) -> str | None:
        view, lake, sea = self._view, [], []
        left, right = max(cell[0] - 1, 0), min(cell[0] + 2, view.width)
        for y in range(max(cell[1] - 1, 0), min(cell[1] + 2, view.height)):
            grounds, heights = view.grid[y], view.heights[y] if view.heights else [0] * right
            if min(heights[left:right]) < 0 or not self._lakes.isdisjoint(grounds[left:right]):
                lake += [(x, y) for x in range(left, right) if grounds[x] in self._lakes]
                sea += [(x, y) for x in range(left, right) if heights[x] < 0 and (x, y) not in lake]
        if sea:
            return next((_the(area.name) for area in map(self._area_at, sea) if area), "the sea")
        if lake and view.biomes:
            return self._lake_names.get(lake[0], "a lake")
        return "a lake" if lake else None

    def _roads(self, cell: Cell) -> list[str]:
        """Sentences on the ways out. They name no other place, which may be a secret."""
        ways = self._ways.get(cell, [])
        roads = sorted(
            {_direction(x - cell[0], y - cell[1]) for kind, (x, y) in ways if kind == "road"},
            key=_CLOCKWISE.index,
        )
        sentences = (
            [f"{'Roads lead' if len(roads) > 1 else 'A road leads'} {listed(roads)}."] if roads else []
        )
        return sentences + ["Ships call here."] * any(kind == "sea" for kind, _ in ways)


@lru_cache(maxsize=256)
def _direction(east: int, south: int) -> str:
    reach = max(abs(east), abs(south), 1)
    return _WORDS[round(1.2 * east / reach), round(1.2 * south / reach)]


def _where(area: NamedArea) -> str:
    return f"{_PREPOSITIONS.get(area.type, 'in')} {_the(area.name)}"


def _the(name: str) -> str:
    """A name within a sentence: "Aldor", but "the Gulf of Aldor"."""
    first, _, rest = name.partition(" ")
    if first.lower() == "the" and rest:
        return f"the {rest}"
    return f"the {name}" if rest and first != "Mount" and rest not in ("Bay", "Island", "Isle") else name


def _river_phrase(name: str) -> str:
    """A river's name within a sentence, with no second "the" or "river"."""
    first, _, rest = name.partition(" ")
    if first.lower() == "the" and rest:
        return f"the {rest}"
    return f"the {name}" if "river" in name.lower().split() else f"the river {name}"
