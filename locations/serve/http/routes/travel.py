"""Edges, and the journeys over them."""

from fastapi import Response

from locations import arguments as args
from locations.serve.http import request_models, response_models
from locations.serve.http.dependencies import LOCATION, PAGE, Limit, Offset, Reader, Ref, Writer, new_router
from locations.serve.http.responses import answer, listing, page

router = new_router("travel")
_Edges = response_models.Items[response_models.Edge]


@router.get("/route", response_model=response_models.Route)
def find_route(tree: Reader, start: args.Start, to: args.End, given: args.Route) -> Response:
    """The fastest way over open edges."""
    return answer(tree.route(start, to, **vars(given)).as_json())


@router.get(f"{LOCATION}/near", response_model=response_models.Page[response_models.Nearby])
def list_near(
    tree: Reader, ref: Ref, hours: args.MaxHours, given: args.Near, limit: Limit = PAGE, offset: Offset = 0
) -> Response:
    """What can be reached within so many hours, nearest first."""
    found = tree.near(ref, hours, limit=offset + limit + 1, **vars(given))
    return page(found[offset:], limit, lambda _: offset + limit)


@router.get(f"{LOCATION}/edges", response_model=_Edges)
def list_edges(tree: Reader, ref: Ref) -> Response:
    """The edges that start at a location."""
    return listing(tree.edges(ref))


@router.post("/edges", response_model=_Edges)
def link(tree: Writer, body: request_models.Link) -> Response:
    """Join two locations, both ways unless `one_way`. The same kind again changes that link."""
    return listing(tree.link(body.start, body.to, **body.given("start", "to")))


@router.patch("/edges", response_model=_Edges)
def set_closed(tree: Writer, body: request_models.Closure) -> Response:
    """Close or reopen edges."""
    return listing(tree.set_closed(body.start, body.to, closed=body.closed, one_way=body.one_way))


@router.delete("/edges", response_model=response_models.Deleted)
def unlink(tree: Writer, start: args.Start, to: args.End, given: args.Unlink) -> Response:
    """Remove the edges between two locations."""
    return answer({"deleted": tree.unlink(start, to, **vars(given)), "warnings": []})
