"""The colours and symbols that a world style passes to the drawing code that all styles share."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from locations.render.svg import number, tag


class PlaceSymbol(NamedTuple):
    """The SVG of a place symbol around its origin, and how far it reaches sideways, up and down."""

    svg: str
    side: float
    up: float
    down: float


@dataclass(frozen=True, slots=True)
class WorldStyle:
    """A style's colours and place symbols.

    `symbols` has a drawing for every value of `Kind.symbol`, and for each type of landmark.
    """

    ink: str
    paper: str
    river: str
    bank: str
    water_text: str
    road: str
    sea_lane: str
    symbols: Mapping[str, PlaceSymbol]
    road_casing: str | None = None
    text_size: float = 1.0
    sea_text: str | None = None
    """The colour of a sea's name, where the water is too dark for `water_text`."""

    def enlarged(self, factor: float) -> Self:
        """This style with larger symbols and letters."""
        if factor == 1:
            return self
        grow = f"scale({number(factor)})"
        symbols = {
            name: PlaceSymbol(tag("g", svg, transform=grow), side * factor, up * factor, down * factor)
            for name, (svg, side, up, down) in self.symbols.items()
        }
        return replace(self, symbols=symbols, text_size=self.text_size * factor)
