"""Dungeon themes, such as `crypt`: how a level is laid out, furnished, described and drawn.

In a list of choices, an entry that is repeated is likelier. In text, `{founder}` becomes a person's name.

A line about a room may start with conditions on what the room holds: `[tomb]` exactly one tomb, `[tomb+]`
several, `[tomb*]` any, `[-shallows]` none, and `[tomb -shallows]` both of these.
"""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from generators.catalog.section import Record, Section

MIXED = "mixed"
"""The value of a dungeon's `theme` option that puts levels of one theme over levels of another."""

_SIZES = re.compile(r"([1-9]\d?x[1-9]\d?\b\s*)+")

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
    spine: str = ""
    """Sizes for a hall straight ahead of the first room. The first that fits is taken."""
    towers: bool = False
    """Whether a round room stands in each corner, with a straight gallery from each to the next."""

    def __post_init__(self) -> None:
        if not all(_SIZES.fullmatch(each) for each in (self.room_sizes, self.spine or "1x1")):
            raise ValueError('write room_sizes and spine like "3x3 3x2"')
        if min(self.gaps, default=-1) < 0 or self.disorder < 1:
            raise ValueError("gaps must list lengths of 0 or more, and disorder must be 1 or more")
        links = [number for each in self.dead_end_links for number in each.values()]
        shares = (self.cover, self.winding, self.symmetry, self.irregular)
        if not all(0 <= each <= 100 for each in (*shares, *self.gaps, *links)) or self.disorder > 1 << 20:
            raise ValueError("lengths and percentages must be from 0 to 100")
        if len(self.dead_end_links) > 8:
            raise ValueError("dead_end_links may list 8 searches")


@dataclass(frozen=True, kw_only=True)
class Tracks(Record):
    """The main ways of a level, such as rails. They lead from the stairs up to the stairs down."""

    prop: str = ""
    """What is laid along their middle."""
    end: str = ""
    """What stands where one ends in a room."""
    rooms: int = 0
    """The share of the rooms, in percent, to which they also lead."""
    corridors: int = 0
    """They also follow every corridor of at least this many squares. At 0 they follow none."""
    in_rooms: bool = True
    """Whether `prop` is laid through rooms too."""
    wide: bool = False
    """Whether their corridors are three squares wide."""


@dataclass(frozen=True, kw_only=True)
class Sight(Record):
    """What a description calls a prop."""

    name: str = ""
    one: str
    """Such as "a tomb"."""
    several: str = ""
    """Such as "tombs". Without it, the prop is never counted, as rubble is not."""
    verb: str = "stand"
    joins: bool = False
    """Whether neighbouring squares of it count as one."""


@dataclass(frozen=True, kw_only=True)
class Perils(Record):
    """The game master's notes on rooms. Every line may have conditions."""

    triggers: tuple[str, ...] = ()
    effects: tuple[str, ...] = ()
    """A trap is one of `triggers` and then one of `effects`."""
    hazards: tuple[str, ...] = ()
    treasures: tuple[str, ...] = ()
    inhabitants: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Who may live here now, each with the signs that they leave."""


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
    """Choices of `pattern:prop` pairs. Only the first pair is sure to be placed."""
    floor: str = ""
    """The prop that paves the room."""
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
    titles: tuple[str, ...] = ()
    """Names for a dungeon that has none. Without any, it is named as a world would name it."""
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
    drifts: bool = False
    """Whether its corridors stay straight where the walls are roughened."""
    doors: float = 0.72
    """The chance, from 0 to 1, that a room's entrance has a door."""
    gates: tuple[str, ...] = ("locked_door", "locked_door", "portcullis")
    """Choices for the prop that a key opens."""
    plan: PlanRules
    tracks: Tracks = Tracks()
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
    traces: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """More such sentences, under words that the dungeon's description must hold for them to be used."""
    nouns: tuple[str, str] = ("chamber", "hall")
    """What a description calls a room, and a large one."""
    stone: tuple[str, ...] = ("bare stone",)
    """Choices for what the walls are made of."""
    sights: dict[str, Sight] = field(default_factory=dict)
    """The props that it words otherwise than the section `sights` does."""
    perils: Perils = field(default_factory=Perils)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.rooms:
            raise ValueError("rooms may not be empty")
        if self.name == MIXED or min(self.odds.values(), default=0) < 0:
            raise ValueError(f"a theme may not be called {MIXED} or have odds below 0")
        if {"door", "secret_door", "barred_door", "floor"}.intersection(self.gates):
            raise ValueError("gates must name props that only locks use, such as locked_door or portcullis")
        names = (*self.titles, *self.adjectives, *(n for each in self.rooms.values() for n in each.names))
        if not all(0 < len(name.strip()) <= 60 for name in names):
            raise ValueError("titles, adjectives and rooms' names must have 1 to 60 characters")


THEMES = Section("themes", Theme)
SIGHTS = Section("sights", Sight)
