"""Dungeon themes, such as `crypt`: how a level is laid out, furnished, described and drawn.

In a list of choices, an entry that is repeated is likelier. In text, `{founder}` becomes a person's name.
"""

import re
from dataclasses import dataclass
from typing import Any, Literal

from generators.catalog.section import Record, Section

MIXED = "mixed"
"""The value of a dungeon's `theme` option that puts levels of one theme over levels of another."""

Odds = dict[Literal["lowland", "upland"], float]


@dataclass(frozen=True, kw_only=True)
class PlanRules(Record):
    """How rooms and corridors are planned. Lengths are in tiles, and chances and shares in percent."""

    room_sizes: str
    """Choices of BREADTHxDEPTH as seen from the entrance, separated by spaces. `1x1` is a corridor's fork."""
    gaps: tuple[int, ...]
    """Choices for the length of the corridor to a new room."""
    cover: int
    """The share of the tiles at which growth stops."""
    dead_end_links: tuple[dict[Literal["longest", "least_side"], int], ...]
    """The searches, in order, for a second corridor from each dead end. See `LinkRules` in corridors.py."""
    winding: int = 0
    """The chance that a corridor has a sideways jog."""
    symmetry: int = 0
    """The chance that a new room is mirrored."""
    irregular: int = 0
    """The share of the rooms that the solver may widen beyond their rectangles."""
    disorder: int = 1 << 20
    """The next room grows from one of this many oldest unused room sides. At 1, growth is breadth-first."""
    neat: bool = False
    """Whether corridors avoid sides of two tiles, where they would meet the room in a corner."""
    avoids_edge: bool = False
    """Whether the map's outermost tiles stay unused, because they would cut walls off straight."""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"([1-9]\d?x[1-9]\d?\b\s*)+", self.room_sizes):
            raise ValueError('write room_sizes like "3x3 3x2"')
        if min(self.gaps, default=-1) < 0 or self.disorder < 1:
            raise ValueError("gaps must list lengths of 0 or more, and disorder must be 1 or more")


@dataclass(frozen=True, kw_only=True)
class Flooding(Record):
    chance: float
    """The chance, from 0 to 1, that a level has water. It is 0.3 higher by a river or a shore."""
    percent: tuple[int, int]
    """The least and the most of the floor that the water then covers."""
    stream: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.percent[0] <= self.percent[1] <= 100:
            raise ValueError("percent must be the least and then the most, from 0 to 100")


@dataclass(frozen=True, kw_only=True)
class Mixture(Record):
    below: str
    """The theme of the lower half of the levels."""
    odds: Odds
    lines: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Purpose(Record):
    """What a room was used for, such as a chapel."""

    names: tuple[str, ...]
    lines: tuple[str, ...]
    furniture: tuple[str, ...] = ("",)
    """Choices of `pattern:prop` pairs. Only the first pair is sure to be placed, so `lines` may name that."""
    squares: tuple[int, int] = (0, 1 << 30)
    """The least and the most squares that the room may have."""
    role: Literal["", "entrance", "descent", "goal", "secret"] = ""
    """`descent` is the room by the stairs down, and `goal` the far end of the last level."""
    shape: Literal["", "niched", "round"] = ""
    weight: float = 1


@dataclass(frozen=True, kw_only=True)
class Theme(Record):
    name: str
    look: str
    """The entry of the section `looks` in which its levels are drawn."""
    words: tuple[str, ...] = ()
    """A dungeon that a world has placed gets this theme if its name holds one of these words."""
    tileset: str | dict[str, Any]
    """A built-in tile set's name, a file or an inline definition."""
    tile_tag: str | None = None
    """A user's tile set that has this tag gets this theme. One with no theme's tag gets the first theme."""
    odds: Odds
    """Its weight when the seed chooses. For an added theme, that happens only if `at_random` is set."""
    at_random: bool = False
    mixed: Mixture | None = None
    """The first theme that has this forms the upper levels of a `mixed` dungeon."""
    eroded: bool = False
    """Whether its walls are roughened. If not, its rooms get doors."""
    plan: PlanRules
    water: Flooding
    rooms: dict[str, Purpose]
    origins: tuple[str, ...]
    fates: tuple[str, ...]
    """A dungeon's description is one of `origins` and then one of `fates`."""
    dry: tuple[str, ...]
    wet: tuple[str, ...]
    """A level's description is one of `dry` or of `wet`."""
    adjectives: tuple[str, ...]
    """These tell rooms apart once a purpose's names are used up."""
    details: tuple[str, ...]
    """Sentences that may follow any room's description."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.rooms:
            raise ValueError("rooms may not be empty")
        if self.name == MIXED or min(self.odds.values(), default=0) < 0:
            raise ValueError(f"a theme may not be called {MIXED} or have odds below 0")


THEMES = Section("themes", Theme)
