"""Inserts many locations or edges with a few statements."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from locations.db.sql import Sql

if TYPE_CHECKING:
    from generators import DraftEdge

Row = Mapping[str, Any]

_BATCH_BYTES = 16_000_000

_REMOVALS = """
    INSERT INTO {removals} (owner_id, kind, key, name, number, map_x, map_y, from_location_id, to_location_id)
    SELECT owner_id, kind, key, name, number, map_x, map_y, from_location_id, to_location_id
    FROM jsonb_populate_recordset(CAST(NULL AS {removals}), CAST(:rows AS jsonb))"""
# Attributes come as an object or as its JSON text.
_LOCATIONS = """
    INSERT INTO {locations} (id, parent_id, slug, name, kind, description, number, map_x, map_y,
        representation_type, representation_data, generation, filled_at, owner_id, key, edited, attributes,
        secret, locked, revision, created_at, updated_at, needs_map, map_edits)
    SELECT id, parent_id, slug, name, kind, coalesce(description, ''), number, map_x, map_y,
        representation_type, representation_data, generation, filled_at, owner_id, key, edited IS TRUE,
        coalesce(CAST(attributes #>> '{}' AS jsonb), '{}'), secret IS TRUE, locked IS TRUE,
        coalesce(revision, 1), coalesce(created_at, now()), coalesce(updated_at, now()),
        needs_map IS NOT FALSE, map_edits
    FROM jsonb_populate_recordset(CAST(NULL AS {locations}), CAST(:rows AS jsonb))"""
_EDGES = """
    INSERT INTO {edges} (from_location_id, to_location_id, travel_cost, kind, distance_m, secret, closed,
        geometry, attributes, owner_id, as_generated, requires)
    SELECT from_location_id, to_location_id, travel_cost, kind, distance_m, secret IS TRUE, closed IS TRUE,
        geometry, coalesce(CAST(attributes #>> '{}' AS jsonb), '{}'), owner_id, as_generated, requires
    FROM jsonb_populate_recordset(CAST(NULL AS {edges}), CAST(:rows AS jsonb)) RETURNING id"""
_NEW_IDS = "SELECT {schema}locations_new_ids(CAST(:count AS integer))"


def as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def new_ids(sql: Sql, count: int) -> list[int]:
    """Ids for locations that are yet to be inserted, so that their rows can point at each other."""
    return sorted(sql.value(_NEW_IDS, count=count))


def insert_locations(sql: Sql, rows: Iterable[Row], encode: Callable[[Row], str] = as_json) -> None:
    """Each row has its id, and comes after its parent and its owner."""
    for batch in _batches(rows, encode):
        sql.run(_LOCATIONS, rows=batch)


def insert_unless_taken(sql: Sql, row: Row) -> bool:
    """Insert one location, and say whether that was done. It is not if a sibling has its slug."""
    statement = _LOCATIONS + " ON CONFLICT ON CONSTRAINT locations_slug_unique DO NOTHING RETURNING id"
    return bool(sql.rows(statement, rows=as_json([row])))


def insert_removals(sql: Sql, rows: Iterable[Row]) -> None:
    for batch in _batches(rows):
        sql.run(_REMOVALS, rows=batch)


def insert_edges(sql: Sql, rows: Iterable[Row]) -> list[int]:
    """Returns their ids, which rise in the order of the rows."""
    return sorted(row[0] for batch in _batches(rows) for row in sql.rows(_EDGES, rows=batch))


def _batches(rows: Iterable[Row], encode: Callable[[Row], str] = as_json) -> Iterator[str]:
    batch: list[str] = []
    size = 0
    for row in rows:
        batch.append(encode(row))
        size += len(batch[-1])
        if size > _BATCH_BYTES:
            yield f"[{','.join(batch)}]"
            batch, size = [], 0
    if batch:
        yield f"[{','.join(batch)}]"


def edge_row(edge: "DraftEdge", ids: Mapping[str, int], owner_id: int) -> dict[str, Any]:
    """The row for a draft's edge, whose keys `ids` resolves."""
    return {
        "from_location_id": ids[edge.from_key],
        "to_location_id": ids[edge.to_key],
        "travel_cost": edge.hours,
        "kind": edge.kind,
        "distance_m": edge.distance_m,
        "secret": edge.secret,
        "geometry": edge.geometry,
        "owner_id": owner_id,
        "requires": edge.requires,
        "attributes": json.loads(as_json(edge.attributes)) if edge.attributes else {},
    }
