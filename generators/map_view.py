"""The typed view through which all code reads a stored map, `representation_data`.

`map_schema` checks a map before it is stored. This module only decodes, each part on first use, and
imports numpy only for the arrays.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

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
    ends_in: Literal["sea", "lake", "river"]
    flow: list[int] | None = None


class Lake(NamedTuple):
    name: str
    level: int
    cells: Cells


class Range(NamedTuple):
    name: str
    points: Cells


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
        return cell is not None and any(
            x <= cell[0] < x + w and y <= cell[1] < y + h for x, y, w, h in self.rects
        )

    def cells(self) -> list[tuple[int, int]]:
        return [(x + dx, y + dy) for x, y, w, h in self.rects for dy in range(h) for dx in range(w)]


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
