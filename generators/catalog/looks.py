"""Looks, such as `cave`: what the walls, ground and props of a site are like, in every picture style."""

from dataclasses import dataclass, field
from typing import Literal

from generators.catalog.section import Color, Record, Section
from generators.catalog.themes import THEMES
from generators.errors import PluginError, did_you_mean

TextureName = Literal["none", "flagstones", "bare_rock", "boards", "meadow", "reeds", "grit", "cobbles"]
VariantName = Literal[
    "camp_fire", "bedroll", "fungus", "cairn", "bush", "tree", "fir", "snowy_fir", "palm", "acacia",
    "willow", "jungle_tree", "dead_tree", "scrub", "fern", "rushes",
]  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class Look(Record):
    """The keys of an entry are explained under "Looks" in docs/site-pictures.md."""

    name: str
    walls: Literal["plain", "masonry", "rock", "blocks", "timber", "logs"] = "plain"
    wall_widths: tuple[float, float] | None = None
    underground: bool = False
    indoors: bool = False
    open_air: bool = False
    natural: bool = False
    round_rooms: bool = False
    basins: bool = False
    lush_grass: bool = False
    outlines: bool = False
    overview: bool = False
    grid: bool = True
    colors: dict[str, Color] = field(default_factory=dict)
    textures: dict[str, TextureName] = field(default_factory=dict)
    props: dict[str, VariantName] = field(default_factory=dict)


LOOKS = Section("looks", Look)
PLAIN_LOOK = Look(name="plain")


def look_of(theme: str | None) -> Look:
    """The look of a map's stored `theme`: that of the dungeon theme, else the look so named, or plain."""
    if theme is None or theme not in THEMES:
        return LOOKS.get(theme or "", PLAIN_LOOK)
    name = THEMES[theme].look
    if name not in LOOKS:
        raise PluginError(f"The theme {theme} has the unknown look {name!r}.{did_you_mean(name, LOOKS)}")
    return LOOKS[name]
