"""Gives a new location its slug and seed among its siblings, and inserts it."""

from collections.abc import Mapping
from typing import Any

from generators.seeds import derive_seed
from locations.db.sql import Sql, compose
from locations.errors import Conflict, Forbidden
from locations.tree.bulk_inserts import as_json
from locations.tree.slugs import numbered, slug_for
from locations.values import Location

_AMONG = {True: "parent_id IS NULL", False: "parent_id = :parent_id"}
_SLUGS = "SELECT slug FROM {locations} WHERE {siblings} AND {match}"
_INSERT = """
    INSERT INTO {locations} AS l ({columns}) VALUES ({values})
    ON CONFLICT ON CONSTRAINT locations_slug_unique DO NOTHING RETURNING {location}"""
_NEAREST_SEED = """
    SELECT address, CAST(generation ->> 'seed' AS bigint) FROM {locations}
    WHERE id = ANY (CAST((SELECT path FROM {locations} WHERE id = :id) AS bigint[]))
        AND jsonb_typeof(generation -> 'seed') = 'number'
    ORDER BY path DESC LIMIT 1"""


def next_slug(sql: Sql, parent: Location | None, stem: str) -> str:
    """The slug that a new child would get now: the stem, numbered if a sibling has it."""
    _refuse_new_root(sql, parent)
    values = {"parent_id": parent and parent.id, "stem": stem}
    siblings = _AMONG[parent is None]
    if not sql.rows(compose(_SLUGS, siblings=siblings, match="slug = :stem"), **values):
        return stem
    similar = compose(_SLUGS, siblings=siblings, match="starts_with(slug, left(:stem, 80))")
    return numbered(stem, {row[0] for row in sql.rows(similar, **values)})


def _refuse_new_root(sql: Sql, parent: Location | None) -> None:
    if parent is None and sql.audience.root:
        raise Forbidden("This view is confined to one world, so a new location needs a parent inside it.")


def inherited_seed(sql: Sql, nearest: Location | None, address: str) -> int:
    """The seed for an address, from the nearest seeded location at or above `nearest` and the slugs since."""
    found = sql.rows(_NEAREST_SEED, id=nearest.id) if nearest else None
    above, seed = found[0] if found else ("", 0)
    for slug in filter(None, address.removeprefix(above).split("/")):
        seed = derive_seed(seed, slug)
    return int(seed)


def child_seed(sql: Sql, parent: Location | None, slug: str) -> int:
    return inherited_seed(sql, parent, f"{parent.address}/{slug}" if parent else slug)


def insert_location(sql: Sql, parent: Location | None, columns: Mapping[str, Any]) -> Location:
    """Insert checked columns. Without a slug it takes the first free one, whoever else is adding."""
    _refuse_new_root(sql, parent)
    while True:
        slug = columns.get("slug") or next_slug(sql, parent, slug_for(columns["name"], columns["kind"]))
        row = {**columns, "parent_id": parent and parent.id, "slug": slug}
        row["generation"] = as_json({"seed": child_seed(sql, parent, slug)})
        statement = compose(_INSERT, columns=", ".join(row), values=", ".join(map(placeholder, row)))
        inserted = sql.locations(statement, **row)
        if inserted:
            return inserted[0]
        if "slug" in columns:
            raise slug_taken(parent, slug)


def placeholder(column: str) -> str:
    return f"CAST(:{column} AS jsonb)" if column in ("attributes", "generation") else f":{column}"


def slug_taken(parent: Location | None, slug: str) -> Conflict:
    return Conflict(f"{parent.address + '/' if parent else ''}{slug} exists already. Choose another slug.")
