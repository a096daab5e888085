"""How a cell is drawn, from its terrain and the biome that it lies in."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from generators.catalog.biomes import Biome, BiomeLook, biome_of, zones
from generators.map_view import BiomeEntry, LegendEntry


class Growth(NamedTuple):
    """How the ground of a biome is drawn. It is looked up by the biome's symbol."""

    tree: str = "trees"
    """The symbol of the woods that stand in it."""
    warmth: float = 0
    """From −1 to 1. It tints the sea nearby, and moves the snow line."""
    woods: float = 0
    """How thickly single trees or bushes dot it, from 0 to 1."""
    texture: str | None = None
    """The pattern of its ground in the painted styles."""


_GROWTH = {
    "flake": Growth("firs", -1, texture="ice"),
    "moss": Growth("firs", -0.65, texture="patches"),
    "firs": Growth("firs", -0.4),
    "heather": Growth("firs", -0.3, texture="heather"),
    "shrubs": Growth(warmth=0.2, woods=0.2),
    "dunes": Growth("palms", 0.8, texture="dunes"),
    "acacias": Growth("acacias", 0.8, 0.3),
    "palms": Growth("palms", 1),
    "cinders": Growth(texture="lava"),
}


@dataclass(frozen=True, slots=True)
class DrawnTerrain:
    """A legend entry, the catalog's `biome` that its name suggests, and the `zone` that it lies in."""

    name: str
    color: str
    biome: Biome
    zone: BiomeEntry | None = None
    """An entry of the map's `biomes`. Water and a user's own terrain have none."""

    @classmethod
    def of(cls, entry: LegendEntry) -> Self:
        return cls(entry.name, entry.color, biome_for(entry.name, entry.walkable))

    def within(self, zone: BiomeEntry) -> Self:
        """This terrain in a biome. Water, and a terrain that is foreign to the biome, stay as they are."""
        own = _terrains_of(zone)
        watered = self.biome.zone is not None and self.biome.zone.watered == zone.name
        shared = self.look.relief != "flat" or any(each.terrain == self.name for each in zones().values())
        if self.biome.water or ((self.custom or not shared) and self.name not in own and not watered):
            return self
        keeps_color = self.custom and self.look.relief == "flat" and not watered
        return replace(self, zone=zone._replace(color=self.color) if keeps_color else zone)

    @property
    def look(self) -> BiomeLook:
        return self.biome.picture

    @property
    def custom(self) -> bool:
        """Whether neither the catalog nor a zone has colours for it, so that it keeps its legend's."""
        return not self.zone and (self.name != self.biome.name or self.look.hex_colors is None)

    @property
    def wooded(self) -> bool:
        return self.look.cover == "trees"

    @property
    def cover(self) -> str:
        """What grows on it. The terrain decides where the woods are, so a wooded biome is scrub elsewhere."""
        if self.wooded or not self.zone:
            return self.look.cover
        if self.zone.cover == "trees" or (self.zone.cover == "grass" and self.look.relief != "flat"):
            return "bare" if self.look.relief == "peaks" else "scrub"
        return self.zone.cover

    @property
    def growth(self) -> Growth:
        return _GROWTH.get(
            self.zone.symbol if self.zone else "" if self.wooded else self.look.symbol, Growth()
        )

    @property
    def woods(self) -> float:
        """How thickly trees stand on it, from 0 to 1."""
        if self.wooded or self.look.relief == "peaks" or not self.zone:
            return float(self.wooded)
        return 0.45 if self.zone.cover == "trees" else self.growth.woods

    @property
    def symbol(self) -> str:
        """The pictogram that stands for it."""
        if not self.zone or self.look.relief != "flat":
            return self.look.symbol
        if self.wooded:
            return self.growth.tree
        return (
            self.look.symbol
            if self.zone.cover == "trees" and self.look.cover == "grass"
            else self.zone.symbol
        )

    @property
    def scatter(self) -> tuple[str, float, float] | None:
        """The symbol that is strewn over it, the distance between spots, and the share that get one."""
        if not self.zone:
            return self.look.scatter and (self.look.symbol, *self.look.scatter)
        if self.wooded or self.look.relief == "peaks" or not self.zone.scatter:
            return None
        return self.zone.symbol, max(self.zone.scatter[0], 8), self.zone.scatter[-1]

    @property
    def pools(self) -> bool:
        return self.zone.pools and not self.wooded if self.zone else self.look.pools


def _terrains_of(zone: BiomeEntry) -> set[str | None]:
    """The names of a biome's own terrains.

    A biome that the catalog lacks, such as an imported one, has those of the biomes with the same symbol.
    """
    known = zones()
    alike = (
        [known[zone.name]] if zone.name in known else [e for e in known.values() if e.symbol == zone.symbol]
    )
    return {zone.name, *(name for each in alike for name in (each.terrain, each.hill_terrain))}


def biome_for(name: str, walkable: bool = True) -> Biome:
    """The biome that a terrain's name suggests, or else one with the default look."""
    return biome_of(name, walkable=walkable) or Biome(name=name)
