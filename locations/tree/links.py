"""Makes, removes, closes and reopens edges by hand."""

from collections.abc import Mapping
from typing import Any

from locations.db.sql import Sql, compose
from locations.errors import InvalidInput, NotFound
from locations.tree.fields import check_amount, check_attributes, check_flag, check_key, check_kind
from locations.tree.locks import lock_roots_shared
from locations.tree.refs import get
from locations.values import Edge, Location, Ref

# A generated edge keeps its length, its lock and its attributes, unless the caller gives others.
_LINK = """
    WITH changed AS (
        UPDATE {edges} e SET travel_cost = :hours, secret = :secret,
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
        SELECT :a, :b, :hours, :kind, CAST(:distance_m AS float8), :secret, CAST(:attributes AS jsonb),
            CAST(:requires AS text)
        WHERE NOT EXISTS (SELECT FROM changed)
        RETURNING {edge})
    SELECT * FROM changed UNION ALL SELECT * FROM made"""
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
    distance = given["distance_m"]
    values = {
        "hours": check_amount("hours", given["hours"]),
        "kind": check_kind(given["kind"]),
        "distance_m": None if distance is None else check_amount("distance", distance),
        "secret": check_flag("secret", given["secret"]),
        "attributes": check_attributes(given["attributes"]),
        "requires": check_key(given["requires"]),
    }
    start, end = _ends(sql, a, b, revision)
    directions = [(start, end)] if one_way else [(start, end), (end, start)]
    return [edge for here, there in directions for edge in sql.edges(_LINK, a=here.id, b=there.id, **values)]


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
