"""The schemas of the answers about routes and cells in /openapi.json."""

from pydantic import BaseModel, Field

from locations.arguments import Int64
from locations.serve.http.response_models import Edge, Location, WithWarnings

Cells = list[list[int]]


class Point(BaseModel):
    location_id: Int64 = Field(description="The location on whose map it lies.")
    x: float
    y: float


class _Stretch(BaseModel):
    start: Location = Field(alias="from")
    to: Location
    hours: float


class Leg(_Stretch):
    kind: str
    distance_m: float | None
    edge_id: Int64 | None = Field(description="Null for a stretch that follows no edge.")
    map_id: Int64 | None = Field(description="The location on whose map its cells lie.")
    cells: Cells


class Border(BaseModel):
    position: Point
    leaves: str | None = Field(description="A realm's name. Null for unclaimed land and the sea.")
    enters: str | None


class Route(_Stretch, WithWarnings):
    days: float = Field(description="Travel days of the mode, which have eight hours on foot.")
    distance_m: float
    legs: list[Leg]
    mode: str
    borders: list[Border]


class Reached(Point, WithWarnings):
    """The point that a traveller has reached."""


class Day(BaseModel):
    number: int
    hours: float
    distance_m: float
    passed: list[Location]
    position: Point | None = Field(description="Where the day ends.")
    towards: Location | None = Field(description="The next place on the way. Null on the last day.")


class Exit(BaseModel):
    edge: Edge
    to: Location | None = Field(description="Null where a party does not know where it leads.")
    direction: str | None
    hours: float | None


class CellGround(BaseModel):
    terrain: str
    biome: str | None
    height: int | None
    realm: str | None
    location: Location | None
    walkable: bool
    opaque: bool


class CellPath(BaseModel):
    cells: Cells
    hours: float
    distance_m: float


class VisibleCells(BaseModel):
    cells: Cells
