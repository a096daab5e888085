"""What a generator is given and what it returns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, TypeVar

from generators.compass import Side
from generators.options import Options

OptionsT = TypeVar("OptionsT", bound=Options)

SELF = ""
"""In an edge, the key of the location that is being filled."""

SIBLING = "../"
"""In an edge, the prefix for another child of this location's owner, such as `"../level-2"`."""


@dataclass(frozen=True, kw_only=True)
class Surroundings:
    """What the parent's map shows at and around the location."""

    terrain: str = "plains"
    height: int = 0
    slope: tuple[float, float] = (0.0, 0.0)
    """Rise over run, eastwards and southwards."""
    roads: tuple[Side, ...] = ()
    river: tuple[Side, ...] = ()
    """Empty, or the side on which a river enters and then the other side, on which it leaves."""
    sea: tuple[Side, ...] = ()
    lake: tuple[Side, ...] = ()
    biome: str = ""
    """Empty on water, and below a map that has no biomes."""
    climate: str = "temperate"
    """The climate that the biome stands for, or else the nearest biome that stands for one."""
    bay: bool = False
    """Whether the sea beside it is a named bay."""


@dataclass(frozen=True, kw_only=True)
class Kept:
    """A child that survives a re-roll. The new map is built around it."""

    key: str
    name: str
    kind: str
    map_x: float | None = None
    """With `map_y`, where it must stay. None if it has no position yet, and the generator may choose."""
    map_y: float | None = None
    secret: bool = False
    number: int | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    brief: Mapping[str, Any] = field(default_factory=dict)
    """The brief that the child was made with, as `options` holds its options."""


@dataclass(frozen=True, kw_only=True)
class Context:
    """Every input besides the seed and the options."""

    name: str = ""
    """The location's name. Empty if the generator is to invent one. It must not change the map."""
    kind: str = ""
    surroundings: Surroundings | None = None
    """None if no map lies above the location."""
    brief: Mapping[str, Any] = field(default_factory=dict)
    """Instructions from the generator that made this location, such as where its stairs or borders lie."""
    kept: tuple[Kept, ...] = ()
    region: tuple[int, int, int, int] | None = None
    """X, y, width and height, in tiles, of the only part to re-roll. The rest stays as in `previous`."""
    previous: Mapping[str, Any] | None = None
    """The map that is being re-rolled in part."""


@dataclass(frozen=True)
class DraftEdge:
    """One direction of travel between two keys."""

    from_key: str
    to_key: str
    hours: float
    kind: str = "path"
    distance_m: float | None = None
    secret: bool = False
    geometry: Sequence[Sequence[int]] | None = None
    """The cells walked, as `[x, y]` on the draft's map, in the order of travel."""
    requires: str | None = None
    """The name of the key without which a party cannot pass."""
    attributes: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """JSON-ready data for the game."""

    def both_ways(self, hours_back: float | None = None) -> tuple["DraftEdge", "DraftEdge"]:
        """This edge and the one that leads back."""
        hours = self.hours if hours_back is None else hours_back
        cells = self.geometry[::-1] if self.geometry else None
        return self, replace(self, from_key=self.to_key, to_key=self.from_key, hours=hours, geometry=cells)


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What became of one request, such as a river or a port. Positions are in cells."""

    type: str
    name: str
    status: Literal["honoured", "moved"]
    x: int
    y: int
    reason: str = ""


@dataclass(frozen=True, kw_only=True)
class Draft:
    """A location as a generator proposes it.

    A generator returns one draft with a map, children and edges. Its children carry none of their own:
    each is filled by a generator in turn, at once if it is `eager` and otherwise when first needed.
    """

    key: str = SELF
    name: str = ""
    kind: str = ""
    description: str = ""
    number: int | None = None
    map_x: float | None = None
    map_y: float | None = None
    secret: bool = False
    attributes: Mapping[str, Any] = field(default_factory=dict)
    """JSON-ready data for the game. A re-roll renews it on a kept child too, except what people changed."""

    representation_type: Literal["world_map", "site_map", "battle_map"] | None = None
    representation_data: dict[str, Any] | None = None
    children: Sequence["Draft"] = ()
    edges: Sequence[DraftEdge] = ()
    outcomes: Sequence[Outcome] = ()

    generator: str | None = None
    """For a child: what fills it, in place of the default for its kind."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """For a child: that generator's options, as JSON-ready data."""
    brief: Mapping[str, Any] = field(default_factory=dict)
    """For a child: JSON-ready data that its generator receives as `context.brief`."""
    eager: bool = False

    generation: dict[str, Any] | None = None
    """The inputs that made this draft, as they are stored. `generate` sets it."""

    warnings: Sequence[str] = ()
    """Sentences for the user about inputs that were accepted but look like mistakes. They are not stored."""


@dataclass(frozen=True, kw_only=True)
class Generator(Generic[OptionsT]):
    """Declares a generator. An entry point in the group `locations.generators` names one of these."""

    name: str
    version: int
    """Raise it whenever the same inputs give another map."""
    summary: str
    kind: str
    """The kind of a new location that is made with this generator."""
    fills: tuple[str, ...] = ()
    """The kinds for which this generator is the default."""
    options: type[OptionsT]
    build: Callable[[int, OptionsT, Context], Draft]
    """Called with the seed, the options and the context."""
    regions: bool = False
    """Whether `build` honours `context.region`."""
    on_request: bool = False
    """If true, `expand` skips this generator's kinds unless it is asked for battle maps."""
    upgrade_options: Callable[[dict[str, Any]], dict[str, Any]] | None = None
    """Converts options stored by any version, including this one, to those that `options` accepts."""
