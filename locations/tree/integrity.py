"""Confirms what the triggers and the generators promise."""

from collections.abc import Iterator

from generators.maps import map_fault
from locations.db.sql import Sql

_MOST = 100

_TRUTH = """
    WITH RECURSIVE truth (id, path, address) AS (
        SELECT id, ARRAY[id], slug FROM {locations} l
        WHERE NOT EXISTS (SELECT FROM {locations} WHERE id = l.parent_id)
        UNION ALL
        SELECT l.id, truth.path || l.id, truth.address || '/' || l.slug
        FROM truth JOIN {locations} l ON l.parent_id = truth.id)"""

# Each gives lines that name a fault. Stale paths come parents first, the order in which to mend them.
_CHECKS = (
    _TRUTH
    + """SELECT format(CASE WHEN truth.id IS NULL THEN '%s (id %s) lies in or below a cycle of parents.'
            ELSE '%s (id %s) has a stale path or address.'
                || ' To mend it: UPDATE locations SET path = DEFAULT WHERE id = %2$s' END, l.address, l.id)
        FROM {locations} l LEFT JOIN truth USING (id)
        WHERE (l.path, l.address) IS DISTINCT FROM (truth.path, truth.address)
        ORDER BY cardinality(truth.path) NULLS FIRST, l.id""",
    """SELECT format('%s (id %s) has a parent that does not exist.', l.address, l.id) FROM {locations} l
        WHERE l.parent_id IS NOT NULL AND NOT EXISTS (SELECT FROM {locations} WHERE id = l.parent_id)""",
    """SELECT format('The edge %s has an end that does not exist.', e.id) FROM {edges} e
        WHERE NOT EXISTS (SELECT FROM {locations} WHERE id = e.from_location_id)
           OR NOT EXISTS (SELECT FROM {locations} WHERE id = e.to_location_id)""",
    """SELECT format('The edge %s from %s has a stale scope.'
            || ' To mend it: UPDATE location_edges SET scope_id = 0 WHERE id = %s',
            e.id, a.address, e.id)
        FROM {edges} e
            JOIN {locations} a ON a.id = e.from_location_id JOIN {locations} b ON b.id = e.to_location_id,
            LATERAL (SELECT CAST(count(*) AS integer) AS n
                     FROM unnest(a.path, b.path) pair (x, y) WHERE x = y) shared
        WHERE (e.scope_id, coalesce(e.through, '{{}}')) <> (coalesce(a.path[n], 0),
            a.path[n + 1 : cardinality(a.path) - 1] || b.path[n + 1 : cardinality(b.path) - 1])""",
    """SELECT format('The trigger %s is disabled.', tgname) FROM pg_trigger
        WHERE NOT tgisinternal AND tgenabled IN ('D', 'R') AND starts_with(tgname, 'location')
            AND tgrelid IN ({locations_oid}, {edges_oid})""",
)
_MAP_PAGE = """
    SELECT id, address, representation_data FROM {locations}
    WHERE representation_type IS NOT NULL AND id > :after ORDER BY id LIMIT 20"""


def find_faults(sql: Sql) -> list[str]:
    """One line for each fault, up to 100 of each sort."""
    faults = [row[0] for check in _CHECKS for row in sql.rows(f"{check} LIMIT {_MOST}")]
    return faults + [fault for fault, _ in zip(_map_faults(sql), range(_MOST), strict=False)]


def _map_faults(sql: Sql) -> Iterator[str]:
    after = -(2**63)
    while page := sql.rows(_MAP_PAGE, after=after):
        for after, address, data in page:
            if fault := map_fault(data):
                yield f"{address} (id {after}) has an invalid map: {fault}."
