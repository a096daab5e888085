"""Stored maps, as data and as pictures."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import Depends, Query, Response
from starlette.concurrency import run_in_threadpool

from generators.map_schema import Map
from locations import arguments as args
from locations.api import Tree
from locations.arguments.pictures import WINDOW_HELP, Hide
from locations.arguments.signatures import Limits
from locations.errors import InvalidInput
from locations.serve.http import response_models, tasks
from locations.serve.http.callers import current_caller
from locations.serve.http.dependencies import (
    LOCATION,
    IfNoneMatch,
    Reader,
    Ref,
    Resources,
    Server,
    new_router,
)
from locations.serve.http.responses import NOT_MODIFIED, answer, document, etag_of, not_modified
from locations.values import Sheet

router = new_router("maps")

MEDIA_TYPES = {"png": "image/png", "svg": "image/svg+xml", "drawing": "application/json"}
PICTURE: dict[int | str, dict[str, Any]] = {
    200: {"content": response_models.file_content(MEDIA_TYPES["png"], MEDIA_TYPES["svg"])}
}
Style = args.Style | None


@dataclass(kw_only=True)
class Picture:
    style: Style = None
    format: Literal["png", "svg"] = "png"
    width: Annotated[args.Width, Limits(ge=16, le=4096)] | None = None


@dataclass(kw_only=True)
class Part:
    window: Annotated[str, WINDOW_HELP, Limits(pattern=r"^-?\d{1,9}(,-?\d{1,9}){3}$")] | None = None
    hide: Hide = ()


async def _ends(
    start: Annotated[str | None, Query(alias="from", description="With `to`, a route to draw.")] = None,
    to: str | None = None,
) -> tuple[str, str] | None:
    if start is None and to is None:
        return None
    if start is None or to is None:
        raise InvalidInput("A route needs both `from` and `to`.")
    return start, to


Ends = Annotated[tuple[str, str] | None, Depends(_ends)]


@router.get(f"{LOCATION}/map", response_model=Map, responses=NOT_MODIFIED)
def get_map(tree: Reader, ref: Ref, if_none_match: IfNoneMatch = None) -> Response:
    """The location's `representation_data`. Reading never generates: see `ensure-map`."""
    if current_caller().audience.players:
        # The players' copy also changes with the secrets on it, which leave the revision alone.
        data = tree.sheet(ref).data
        etag = etag_of(data)
        return not_modified(etag, if_none_match) or document(data, headers={"ETag": etag})
    location = tree.get(ref)
    etag = etag_of(location.id, location.revision, location.filled_at)
    current = not_modified(etag, if_none_match) if location.representation_type else None
    return current or document(tree.sheet(location).data, headers={"ETag": etag})


@router.get(f"{LOCATION}/at", response_model=response_models.Occupant)
def get_occupant(tree: Reader, ref: Ref, x: float, y: float) -> Response:
    """The place at a cell of the location's map, or whose room, building or district covers the cell."""
    found = tree.at(ref, x, y)
    return answer({"location": found and found.as_json()})


@router.get(f"{LOCATION}/picture", response_class=Response, responses=PICTURE | NOT_MODIFIED)
async def get_picture(
    server: Server,
    tree: Reader,
    ref: Ref,
    ends: Ends,
    given: Picture,
    part: Part,
    if_none_match: IfNoneMatch = None,
) -> Response:
    """A picture of the location's map."""
    rendering = given.format, given.style, given.width
    return await _picture_response(server, tree, ref, ends, rendering, part, if_none_match)


@router.get(f"{LOCATION}/drawing", response_model=response_models.Drawing, responses=NOT_MODIFIED)
async def get_drawing(
    server: Server,
    tree: Reader,
    ref: Ref,
    ends: Ends,
    part: Part,
    style: Style = None,
    if_none_match: IfNoneMatch = None,
) -> Response:
    """The map as SVG, with its places and the matrix that turns a click into a cell."""
    return await _picture_response(server, tree, ref, ends, ("drawing", style, None), part, if_none_match)


async def _picture_response(
    server: Resources,
    tree: Tree,
    ref: str,
    ends: tuple[str, str] | None,
    rendering: tuple[tasks.OutputFormat, str | None, int | None],
    part: Part,
    if_none_match: str | None,
) -> Response:
    window = [int(each) for each in part.window.split(",")] if part.window else None
    order = *rendering, window, tuple(part.hide)

    def read() -> tuple[Sheet, str]:
        sheet = tree.sheet(ref, route=ends)
        return sheet, etag_of(server.version, sheet, order)

    sheet, etag = await run_in_threadpool(read)
    if current := not_modified(etag, if_none_match):
        return current
    content = await server.pictures.get(etag, lambda: server.drawing.run(tasks.draw, sheet, *order))
    return Response(content, headers={"ETag": etag}, media_type=MEDIA_TYPES[rendering[0]])
