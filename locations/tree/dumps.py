"""Writes a subtree to a JSON file with its maps and edges, and stores one again."""

from collections.abc import Iterator
from typing import Any, BinaryIO

from pydantic import BaseModel

from locations.db.sql import Sql
from locations.errors import InvalidInput
from locations.tree.dumpfile import FORMAT, MAX_BYTES, VERSION, DumpedEdge, DumpedLocation
from locations.tree.fields import check_name
from locations.tree.reads import in_subtree
from locations.tree.refs import get
from locations.tree.rows import insert_edges, insert_locations, new_ids
from locations.tree.siblings import next_slug
from locations.tree.slugs import slug_for
from locations.values import Location, Ref

_PAGE = 200


def _object(alias: str, model: type[BaseModel]) -> str:
    """SQL for a row as JSON text, which keeps every digit of a host's numbers."""
    pairs = ", ".join(f"'{field}', {alias}.{field}" for field in sorted(model.model_fields))
    return f"CAST(json_build_object({pairs}) AS text)"


_LOCATION_PAGE = f"""
    SELECT l.path, {_object("l", DumpedLocation)} FROM {{locations}} l
    WHERE {in_subtree(":id")} AND l.path > CAST(:after AS bigint[]) ORDER BY l.path LIMIT {_PAGE}"""
_EDGES_OF_PAGE = f"""
    SELECT {_object("e", DumpedEdge)} FROM {{edges}} e
    WHERE e.from_location_id = ANY (CAST(:ids AS bigint[]))
        AND (SELECT CAST(:id AS bigint) = ANY (path) FROM {{locations}} WHERE id = e.to_location_id)
    ORDER BY e.from_location_id, e.id"""
_LEAVING = f"""
    SELECT count(*) FROM {{locations}} l JOIN {{edges}} e ON l.id IN (e.from_location_id, e.to_location_id)
    WHERE {in_subtree(":id")} AND e.owner_id IS NULL AND e.scope_id <> :id
        AND e.scope_id = ANY (CAST((SELECT 0 || path FROM {{locations}} WHERE id = :id) AS bigint[]))"""


def dump(sql: Sql, ref: Ref, file: BinaryIO) -> tuple[int, list[str]]:
    """How many locations were written, and any warnings."""
    root = get(sql, ref)
    ids: list[int] = []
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
    yield f'{{"format": "{FORMAT}", "version": {VERSION},\n"locations": ['
    after: list[int] = []
    while page := sql.rows(_LOCATION_PAGE, id=root.id, after=after):
        yield ("," if ids else "") + ",".join(f"\n{text}" for _, text in page)
        ids += [path[-1] for path, _ in page]
        after = page[-1][0]
    yield '\n],\n"edges": ['
    comma = ""
    for start in range(0, len(ids), 10 * _PAGE):
        for (text,) in sql.rows(_EDGES_OF_PAGE, id=root.id, ids=ids[start : start + 10 * _PAGE]):
            yield f"{comma}\n{text}"
            comma = ","
    yield "\n]}\n"


def load(
    sql: Sql, locations: list[dict[str, Any]], edges: list[dict[str, Any]], name: str | None
) -> Location:
    """Store a parsed dump as a new root, with new ids."""
    top: dict[str, Any] = locations[0] | {"parent_id": None, "map_x": None, "map_y": None}
    if name is not None:
        top |= {"name": check_name(name), "slug": slug_for(name, top["kind"])}
    top["slug"] = next_slug(sql, None, top["slug"])
    ids = dict(zip((each["id"] for each in locations), new_ids(sql, len(locations)), strict=True))

    def renumbered(row: dict[str, Any], *columns: str) -> dict[str, Any]:
        """A row whose owner is not in the dump counts as made by hand from now on."""
        row = row | {column: ids.get(row[column]) for column in ("owner_id", *columns)}
        return row if row["owner_id"] else row | {"key": None}

    insert_locations(sql, (renumbered(each, "id", "parent_id") for each in (top, *locations[1:])))
    insert_edges(sql, (renumbered(each, "from_location_id", "to_location_id") for each in edges))
    return get(sql, ids[top["id"]])
