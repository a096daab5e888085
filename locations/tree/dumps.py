"""Writes a subtree to a JSON file with its maps, edges and parties."""

from collections.abc import Iterator
from typing import BinaryIO

from pydantic import BaseModel

from locations.db.sql import Sql, compose
from locations.errors import InvalidInput
from locations.tree import dumpfile
from locations.tree.dumpfile import FORMAT, MAX_BYTES, VERSION
from locations.tree.refs import get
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
    "party_in": compose(_IN_DUMP, end="(SELECT location_id FROM {parties} WHERE id = r.party_id)"),
    "edge_in": """(SELECT count(*) = 2 FROM {edges} e JOIN {locations} l
        ON l.id IN (e.from_location_id, e.to_location_id)
        WHERE e.id = r.edge_id AND CAST(:id AS bigint) = ANY (l.path))""",
}


def _rows_of_page(
    model: type[BaseModel], table: str, column: str, where: str, order: str, **computed: str
) -> str:
    """SQL for the rows whose `column` is one of `:ids`, in the order of those, with the model's fields."""
    pairs = ", ".join(
        f"'{field}', {computed.get(field, 'r.' + field)}" for field in sorted(model.model_fields)
    )
    where = compose(where, **_ENDS)
    return compose(_PAGE_OF_ROWS, pairs=pairs, table=table, column=column, where=where, order=order)


_IS_SHOWN = """r.sha256 = (
    SELECT representation_data -> 'extra' ->> 'image' FROM {locations} WHERE id = r.location_id)"""
_ID_IF_USED = """(SELECT r.id FROM {discoveries} WHERE edge_id = r.id
    UNION ALL SELECT r.id FROM {parties} WHERE edge_id = r.id LIMIT 1)"""
_IDS = "SELECT ARRAY(SELECT l.id FROM {locations} l WHERE {in_subtree} ORDER BY l.path)"
# Each list of the file, with its statement and the number of locations on a page. Maps make the first large.
_LISTS = {
    "locations": (_rows_of_page(dumpfile.DumpedLocation, "{locations}", "id", "true", "r.id"), _PAGE),
    "edges": (
        _rows_of_page(dumpfile.DumpedEdge, "{edges}", "from_location_id", "{end_in}", "r.id", id=_ID_IF_USED),
        10 * _PAGE,
    ),
    "removals": (
        _rows_of_page(
            dumpfile.DumpedRemoval,
            "{removals}",
            "owner_id",
            "r.key IS NOT NULL OR ({start_in} AND {end_in})",
            "r.key, r.from_location_id, r.to_location_id, r.kind",
        ),
        10 * _PAGE,
    ),
    "parties": (_rows_of_page(dumpfile.DumpedParty, "{parties}", "location_id", "true", "r.id"), 10 * _PAGE),
    "discoveries": (
        _rows_of_page(
            dumpfile.DumpedDiscovery,
            "{discoveries}",
            "location_id",
            "{party_in} AND (r.edge_id IS NULL OR {edge_in})",
            "r.party_id, r.edge_id",
        ),
        10 * _PAGE,
    ),
    "images": (
        _rows_of_page(
            dumpfile.DumpedImage,
            "{images}",
            "location_id",
            _IS_SHOWN,
            "r.id",
            content="replace(encode(r.content, 'base64'), chr(10), '')",
        ),
        _PAGE,
    ),
}
_LEAVING = compose(
    """
    SELECT count(*) FROM {edges} r
    WHERE r.owner_id IS NULL AND r.scope_id <> :id AND ({start_in} OR {end_in})
        AND r.scope_id = ANY (CAST((SELECT 0 || path FROM {locations} WHERE id = :id) AS bigint[]))
        AND (r.scope_id <> 0 OR :across_worlds)""",
    **_ENDS,
)


def dump(sql: Sql, ref: Ref, file: BinaryIO, result: str = "dump") -> tuple[int, list[str]]:
    """How many locations were written, and any warnings, which call the file `result`."""
    root = get(sql, ref)
    ids: list[int] = sql.value(_IDS, id=root.id)
    written = 0
    for text in _document(sql, root, ids):
        written += file.write(text.encode())
        if written > MAX_BYTES:
            raise InvalidInput(
                f"The {result} is past the limit of {MAX_BYTES:,} bytes. Take less, or use pg_dump."
            )
    leaving = sql.value(_LEAVING, id=root.id, across_worlds=not sql.audience.root)
    return len(ids), [
        f"{leaving} edges made by hand lead into or out of {root.address} and are not in the {result}."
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
