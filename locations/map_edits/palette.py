"""The names with which a map can be painted, and the legend entry that each one stands for."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from generators.catalog.biomes import BIOMES, Biome, biome_of, zones
from generators.errors import did_you_mean
from generators.map_view import LAKE_ENTRY, BiomeEntry, LegendEntry
from locations.errors import InvalidInput

Entry = dict[str, Any]

TERRAIN, BIOME_LAYER, REALMS = LAYERS = ("terrain", "biomes", "realms")
UNCLAIMED = "unclaimed"
"""Stands for entry 0 of the realms, whose own name is empty."""

_NOUNS = {TERRAIN: "terrain", BIOME_LAYER: "biome", REALMS: "realm"}
_PLAIN_COLOR = "#a9a37e"


def folded(name: str) -> str:
    """A name without the differences that people overlook: case, and spaces against underscores."""
    return re.sub(r"[\s_-]+", " ", name.strip().casefold())


def resolve(data: Mapping[str, Any], is_world: bool, layer: str, name: str) -> tuple[str, str]:
    """The layer and the exact name that a caller means. A biome's name is accepted as a terrain too."""
    known: dict[str, str] = {}
    for each in (layer, BIOME_LAYER) if layer == TERRAIN and data.get(BIOME_LAYER) else (layer,):
        own = [entry["name"] for entry in data[each]["legend"][each != TERRAIN :]]
        if found := _match(name, own) or _match(name, usual_entries(each, is_world)):
            return each, found
        known |= dict.fromkeys([*own, *usual_entries(each, is_world)], each)
    if layer == REALMS:
        if folded(name) in ("", UNCLAIMED):
            return layer, data[REALMS]["legend"][0]["name"]
        known[UNCLAIMED] = layer
    hint = did_you_mean(name, known) or f" It can take: {', '.join(known)}."
    raise InvalidInput(f"This map has no {_NOUNS[layer]} called {name!r}.{hint}", known=list(known))


def paints(data: Mapping[str, Any], is_world: bool) -> list[Entry]:
    """The layer, name and colour of everything that `resolve` accepts for this map."""
    found = []
    for layer in filter(data.get, LAYERS):
        colors = {entry["name"]: entry["color"] for entry in data[layer]["legend"][layer != TERRAIN :]}
        for name, entry in usual_entries(layer, is_world).items():
            colors.setdefault(name, entry["color"])
        if layer == REALMS:
            colors[UNCLAIMED] = None
        found += [{"layer": layer, "name": name, "color": color} for name, color in colors.items()]
    return found


def _match(name: str, names: Iterable[str]) -> str | None:
    return min((each for each in names if folded(each) == folded(name)), key=name.__ne__, default=None)


@cache
def usual_entries(layer: str, is_world: bool) -> Mapping[str, Entry]:
    """By name, the entries that a layer can be given although its legend does not have them yet."""
    if layer == REALMS:
        return {}
    if layer == BIOME_LAYER:
        return {name: _biome_entry(BIOMES[name]) for name in zones()}
    if is_world:
        return _world_terrains()
    from generators.sites.urban.terrain import urban_legend

    return {entry["name"]: entry for entry in urban_legend().entries}


def _biome_entry(biome: Biome) -> Entry:
    zone, look = biome.zone, biome.picture
    assert zone is not None
    scatter = list(zone.scatter) if zone.scatter else None
    return BiomeEntry(
        biome.name, zone.color, zone.symbol, look.cover, scatter, look.pools, zone.climate
    )._asdict()


def _world_terrains() -> dict[str, Entry]:
    """The built-in world's tiles, lakes, and each terrain that a biome turns the ground into."""
    from generators.wfc import load_tileset

    looks = {tile.base: (tile.color, tile.speed or 0) for tile in load_tileset("overworld").tiles}
    for zone in zones().values():
        for name in filter(None, (zone.terrain, zone.hill_terrain)):
            looks.setdefault(name, (zone.color, BIOMES[name].speed if name in BIOMES else 1))
    entries = [
        LegendEntry(name, speed > 0, False, color or _PLAIN_COLOR, speed).as_json()
        for name, (color, speed) in looks.items()
    ]
    return {entry["name"]: entry for entry in (*entries, LAKE_ENTRY)}


def nature_of(entry: Mapping[str, Any]) -> Biome:
    """What a world's terrain is like: whether it is water, and its relief."""
    return biome_of(entry["name"], walkable=entry["walkable"]) or Biome(name=entry["name"])


def biome_for(terrain: Mapping[str, Any], before: Mapping[str, Any] | None) -> str:
    """The biome of land that is painted with this terrain, given the cell's biome until now, if any.

    That one stays if it suits the terrain. Otherwise it is a suitable one, of the same climate if possible.
    """
    suitable = {name: z for name, z in zones().items() if terrain["name"] in (z.terrain, z.hill_terrain)}
    if before and (before["name"] in suitable or not suitable):
        return str(before["name"])
    climates = (before and before.get("climate"), "temperate")

    def misfit(name: str) -> tuple[bool, ...]:
        zone = zones()[name]
        return (
            not zone.niches,
            *(not each or zone.climate != each for each in climates),
            zone.terrain != "plains",
        )

    return min(suitable or zones(), key=misfit)


def terrain_for(biome: str, terrain: Mapping[str, Any]) -> str:
    """What a land terrain becomes under a painted biome. Hills and mountains stay what they are."""
    zone, relief = zones().get(biome), nature_of(terrain).picture.relief
    if zone and relief == "flat":
        return zone.terrain
    return (zone and relief == "hills" and zone.hill_terrain) or terrain["name"]
