"""Exports, dumps and imports. Files are sent as bodies, so no request can name a file on the server."""

from functools import partial
from io import BytesIO
from pathlib import PurePath
from typing import Annotated

from fastapi import Query, Request, Response

from locations import arguments as args
from locations.api import Tree
from locations.arguments.edits import Import, Placement
from locations.serve.http import response_models, tasks
from locations.serve.http.dependencies import LOCATION, Reader, Ref, Server, new_router
from locations.serve.http.responses import answer, created

router = new_router("files")

_JSON = "application/json"
_MEDIA_TYPES = {
    ".zip": "application/zip",
    ".md": "text/markdown",
    ".geojson": "application/geo+json",
    ".pdf": "application/pdf",
}
_DUMP = {"content": {_JSON: {"schema": {"type": "object"}}}, "description": "As `locations dump` writes it."}


@router.get(
    f"{LOCATION}/export",
    response_class=Response,
    responses={200: {"content": response_models.file_content(_JSON, *_MEDIA_TYPES.values())}},
)
async def export(
    server: Server,
    tree: Reader,
    ref: Ref,
    format: args.ExportFormat,
    given: args.Export,
    zip: Annotated[bool, Query(description="Answer with an archive even if there is one file.")] = False,
) -> Response:
    """The export's file, or a zip archive if it has several, as with Tiled or a dungeon's levels."""
    name, content = await server.drawing.run(tasks.export, ref, format, zip, given)
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=_MEDIA_TYPES.get(PurePath(name).suffix, _JSON))


@router.get(f"{LOCATION}/dump", response_class=Response, responses={200: _DUMP})
async def dump(server: Server, tree: Reader, ref: Ref) -> Response:
    """The subtree with its maps and edges. Not for players."""
    return Response(await server.drawing.run(tasks.dump, ref), media_type=_JSON)


@router.post(
    "/load",
    status_code=201,
    response_model=response_models.Location,
    openapi_extra={"requestBody": _DUMP | {"required": True}},
)
async def load(server: Server, request: Request, given: Placement) -> Response:
    """Store a dump with new ids, whole or not at all, as a new root or under a location."""
    task = partial(Tree.load, **vars(given))
    return created(await server.generating.run(task, BytesIO(await request.body())))


@router.post(
    "/import",
    status_code=201,
    response_model=response_models.Location,
    responses={
        200: {"model": response_models.Location, "description": "A dry run's location, with the id 0."}
    },
    openapi_extra={
        "requestBody": {"content": response_models.file_content("application/octet-stream"), "required": True}
    },
)
async def import_file(server: Server, request: Request, given: Import) -> Response:
    """Store an Azgaar world, a One Page Dungeon, a list or a picture. `warnings` say what was left out."""
    task = partial(Tree.import_file, **vars(given))
    top = await server.generating.run(task, BytesIO(await request.body()))
    return answer(top.as_json()) if given.dry_run else created(top)
