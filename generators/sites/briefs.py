"""Typed briefs: what the generator that made a location has fixed for it. Any stored key may be missing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self


@dataclass(frozen=True)
class _Brief:
    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> Self:
        return cls(**{each.name: stored[each.name] for each in fields(cls) if each.name in stored})

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value is not None}


@dataclass(frozen=True)
class DungeonBrief(_Brief):
    theme: str | None = None
    """The theme that the name which its world gave it suggests."""


@dataclass(frozen=True)
class LevelBrief(_Brief):
    depth: int = 1
    levels: int | None = None
    size: Sequence[int] | None = None
    """The width and height, in tiles, that all levels of the dungeon share."""
    stairs_up: Sequence[int] | None = None
    stairs_down: Sequence[int] | None = None
    founder: str | None = None
    wet: bool | None = None
    """Whether the dungeon lies by a river or a shore."""
    story: str | None = None
    """The dungeon's description, of which the rooms may show traces."""
    peers: Sequence[int] | None = None
    """The depths of the levels that have its theme, and so share out that theme's sentences."""

    @property
    def stairs(self) -> dict[str, tuple[int, int]]:
        """The square of each stair that it has, by the stair's terrain."""
        both = {"stairs_up": self.stairs_up, "stairs_down": self.stairs_down}
        return {name: (square[0], square[1]) for name, square in both.items() if square}


@dataclass(frozen=True)
class RoomBrief(_Brief):
    """What is needed to rebuild a room that is kept through a re-roll."""

    purpose: str | None = None
    ground: Sequence[Sequence[int]] = ()
    """Its squares, as `[x, y, width, height]`."""
    plot: Sequence[int] | None = None
    """On a level: its rectangle of tiles in the plan. `style` is the tag of the tiles that built it."""
    style: str | None = None
    request: str | None = None
    """On a level: the name under which it was asked for."""
    furnishing: Sequence[int] | None = None
    """On a level: the seed of its furniture, and the square from which that was laid out."""
    notes: Mapping[str, Any] | None = None
    """On a level: its attributes, such as `trap`, without the attribute `keys`."""
    lie: int | None = None
    """In an interior: the seed of the floor plan."""


@dataclass(frozen=True)
class BuildingBrief(_Brief):
    """What a district stores with a notable building. `battle` and `castle` read it too."""

    use: str | None = None
    size: Sequence[int] | None = None
    """The width and height of its floor, in squares."""
    door: str | None = None
    """The side of its front door."""
    house: Mapping[str, Any] | None = None
    """Its entry in the district's `extra.drawing`."""
    ground: Sequence[Sequence[int]] | None = None
    """Its squares in the district, as `[x, y, width, height]`."""
    streets_seed: int | None = None
    """In a district that has no town, the seed of the main streets."""
    around: Sequence[str] = ()
    neighbours: Sequence[Sequence[int]] = ()
    """`around` and `neighbours` are the ground and the other houses around it, as `Footprint` gives them."""
    within: str | None = None
    """The kind of a parent that has no map, which this map then shows."""


@dataclass(frozen=True)
class FloorBrief(_Brief):
    """For a floor of a building or castle, other than the ground floor."""

    number: int = 0
    shell: Mapping[str, Any] | None = None
    within: str | None = None
    """As in `BuildingBrief`. If it is set, the location is no floor, whatever else its brief holds."""
