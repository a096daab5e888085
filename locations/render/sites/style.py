"""The styles of site pictures, such as `parchment`. The records are in styles.toml, which explains each key.

A style says how things are drawn. What a site is made of, such as rough rock, is its look in the catalog.
"""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from locations.render.colors import lighten, mix


@dataclass(frozen=True, kw_only=True, eq=False)
class SiteStyle:
    ink: str
    paper: str
    blank: str
    text: str
    accent: str
    halo: str
    secret: str
    wash: str | None = None
    tint_strength: float = 1.0
    rock_pen: float = 1.0
    aged_paper: bool
    lighting: bool
    rock: Literal["hatched", "boulders"]
    props: Literal["symbols", "pictures"]
    foliage: Literal["outlined", "shaded"]
    textures: Literal["sparse", "full"]
    shores: Literal["ripples", "foam"]
    colors: Mapping[str, str]
    town_colors: Mapping[str, str]
    amounts: Mapping[str, float]
    detailed: bool = True
    """Set for each map: whether a cell has enough pixels for hatching and textures."""

    def tone(self, color: str, depth: float = 0.0) -> str:
        """A thing's natural colour or, in a style with a wash, the tone from blank (0) to the wash (1)."""
        return mix(self.blank, self.wash, depth) if self.wash else color

    def tint(self, color: str, share: float, base: str | None = None) -> str:
        """A thing's natural colour or, in a style with a wash, `share` of it mixed into `base` or blank."""
        return mix(base or self.blank, color, share * self.tint_strength) if self.wash else color

    def pen(self, color: str, light: float) -> str:
        """The colour for lines on a surface: its own colour lightened or, in a style with a wash, the ink."""
        return self.ink if self.wash else lighten(color, light)


@cache
def site_styles() -> dict[str, SiteStyle]:
    records = tomllib.loads(Path(__file__).with_name("styles.toml").read_text("utf-8"))
    return {name: SiteStyle(**record) for name, record in records.items()}
