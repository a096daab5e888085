"""Biomes, such as `forest`: how a terrain's name is recognised, and what it means on each kind of map."""

import re
from dataclasses import dataclass

from generators.catalog.section import Record, Section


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
    landmarks: tuple[str, ...]
    """The landmarks that may stand there. One that is listed twice is twice as likely."""


@dataclass(frozen=True, kw_only=True)
class Biome(Record):
    name: str
    words: tuple[str, ...] = ()
    """Other words that mean this biome in a terrain's name."""
    endings: tuple[str, ...] = ()
    """The same for the end of a compound word, as `wood` in `darkwood`."""
    water: bool = False
    upland: bool = False
    """Whether it is high ground, where caves and upland names are likelier."""
    woods: float = 1.0
    """Scales how much woodland surrounds a town that stands in it."""
    glyph: str | None = None
    """Its character on a text map."""
    battle: BattleGround | None = None


BIOMES = Section("biomes", Biome)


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
