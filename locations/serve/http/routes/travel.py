"""Edges, the journeys over them, and the cells of a map."""

from fastapi import Response

from locations import arguments as args
from locations.arguments import travel
from locations.serve.http import request_models, response_models, travel_models
from locations.serve.http.dependencies import LOCATION, PAGE, Limit, Offset, Reader, Ref, Writer, new_router
from locations.serve.http.responses import answer, listing, page

router = new_router("travel")
_Edges = response_models.Items[response_models.Edge]


@router.get("/route", response_model=travel_models.Route)
def find_route(tree: Reader, start: travel.Start, to: travel.End, given: travel.Route) -> Response:
    """The fastest way between two locations or cells."""
    return answer(tree.route(start, to, **given.keywords()).as_json())


@router.get("/route/itinerary", response_model=response_models.Items[travel_models.Day])
def list_days(tree: Reader, start: travel.Start, to: travel.End, given: travel.Route) -> Response:
    """The route of /route day by day, with each night's stop."""
    return listing(tree.itinerary(tree.route(start, to, **given.keywords())))


@router.get("/route/position", response_model=travel_models.Reached)
def find_position(
    tree: Reader, start: travel.Start, to: travel.End, hours: travel.Elapsed, given: travel.Route
) -> Response:
    """Where a traveller is after so many hours of the route of /route."""
    return answer(tree.position_at(tree.route(start, to, **given.keywords()), hours).as_json())


@router.get(f"{LOCATION}/near", response_model=response_models.Page[response_models.Nearby])
def list_near(
    tree: Reader, ref: Ref, hours: args.MaxHours, given: travel.Near, limit: Limit = PAGE, offset: Offset = 0
) -> Response:
    """What can be reached within so many hours, nearest first."""
    found = tree.near(ref, hours, limit=offset + limit + 1, **given.keywords())
    return page(found[offset:], limit, lambda _: offset + limit)


@router.get(f"{LOCATION}/exits", response_model=response_models.Items[travel_models.Exit])
def list_exits(tree: Reader, ref: Ref) -> Response:
    """The ways on from a place, each followed past junctions and levels to the next real place."""
    return listing(tree.exits(ref))


@router.get(f"{LOCATION}/ground", response_model=travel_models.CellGround)
def get_ground(tree: Reader, ref: Ref, x: args.Coordinate, y: args.Coordinate) -> Response:
    """What lies in one cell of the location's map."""
    return answer(tree.ground(ref, x, y).as_json())


@router.get(f"{LOCATION}/path", response_model=travel_models.CellPath)
def find_path(
    tree: Reader,
    ref: Ref,
    x: args.Coordinate,
    y: args.Coordinate,
    to_x: args.Coordinate,
    to_y: args.Coordinate,
    given: travel.Path,
) -> Response:
    """The fastest way between two cells that stays on the location's map."""
    return answer(tree.path(ref, (x, y), (to_x, to_y), **given.keywords()).as_json())


@router.get(f"{LOCATION}/visible", response_model=travel_models.VisibleCells)
def list_visible(
    tree: Reader, ref: Ref, x: args.Coordinate, y: args.Coordinate, radius: travel.Radius | None = None
) -> Response:
    """The cells in sight of one, with the walls that bound them."""
    return answer({"cells": sorted(tree.visible(ref, (x, y), radius))})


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
