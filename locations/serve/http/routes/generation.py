"""Making maps, to store or only to look at."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import Query, Response
from pydantic import TypeAdapter, ValidationError
from starlette.concurrency import run_in_threadpool

from generators.options import Size
from locations.api import Tree
from locations.errors import InvalidInput
from locations.serve.http import request_models, response_models, tasks
from locations.serve.http.dependencies import LOCATION, Reader, Ref, Resources, Server, Writer, new_router
from locations.serve.http.responses import answer, created
from locations.serve.http.routes.maps import MEDIA_TYPES, PICTURE, Picture, Style

router = new_router("generating")
_SIZE: TypeAdapter[tuple[int, int]] = TypeAdapter(Size)
_Level = Annotated[int, Query(ge=0, description="Which level or floor to draw, counted from 0.")]


def _checked(server: Resources, body: request_models.Order | request_models.Reroll) -> dict[str, Any]:
    """The keys that the caller sent, unless they ask for a larger map than this server allows."""
    with suppress(ValidationError):  # The generator says what is wrong with a malformed size.
        width, height = _SIZE.validate_python((body.options or {}).get("size"))
        if width * height > (limit := server.settings.max_tiles):
            raise InvalidInput(
                f"This server makes maps of at most {limit:,} tiles. Ask for less, or raise its --max-tiles.",
                limit=limit,
            )
    return body.given()


@router.post("/generate", status_code=201, response_model=response_models.Generated)
async def generate(server: Server, body: request_models.Order) -> Response:
    """Make a map with the places on it, and store them."""
    return created(await server.generating.run(Tree.generate, **_checked(server, body)))


@router.post("/preview", response_model=response_models.Preview)
async def preview(server: Server, body: request_models.Order) -> Response:
    """What `generate` would store. Nothing is stored."""
    content = await server.generating.run(tasks.preview, _checked(server, body))
    return Response(content, media_type="application/json")


@router.post("/preview/picture", response_class=Response, responses=PICTURE)
async def preview_picture(
    server: Server, body: request_models.Order, given: Picture, level: _Level = 0
) -> Response:
    """A picture of what `generate` would store."""
    rendering = level, given.format, given.style, given.width
    content = await server.generating.run(tasks.draw_preview, _checked(server, body), *rendering)
    return Response(content, media_type=MEDIA_TYPES[given.format])


@router.post("/preview/drawing", response_model=response_models.Drawing)
async def preview_drawing(
    server: Server, body: request_models.Order, style: Style = None, level: _Level = 0
) -> Response:
    """A clickable drawing of what `generate` would store. Its ids are placeholders."""
    order = _checked(server, body)
    content = await server.generating.run(tasks.draw_preview, order, level, "drawing", style, None)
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
    """Queue an `expand` for the workers. /queue shows their progress."""
    return answer({"queued": tree.enqueue(ref, **(body.given() if body else {}))}, 202)


@router.get("/queue", response_model=response_models.Queue)
def get_queue(tree: Reader) -> Response:
    """How far the workers have come, and what has failed. Not for players."""
    return answer(tree.queue_status().as_json())


@router.post(f"{LOCATION}/regenerate", response_model=response_models.Regeneration)
async def regenerate(server: Server, ref: Ref, body: request_models.Reroll) -> Response:
    """Re-roll a map around whatever people have added, edited, locked or linked."""
    return answer((await server.generating.run(Tree.regenerate, ref, **_checked(server, body))).as_json())


@router.get(f"{LOCATION}/generation", response_model=response_models.Generation)
def get_generation(tree: Reader, ref: Ref) -> Response:
    """The inputs that made a location's map, and what became of each requested feature. Not for players."""
    return answer(tree.generation(ref))
