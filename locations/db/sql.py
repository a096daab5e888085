"""Runs the project's SQL on a connection, in its schema and for one audience.

All SQL is a plain string in which `:name` is a bound value and `{name}` is a piece of SQL. `compose` fills in
a module's own pieces, and `Sql` fills in those that depend on the schema or the audience.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, CursorResult, Executable, Row, column, text

from locations.values import Edge, Location

_PLACEHOLDER = re.compile(r"\{\{|\{(\w+)\}")


def compose(template: str, **pieces: str) -> str:
    """The template with these placeholders filled in. Other placeholders are left for `Sql`."""
    return _PLACEHOLDER.sub(lambda found: pieces.get(found[1], found[0]), template)


def escaped(piece: str) -> str:
    """A piece of SQL, such as a quoted name, whose braces and colons are to stay as they are."""
    return piece.replace("{", "{{").replace(":", r"\:")


def _columns(alias: str, fields: Sequence[str], **masks: str) -> str:
    return ", ".join(masks.get(field, f"{alias}.{field}") for field in fields)


def _no_secret_in(ids: str) -> str:
    return compose("NOT (SELECT bool_or(s.secret) FROM {locations} s WHERE s.id = ANY ({ids}))", ids=ids)


def in_subtree(root: str) -> str:
    """SQL for "`l` is the location with this id, or lies below it".

    The bounds are subqueries, because bounds from a join would mislead the planner.
    """
    return compose(
        "l.path >= (SELECT path FROM {locations} WHERE id = {root})"
        " AND l.path < (SELECT path || 9223372036854775807 FROM {locations} WHERE id = {root})",
        root=root,
    )


TABLES = {
    "locations": "locations",
    "edges": "location_edges",
    "removals": "location_removals",
    "changes": "location_changes",
    "entries": "location_change_entries",
}
"""The name of each table by its placeholder. A table's rows point only at the tables before it."""
_TABLE_OID = "(SELECT typrelid FROM pg_type WHERE oid = pg_typeof(CAST(NULL AS {table})))"
_REF_BY_ID = "CAST(:ref AS bigint)"
_REF_BY_ADDRESS = (
    "(SELECT id FROM {locations} WHERE address IN (:ref, :tidy) ORDER BY address <> :ref LIMIT 1)"
)
_SET_WRITER = (
    "SELECT current_setting('locations.writer', true), set_config('locations.writer', :writer, true)"
)

# A secret sibling must leave no gap in the numbers, nor in names such as "Level 3".
_PLAYERS_NUMBER = """CASE WHEN l.number IS NOT NULL THEN l.number - (
    SELECT CAST(count(*) AS integer) FROM {locations} s
    WHERE s.parent_id = l.parent_id AND s.secret AND s.number < l.number) END"""
_PLAYERS_NAME = """CASE WHEN l.name = initcap(l.kind) || ' ' || l.number
    THEN initcap(l.kind) || ' ' || {players_number} ELSE l.name END"""
_NO_ATTRIBUTES = "CAST('{}' AS jsonb)"
# The roads of a map that players know lead through its secret places too. A secret room is walled off.
_PASSABLE = """NOT e.secret AND ({ends_shown} OR e.owner_id IS NOT NULL AND {owner_shown}
    AND NOT EXISTS (
        SELECT FROM {locations} stop WHERE stop.id IN (e.from_location_id, e.to_location_id)
            AND (stop.map_x IS NULL OR stop.kind = 'room') AND NOT ({stop_shown})))"""
_FOR_GAME_MASTERS = {
    "location": _columns("l", Location._fields),
    "edge": _columns("e", Edge._fields),
    "shown": "true",
    "edge_shown": "true",
    "edge_passable": "true",
}
_FOR_PLAYERS = {
    "location": _columns(
        "l",
        Location._fields,
        name=_PLAYERS_NAME,
        number=_PLAYERS_NUMBER,
        key="NULL",
        attributes=_NO_ATTRIBUTES,
    ),
    "edge": _columns("e", Edge._fields, attributes=_NO_ATTRIBUTES),
    "shown": _no_secret_in("l.path"),
    "edge_shown": "NOT e.secret AND {ends_shown}",
    "edge_passable": _PASSABLE,
    "players_number": _PLAYERS_NUMBER,
    "ends_shown": _no_secret_in(
        "ARRAY(SELECT unnest(path) FROM {locations} WHERE id IN (e.from_location_id, e.to_location_id))"
    ),
    "owner_shown": _no_secret_in("CAST((SELECT path FROM {locations} WHERE id = e.owner_id) AS bigint[])"),
    "stop_shown": _no_secret_in("stop.path"),
}


@lru_cache(maxsize=1024)
def _statement(template: str, schema: str | None, players: bool, by_address: bool) -> Executable:
    prefix = escaped('"' + schema.replace('"', '""') + '".') if schema else ""
    pieces = {
        "schema": prefix,
        "ref": _REF_BY_ADDRESS if by_address else _REF_BY_ID,
        "in_subtree": in_subtree(":id"),
        **{table: prefix + name for table, name in TABLES.items()},
        **{f"{table}_oid": compose(_TABLE_OID, table=prefix + name) for table, name in TABLES.items()},
        **(_FOR_PLAYERS if players else _FOR_GAME_MASTERS),
    }

    def filled(piece: str) -> str:
        return _PLACEHOLDER.sub(lambda found: filled(pieces[found[1]]) if found[1] else "{", piece)

    statement = text(filled(template))
    # With its columns named, SQLAlchemy describes a result once, and not on each call.
    if template.lstrip().startswith("SELECT {location} FROM"):
        return statement.columns(*map(column, Location._fields))
    return statement


class Sql(NamedTuple):
    """A connection that runs templates. Values are always bound; a template may name only these:

    `{locations}`, `{edges}` and the other keys of `TABLES`: the tables.
    `{schema}`: the prefix for a function.
    `{locations_oid}`, `{edges_oid}` and so on: the tables as the catalogs name them.
    `{location}` and `{edge}`: the columns of a value, from the alias `l` or `e`.
    `{shown}` and `{edge_shown}`: whether this audience may see `l` or `e`.
    `{edge_passable}`: whether this audience may travel along `e`, though one of its ends may be hidden.
    `{ref}`: the id of the location that `refs.bound` has bound, by its id or its address.
    `{in_subtree}`: whether `l` is the location `:id`, or lies below it.
    """

    connection: Connection
    schema: str | None
    players: bool = False

    def _execute(self, template: str, values: dict[str, Any]) -> "CursorResult[*tuple[Any, ...]]":
        return self.connection.execute(
            _statement(template, self.schema, self.players, "tidy" in values), values
        )

    def rows(self, template: str, **values: Any) -> Sequence[Row[*tuple[Any, ...]]]:
        return self._execute(template, values).all()

    def run(self, template: str, **values: Any) -> int:
        """Run a statement and count the rows that it changed."""
        return self._execute(template, values).rowcount

    def value(self, template: str, **values: Any) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(template, **values)
        return rows[0][0] if rows else None

    def pairs(self, template: str, **values: Any) -> dict[Any, Any]:
        """The second column by the first."""
        return {row[0]: row[1] for row in self.rows(template, **values)}

    def locations(self, template: str, **values: Any) -> list[Location]:
        return [tuple.__new__(Location, row) for row in self.rows(template, **values)]

    def edges(self, template: str, **values: Any) -> list[Edge]:
        return [tuple.__new__(Edge, row) for row in self.rows(template, **values)]

    @contextmanager
    def as_generator(self) -> Iterator[None]:
        """Within this block of a write, the triggers do not record changes as people's work."""
        before = self.value(_SET_WRITER, writer="generator")
        yield  # After an error, the rollback restores the setting.
        self.run(_SET_WRITER, writer=before or "")

    def unmasked(self) -> "Sql":
        """The same connection, with secrets in view."""
        return self._replace(players=False)
