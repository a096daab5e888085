"""Reads and writes a location's map together with its `map_edits`."""

from collections.abc import Mapping
from typing import Any

from locations.db.sql import Sql
from locations.tree.bulk_inserts import as_json
from locations.values import Location

HAND_MADE = "hand_made"
"""The key of `map_edits` that marks a map from `set_map`."""

# A trigger sets `edited`, and the history records that only if the statement names the column.
_WRITE = """
    UPDATE {locations} l SET representation_data = CAST(:data AS jsonb), map_edits = CAST(:edits AS jsonb),
        edited = edited
    WHERE id = :id RETURNING {location}"""


def stored_edits(sql: Sql, location: Location) -> dict[str, Any]:
    return sql.value("SELECT map_edits FROM {locations} WHERE id = :id", id=location.id) or {}


def write_map(sql: Sql, location: Location, data: Mapping[str, Any], edits: Mapping[str, Any]) -> Location:
    return sql.locations(_WRITE, id=location.id, data=as_json(data), edits=edits_as_json(edits))[0]


def write_edits(sql: Sql, location: Location, edits: Mapping[str, Any]) -> None:
    statement = "UPDATE {locations} SET map_edits = CAST(:edits AS jsonb) WHERE id = :id"
    sql.run(statement, id=location.id, edits=edits_as_json(edits))


def edits_as_json(edits: Mapping[str, Any]) -> str | None:
    """The column's value: without empty parts, and null if nothing is left."""
    kept = {key: value for key, value in edits.items() if value}
    return as_json(kept) if kept else None
