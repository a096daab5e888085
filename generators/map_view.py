"""The typed view through which all code reads a stored map, `representation_data`.

`map_schema` checks a map before it is stored. This module only decodes, each part on first use, and
imports numpy only for the arrays.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

R = TypeVar("R")
Rows = list[list[int]]
"""A grid, indexed [y][x]."""
Cells = list[list[int]]
"""A list of [x, y]."""


class LegendEntry(NamedTuple):
    name: str
    walkable: bool
    opaque: bool
    color: str
    speed: float
    cover: Literal["half", "three_quarters", "full"] | None = None

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value is not None}


LAKE_ENTRY = {"name": "lake", "walkable": False, "opaque": False, "color": "#4f8fc9", "speed": 0}
"""The stored legend entry of lakes, which come from the heights and from no tile set."""


class StoredPin(NamedTuple):
    tile: str | list[str]
    x: int
    y: int
    width: int = 1
    height: int = 1


class TileGrid(NamedTuple):
    """The solver's result, stored as `wfc`. `grid` indexes into `tiles`."""

    tileset: str
    width: int
    height: int
    cells_per_tile: int
    tiles: list[str]
    grid: Rows
    pins: list[StoredPin]


class River(NamedTuple):
    name: str
    points: Cells
    ends_in: Literal["sea", "lake", "river", "edge"]
    flow: list[int] | None = None
    description: str = ""


class Lake(NamedTuple):
    name: str
    level: int
    cells: Cells
    description: str = ""


class Range(NamedTuple):
    name: str
    points: Cells
    description: str = ""


class Road(NamedTuple):
    kind: str
    points: Cells


class Crossing(NamedTuple):
    kind: str
    x: int
    y: int


class Area(NamedTuple):
    """The ground of a room, building or district. It belongs to the child of that kind that stands in it."""

    kind: str
    rects: list[list[int]]
    """Each is [x, y, width, height]."""

    def holds(self, cell: Sequence[int] | None) -> bool:
        return _holds(self.rects, cell)

    def cells(self) -> list[tuple[int, int]]:
        return _cells_of(self.rects)


class NamedArea(NamedTuple):
    """A named part of a world, such as a sea, an island, a forest or a pass. Two of them may overlap."""

    type: str
    name: str
    label: Cells
    """The line along which its name is written, from west to east. One cell for a point, such as a pass."""
    rects: list[list[int]]
    """Its cells. Each is [x, y, width, height]."""
    description: str = ""

    @property
    def size(self) -> int:
        """How many cells it has."""
        return sum(width * height for _, _, width, height in self.rects)

    def holds(self, cell: Sequence[int] | None) -> bool:
        return _holds(self.rects, cell)

    def cells(self) -> list[tuple[int, int]]:
        return _cells_of(self.rects)


def _holds(rects: list[list[int]], cell: Sequence[int] | None) -> bool:
    return cell is not None and any(x <= cell[0] < x + w and y <= cell[1] < y + h for x, y, w, h in rects)


def _cells_of(rects: list[list[int]]) -> list[tuple[int, int]]:
    return [(x + dx, y + dy) for x, y, w, h in rects for dy in range(h) for dx in range(w)]


class BiomeEntry(NamedTuple):
    """A biome, with all that a picture needs to draw it."""

    name: str
    color: str
    symbol: str = "other"
    cover: Literal["bare", "grass", "scrub", "trees"] = "bare"
    scatter: list[float] | None = None
    """If the symbol is strewn over the ground: the distance between spots, and the share that get one."""
    pools: bool = False
    climate: str | None = None
    """The climate that it stands for. None if it occurs in several."""


class RealmEntry(NamedTuple):
    """A realm. `capital` is the key of one of the world's children."""

    name: str
    color: str
    capital: str | None = None
    form: str = ""
    """Its form of rule, such as `kingdom`."""
    description: str = ""

    @property
    def title(self) -> str:
        """Its full name, such as "Kingdom of Aldor". A name of several words is taken to be one already."""
        is_short = self.form and " " not in self.name
        return f"{self.form.title()} of {self.name}" if is_short else self.name


class Layer(Generic[R]):
    """A grid of indices into a legend, whose entry 0 stands for nothing: no biome, or no realm."""

    def __init__(self, stored: Mapping[str, Any], record: Callable[..., R]) -> None:
        self.legend: list[R] = [record(**entry) for entry in stored["legend"]]
        self.grid: Rows = stored["grid"]

    @cached_property
    def array(self) -> "NDArray[np.intp]":
        """`grid` as an array."""
        import numpy as np

        return np.array(self.grid, np.intp)

    def at(self, x: int, y: int) -> R | None:
        return self.legend[index] if (index := self.grid[y][x]) else None


def _layer(key: str, record: Callable[..., R]) -> "cached_property[Layer[R] | None]":
    """A property of `MapView` that decodes the layer under a key. A missing key gives None."""
    return cached_property(lambda view: Layer(view.data[key], record) if view.data.get(key) else None)


def _records(key: str, record: Callable[..., R]) -> "cached_property[list[R]]":
    """A property of `MapView` that decodes the list of objects under a key. A missing key gives []."""
    return cached_property(lambda view: [record(**each) for each in view.data.get(key, ())])


class MapView:
    """A stored map with typed parts. It shares its lists with `data`, so treat them as read-only."""

    rivers = _records("rivers", River)
    lakes = _records("lakes", Lake)
    ranges = _records("ranges", Range)
    roads = _records("roads", Road)
    crossings = _records("crossings", Crossing)
    areas = _records("areas", Area)
    named_areas = _records("named_areas", NamedArea)
    biomes = _layer("biomes", BiomeEntry)
    realms = _layer("realms", RealmEntry)

    def __init__(self, data: Mapping[str, Any]) -> None:
        self.data = data
        self.width: int = data["width"]
        self.height: int = data["height"]
        self.cell_size_m: float = data["cell_size_m"]
        self.grid: Rows = data["terrain"]["grid"]
        """Each cell's index into `legend`."""
        self.heights: Rows | None = data.get("heightfield") or None
        """Metres above the sea."""
        self.moisture: Rows | None = data.get("moisture") or None
        """Percent."""
        self.theme: str | None = data.get("theme")
        self.extra: Mapping[str, Any] = data.get("extra") or {}

    @cached_property
    def legend(self) -> list[LegendEntry]:
        return [LegendEntry(**entry) for entry in self.data["terrain"]["legend"]]

    @cached_property
    def wfc(self) -> TileGrid | None:
        stored = self.data.get("wfc")
        if not stored:
            return None
        return TileGrid(**stored | {"pins": [StoredPin(**pin) for pin in stored.get("pins", ())]})

    @cached_property
    def terrain_array(self) -> "NDArray[np.intp]":
        """`grid` as an array."""
        import numpy as np

        return np.array(self.grid, np.intp)

    def mask(self, *names: str) -> "NDArray[np.bool_]":
        """True for each cell whose terrain has one of these names."""
        import numpy as np

        return np.array([entry.name in names for entry in self.legend]).take(self.terrain_array)

    def contains(self, x: float, y: float) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def terrain_at(self, x: int, y: int) -> LegendEntry:
        return self.legend[self.grid[y][x]]

    def height_at(self, x: int, y: int) -> int:
        """Metres above the sea, or 0 on a map without heights."""
        return self.heights[y][x] if self.heights else 0

    def biome_at(self, x: int, y: int) -> BiomeEntry | None:
        """None on water, and on a map without biomes."""
        return self.biomes.at(x, y) if self.biomes else None

    def realm_at(self, x: int, y: int) -> RealmEntry | None:
        """None at sea, on unclaimed land, and on a map without realms."""
        return self.realms.at(x, y) if self.realms else None

    def named_areas_at(self, x: int, y: int) -> list[NamedArea]:
        """The named areas that hold a cell, the smallest first."""
        return sorted((each for each in self.named_areas if each.holds((x, y))), key=lambda each: each.size)
