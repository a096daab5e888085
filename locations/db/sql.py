"""Runs the project's SQL on a connection, in its schema and for one audience."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, Row, column, text

from locations.values import Edge, Location

_TABLES = {"locations": "locations", "edges": "location_edges", "removals": "location_removals"}

# A secret sibling must leave no gap in the numbers.
_PLAYERS_NUMBER = """CASE WHEN l.number IS NOT NULL THEN l.number - (
    SELECT CAST(count(*) AS integer) FROM {locations} s
    WHERE s.parent_id = l.parent_id AND s.secret AND s.number < l.number) END"""
# Nor in the names that are made of a kind and a number, such as "Level 3".
_PLAYERS_NAME = f"""CASE WHEN l.name = initcap(l.kind) || ' ' || l.number
    THEN initcap(l.kind) || ' ' || {_PLAYERS_NUMBER} ELSE l.name END"""
_NO_ATTRIBUTES = "CAST('{{}}' AS jsonb)"
_SET_WRITER = (
    "SELECT current_setting('locations.writer', true), set_config('locations.writer', :writer, true)"
)


def _shown(path: str) -> str:
    return f"NOT (SELECT bool_or(s.secret) FROM {{locations}} s WHERE s.id = ANY ({path}))"


def _columns(alias: str, fields: Sequence[str], **masks: str) -> str:
    return ", ".join(masks.get(field, f"{alias}.{field}") for field in fields)


_ENDS = "ARRAY(SELECT unnest(path) FROM {locations} WHERE id IN (e.from_location_id, e.to_location_id))"
# The roads of a map that players know lead through its secret places too. A secret room is walled off.
_PASSABLE = f"""NOT e.secret AND ({_shown(_ENDS)} OR e.owner_id IS NOT NULL
    AND {_shown("CAST((SELECT path FROM {locations} WHERE id = e.owner_id) AS bigint[])")}
    AND NOT EXISTS (
        SELECT FROM {{locations}} stop WHERE stop.id IN (e.from_location_id, e.to_location_id)
            AND (stop.map_x IS NULL OR stop.kind = 'room') AND NOT ({_shown("stop.path")})))"""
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
    "shown": _shown("l.path"),
    "edge_shown": f"NOT e.secret AND {_shown(_ENDS)}",
    "edge_passable": _PASSABLE,
}


@lru_cache(maxsize=1024)
def _statement(template: str, schema: str | None, players: bool) -> Executable:
    prefix = '"{}".'.format(schema.replace('"', '""').replace(":", r"\:")) if schema else ""
    names = {"schema": prefix}
    for table, name in _TABLES.items():
        names[table] = prefix + name
        row_type = f"pg_typeof(CAST(NULL AS {names[table]}))"
        names[f"{table}_oid"] = f"(SELECT typrelid FROM pg_type WHERE oid = {row_type})"
    parts = {
        key: part.format(**names) for key, part in (_FOR_PLAYERS if players else _FOR_GAME_MASTERS).items()
    }
    statement = text(template.format(**names, **parts))
    # With its columns named, SQLAlchemy describes a result once, and not on each call.
    if template.lstrip().startswith("SELECT {location} FROM"):
        return statement.columns(*map(column, Location._fields))
    return statement


class Sql(NamedTuple):
    """A connection that runs templates. Values are always bound; a template may name only these:

    `{locations}`, `{edges}`, `{removals}` and `{schema}`: the tables, and the prefix for a function.
    `{locations_oid}`, `{edges_oid}` and so on: the tables as the catalogs name them.
    `{location}` and `{edge}`: the columns of a value, from the alias `l` or `e`.
    `{shown}` and `{edge_shown}`: whether this audience may see `l` or `e`.
    `{edge_passable}`: whether this audience may travel along `e`, though one of its ends may be hidden.
    """

    connection: Connection
    schema: str | None
    players: bool = False

    def rows(self, template: str, **values: Any) -> Sequence[Row[*tuple[Any, ...]]]:
        return self.connection.execute(_statement(template, self.schema, self.players), values).all()

    def run(self, template: str, **values: Any) -> int:
        """Run a statement and count the rows that it changed."""
        return self.connection.execute(_statement(template, self.schema, self.players), values).rowcount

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
