"""Exact routes and reach, from only the edges that can matter.

Each edge is filed under its scope: the nearest location that holds or is both of its ends. A subtree
that no edge enters except at its top is a dead end, so a route needs only the scopes above its own two
ends, and those that a deeper edge among them passes `through`.
"""

from collections.abc import Iterable
from struct import iter_unpack

from locations.db.sql import Sql, compose
from locations.errors import NoRoute, NotFound
from locations.travel.search import EdgeGraph
from locations.tree.fields import MAX_KIND, check_amount, check_count, check_text
from locations.tree.reads import by_ids
from locations.tree.refs import get
from locations.values import JUNCTION, Leg, Location, Nearby, Ref, Route

_NO_SCOPE = 0
"""The scope of an edge between two roots."""

# Hundreds of edges come back as one packed value: a row for each would cost more than the search.
_PACKED = """
    SELECT string_agg(int8send(e.from_location_id) || int8send(e.to_location_id)
                      || float8send(e.travel_cost) || int8send(e.id), '')
    FROM {edges} e WHERE e.scope_id = ANY ({scopes}) AND NOT e.closed AND {edge_passable}"""
_AVOIDING = """ AND lower(e.kind) <> ALL (:avoid) AND (e.to_location_id = :b OR
    (SELECT CASE WHEN {shown} THEN lower(kind) ELSE 'junction' END FROM {locations} l
     WHERE id = e.to_location_id) <> ALL (:avoid))"""
_ROUTE_SCOPES = """ARRAY(
    WITH RECURSIVE scopes (id) AS (
        SELECT unnest(path[1 : cardinality(path) - 1] || CAST(0 AS bigint)) FROM {locations}
        WHERE id IN (:a, :b)
        UNION
        SELECT unnest(deep.through) FROM scopes, LATERAL (
            SELECT through FROM {edges} WHERE scope_id = scopes.id AND through IS NOT NULL OFFSET 0) deep)
    SELECT id FROM scopes)"""
_ROUTE_EDGES = compose(_PACKED, scopes=_ROUTE_SCOPES)
_SCOPE_EDGES = compose(_PACKED, scopes="CAST(:scopes AS bigint[])")
_LEGS = """
    SELECT e.id, e.travel_cost, e.kind, e.distance_m, e.owner_id, {shown}, {location}
    FROM {edges} e, LATERAL (SELECT * FROM {locations} WHERE id = e.to_location_id OFFSET 0) l
    WHERE e.id = ANY (CAST(:ids AS bigint[]))"""
_SCOPES_OF = (
    "SELECT ARRAY(SELECT DISTINCT unnest(path) FROM {locations} WHERE id = ANY (CAST(:ids AS bigint[])))"
)


def _kinds(avoid: Iterable[str] | str) -> list[str]:
    return [
        check_text("kind", each, MAX_KIND).strip().lower()
        for each in ([avoid] if isinstance(avoid, str) else avoid)
    ]


def _load(sql: Sql, network: EdgeGraph, statement: str, avoid: list[str], **values: object) -> None:
    packed = sql.value(statement + _AVOIDING if avoid else statement, avoid=avoid, **values)
    network.add(iter_unpack(">qqdq", packed or b""))


def route(sql: Sql, a: Ref, b: Ref, avoid: Iterable[str] | str) -> Route:
    start, end, kinds = get(sql, a), get(sql, b), _kinds(avoid)
    network = EdgeGraph()
    _load(sql, network, _ROUTE_EDGES, kinds, a=start.id, b=end.id)
    hours, came_by = network.search(start.id, goal=end.id)
    if end.id not in hours:
        avoiding = f" that avoids {' and '.join(kinds)}" if kinds else ""
        raise NoRoute(f"There is no open way from {start.address} to {end.address}{avoiding}.")
    edges, here = [], end.id
    while here != start.id:
        here, edge = came_by[here]
        edges.append(edge)
    return Route(start, end, _legs(sql, start, edges[::-1]))


def _legs(sql: Sql, start: Location, edges: list[int]) -> tuple[Leg, ...]:
    rows = {row[0]: row for row in sql.rows(_LEGS, ids=edges)} if edges else {}
    if len(rows) < len(edges):
        raise NotFound("A part of the route was deleted while it was being read. Ask again.")
    legs, here = [], start
    for edge in edges:
        _, hours, kind, distance, frame, shown, *columns = rows[edge]
        there = Location._make(columns)
        if not shown:
            there = _unnamed_spot(get(sql, frame), there)
        legs.append(Leg(here, there, hours, kind, distance, edge))
        here = there
    return tuple(legs)


def _unnamed_spot(frame: Location, hidden: Location) -> Location:
    """What players pass in place of a secret location on a road. It has the id 0 and its map's address."""
    x, y = (None, None) if hidden.cell is None else (each + 0.5 for each in hidden.cell)
    return Location(0, frame.id, JUNCTION, frame.address, "Junction", JUNCTION, map_x=x, map_y=y)


def near(
    sql: Sql, ref: Ref, within: float, kind: str | None, avoid: Iterable[str] | str, limit: int | None
) -> list[Nearby]:
    """Search, load the scopes of what was reached, and search again until it leads into no new one."""
    start, kinds, within = get(sql, ref), _kinds(avoid), check_amount("hours", within)
    network, hours = EdgeGraph(), {start.id: 0.0}
    loaded: set[int] = set()
    while scopes := {_NO_SCOPE, *sql.value(_SCOPES_OF, ids=list(hours.keys() - loaded))} - loaded:
        _load(sql, network, _SCOPE_EDGES, kinds, scopes=list(scopes), b=start.id)
        loaded |= scopes
        hours, _ = network.search(start.id, within=within)
    reached = by_ids(sql, list(hours.keys() - {start.id})).values()
    found = [
        Nearby(each, hours[each.id])
        for each in reached
        if each.kind != JUNCTION and kind in (None, each.kind)
    ]
    return sorted(found, key=lambda each: (each.hours, each.location.id))[: check_count("limit", limit)]
