"""Biomes, such as `forest`: how a terrain's name is recognised, and what it means on each kind of map."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from generators.catalog.section import Color, Record, Section


@dataclass(frozen=True, kw_only=True)
class BattleGround(Record):
    """What an outdoor battle map of a biome holds."""

    title: str
    tree: float
    bush: float
    rock: float
    """`tree`, `bush` and `rock` scale the weights of the tiles that show them."""
    relief: int
    """Metres from the lowest ground to the highest."""
    ground: str = "grass"
    pools: int = 0
    """Ground whose noise value, from 0 to 255, is below this lies under water."""
    landmarks: tuple[str, ...] = ()
    """The landmarks that may stand there. One that is listed twice is twice as likely."""
    details: tuple[str, ...] = ("outcrop", "thicket")
    """The small landmarks that break up a wide stretch of bare ground."""
    cliffs: float = 0
    """The chance that a map has cliffs."""


Pictogram = Literal["swell", "wave", "tuft", "firs", "mounds", "peaks", "reeds", "dunes", "flake", "other"]


@dataclass(frozen=True, kw_only=True)
class BiomeLook(Record):
    """How the pictures of a world draw a biome."""

    symbol: Pictogram = "other"
    scatter: tuple[float, float] | None = None
    """If the symbol is strewn over the ground: the distance between spots, and the share that get one."""
    relief: Literal["flat", "hills", "peaks"] = "flat"
    cover: Literal["bare", "grass", "scrub", "trees"] = "bare"
    """Grass is farmed near settlements. Grass and scrub have copses where they are wet."""
    pools: bool = False
    usual_height: float = 80
    """In metres, for a map that stores no heights."""
    prominence: float = 1
    """Multiplies its share of a hex, when the largest share decides what the hex shows."""
    hex_colors: tuple[str, str] | None = None
    """The ground and the symbol. Without them, the terrain keeps its legend's colour in every style."""
    wash: str | None = None
    """Its tint on parchment."""


Ground = Literal["open", "wooded", "hills", "peaks", "wetland"]
"""What a cell is, before its climate is known. Some lowland just above the sea is also `wetland`."""


@dataclass(frozen=True, kw_only=True)
class Niche(Record):
    """Conditions in which a biome grows. Where several niches fit, the narrowest wins."""

    on: tuple[Ground, ...] = ("open", "wooded", "hills", "peaks")
    temperature: tuple[float, float] = (-40, 40)
    """The year's mean, in °C."""
    rain: tuple[float, float] = (0, 100)
    """On the scale of a map's `moisture`."""


@dataclass(frozen=True, kw_only=True)
class Zone(Record):
    """A biome's place in a world's `biomes` layer."""

    niches: tuple[Niche, ...] = ()
    """With none, it occurs only where it is asked for."""
    words: tuple[str, ...] = ()
    """Other words by which a request may ask for it."""
    climate: str | None = None
    """The climate that it stands for, if it occurs in only one."""
    color: Color
    symbol: str = "other"
    scatter: tuple[float, float] | None = None
    terrain: str = "plains"
    hill_terrain: str | None = None
    """What lowland and hills become in it, where a climate or a requested area shapes the world."""
    fertility: float = 1
    """From 0 to 1: how many people it feeds."""
    runoff: float = 1
    """From 0 to 1: the share of its rain that reaches rivers."""
    area: str | None = None
    """The type of named area that a large stretch of it is."""
    watered: str | None = None
    """The biome that surrounds a settlement in it, as an oasis does in a desert."""
    volcanic: bool = False
    """Whether it surrounds volcanoes."""


@dataclass(frozen=True, kw_only=True)
class Biome(Record):
    name: str
    words: tuple[str, ...] = ()
    """Other words that mean this biome in a terrain's name."""
    endings: tuple[str, ...] = ()
    """The same for the end of a compound word, as `wood` in `darkwood`."""
    water: bool = False
    inland: bool = False
    """Whether its water is a lake's and not the sea's."""
    upland: bool = False
    """Whether it is high ground, where caves and upland names are likelier."""
    woods: float = 0.5
    """Scales how much woodland surrounds a town that stands in it."""
    glyph: str | None = None
    """Its character on a text map."""
    battle: BattleGround | None = None
    landscape: str = "temperate"
    """The entry of landscapes.toml that gives its sites their colours, plants and roofs."""
    preposition: str = "in"
    """As in "A town on the plains"."""
    picture: BiomeLook = BiomeLook(scatter=(13, 0.9))
    zone: Zone | None = None
    """Only a biome with a zone occurs in a world's `biomes` layer."""
    speed: float = 1
    """Multiplies the walking pace, where a climate adds it to a world as a terrain."""


BIOMES = Section("biomes", Biome)


def water_names(*, inland: bool) -> list[str]:
    """The names of the biomes that are lakes if `inland`, and else of those that are sea."""
    return [name for name, biome in BIOMES.items() if biome.water and biome.inland == inland]


@cache
def zones() -> dict[str, Zone]:
    """The biomes that a world's `biomes` layer can hold, by name."""
    return {name: biome.zone for name, biome in BIOMES.items() if biome.zone}


def biome_of(terrain: str, *, walkable: bool = False) -> Biome | None:
    """The biome that a terrain's name suggests. Its last known word decides: `salt marsh` is a swamp.

    A `walkable` terrain is water only if it has exactly a water biome's name.
    """
    if terrain in BIOMES:
        return BIOMES[terrain]
    for word in reversed(re.findall(r"[^\W\d_]+", terrain.casefold())):
        forms = {word, word.removesuffix("s")}
        for biome in BIOMES.values():
            named = forms & {biome.name, *biome.words} or any(each.endswith(biome.endings) for each in forms)
            if named and not (walkable and biome.water):
                return biome
    return None
