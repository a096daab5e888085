"""Changes to the tree."""

from functools import partial
from typing import Annotated

from fastapi import Path, Response

from locations import arguments as args
from locations.api import Tree
from locations.serve.http import request_models, response_models
from locations.serve.http.dependencies import (
    LOCATION,
    IfMatch,
    Ref,
    Server,
    Writer,
    expected_revision,
    new_router,
)
from locations.serve.http.responses import answer, created

router = new_router("editing")


@router.patch("/edges/{edge_id}", response_model=response_models.Edge)
def update_edge(
    tree: Writer, edge_id: Annotated[args.Int64, Path()], body: request_models.EdgeChanges
) -> Response:
    """Change some of an edge's fields, whether it was generated or not."""
    return answer(tree.update_edge(edge_id, **body.given()).as_json())


@router.post(f"{LOCATION}/copy", status_code=201, response_model=response_models.Location)
async def copy_location(server: Server, ref: Ref, body: request_models.Copy) -> Response:
    """Copy a subtree with its maps, inner edges and parties."""
    return created(await server.generating.run(partial(Tree.copy, **body.given()), ref))


@router.post("/locations", status_code=201, response_model=response_models.Location)
def add_location(tree: Writer, body: request_models.NewLocation) -> Response:
    """Add a location by hand."""
    return created(tree.add(body.parent, **body.given("parent")))


@router.post(f"{LOCATION}/move", response_model=response_models.Location)
def move_location(tree: Writer, ref: Ref, body: request_models.Move, if_match: IfMatch = None) -> Response:
    """Give a location another parent, or none. Leaving its map, it loses its position and its roads."""
    revision = expected_revision(body.revision, if_match)
    return answer(tree.move(ref, body.parent, xy=body.xy, revision=revision).as_json())


@router.patch(LOCATION, response_model=response_models.Updated)
def update_location(
    tree: Writer, ref: Ref, body: request_models.Changes, if_match: IfMatch = None
) -> Response:
    """Change some of a location's fields."""
    revision = expected_revision(body.revision, if_match)
    location = tree.update(ref, revision=revision, **body.given("revision"))
    return answer(location.as_json() | {"warnings": []}, headers={"ETag": f'"{location.revision}"'})


@router.delete(LOCATION, response_model=response_models.Deleted)
def delete_location(
    tree: Writer,
    ref: Ref,
    recursive: args.Recursive = False,
    revision: args.Revision | None = None,
    if_match: IfMatch = None,
) -> Response:
    """Delete a location with its edges."""
    deleted = tree.delete(ref, recursive=recursive, revision=expected_revision(revision, if_match))
    return answer({"deleted": deleted, "warnings": []})
