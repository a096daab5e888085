"""Writes a subtree to a JSON file with its maps and edges, and stores one again."""

from collections.abc import Iterator
from typing import Any, BinaryIO

from pydantic import BaseModel

from locations.db.sql import Sql, compose
from locations.errors import InvalidInput
from locations.tree.bulk_inserts import (
    insert_edges,
    insert_locations,
    insert_removals,
    insert_unless_taken,
    new_ids,
)
from locations.tree.dumpfile import (
    FORMAT,
    MAX_BYTES,
    VERSION,
    Contents,
    DumpedEdge,
    DumpedLocation,
    DumpedRemoval,
)
from locations.tree.fields import check_name
from locations.tree.refs import get
from locations.tree.siblings import next_slug
from locations.tree.slugs import slug_for
from locations.values import Location, Ref

_PAGE = 200


# OFFSET 0 makes it one index lookup for each id. Without statistics, as right after a bulk insert, the
# planner would otherwise read the whole subtree for each page. JSON text keeps every digit of a number.
_PAGE_OF_ROWS = """
    SELECT CAST(json_build_object({pairs}) AS text)
    FROM unnest(CAST(:ids AS bigint[])) WITH ORDINALITY page (id, place),
        LATERAL (SELECT * FROM {table} WHERE {column} = page.id OFFSET 0) r
    WHERE {where} ORDER BY page.place, {order}"""
_IN_DUMP = "(SELECT CAST(:id AS bigint) = ANY (path) FROM {locations} WHERE id = {end})"
_ENDS = {
    "start_in": compose(_IN_DUMP, end="r.from_location_id"),
    "end_in": compose(_IN_DUMP, end="r.to_location_id"),
}


def _rows_of_page(model: type[BaseModel], table: str, column: str, where: str, order: str) -> str:
    """SQL for the rows whose `column` is one of `:ids`, in the order of those, with the model's fields."""
    pairs = ", ".join(f"'{field}', r.{field}" for field in sorted(model.model_fields))
    where = compose(where, **_ENDS)
    return compose(_PAGE_OF_ROWS, pairs=pairs, table=table, column=column, where=where, order=order)


_IDS = "SELECT ARRAY(SELECT l.id FROM {locations} l WHERE {in_subtree} ORDER BY l.path)"
# Each list of the file, with its statement and the number of locations on a page. Maps make the first large.
_LISTS = {
    "locations": (_rows_of_page(DumpedLocation, "{locations}", "id", "true", "r.id"), _PAGE),
    "edges": (_rows_of_page(DumpedEdge, "{edges}", "from_location_id", "{end_in}", "r.id"), 10 * _PAGE),
    "removals": (
        _rows_of_page(
            DumpedRemoval,
            "{removals}",
            "owner_id",
            "r.key IS NOT NULL OR ({start_in} AND {end_in})",
            "r.key, r.from_location_id, r.to_location_id, r.kind",
        ),
        10 * _PAGE,
    ),
}
_LEAVING = compose(
    """
    SELECT count(*) FROM {edges} r
    WHERE r.owner_id IS NULL AND r.scope_id <> :id AND ({start_in} OR {end_in})
        AND r.scope_id = ANY (CAST((SELECT 0 || path FROM {locations} WHERE id = :id) AS bigint[]))""",
    **_ENDS,
)


def dump(sql: Sql, ref: Ref, file: BinaryIO) -> tuple[int, list[str]]:
    """How many locations were written, and any warnings."""
    root = get(sql, ref)
    ids: list[int] = sql.value(_IDS, id=root.id)
    written = 0
    for text in _document(sql, root, ids):
        written += file.write(text.encode())
        if written > MAX_BYTES:
            raise InvalidInput(
                f"The dump is past the limit of {MAX_BYTES:,} bytes. Dump smaller subtrees, or use pg_dump."
            )
    leaving = sql.value(_LEAVING, id=root.id)
    return len(ids), [
        f"{leaving} edges made by hand lead into or out of {root.address} and are not in the dump."
    ] * bool(leaving)


def _document(sql: Sql, root: Location, ids: list[int]) -> Iterator[str]:
    yield f'{{"format": "{FORMAT}", "version": {VERSION}'
    for name, (statement, size) in _LISTS.items():
        yield f',\n"{name}": ['
        comma = ""
        for start in range(0, len(ids), size):
            for (text,) in sql.rows(statement, id=root.id, ids=ids[start : start + size]):
                yield f"{comma}\n{text}"
                comma = ","
        yield "\n]"
    yield "}\n"


def load(sql: Sql, contents: Contents, name: str | None) -> Location:
    """Store a parsed dump as a new root, with new ids. It only inserts, which never counts as an edit."""
    locations = contents.locations
    top: dict[str, Any] = locations[0] | {"parent_id": None, "map_x": None, "map_y": None}
    if name is not None:
        top |= {"name": check_name(name), "slug": slug_for(name, top["kind"])}
    ids = dict(zip((each["id"] for each in locations), new_ids(sql, len(locations)), strict=True))

    def renumbered(row: dict[str, Any], *columns: str) -> dict[str, Any]:
        """A row whose owner is not in the dump counts as made by hand from now on."""
        row = row | {column: ids.get(row[column]) for column in ("owner_id", *columns)}
        return row if row["owner_id"] else row | {"key": None, "as_generated": None}

    root = renumbered(top, "id")
    while not insert_unless_taken(sql, root | {"slug": next_slug(sql, None, top["slug"])}):
        continue  # Another writer took that slug first.
    ends = ("from_location_id", "to_location_id")
    insert_locations(sql, (renumbered(each, "id", "parent_id") for each in locations[1:]))
    insert_edges(sql, (renumbered(each, *ends) for each in contents.edges))
    insert_removals(sql, (renumbered(each, *ends) for each in contents.removals))
    return get(sql, root["id"])
