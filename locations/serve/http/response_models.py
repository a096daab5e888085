"""The schemas of the answers in /openapi.json, whose names clients rely on.

Routes write their JSON directly, for speed. The tests check every answer against these models.
"""

from datetime import datetime
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel, Field

from generators.map_schema import Map
from locations.arguments import Int64
from locations.serve.http.api_errors import STATUS

T = TypeVar("T")

MapType = Literal["world_map", "site_map", "battle_map"]


def file_content(*media_types: str) -> dict[str, Any]:
    """The description of an answer that is a file of one of these types."""
    schemas = {each: {"type": "string", "format": "binary", "contentMediaType": each} for each in media_types}
    return {
        each: {"schema": {"type": "object"} if each.endswith("json") else schemas[each]} for each in schemas
    }


class Error(BaseModel):
    code: str = Field(
        description="A stable name for programs to test, such as `not_found` or `stale_revision`.",
        json_schema_extra={"enum": [*STATUS]},
    )
    message: str = Field(description="What was wrong and what to do next, for people.")
    details: dict[str, Any] = Field(description="The message's facts, such as `nearest` or `conflict`.")


class Failure(BaseModel):
    error: Error


class WithWarnings(BaseModel):
    warnings: list[str] = Field(
        [], description="What was ignored, or may not have been meant. Absent if empty."
    )


class Page(WithWarnings, Generic[T]):
    items: list[T]
    next: Int64 | None = Field(description="Pass it as `after` for the next page. Null on the last.")

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        return f"{params[0].__name__}Page"


class Items(WithWarnings, Generic[T]):
    items: list[T]

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        return f"{params[0].__name__}List"


class Session(BaseModel):
    role: Literal["game_master", "player", "party"]
    world_id: Int64 | None = Field(description="The one world that the token opens. Null for all.")
    party_id: Int64 | None
    actor: str = Field(description="The name under which the history records this caller's changes.")
    version: str
    max_tiles: int
    compiling: int = Field(description="The routines compiled so far for the map that is being made, or 0.")


class Location(BaseModel):
    id: Int64
    parent_id: Int64 | None
    slug: str
    address: str
    name: str
    kind: str
    description: str
    number: int | None
    map_x: float | None
    map_y: float | None
    representation_type: MapType | None = Field(description="Null while it has no map.")
    filled_at: datetime | None = Field(description="When a generator ran for it.")
    owner_id: Int64 | None
    key: str | None
    edited: bool
    attributes: dict[str, Any]
    secret: bool
    locked: bool
    revision: int
    needs_map: bool = Field(description="If false, `ensure-map`, `expand` and `enqueue` pass over it.")


class DescendantPage(Page[Location]):
    cursor: str | None = Field(description="Like `next`, but it stays valid whatever is deleted meanwhile.")


class Updated(Location):
    warnings: list[str] = Field(description="Effects of the change that may not have been meant.")


class Generated(Location, WithWarnings):
    """A location whose map has been made."""


class Deleted(BaseModel):
    deleted: int
    warnings: list[str]


class Occupant(BaseModel):
    location: Location | None


class Nearby(Location):
    hours: float


class Edge(BaseModel):
    id: Int64
    from_location_id: Int64
    to_location_id: Int64
    travel_cost: float = Field(description="Hours.")
    kind: str
    distance_m: float | None
    secret: bool
    closed: bool
    geometry: list[list[int]] | None
    attributes: dict[str, Any]
    owner_id: Int64 | None
    requires: str | None


class Outcome(BaseModel):
    type: str
    name: str
    status: Literal["honoured", "moved"]
    x: int
    y: int
    reason: str


class Generation(BaseModel, extra="allow"):
    """The inputs that made a map. Before it is made there is at most a seed and a parent's brief."""

    generator: str | None = None
    version: int | None = None
    seed: Int64 | None = None
    options: dict[str, Any] = {}
    outcomes: list[Outcome] = []


class Expansion(WithWarnings):
    filled: int


class Queued(BaseModel):
    queued: int = Field(description="The jobs that it starts with. Each map may bring more.")


class FailedJob(BaseModel):
    id: Int64 = Field(description="The location's.")
    address: str
    message: str


class Queue(BaseModel):
    waiting: int
    running: int
    done: int
    failed: int
    workers: int
    idle: bool
    failures: list[FailedJob] = Field(description="The first hundred.")


class Regeneration(Generated):
    seed: Int64
    added: list[Location]
    changed: list[Location]
    removed: list[Location]
    kept: list[Location]
    lost: list[str] = Field(description="People's work that the re-roll cannot keep, in sentences.")


class Draft(BaseModel):
    key: str
    name: str
    kind: str
    description: str
    number: int | None
    map_x: float | None
    map_y: float | None
    secret: bool
    representation_type: MapType | None
    seed: Int64 | None
    outcomes: list[Outcome]
    children: list["Draft"]


class Preview(Draft, WithWarnings):
    map: Map | None = Field(description="Its own map or, for a dungeon, its first level's.")


class Frame(BaseModel, extra="allow"):
    width: float
    height: float
    matrix: list[float] = Field(description="SVG's matrix(a b c d e f) from cells to the picture's units.")


class Grid(BaseModel):
    width: int = Field(description="In cells.")
    height: int
    cell_size_m: float
    cells_per_tile: int | None
    tileset: str | None


class Ground(BaseModel):
    location_id: Int64
    rects: list[list[int]] = Field(description="X, y, width and height, in cells.")


class Lifts(BaseModel):
    """How far above its point by the matrix each cell is drawn, in the picture's units."""

    x: int = Field(description="The cell of the first number.")
    y: int
    rows: list[list[int]]


class Drawing(BaseModel):
    """An SVG picture, with the places and the matrix that a client needs to make it clickable."""

    location: Location
    title: str = Field(description="The location's name or, for a level, its dungeon's.")
    style: str
    styles: list[str]
    frame: Frame
    grid: Grid
    places: list[Location] = Field(description="Each one's marker in the SVG has its id as `data-id`.")
    areas: list[Ground] = Field(description="The ground of its rooms, buildings or districts.")
    svg: str
    lifts: Lifts | None = Field(None, description="Only in a style with relief, such as `iso`.")
    levels: list[str] = Field(
        [], description="In a preview: the names of the maps that `level` chooses from."
    )


class GeneratorSummary(BaseModel):
    """A generator that failed to import has only a name and an error."""

    name: str
    version: int | None = None
    summary: str | None = None
    kind: str | None = None
    fills: list[str] = []
    error: str | None = None


class Generator(GeneratorSummary):
    options: dict[str, Any] = Field(description="The JSON Schema of its options.")


class Tile(BaseModel):
    name: str
    base: str = Field(description="The name that all its orientations share.")
    weight: float
    tags: list[str]
    colors: list[list[str | None]] = Field(description="Its drawing, row by row, or its one colour.")


class Tileset(BaseModel):
    name: str
    tiles: list[Tile]
