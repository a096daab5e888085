"""Keeps the generated descriptions of a world's places true when its map is edited."""

from collections.abc import Mapping
from typing import Any

from locations.db.sql import Sql
from locations.tree.bulk_inserts import as_json
from locations.values import WORLD_MAP, Location

_PLACES = """
    SELECT id, key, kind, description, map_x, map_y FROM {locations}
    WHERE owner_id = :id AND map_x IS NOT NULL AND NOT locked"""
# Whoever is changing a place may be waiting for the world's row, so that place is passed over.
_REWRITE = """
    WITH free AS (
        SELECT l.id, text.new FROM {locations} l
        JOIN jsonb_to_recordset(CAST(:texts AS jsonb)) text (id bigint, old text, new text)
            ON l.id = text.id AND l.description = text.old
        FOR NO KEY UPDATE OF l SKIP LOCKED)
    UPDATE {locations} l SET description = free.new FROM free WHERE l.id = free.id"""


def redescribe(
    sql: Sql, world: Location, before: Mapping[str, Any] | None, after: Mapping[str, Any] | None
) -> None:
    """Rewrite the generated description of each place whose surroundings differ. People's texts stay."""
    if world.representation_type != WORLD_MAP or not (before and after) or before is after:
        return
    if not (places := sql.rows(_PLACES, id=world.id)):
        return
    from generators.terrain.descriptions import SiteDescriber

    then, now = SiteDescriber(before), SiteDescriber(after)
    texts = [
        {"id": id, "old": old, "new": new}
        for id, key, kind, old, x, y in places
        if (new := now.revised(old, then, key, kind, (int(x), int(y)))) != old
    ]
    if texts:
        with sql.as_generator():
            sql.run(_REWRITE, texts=as_json(texts))
