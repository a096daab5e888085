"""Making maps, to store or only to look at."""

from collections.abc import Mapping
from typing import Any

from fastapi import APIRouter, Response
from pydantic import TypeAdapter, ValidationError
from starlette.concurrency import run_in_threadpool

from generators.options import Size
from locations.api import Tree
from locations.errors import InvalidInput
from locations.serve.http import request_models, response_models, tasks
from locations.serve.http.dependencies import (
    LOCATION,
    Reader,
    Ref,
    Resources,
    Server,
    Writer,
    answer,
    created,
)
from locations.serve.http.routes.maps import MEDIA_TYPES, PICTURE, Format, Style, Width

router = APIRouter(tags=["generating"])
_SIZE: TypeAdapter[tuple[int, int]] = TypeAdapter(Size)


def _limit_size(server: Resources, options: Mapping[str, Any] | None) -> None:
    try:
        width, height = _SIZE.validate_python((options or {}).get("size"))
    except ValidationError:
        return  # The generator says what is wrong with it.
    if width * height > (limit := server.settings.max_tiles):
        raise InvalidInput(
            f"This server makes maps of at most {limit:,} tiles. Ask for less, or raise its --max-tiles.",
            limit=limit,
        )


def _arguments(server: Resources, order: request_models.Order) -> dict[str, Any]:
    _limit_size(server, order.options)
    return order.given()


@router.post("/generate", status_code=201, response_model=response_models.Generated)
async def generate(server: Server, order: request_models.Order) -> Response:
    """Make a map with the places on it, and store them."""
    return created(await server.generating.run(Tree.generate, **_arguments(server, order)))


@router.post("/preview", response_model=response_models.Preview)
async def preview(server: Server, order: request_models.Order) -> Response:
    """What `generate` would store. Nothing is stored."""
    content = await server.generating.run(tasks.preview, _arguments(server, order))
    return Response(content, media_type="application/json")


@router.post("/preview/picture", response_class=Response, responses=PICTURE)
async def preview_picture(
    server: Server,
    order: request_models.Order,
    style: Style = None,
    format: Format = "png",
    width: Width = None,
) -> Response:
    """A picture of what `generate` would store."""
    content = await server.generating.run(tasks.draw_preview, _arguments(server, order), format, style, width)
    return Response(content, media_type=MEDIA_TYPES[format])


@router.post("/preview/drawing", response_model=response_models.Drawing)
async def preview_drawing(server: Server, order: request_models.Order, style: Style = None) -> Response:
    """A clickable drawing of what `generate` would store. Its ids are stand-ins."""
    content = await server.generating.run(
        tasks.draw_preview, _arguments(server, order), "drawing", style, None
    )
    return Response(content, media_type=MEDIA_TYPES["drawing"])


@router.post(f"{LOCATION}/ensure-map", response_model=response_models.Generated)
async def ensure_map(server: Server, tree: Writer, ref: Ref) -> Response:
    """Fill a location with the default generator for its kind, if it has one and still needs a map."""
    location = await run_in_threadpool(tree.get, ref)
    if location.needs_map and not location.filled_at:
        location = await server.generating.run(Tree.ensure_map, location.id)
    return answer(location.as_json())


@router.post(f"{LOCATION}/expand", response_model=response_models.Expansion)
async def expand(server: Server, ref: Ref, body: request_models.Expand | None = None) -> Response:
    """Fill a subtree. Each map is stored as it is made, so a call that met the time limit can be repeated."""
    return answer({"filled": await server.generating.run(Tree.expand, ref, **(body.given() if body else {}))})


@router.post(f"{LOCATION}/enqueue", status_code=202, response_model=response_models.Queued)
def enqueue(tree: Writer, ref: Ref, body: request_models.Expand | None = None) -> Response:
    """Leave `expand` to the workers. /queue shows their progress."""
    return answer({"queued": tree.enqueue(ref, **(body.given() if body else {}))}, 202)


@router.get("/queue", response_model=response_models.Queue)
def get_queue(tree: Reader) -> Response:
    """How far the workers have come, and what has failed. Not for players."""
    return answer(tree.queue_status().as_json())


@router.post(f"{LOCATION}/regenerate", response_model=response_models.Regeneration)
async def regenerate(server: Server, ref: Ref, body: request_models.Reroll) -> Response:
    """Re-roll a map around whatever people have added, edited, locked or linked."""
    _limit_size(server, body.options)
    return answer((await server.generating.run(Tree.regenerate, ref, **body.given())).as_json())


@router.get(f"{LOCATION}/generation", response_model=response_models.Generation)
def get_generation(tree: Reader, ref: Ref) -> Response:
    """The inputs that made a location's map, and what became of each requested feature. Not for players."""
    return answer(tree.generation(ref))
