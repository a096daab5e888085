"""Makes, changes, removes, closes and reopens edges by hand."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

from locations.db.sql import Sql, compose
from locations.errors import InvalidInput, NotFound
from locations.tree.fields import check_edge_fields, check_flag, merged_attributes
from locations.tree.locks import lock_roots_shared
from locations.tree.refs import get
from locations.tree.siblings import placeholder
from locations.values import Edge, Location, Ref

# A generated edge keeps its length, its lock and its attributes, unless the caller gives others.
_LINK = """
    WITH changed AS (
        UPDATE {edges} e SET travel_cost = :travel_cost, secret = :secret,
            distance_m = coalesce(CAST(:distance_m AS float8),
                CASE WHEN owner_id IS NOT NULL THEN distance_m END),
            requires = coalesce(CAST(:requires AS text), CASE WHEN owner_id IS NOT NULL THEN requires END),
            attributes = CASE WHEN owner_id IS NOT NULL AND CAST(:attributes AS jsonb) = '{}'
                THEN attributes ELSE CAST(:attributes AS jsonb) END
        WHERE from_location_id = :a AND to_location_id = :b AND kind = :kind
        RETURNING {edge}
    ), made AS (
        INSERT INTO {edges} AS e
            (from_location_id, to_location_id, travel_cost, kind, distance_m, secret, attributes, requires)
        SELECT :a, :b, :travel_cost, :kind, CAST(:distance_m AS float8), :secret, CAST(:attributes AS jsonb),
            CAST(:requires AS text)
        WHERE NOT EXISTS (SELECT FROM changed)
        RETURNING {edge})
    SELECT * FROM changed UNION ALL SELECT * FROM made"""
_EDGE = "SELECT {edge} FROM {edges} e WHERE e.id = :id AND {edge_shown}"
# The edge that leads back follows the same cells, or has or had the same kind.
_WAYS_BACK = """
    SELECT DISTINCT ON (there.id) {edge} FROM {edges} there JOIN {edges} e
            ON (e.from_location_id, e.to_location_id) = (there.to_location_id, there.from_location_id),
        LATERAL (SELECT (jsonb_agg(cell ORDER BY step DESC) = there.geometry) IS TRUE AS same_cells
            FROM jsonb_array_elements(CASE jsonb_typeof(e.geometry) WHEN 'array' THEN e.geometry END)
                WITH ORDINALITY cells (cell, step)) course,
        LATERAL (SELECT ARRAY[e.kind, e.as_generated ->> 'kind']
            && ARRAY[there.kind, there.as_generated ->> 'kind'] AS same_kind) kinds
    WHERE there.id = ANY (CAST(:ids AS bigint[])) AND (same_cells OR same_kind)
        AND (:secret_too OR e.secret <= there.secret)
    ORDER BY there.id, same_cells DESC, e.owner_id IS NOT DISTINCT FROM there.owner_id DESC,
        e.secret <> there.secret, abs(e.id - there.id)"""
_LOCK_EDGES = (
    "SELECT {edge} FROM {edges} e WHERE e.id = ANY (CAST(:ids AS bigint[])) ORDER BY e.id FOR NO KEY UPDATE"
)
_BETWEEN = """((from_location_id, to_location_id) = (:a, :b)
    OR (NOT :one_way AND (from_location_id, to_location_id) = (:b, :a)))"""
_AROUND = ":a IN (from_location_id, to_location_id) AND (owner_id IS DISTINCT FROM :a OR scope_id <> :a)"


def _ends(sql: Sql, a: Ref, b: Ref, revision: int | None) -> tuple[Location, Location]:
    lock_roots_shared(sql, a, b)
    start = get(sql, a, "KEY SHARE" if revision is None else "NO KEY UPDATE", revision)
    end = get(sql, b, "KEY SHARE")
    if start.id == end.id:
        raise InvalidInput(f"An edge needs two different ends, and both are {start.address}.")
    return start, end


def link(
    sql: Sql, a: Ref, b: Ref, one_way: bool, revision: int | None, given: Mapping[str, Any]
) -> list[Edge]:
    values = check_edge_fields(given)
    start, end = _ends(sql, a, b, revision)
    directions = [(start, end)] if one_way else [(start, end), (end, start)]
    return [edge for here, there in directions for edge in sql.edges(_LINK, a=here.id, b=there.id, **values)]


def update_edge(
    sql: Sql, edge: Edge | int, fields: Mapping[str, Any], both_ways: bool, merge: bool
) -> tuple[Edge, list[str]]:
    """The changed edge, and any warnings."""
    columns, named = check_edge_fields(fields), get_edge(sql, edge)
    lock_roots_shared(sql, named.from_location_id, named.to_location_id)
    back = ways_back(sql, [named.id]) if check_flag("both_ways", both_ways) else []
    assignments = ", ".join(f"{column} = {placeholder(column)}" for column in columns)
    for each in sql.edges(_LOCK_EDGES, ids=[each.id for each in (named, *back)]) if columns else ():
        if check_flag("merge_attributes", merge) and "attributes" in columns:
            columns["attributes"] = merged_attributes(each.attributes, fields["attributes"])
        sql.run(compose("UPDATE {edges} SET {all} WHERE id = :id", all=assignments), id=each.id, **columns)
    lone = both_ways and not back
    return get_edge(sql, named), [
        f"No {named.kind} leads back, so only the edge {named.id} was changed."
    ] * lone


def ways_back(sql: Sql, ids: list[int], *, secret_too: bool = True) -> list[Edge]:
    """The reverse of each edge that has one. Without `secret_too`, not a secret reverse of a public edge."""
    return sql.edges(_WAYS_BACK, ids=ids, secret_too=secret_too)


def get_edge(sql: Sql, edge: Edge | int) -> Edge:
    number = edge.id if isinstance(edge, Edge) else edge
    if isinstance(number, bool) or not isinstance(number, Integral):
        raise InvalidInput(f"Name an edge by its id, not by {edge!r:.200}.")
    if 0 < number < 2**63 and (found := sql.edges(_EDGE, id=int(number))):
        return found[0]
    raise NotFound(f"There is no edge with the id {number}.")


def unlink(sql: Sql, a: Ref, b: Ref, one_way: bool, revision: int | None) -> int:
    start, end = _ends(sql, a, b, revision)
    removed = sql.run(
        compose("DELETE FROM {edges} WHERE {between}", between=_BETWEEN),
        a=start.id,
        b=end.id,
        one_way=one_way,
    )
    if not removed:
        raise _no_edge(start, end)
    return removed


def set_closed(sql: Sql, a: Ref, b: Ref | None, one_way: bool, closed: bool) -> list[Edge]:
    """Close or reopen the edges between two locations, or all that lead to and from one."""
    start, end = (get(sql, a), None) if b is None else _ends(sql, a, b, None)
    which = _BETWEEN if end else _AROUND
    statement = compose("UPDATE {edges} e SET closed = :closed WHERE {which} RETURNING {edge}", which=which)
    changed = sql.edges(statement, a=start.id, b=end and end.id, one_way=one_way, closed=closed)
    if not changed:
        raise _no_edge(start, end)
    return sorted(changed, key=lambda edge: edge.id)


def _no_edge(start: Location, end: Location | None) -> NotFound:
    where = f"from {start.address} to {end.address}" if end else f"to or from {start.address}"
    return NotFound(f"No edge leads {where}.")
