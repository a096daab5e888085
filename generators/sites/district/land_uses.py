"""Joins the catalog's land uses and building uses to the tiles of a district's tile set."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from generators.catalog.land_uses import LAND_USES, LandUse
from generators.catalog.uses import USES
from generators.catalog.wards import WARDS
from generators.errors import PluginError, did_you_mean
from generators.sites.legend import Cell
from generators.sites.options import SiteOptions
from generators.sites.urban.polygons import Point
from generators.sites.urban.zone_solver import role_of, tiles_for
from generators.wfc import Tile, TileSet

LANDMARKS = ("temple", "keep", "hall")
FIXED = ("street", "water", "beyond")
"""The tiles for ground that the district cannot build on."""


def _notable(name: str, width: float = 6.5, depth: float = 7.5) -> LandUse:
    widths, depths = (width, width + 1.5), (depth, depth + 1)
    return LandUse(name=name, width=widths, depth=depths, passage_chance=0.1, wing_chance=0.5, notable=True)


@cache
def land_uses() -> dict[str, LandUse]:
    """The catalog's land uses, and a notable one for each building use that has a lot or lists wards."""
    buildings = {}
    for name, use in USES.items():
        if ward := next((each for each in use.wards if each not in WARDS), None):
            hint = did_you_mean(ward, WARDS)
            raise PluginError(f"The catalog entry uses.{name} lists the unknown ward {ward!r}.{hint}")
        if use.lot or use.wards:
            lot = replace(_notable(name, *use.lot or ()), signs=use.signs, descriptions=use.descriptions)
            buildings[name] = replace(lot, central=use.central)
    return buildings | dict(LAND_USES)


def district_tiles(options: SiteOptions) -> TileSet:
    """The tile set to solve. A building use that lists wards gets a tile, which may touch any other."""
    return tiles_for(options, "district", [name for name, use in USES.items() if use.wards])


@lru_cache(maxsize=1024)
def use_of(tile: Tile) -> LandUse:
    """The land use that a tile's name or tags give. Any other tile is open ground of its own name."""
    known = land_uses()
    role = role_of(tile, known)
    if role != tile.base and "notable" in tile.tags:
        return replace(known[role], name=tile.base, notable=True, props="") if role else _notable(tile.base)
    if role or "built" in tile.tags:
        return known[role or "houses"]
    return LandUse(name=tile.base, form="open", ground=tile.base, block_area=2000)


class Zone(NamedTuple):
    """A solved tile, with the centre of the ground on it that can be built on."""

    tile: Cell
    point: Point
    use: LandUse
    pinned: bool = False

    @property
    def required(self) -> bool:
        """Whether it is pinned or notable, so that the blocks must make room for it."""
        return self.pinned or self.use.notable
