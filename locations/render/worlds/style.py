"""What differs between the styles in the parts that they share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple


class PlaceSymbol(NamedTuple):
    """The SVG of a place symbol around its origin, and how far it reaches sideways, up and down."""

    svg: str
    side: float
    up: float
    down: float


@dataclass(frozen=True, slots=True)
class WorldStyle:
    """A style's colours and place symbols. `symbols` has a drawing for every value of `Kind.symbol`."""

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
