"""Reads of the tree."""

from contextlib import suppress
from functools import partial
from operator import attrgetter
from typing import Annotated

from fastapi import Query, Response
from pydantic import Field

from locations import arguments as args
from locations.errors import NotFound
from locations.serve.http import response_models
from locations.serve.http.dependencies import (
    LOCATION,
    PAGE,
    After,
    AfterId,
    Limit,
    Offset,
    Reader,
    Ref,
    Server,
    new_router,
)
from locations.serve.http.responses import answer, listing, page
from locations.tree.cursors import CURSOR_PATTERN, cursor_for

router = new_router("reading")
_id = attrgetter("id")
_Cursor = Annotated[str, Field(pattern=f"^{CURSOR_PATTERN}$")]
_Page = response_models.Page[response_models.Location]


@router.get(f"{LOCATION}/children", response_model=_Page)
def list_children(tree: Reader, ref: Ref, limit: Limit = PAGE, after: After = None) -> Response:
    """The locations directly below, oldest first."""
    return page(tree.children(ref, limit=limit + 1, after=after), limit, _id)


@router.get("/locations", response_model=_Page)
def list_roots(tree: Reader, limit: Limit = PAGE, after: After = None) -> Response:
    """The locations with no parent, oldest first."""
    return page(tree.roots(limit=limit + 1, after=after), limit, _id)


@router.get(f"{LOCATION}/ancestors", response_model=response_models.Items[response_models.Location])
def list_ancestors(tree: Reader, ref: Ref) -> Response:
    """The locations above, from the root down to the parent."""
    return listing(tree.ancestors(ref))


@router.get(f"{LOCATION}/descendants", response_model=response_models.DescendantPage)
def list_descendants(
    server: Server,
    tree: Reader,
    ref: Ref,
    kind: args.KindFilter | None = None,
    depth: args.Depth | None = None,
    limit: Limit = PAGE,
    after: Annotated[
        AfterId | _Cursor | None, Query(description="The `cursor` or the `next` of the page before.")
    ] = None,
) -> Response:
    """The locations below, depth first."""
    read = partial(tree.descendants, ref, kind=kind, depth=depth, limit=limit + 1)
    while True:
        try:
            found = read(after=after)
        except NotFound:
            if not (isinstance(after, int) and (remembered := server.page_cursors.cursor(after))):
                raise
            found = read(after=remembered)
        items = [each.as_json() for each in found[:limit]]
        if len(found) <= limit:
            return answer({"items": items, "next": None, "cursor": None})
        end = found[limit - 1]
        with suppress(NotFound):  # It was deleted just now, so the page is read again.
            cursor = cursor_for(each.id for each in (*tree.ancestors(end), end))
            server.page_cursors.remember(end.id, cursor)
            return answer({"items": items, "next": end.id, "cursor": cursor})


@router.get("/find", response_model=_Page)
def find_locations(
    tree: Reader, given: args.Find, name: args.SearchText = "", limit: Limit = PAGE, offset: Offset = 0
) -> Response:
    """The locations whose name contains this text, whatever the case and accents. Whole matches first."""
    found = tree.find(name, limit=limit + 1, offset=offset, **vars(given))
    return page(found, limit, lambda _: offset + limit)


@router.get("/lookup", response_model=response_models.Items[response_models.Location])
def get_many(tree: Reader, ref: args.Refs = ()) -> Response:
    """Several locations, in the order of `ref`."""
    return listing(tree.get_many(ref))


@router.get(f"{LOCATION}/places", response_model=response_models.Items[response_models.Location])
def list_places_in(
    tree: Reader, ref: Ref, name: args.Territory, kind: args.KindFilter | None = None
) -> Response:
    """The places on a world's map that lie in the realm or the named area."""
    return listing(tree.places_in(ref, name, kind=kind))


last = new_router("reading")
"""Included after every other router, because `{ref:path}` also matches the paths of their routes."""


@last.get(LOCATION, response_model=response_models.Location)
def get_location(tree: Reader, ref: Ref) -> Response:
    """One location. Its ETag is its revision, for `If-Match`."""
    location = tree.get(ref)
    return answer(location.as_json(), headers={"ETag": f'"{location.revision}"'})
