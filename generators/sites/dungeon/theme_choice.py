"""Chooses a dungeon's theme when none is asked for, and gives each of its levels one."""

from collections.abc import Mapping
from typing import Any, Literal

from generators.catalog.biomes import biome_of
from generators.catalog.themes import MIXED, THEMES, Mixture, Theme
from generators.contract import Context, Surroundings
from generators.names import theme_named
from generators.seeds import Stream
from generators.sites.briefs import DungeonBrief
from generators.sites.dungeon.theme_files import theme_of
from generators.sites.options import SiteOptions
from generators.wfc import TilesetError, load_tileset


def choose_theme(options: SiteOptions, context: Context, random: Stream, may_mix: bool) -> str:
    """Among the themes that have every pinned or weighted tile, picks the brief's, or else one at random."""
    first = next(iter(THEMES.values()))
    if options.tileset:
        tags = {tag for tile in options.tiles(first.tileset).tiles for tag in tile.tags}
        return next((theme for theme in THEMES.values() if theme.tile_tag in tags), first).name
    usable = [theme for theme in THEMES.values() if _has_named_tiles(theme, options)] or [first]
    odds = {theme.name: theme.odds for theme in usable if theme.at_random or theme.name in THEMES.built_in}
    upper, mixture = mixed_themes()
    if may_mix and upper.name in odds and mixture.below in odds:
        odds[MIXED] = mixture.odds
    wanted = DungeonBrief.read(context.brief).theme or theme_named(context.kind)
    if wanted in (*odds, *(theme.name for theme in usable)):
        return str(wanted)
    biome = biome_of((context.surroundings or Surroundings()).terrain)
    land: Literal["lowland", "upland"] = "upland" if biome and biome.upland else "lowland"
    weights = {name: each[land] for name, each in odds.items() if each.get(land)}
    return random.choice(list(weights), weights.values()) if weights else usable[0].name


def mixed_themes() -> tuple[Theme, Mixture]:
    """The upper theme of a `mixed` dungeon, and what lies below it."""
    return next((theme, theme.mixed) for theme in THEMES.values() if theme.mixed)


def level_themes(option: str | Mapping[str, Any], levels: int) -> list[Theme]:
    if option != MIXED:
        return [theme_of(option)] * levels
    upper, mixture = mixed_themes()
    return [upper] * ((levels + 1) // 2) + [THEMES[mixture.below]] * (levels // 2)


def _has_named_tiles(theme: Theme, options: SiteOptions) -> bool:
    try:
        for selector in (*options.weights, *(pin.tile for pin in options.pins)):
            load_tileset(theme.tileset).mask(selector)
    except TilesetError:
        return False
    return True
