"""Finds the rows of a host's own tables that point at locations or edges."""

from collections.abc import Sequence

from locations.db.sql import Sql, compose, escaped
from locations.errors import Conflict
from locations.values import Location

# The server quotes the names. Without `cascading_too`, only keys that refuse a delete are listed.
_FOREIGN_KEYS = """
    WITH ours AS (SELECT {locations_oid} AS nodes, {edges_oid} AS edges)
    SELECT CAST(CAST(conrelid AS regclass) AS text), quote_ident(theirs.attname), confrelid = ours.edges
    FROM ours, pg_constraint
        JOIN pg_attribute id ON id.attrelid = confrelid AND id.attname = 'id'
        JOIN pg_attribute theirs ON theirs.attrelid = conrelid
            AND theirs.attnum = conkey[array_position(confkey, id.attnum)]
    WHERE contype = 'f' AND conparentid = 0 AND confrelid IN (ours.nodes, ours.edges)
        AND conrelid NOT IN (ours.nodes, ours.edges, {removals_oid}, {parties_oid}, {discoveries_oid},
            {tokens_oid}, {images_oid})
        AND (:cascading_too OR confdeltype IN ('a', 'r'))
        AND has_column_privilege(conrelid, theirs.attnum, 'SELECT')
    ORDER BY 1, 2"""
_TO_DELETE = """
    SELECT l.id, l.address FROM {locations} top, LATERAL (
        SELECT id, address FROM {locations}
        WHERE path >= top.path AND path < top.path || 9223372036854775807 OFFSET 0) l
    WHERE top.id = ANY (CAST(:tops AS bigint[]))"""
_EDGES_TO_DELETE = compose(
    """
    SELECT e.id, 'an edge of ' || doomed.address FROM ({doomed}) doomed
        JOIN {edges} e ON doomed.id IN (e.from_location_id, e.to_location_id)
    UNION ALL
    SELECT e.id, 'an edge of ' || l.address FROM {edges} e JOIN {locations} l ON l.id = e.from_location_id
    WHERE e.id = ANY (CAST(:edges AS bigint[]))""",
    doomed=_TO_DELETE,
)
_POINTED_AT = """
    SELECT gone.what FROM ({doomed}) gone (id, what)
    WHERE EXISTS (SELECT FROM {table} host WHERE host.{column} = gone.id) LIMIT 1"""


def refuse_if_referenced(
    sql: Sql, tops: Sequence[Location], *, replaced_edges: Sequence[int] | None = None
) -> None:
    """Refuse to remove subtrees that a host's rows point into.

    A delete respects the host's own ON DELETE rule. A regeneration, which passes `replaced_edges`, was not
    asked to delete a host's rows, so there a cascading foreign key refuses too.
    """
    regenerating = replaced_edges is not None
    for table, column, to_edges in sql.rows(_FOREIGN_KEYS, cascading_too=regenerating):
        doomed = _EDGES_TO_DELETE if to_edges else _TO_DELETE
        pointed_at = sql.value(
            compose(_POINTED_AT, doomed=doomed, table=escaped(table), column=escaped(column)),
            tops=[each.id for each in tops],
            edges=list(replaced_edges or ()),
        )
        if pointed_at:
            way_out = "Lock the location to keep it, or change" if regenerating and not to_edges else "Change"
            raise Conflict(
                f"A row of {table} points at {pointed_at} through its column {column}, and that would go."
                f" {way_out} the row first.",
                table=table,
                column=column,
                address=pointed_at,
            )
