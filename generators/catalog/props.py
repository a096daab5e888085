"""Everything that a square of a site can hold: ground, walls and doors, and props such as furniture."""

from dataclasses import dataclass
from typing import Literal

from generators.catalog.section import Color, Record, Section


@dataclass(frozen=True, kw_only=True)
class Prop(Record):
    name: str
    color: Color
    speed: int | float = 0
    """0 cannot be walked on, and under 1 is difficult ground. Maps store it as it is written."""
    opaque: bool = False
    cover: Literal["half", "three_quarters", "full"] | None = None
    glyph: str | None = None
    """Its character on a text map."""
    drawing: str | None = None
    """For a prop with no built-in drawing: SVG elements, from -0.5 to 0.5 with its back to the north."""


PROPS = Section("props", Prop)
