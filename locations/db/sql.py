"""Runs the project's SQL on a connection, in its schema and for one audience.

All SQL is a plain string in which `:name` is a bound value and `{name}` is a piece of SQL. `compose` fills in
a module's own pieces, and `Sql` fills in those that depend on the schema or the audience.
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, CursorResult, Dialect, Executable, Row, column, text
from sqlalchemy.types import UserDefinedType

from locations.db.audiences import Audience, pieces_for
from locations.values import Edge, Location

_PLACEHOLDER = re.compile(r"\{\{|\{(\w+)\}")


def compose(template: str, **pieces: str) -> str:
    """The template with these placeholders filled in. Other placeholders are left for `Sql`."""
    return _PLACEHOLDER.sub(lambda found: pieces.get(found[1], found[0]), template)


def escaped(piece: str) -> str:
    """A piece of SQL, such as a quoted name, whose braces and colons are to stay as they are."""
    return piece.replace("{", "{{").replace(":", r"\:")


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
    "parties": "location_parties",
    "discoveries": "location_discoveries",
    "images": "location_images",
    "tokens": "location_tokens",
    "requests": "location_requests",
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


class _JsonText(UserDefinedType[Any]):
    """Attributes that are read as text. Most are empty, and parsing those took two fifths of a large read."""

    cache_ok = True

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[Any], Any]:
        return lambda value: {} if value == "{}" else json.loads(value)


@lru_cache(maxsize=4096)
def _statement(template: str, schema: str | None, audience: Audience, by_address: bool) -> Executable:
    prefix = escaped('"' + schema.replace('"', '""') + '".') if schema else ""
    pieces = {
        "schema": prefix,
        "ref": _REF_BY_ADDRESS if by_address else _REF_BY_ID,
        "in_subtree": in_subtree(":id"),
        **{table: prefix + name for table, name in TABLES.items()},
        **{f"{table}_oid": compose(_TABLE_OID, table=prefix + name) for table, name in TABLES.items()},
        **pieces_for(audience),
    }

    def filled(piece: str) -> str:
        return _PLACEHOLDER.sub(lambda found: filled(pieces[found[1]]) if found[1] else "{", piece)

    if not template.lstrip().startswith("SELECT {location} FROM"):
        return text(filled(template))
    pieces["attributes"] = f"CAST({pieces['attributes']} AS text)"
    # With its columns named, SQLAlchemy describes a result once, and not on each call.
    columns = (column(name, _JsonText() if name == "attributes" else None) for name in Location._fields)
    return text(filled(template)).columns(*columns)


class Sql(NamedTuple):
    """A connection that runs templates. Values are always bound; a template may name only these:

    `{locations}`, `{edges}` and the other keys of `TABLES`: the tables.
    `{schema}`: the prefix for a function.
    `{locations_oid}`, `{edges_oid}` and so on: the tables as the catalogs name them.
    `{location}` and `{edge}`: the columns of a value, from the alias `l` or `e`.
    `{attributes}`: that column of `l`, as this audience sees it.
    `{shown}` and `{edge_shown}`: whether this audience may see `l` or `e`.
    `{shown_ref}`: `{ref}` if that is shown. `{child_shown}`: `{shown}`, given that the parent of `l` is.
    `{edge_noticed}`: whether the door or road at which `e` sets out is no secret to this audience.
    `{edge_passable}`: whether this audience may travel along `e`, though one of its ends may be hidden.
    `{ref}`: the id of the location that `refs.bound` has bound, by its id or its address.
    `{in_subtree}`: whether `l` is the location `:id`, or lies below it.
    """

    connection: Connection
    schema: str | None
    audience: Audience = Audience()

    @property
    def players(self) -> bool:
        return self.audience.players

    @property
    def has_fog(self) -> bool:
        """Whether the audience sees only what one party has discovered."""
        return self.audience.players and bool(self.audience.party)

    def _execute(self, template: str, values: dict[str, Any]) -> "CursorResult[*tuple[Any, ...]]":
        audience = self.audience
        if audience.party or audience.root:
            values |= {"audience_party": audience.party, "audience_root": audience.root}
            audience = audience.shape()
        return self.connection.execute(_statement(template, self.schema, audience, "tidy" in values), values)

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

    def without_jit(self) -> None:
        """Keep PostgreSQL from compiling queries until the transaction ends.

        A party's filters have many subqueries. The planner overrates them, and would spend a quarter of a
        second on compiling a query that runs in a hundredth.
        """
        self.run("SET LOCAL jit = off")

    def seen_by(self, **audience: Any) -> "Sql":
        """The same connection and world, for another audience."""
        return self._replace(audience=Audience(root=self.audience.root, **audience))

    def unmasked(self) -> "Sql":
        """The same connection and world, with secrets in view."""
        return self.seen_by()
