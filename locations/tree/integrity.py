"""Confirms what the triggers and the generators promise."""

from collections.abc import Iterator
from itertools import islice

from generators.map_schema import map_fault
from locations.db.renames import stray_functions
from locations.db.sequences import lagging_sequences
from locations.db.sql import Sql

_MOST = 100

_TRUTH = """
    WITH RECURSIVE truth (id, path, address) AS (
        SELECT id, ARRAY[id], slug FROM {locations} l
        WHERE NOT EXISTS (SELECT FROM {locations} WHERE id = l.parent_id)
        UNION ALL
        SELECT l.id, truth.path || l.id, truth.address || '/' || l.slug
        FROM truth JOIN {locations} l ON l.parent_id = truth.id)"""

# A place is joined if an edge has one end at or below it, and the other outside. These rightly have none:
# - one whose owner's generator joins nothing, and a region, which only groups places;
# - one that paint may have cut off, on its own map or, for a level, on that of another level;
# - one from which a person has taken such an edge;
# - one on whose map a person has removed another place, which may have been its only neighbour. For a level,
#   which stands on no map, that may be the room of another level where its stairs began.
_UNJOINED = """
    WITH joined (id) AS (
        SELECT unnest(array_remove(ARRAY[from_location_id, to_location_id] || through, scope_id)) FROM {edges}
        UNION
        SELECT x FROM {removals}
            JOIN {locations} a ON a.id = from_location_id JOIN {locations} b ON b.id = to_location_id,
            LATERAL (SELECT * FROM unnest(a.path, b.path) UNION SELECT * FROM unnest(b.path, a.path)) p (x, y)
        WHERE x IS DISTINCT FROM y)
    SELECT format('%s (id %s) was generated, but no edge joins it to the rest of %s.'
            || ' To mend it, link it to a neighbour, or regenerate %3$s.', l.address, l.id, owner.address)
    FROM {locations} l JOIN {locations} owner ON owner.id = l.owner_id
    WHERE l.kind <> 'region' AND NOT EXISTS (SELECT FROM joined WHERE id = l.id)
        AND EXISTS (SELECT FROM {edges} WHERE owner_id = l.owner_id)
        AND NOT EXISTS (SELECT FROM {locations}
            WHERE (id = owner.id OR owner_id = owner.id AND l.map_x IS NULL) AND map_edits ?| '{{cells,ways}')
        AND NOT EXISTS (SELECT FROM {removals} WHERE owner_id = l.owner_id AND key <> coalesce(l.key, ''))
        AND NOT (l.map_x IS NULL AND EXISTS (
            SELECT FROM {locations} sibling JOIN {removals} r ON r.owner_id = sibling.id
            WHERE sibling.owner_id = l.owner_id AND r.key IS NOT NULL))
    ORDER BY l.path"""

# Each gives lines that name a fault. Stale paths come parents first, the order in which to mend them.
_CHECKS = (
    _TRUTH
    + """SELECT format(CASE WHEN truth.id IS NULL THEN '%s (id %s) lies in or below a cycle of parents.'
            ELSE '%s (id %s) has a stale path or address.'
                || ' To mend it: UPDATE %s SET path = DEFAULT WHERE id = %2$s' END,
            l.address, l.id, CAST(l.tableoid AS regclass))
        FROM {locations} l LEFT JOIN truth USING (id)
        WHERE (l.path, l.address) IS DISTINCT FROM (truth.path, truth.address)
        ORDER BY cardinality(truth.path) NULLS FIRST, l.id""",
    """SELECT format('%s (id %s) has a parent that does not exist.', l.address, l.id) FROM {locations} l
        WHERE l.parent_id IS NOT NULL AND NOT EXISTS (SELECT FROM {locations} WHERE id = l.parent_id)""",
    """SELECT format('The edge %s has an end that does not exist.', e.id) FROM {edges} e
        WHERE NOT EXISTS (SELECT FROM {locations} WHERE id = e.from_location_id)
           OR NOT EXISTS (SELECT FROM {locations} WHERE id = e.to_location_id)""",
    """SELECT format('The edge %s from %s has a stale scope.'
            || ' To mend it: UPDATE %s SET scope_id = 0 WHERE id = %1$s',
            e.id, a.address, CAST(e.tableoid AS regclass))
        FROM {edges} e
            JOIN {locations} a ON a.id = e.from_location_id JOIN {locations} b ON b.id = e.to_location_id,
            LATERAL (SELECT CAST(count(*) AS integer) AS n
                     FROM unnest(a.path, b.path) pair (x, y) WHERE x = y) shared
        WHERE (e.scope_id, coalesce(e.through, '{}')) <> (coalesce(a.path[n], 0),
            a.path[n + 1 : cardinality(a.path) - 1] || b.path[n + 1 : cardinality(b.path) - 1])""",
    """SELECT format('The trigger %s is disabled.', tgname) FROM pg_trigger
        WHERE NOT tgisinternal AND tgenabled IN ('D', 'R') AND starts_with(tgname, 'location')
            AND tgrelid IN ({locations_oid}, {edges_oid})""",
    _UNJOINED,
)
_MAP_PAGE = """
    SELECT id, address, representation_data FROM {locations}
    WHERE representation_type IS NOT NULL AND id > :after ORDER BY id LIMIT 20"""


def find_faults(sql: Sql) -> list[str]:
    """One line for each fault, up to 100 of each sort."""
    return [
        *_schema_faults(sql),
        *lagging_sequences(sql),
        *(row[0] for check in _CHECKS for row in sql.rows(check + " LIMIT :most", most=_MOST)),
        *islice(_map_faults(sql), _MOST),
    ]


def _schema_faults(sql: Sql) -> Iterator[str]:
    """These come first, as the other mends rely on the triggers."""
    for each in stray_functions(sql):
        yield (
            f"The function {each.signature} points at another schema, {each.target!r}."
            " Run `locations db upgrade` to repair it."
        )


def _map_faults(sql: Sql) -> Iterator[str]:
    after = -(2**63)
    while page := sql.rows(_MAP_PAGE, after=after):
        for after, address, data in page:
            if fault := map_fault(data):
                yield f"{address} (id {after}) has an invalid map: {fault}."
