"""The pydantic schema that validates a stored map, `representation_data`. To read one, use `map_view`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from math import isfinite
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    GetPydanticSchema,
    JsonValue,
    ValidationError,
    WrapValidator,
    create_model,
    model_validator,
)

from generators import map_view
from generators.options import explain

FORMAT = 1
MAX_SIDE = 1024
SQUARE_M = 1.524

Grid = list[list[int]]
Cells = Annotated[list[Annotated[list[int], Field(min_length=2, max_length=2)]], Field(min_length=1)]
Rects = Annotated[list[Annotated[list[int], Field(min_length=4, max_length=4)]], Field(min_length=1)]
Color = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
Speed = Annotated[float, Field(ge=0)]
Scatter = Annotated[list[Annotated[float, Field(gt=0)]], Field(min_length=2, max_length=2)]
Side = Annotated[int, Field(ge=1, le=MAX_SIDE)]


class _StrictModel(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False, defer_build=True)


def _strict(record: Any, **narrower: object) -> GetPydanticSchema:
    """Validates a record of `map_view` as a JSON object. `narrower` gives some fields a stricter type."""
    types, defaults = record.__annotations__ | narrower, record._field_defaults
    fields: dict[str, Any] = {key: (kind, defaults.get(key, ...)) for key, kind in types.items()}
    # A named tuple without a docstring gets its signature as one, which is no description for the API.
    doc = None if f"{record.__name__}(" in str(record.__doc__) else record.__doc__
    model = create_model(record.__name__, __base__=_StrictModel, __doc__=doc, **fields)
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(model))


LegendEntry = Annotated[map_view.LegendEntry, _strict(map_view.LegendEntry, color=Color, speed=Speed)]
StoredPin = Annotated[map_view.StoredPin, _strict(map_view.StoredPin)]
River = Annotated[map_view.River, _strict(map_view.River, points=Cells)]
Lake = Annotated[map_view.Lake, _strict(map_view.Lake, cells=Cells)]
Range = Annotated[map_view.Range, _strict(map_view.Range, points=Cells)]
Road = Annotated[map_view.Road, _strict(map_view.Road, points=Cells)]
Crossing = Annotated[map_view.Crossing, _strict(map_view.Crossing)]
Area = Annotated[map_view.Area, _strict(map_view.Area, rects=Rects)]
NamedArea = Annotated[map_view.NamedArea, _strict(map_view.NamedArea, label=Cells, rects=Rects)]
BiomeEntry = Annotated[map_view.BiomeEntry, _strict(map_view.BiomeEntry, color=Color, scatter=Scatter | None)]
RealmEntry = Annotated[map_view.RealmEntry, _strict(map_view.RealmEntry, color=Color)]


class Terrain(_StrictModel):
    legend: list[LegendEntry] = Field(min_length=1)
    grid: Grid


class Biomes(_StrictModel):
    legend: list[BiomeEntry] = Field(min_length=1)
    grid: Grid


class Realms(_StrictModel):
    legend: list[RealmEntry] = Field(min_length=1)
    grid: Grid


class Wfc(_StrictModel):
    tileset: str
    width: Side
    height: Side
    cells_per_tile: Side
    tiles: list[str]
    grid: Grid
    pins: list[StoredPin] = []


def _check_extra(extra: object, check: Callable[[object], object]) -> object:
    """A fast path for plain JSON. Pydantic's own check is slow on a town's tens of thousands of numbers."""
    with suppress(OverflowError, RecursionError):
        if isinstance(extra, dict) and is_plain_json(extra):
            return extra
    return check(extra)


def is_plain_json(value: object) -> bool:
    """A quick test that accepts only the exact built-in types. It may raise on a cycle or a huge number."""
    if type(value) is list:
        types = set(map(type, value))
        items = list(chain.from_iterable(value)) if types == {list} else value  # Rows are checked as one.
        numbers = {int, float}.issuperset(types if items is value else map(type, items))
        return isfinite(sum(items)) if numbers else all(map(is_plain_json, value))
    if type(value) is dict:
        return {str}.issuperset(map(type, value)) and all(map(is_plain_json, value.values()))
    return isfinite(value) if type(value) is float else value is None or type(value) in (int, str, bool)


class Map(_StrictModel):
    format: Literal[1]
    width: Side
    height: Side
    cell_size_m: float = Field(gt=0)
    heightfield: Grid | None = None
    moisture: Grid | None = None
    terrain: Terrain
    biomes: Biomes | None = None
    realms: Realms | None = None
    wfc: Wfc | None = None
    rivers: list[River] = []
    lakes: list[Lake] = []
    ranges: list[Range] = []
    roads: list[Road] = []
    crossings: list[Crossing] = []
    areas: list[Area] = []
    named_areas: list[NamedArea] = []
    theme: str | None = None
    extra: Annotated[dict[str, JsonValue], WrapValidator(_check_extra)] = {}

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        for key in ("terrain", "biomes", "realms"):
            if layer := getattr(self, key):
                _check_grid(f"{key}.grid", layer.grid, self.width, self.height, len(layer.legend))
        _check_grid("heightfield", self.heightfield, self.width, self.height)
        _check_grid("moisture", self.moisture, self.width, self.height, 101)
        if self.wfc:
            _check_grid("wfc.grid", self.wfc.grid, self.wfc.width, self.wfc.height, len(self.wfc.tiles))
        for part, cells in self._cells():
            for x, y in cells:
                if not (0 <= x < self.width and 0 <= y < self.height):
                    raise ValueError(f"{part} reach {x},{y}, outside the map")
        if any(river.flow is not None and len(river.flow) != len(river.points) for river in self.rivers):
            raise ValueError("a river's flow needs one number for each of its points")
        return self

    def _cells(self) -> Iterator[tuple[str, Iterable[Sequence[int]]]]:
        yield from (("rivers", river.points) for river in self.rivers)
        yield from (("lakes", lake.cells) for lake in self.lakes)
        yield from (("ranges", chain.points) for chain in self.ranges)
        yield from (("roads", road.points) for road in self.roads)
        yield "crossings", [[crossing.x, crossing.y] for crossing in self.crossings]
        yield from (("named_areas", area.label) for area in self.named_areas)
        for key in ("areas", "named_areas"):
            rects = (rect for area in getattr(self, key) for rect in area.rects)
            yield key, (cell for x, y, w, h in rects for cell in ((x, y), (x + w - 1, y + h - 1)))


def _check_grid(name: str, grid: Grid | None, width: int, height: int, bound: int | None = None) -> None:
    if grid is None:
        return
    if len(grid) != height or any(len(row) != width for row in grid):
        raise ValueError(f"{name} is not {height} rows of {width}")
    if bound is not None and not all(0 <= value < bound for value in set().union(*grid)):
        raise ValueError(f"{name} holds a value outside 0 to {bound - 1}")


def map_fault(data: Any) -> str | None:
    """What is wrong with a map, or None if it is valid."""
    try:
        Map.model_validate(data)
    except ValidationError as error:
        return explain(error)
    return None
