"""What differs between the styles in the parts that they share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple


class Emblem(NamedTuple):
    """The drawing of a kind of place around its origin, and how far it reaches sideways, up and down."""

    svg: str
    side: float
    up: float
    down: float


@dataclass(frozen=True, slots=True)
class Inks:
    """`emblems` has a drawing for each built-in kind, and one named `other` for the rest."""

    ink: str
    paper: str
    river: str
    bank: str
    water_text: str
    road: str
    sea_lane: str
    emblems: Mapping[str, Emblem]
    road_casing: str | None = None
    text_size: float = 1.0
