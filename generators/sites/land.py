"""Decides which biome a site lies in, and so its ground and its landscape."""

from dataclasses import replace
from typing import NamedTuple

from generators.catalog.biomes import BIOMES, BattleGround, Biome, biome_of, zones
from generators.catalog.landscapes import DEFAULT_LANDSCAPE, LANDSCAPES, Landscape
from generators.contract import Surroundings
from generators.sites.legend import CODE, known

GRASS = "grass"


class Land(NamedTuple):
    biome: Biome
    country: BattleGround
    landscape: Landscape

    def stored(self) -> dict[str, str]:
        """Its keys of a map's `extra`."""
        return {"biome": self.biome.name, "landscape": self.landscape.name}


def land_of(around: Surroundings | None, chosen: str | None = None) -> Land:
    """The `chosen` biome, or else that of the map above.

    Plain lowland takes the biome that covers it. Hills, streets and a user's own terrain stay what they are,
    and take only the ground and the plants of that biome.
    """
    around = around or Surroundings()
    own = _dry(biome_of(chosen or around.terrain, walkable=True))
    cover = None if chosen else _dry(biome_of(around.biome, walkable=True))
    if cover and (own is None or own.name in {zone.terrain for zone in zones().values()}):
        own = cover
    biome = own or BIOMES[Surroundings.terrain]
    country, landscape = biome.battle, biome.landscape
    assert country is not None
    if cover and cover.battle and cover is not biome and cover.landscape != DEFAULT_LANDSCAPE:
        ground = cover.battle.ground if country.ground == GRASS else country.ground
        tree, bush = min(country.tree, cover.battle.tree), min(country.bush, cover.battle.bush)
        country, landscape = replace(country, ground=ground, tree=tree, bush=bush), cover.landscape
    land = Land(biome, country, LANDSCAPES[known(landscape, LANDSCAPES, "landscape")])
    for terrain in (country.ground, land.landscape.patch or GRASS):
        known(terrain, CODE, "prop")
    return land


def settled_land(around: Surroundings | None, chosen: str | None = None) -> Land:
    """The land of a town or district, which one biome's name must describe."""
    land = land_of(around, chosen)
    if around and land.landscape.name != land.biome.landscape:
        land = land_of(None, around.biome)
    paved = land.country.ground in ("street", "square")
    return land._replace(country=replace(land.country, ground=GRASS)) if paved else land


def _dry(biome: Biome | None) -> Biome | None:
    return biome if biome and biome.battle else None
