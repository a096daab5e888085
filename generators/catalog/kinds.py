"""Location kinds, such as `village` and `bridge`, and what each means to the generators and the pictures."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from generators.catalog.section import Record, Section


@dataclass(frozen=True, kw_only=True)
class Label(Record):
    """How a place's name is lettered on a world. Larger names are placed first."""

    size: float = 15
    bold: bool = True
    italic: bool = False
    spacing: float = 0.01


SiteFactor = Literal["ease", "fresh_water", "shelter", "riverbank", "lakeside", "on_river", "coast", "chance"]
"""What is measured of each cell. `generators.terrain.site_scores` explains them."""

Symbol = Literal[
    "city", "town", "port", "village", "ruin", "dungeon", "bridge", "ford",
    "castle", "tower", "mine", "temple", "inn", "other",
]  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class Kind(Record):
    name: str
    filled_by: str | None = None
    """The generator that makes its map."""
    may_group: bool = False
    """Whether it only groups its children until it has a map. One that has children gets none by default."""
    town_size: tuple[int, int] | None = None
    """The default size of its map in tiles, if it is a settlement."""
    rural: bool = False
    """Whether it is built as loose cottages, with no wall by default."""
    harbour: bool = False
    """Whether it stands by the sea and has docks."""
    crossing: bool = False
    """Whether it carries a road over water, so that deleting it cuts the road."""
    battle_scene: str | None = None
    """The scene of its battle map, if it is an outdoor place."""
    text_rank: int = 99
    """Where places share a character of a text map, the one with the lowest rank is shown."""
    site: Mapping[SiteFactor, float] = field(default_factory=dict, hash=False)
    """The weights of the factors by which a world chooses its cell. With none, it is sited like a ruin."""
    site_cap: float = float("inf")
    """Cells that score above this, before chance is added, are all equally good."""
    site_order: int = 99
    """Kinds with a lower number choose their cells first."""
    spacing: float = 1
    """Multiplies the least distance between two places, if both are of this kind."""
    opening_turn: int | None = None
    turns: tuple[int, ...] = ()
    """Its positions in the order in which a world gives kinds to its places.

    The first places get their kinds by `opening_turn`. For the rest, the order of all `turns` repeats.
    """
    roads: Literal["hub", "road", "trail"] = "trail"
    """A hub has roads to its neighbouring hubs. Any other place gets a road or a trail to the network."""
    wild: bool = False
    """Whether it belongs on rough ground, and roads keep away from it."""
    capital: bool = False
    """Whether a route into the world starts at the first place of this kind."""
    name_forms: tuple[str, ...] = ()
    upland_name_forms: tuple[str, ...] = ()
    """Patterns for its name, such as `Tomb of {0}`. With none, it is named as a settlement."""
    symbol: Symbol = "other"
    """Which of a world style's drawings marks it. A kind with a drawing's name has that one by default."""
    label: Label = Label()
    farmland: int = 0
    """How far the fields around it reach in a world's picture, in picture units."""


KINDS = Section("kinds", Kind)


@lru_cache(maxsize=256)
def kind_of(name: str) -> Kind:
    """The record of a kind. A user's own kind that has no entry gets the defaults."""
    return KINDS.get(name) or Kind(name=name)
