"""Landscapes, such as `desert`: the colours, plants, roofs and farmland of the sites in a biome."""

from dataclasses import dataclass, field, replace
from typing import Literal

from generators.catalog.looks import Look, VariantName
from generators.catalog.section import Color, Record, Section

DEFAULT_LANDSCAPE = "temperate"


@dataclass(frozen=True, kw_only=True)
class Landscape(Record):
    name: str
    colors: dict[str, Color] = field(default_factory=dict)
    props: dict[str, VariantName] = field(default_factory=dict)
    """`colors` and `props` replace those of a site's look, such as the drawing of a `tree`."""
    lush: bool = True
    """Whether its grass has patches of moss."""
    roof: Literal["tiles", "thatch", "flat"] = "tiles"
    roof_colors: tuple[Color, ...]
    notable_roof: Color
    """The colour of the roofs of landmarks and of named buildings."""
    country: dict[str, float] = field(default_factory=dict)
    """Factors for the weights of a town's tiles `farm`, `orchard`, `wood` and `meadow`. 0 forbids one."""
    irrigated: bool = False
    """Whether farms and orchards keep to the river or, where there is none, to the town's edge."""
    patch: str | None = None
    patchiness: float = 0
    """A second terrain, and the share of the open ground that it takes, from 0 to 1."""

    def dressing(self, look: Look) -> Look:
        """A look as it appears in this landscape."""
        if self.lush and not (self.colors or self.props):
            return look
        colors, props = look.colors | self.colors, look.props | self.props
        return replace(look, colors=colors, props=props, lush_grass=look.lush_grass and self.lush)


LANDSCAPES = Section("landscapes", Landscape)
