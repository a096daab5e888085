"""Loads only the edges that can matter to a route.

Each edge is filed under its scope: the nearest location that holds or is both of its ends. A subtree
that no edge enters except at its top is a dead end, so a route needs only the scopes above its own two
ends, and those that a deeper edge among them passes `through`.
"""

from collections.abc import Iterable, Iterator
from struct import iter_unpack
from typing import NamedTuple

from locations.db.sql import Sql, compose
from locations.travel.rules import Rules
from locations.values import WORLD_MAP

NO_SCOPE = 0
"""The scope of an edge between two roots."""

# Hundreds of edges come back as one packed value: a row for each would cost more than the search.
_PACKED = """
    SELECT string_agg(int8send(e.from_location_id) || int8send(e.to_location_id)
                      || float8send({hours}) || int8send(e.id), '')
    FROM {edges} e WHERE e.scope_id = ANY ({scopes}) AND {usable}"""
_ROUTE_SCOPES = """ARRAY(
    WITH RECURSIVE scopes (id) AS (
        SELECT unnest(path[1 : cardinality(path) - 1] || CAST(0 AS bigint)) FROM {locations}
        WHERE id IN (:a, :b) {more}
        UNION
        SELECT unnest(deep.through) FROM scopes, LATERAL (
            SELECT through FROM {edges} WHERE scope_id = scopes.id AND through IS NOT NULL OFFSET 0) deep)
    SELECT id FROM scopes)"""
_INSIDE = "UNION SELECT unnest(path) FROM {locations} WHERE id = ANY (CAST(:inside AS bigint[]))"
_WITH_WORLDS = f"""
    WITH chosen AS MATERIALIZED (SELECT {{chosen}} AS ids)
    SELECT ({compose(_PACKED, scopes="ids")}), ids, ARRAY(
        SELECT id FROM {{locations}} l
        WHERE id = ANY (ids) AND representation_type = '{WORLD_MAP}' AND {{shown}} ORDER BY id)
    FROM chosen"""
_BETWEEN = compose(_PACKED, scopes=compose(_ROUTE_SCOPES, more=""))
_AROUND = compose(_WITH_WORLDS, chosen=compose(_ROUTE_SCOPES, more=_INSIDE))
_IN_SCOPES = compose(_WITH_WORLDS, chosen="CAST(:scopes AS bigint[])")
_SCOPES_OF = (
    "SELECT ARRAY(SELECT DISTINCT unnest(path) FROM {locations} WHERE id = ANY (CAST(:ids AS bigint[])))"
)


class Loaded(NamedTuple):
    packed: bytes
    scopes: list[int]
    worlds: list[int]
    """The scopes that have a world's map."""


def unpack(packed: bytes) -> Iterator[tuple[int, int, float, int]]:
    """Each edge's start, end, hours and id."""
    return iter_unpack(">qqdq", packed)


def edges_between(sql: Sql, rules: Rules) -> bytes:
    """The usable edges that a route between the two locations of the rules may take, packed."""
    return bytes(sql.value(rules.statement(_BETWEEN), **rules.values) or b"")


def edges_around(sql: Sql, rules: Rules, inside: Iterable[int]) -> Loaded:
    """`edges_between`, for a route that may also pass among the children of the locations `inside`."""
    return _loaded(sql, rules, _AROUND, inside=sorted(inside))


def edges_in(sql: Sql, rules: Rules, scopes: Iterable[int]) -> Loaded:
    return _loaded(sql, rules, _IN_SCOPES, scopes=sorted(scopes))


def scopes_of(sql: Sql, locations: Iterable[int]) -> set[int]:
    """The scopes of all the edges that may start at these locations."""
    return {NO_SCOPE, *sql.value(_SCOPES_OF, ids=list(locations))}


def _loaded(sql: Sql, rules: Rules, template: str, **values: object) -> Loaded:
    ((packed, scopes, worlds),) = sql.rows(rules.statement(template), **rules.values, **values)
    return Loaded(bytes(packed or b""), scopes, worlds)
