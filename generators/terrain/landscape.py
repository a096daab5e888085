"""What a generator hands to the shared pipeline: the ground, and what is wanted on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np

from generators.catalog.climates import DEFAULT_CLIMATE
from generators.compass import STEPS, Side
from generators.contract import Kept, Outcome
from generators.errors import InvalidOptions
from generators.grids.masks import Cell, Field, Ints, Mask, nearest
from generators.map_schema import MAX_SIDE
from generators.names import Language

_EXTREME_M = 100_000


@dataclass(frozen=True, kw_only=True)
class Landscape:
    """Bare ground, in cells. Cells below 0 are water: sea if they reach the map's edge, else lakes."""

    heights: Ints
    moisture: Ints
    terrain: Ints
    """Indices into `legend`."""
    legend: Sequence[dict[str, Any]]
    cell_size_m: float = 1000
    dry: Mask | None = None
    """Where a hollow must not become a lake."""
    pinned: Mask | None = None
    """Where a climate must not change the terrain."""
    coasts: Sequence[Side] = tuple(STEPS)
    """The sides that have sea. On the others, rivers and roads run off the map."""
    biomes: Ints | None = None
    """Set by the pipeline, as are the next two: each cell's `biome_index`."""
    runoff: Field | None = None
    fertility: Field | None = None
    """From 0 to 1, where a climate shapes the rivers and the places. None if it shapes nothing."""

    def __post_init__(self) -> None:
        """Checks the three grids, and converts them to contiguous int32."""
        shape = np.shape(self.heights)
        if len(shape) != 2 or not 2 <= min(shape) <= max(shape) <= MAX_SIDE:
            raise InvalidOptions(f"A landscape's heights must be a grid of 2 to {MAX_SIDE} cells each way.")
        bounds = (-_EXTREME_M, _EXTREME_M), (0, 100), (0, len(self.legend) - 1)
        for name, (low, high) in zip(("heights", "moisture", "terrain"), bounds, strict=True):
            grid = np.asarray(getattr(self, name))
            if grid.shape != shape or not low <= grid.min() <= grid.max() <= high:
                raise InvalidOptions(
                    f"A landscape's {name} must be {shape[0]} rows of {shape[1]} numbers "
                    f"from {low} to {high}."
                )
            whole = np.floor(grid) if grid.dtype.kind == "f" else grid
            object.__setattr__(self, name, np.ascontiguousarray(whole, dtype=np.int32))

    @cached_property
    def speeds(self) -> Field:
        """Each cell's factor on the walking pace; 0 where nobody can walk."""
        speeds: Field = np.array([float(entry["speed"] * entry["walkable"]) for entry in self.legend])
        return speeds.take(self.terrain)

    @cached_property
    def outlets(self) -> Mask:
        """The land on the edges that have no coast."""
        return edges(self.heights.shape, inland_sides(self.coasts)) & (self.heights >= 0)

    def terrain_at(self, cell: Cell) -> str:
        """The name of a cell's terrain."""
        return str(self.legend[self.terrain[cell[1], cell[0]]]["name"])


@dataclass(frozen=True)
class Target:
    """Where something was requested: anywhere in `zone`, best near `cell`. Messages call it `words`."""

    words: str
    cell: Cell
    zone: Mask

    def holds(self, cell: Cell) -> bool:
        """Whether a request that ends up on this cell was honoured."""
        return bool(self.zone[cell[1], cell[0]])

    def best_of(self, cells: Mask) -> Cell | None:
        """The one of these cells that meets the request best, if there are any."""
        return nearest(cells & self.zone, self.cell) or nearest(cells, self.cell)


@dataclass(frozen=True, kw_only=True)
class RiverWish:
    """A river that must exist. An end that is text is the name of a river or lake."""

    name: str
    source: Target
    mouth: Target | str | None
    """None for whichever shore is easiest to reach."""
    span: int = 6
    """How many cells should at least lie between its ends."""


@dataclass(frozen=True, kw_only=True)
class PlaceWish:
    """A place that must exist."""

    key: str
    name: str
    kind: str
    at: Target | str | None
    """Text names a wished river, or an earlier wished place. None leaves the choice open."""
    description: str = ""
    implied: bool = False
    """Whether it is only wanted as a realm's capital, and so has no outcome of its own."""


@dataclass(frozen=True, kw_only=True)
class AreaWish:
    """A named area that must exist. With a `biome`, its cells are given that biome."""

    type: str
    cells: Mask
    name: str = ""
    description: str = ""
    biome: str = ""
    point: Cell | None = None
    """Where its name belongs, if not along its middle."""


@dataclass(frozen=True, kw_only=True)
class RealmWish:
    """A realm that must exist. What is left empty is invented."""

    capital: str
    """The key of a wished place."""
    name: str = ""
    description: str = ""
    at: Target | None = None
    border: str = ""
    """The name of a river or a range."""
    form: str = ""
    color: str = ""
    language: Language | None = None


@dataclass(frozen=True, kw_only=True)
class Wishes:
    """The places, rivers, climate, realms and names that are requested on a landscape."""

    places: int | None = None
    """How many named places, with those that are kept or wished. None for as many as suit the land."""
    kept: Sequence[Kept] = ()
    sites: Sequence[PlaceWish] = ()
    rivers: Sequence[RiverWish] = ()
    great_river: int = 0
    """If the flow makes no river of this many cells, one is cut."""
    lake_names: Mapping[Cell, str] = field(default_factory=dict)
    descriptions: Mapping[str, str] = field(default_factory=dict)
    """Those of rivers, lakes and ranges, by name."""
    climate: tuple[str, str] = (DEFAULT_CLIMATE, DEFAULT_CLIMATE)
    """The north's and the south's."""
    areas: Sequence[AreaWish] = ()
    realms: Sequence[RealmWish] = ()
    realm_count: int | None = None
    """With the wished ones. None for only those or, if there are none, for as many as suit the land."""
    language: Language | None = None


def inland_sides(coasts: Sequence[Side]) -> list[Side]:
    return [side for side in STEPS if side not in coasts]


def edges(shape: tuple[int, ...], sides: Sequence[Side], depth: int = 1) -> Mask:
    """The cells within `depth` of these sides of the map."""
    mask = np.zeros(shape, dtype=bool)
    strips = {
        "north": mask[:depth],
        "south": mask[-depth:],
        "west": mask[:, :depth],
        "east": mask[:, -depth:],
    }
    for side in sides:
        strips[side][:] = True
    return mask


def kept_cell(kept: Kept) -> Cell | None:
    return None if kept.map_x is None or kept.map_y is None else (int(kept.map_x), int(kept.map_y))


def outcome(type: str, name: str, cell: Cell, reason: str = "") -> Outcome:
    """The outcome of a request: `moved` if a reason is given, else `honoured`."""
    status: Literal["honoured", "moved"] = "moved" if reason else "honoured"
    return Outcome(type=type, name=name, status=status, x=cell[0], y=cell[1], reason=reason)
