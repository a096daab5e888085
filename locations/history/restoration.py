"""Gives each row of a change the state that it had before.

The steps are ordered so that no foreign key cascades, and no slug or key is taken twice: make room, put back
the deleted locations, update the others, do the same for the edges and other rows, and last delete the
locations that the change had added.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from graphlib import TopologicalSorter
from typing import Any, TypedDict

from locations.db.sql import TABLES, Sql, compose, escaped
from locations.history.differences import revert
from locations.history.entries import LOCATIONS, RowChange
from locations.tree.bulk_inserts import as_json
from locations.tree.reads import by_ids

_LOCK = """SELECT count(*) FROM (
    SELECT FROM {table} WHERE id = ANY (CAST(:ids AS bigint[])) ORDER BY id FOR UPDATE) held"""
_COLUMNS = """
    SELECT attname, quote_ident(attname), quote_literal(attname) FROM pg_attribute
    WHERE attrelid = {table_oid} AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
        AND attname NOT IN ('path', 'address', 'scope_id', 'through') ORDER BY attnum"""
_STEPS = """
    ROWS FROM (jsonb_to_recordset(CAST(:steps AS jsonb)) AS (id bigint, entries bigint[], columns jsonb))
        WITH ORDINALITY step (id, entries, columns, place),
    LATERAL (SELECT coalesce(jsonb_object_agg(key, value ORDER BY number DESC), '{}') AS whole
        FROM {entries}, jsonb_each(old_row) WHERE change_id = :change AND number = ANY (step.entries)) kept,
    LATERAL (SELECT whole || step.columns AS wanted OFFSET 0) target,
    jsonb_populate_record(CAST(NULL AS {table}), wanted) typed"""
_INSERT = "INSERT INTO {table} ({names}) SELECT {values} FROM {steps} ORDER BY step.place"
_UPDATE = "UPDATE {table} t SET {assignments} FROM {steps} WHERE t.id = step.id"
_DELETE = "DELETE FROM {table} WHERE id = ANY (CAST(:ids AS bigint[]))"
_VALUES_TO_PATCH = """
    SELECT step.id, coalesce(
        (SELECT old_row -> {key} FROM {entries} WHERE change_id = :change
             AND number = ANY (step.entries) AND old_row ? {key} ORDER BY number LIMIT 1),
        (SELECT to_jsonb({column}) FROM {table} WHERE id = step.id))
    FROM jsonb_to_recordset(CAST(:steps AS jsonb)) AS step (id bigint, entries bigint[])"""
_MAKE_ROOM = """
    UPDATE {locations} SET key = NULL,
        slug = CASE WHEN id = ANY (CAST(:slugs AS bigint[])) THEN 'x' || md5(CAST(id AS text)) ELSE slug END
    WHERE id = ANY (CAST(:ids AS bigint[]))"""


class _Step(TypedDict):
    """A row's old state: the entries that hold columns of it whole, and the values to set on top of those."""

    id: int
    entries: list[int]
    columns: dict[str, Any]


class _Table:
    """The rows of one table that a change wrote."""

    def __init__(self, sql: Sql, placeholder: str, rows: list[RowChange]) -> None:
        self.sql, self.placeholder, self.rows = sql, placeholder, rows
        self.is_locations = TABLES[placeholder] == LOCATIONS

    def statement(self, template: str, **pieces: str) -> str:
        names = {"table": f"{{{self.placeholder}}}", "table_oid": f"{{{self.placeholder}_oid}}"}
        return compose(compose(template, **pieces), **names)

    def delete_added(self) -> None:
        if added := [row.id for row in self.rows if row.added]:
            self.sql.run(self.statement(_DELETE), ids=added)

    def restore_others(self, change_id: int) -> None:
        """Put back the deleted rows, then update the changed ones. A host's own columns come back too."""
        described = self.sql.rows(self.statement(_COLUMNS))
        columns = {name: (escaped(quoted), escaped(literal)) for name, quoted, literal in described}
        steps = self._steps(change_id, columns)
        if self.is_locations:
            _make_room(self.sql, self.rows, steps)

        def run(template: str, rows: Sequence[RowChange], **pieces: str) -> None:
            chosen = as_json([steps[row.id] for row in rows])
            self.sql.run(self.statement(template, steps=_STEPS, **pieces), change=change_id, steps=chosen)

        if missing := [row for row in self.rows if row.removed]:
            names = [quoted for quoted, _ in columns.values()]
            ordered = _parents_first(missing) if self.is_locations else missing
            run(_INSERT, ordered, names=", ".join(names), values=", ".join(f"typed.{each}" for each in names))
        present = [row for row in self.rows if row.existed and row.exists]
        wanted = {column for row in present for column in (*row.columns, *steps[row.id]["columns"])}
        if assignments := [
            f"{quoted} = CASE WHEN wanted ? {literal} THEN typed.{quoted} ELSE t.{quoted} END"
            for name, (quoted, literal) in columns.items()
            if name in wanted or any(row.was_deleted for row in present)
        ]:
            run(_UPDATE, present, assignments=", ".join(assignments))

    def _steps(self, change_id: int, columns: dict[str, tuple[str, str]]) -> dict[int, _Step]:
        rows = [row for row in self.rows if row.existed]
        steps = {row.id: _Step(id=row.id, entries=row.old_rows, columns={}) for row in rows}
        patched: defaultdict[str, set[int]] = defaultdict(set)
        for row in rows:
            for path, old, new in row.differences:
                if path[0] in columns and (len(path) > 1 or isinstance(old, dict) or isinstance(new, dict)):
                    patched[path[0]].add(row.id)
        for name, ids in patched.items():
            statement = self.statement(_VALUES_TO_PATCH, column=columns[name][0], key=columns[name][1])
            chosen = as_json([{"id": each, "entries": steps[each]["entries"]} for each in ids])
            for row_id, value in self.sql.rows(statement, change=change_id, steps=chosen):
                steps[row_id]["columns"][name] = value
        for row in rows:
            revert(steps[row.id]["columns"], row.differences)
        return steps


def _tables(sql: Sql, rows: Sequence[RowChange]) -> Iterator[_Table]:
    """In the order of `TABLES`, in which a row points only at the tables before its own."""
    for placeholder, name in TABLES.items():
        if own := [row for row in rows if row.table == name]:
            yield _Table(sql, placeholder, own)


def lock_rows(sql: Sql, rows: Sequence[RowChange]) -> None:
    for table in _tables(sql, rows):
        sql.run(table.statement(_LOCK), ids=[row.id for row in table.rows])


def restore(sql: Sql, change_id: int, rows: Sequence[RowChange]) -> None:
    tables = list(_tables(sql, rows))
    for table in tables:
        table.restore_others(change_id)
    for table in reversed(tables):
        table.delete_added()


def _make_room(sql: Sql, places: Sequence[RowChange], steps: dict[int, _Step]) -> None:
    """Take the slugs and keys that old rows need from the rows that are about to go or to change."""
    claims = {(row.before("parent_id"), row.before("slug")): row.id for row in places if row.existed}
    standing = [row for row in places if row.exists]
    slugs = [
        row.id
        for row in standing
        if claims.get((row.after("parent_id"), row.after("slug"))) not in (None, row.id)
    ]
    owners = {row.before("owner_id") for row in places if row.removed or "key" in row.columns} - {None}
    keys = [row.id for row in standing if row.added and row.after("owner_id") in owners]
    if slugs or keys:
        for each in by_ids(sql, [each for each in slugs if each in steps]).values():
            steps[each.id]["columns"] = {"slug": each.slug, "key": each.key} | steps[each.id]["columns"]
        sql.run(_MAKE_ROOM, ids=slugs + keys, slugs=slugs)


def _parents_first(rows: Sequence[RowChange]) -> list[RowChange]:
    by_id = {row.id: row for row in rows}
    order = TopologicalSorter({row.id: [row.before("parent_id")] for row in rows}).static_order()
    return [by_id[each] for each in order if each in by_id]
