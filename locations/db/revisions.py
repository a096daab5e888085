"""Which migration a database has reached. This loads no Alembic, so that every command can ask."""

from sqlalchemy import Connection

from locations.db.sql import Sql, compose
from locations.errors import DatabaseError

HEAD = "0002"
"""Revisions are numbered, so that they sort."""
VERSION_TABLE = "locations_schema_version"

_EXISTS = "SELECT to_regclass(concat_ws('.', quote_ident(CAST(:schema AS text)), CAST(:name AS text)))"


def has_table(connection: Connection, schema: str | None, name: str) -> bool:
    return Sql(connection, schema).value(_EXISTS, schema=schema, name=name) is not None


def current_revision(connection: Connection, schema: str | None) -> str | None:
    if not has_table(connection, schema, VERSION_TABLE):
        return None
    revision: str | None = Sql(connection, schema).value(
        compose("SELECT version_num FROM {schema}{version_table}", version_table=VERSION_TABLE)
    )
    return revision


def refuse_newer(revision: str | None) -> None:
    if revision and revision > HEAD:
        raise DatabaseError(
            f"The database's schema is at revision {revision}, ahead of this release's {HEAD}."
            " Install a newer locations-tree.",
            revision=revision,
        )


def require_current(connection: Connection, schema: str | None) -> None:
    revision = current_revision(connection, schema)
    refuse_newer(revision)
    if revision != HEAD:
        where = f" in {schema!r}" if schema else ""
        state = f"is at revision {revision}" if revision else "has not been set up"
        raise DatabaseError(
            f"The database's schema{where} is behind: it {state}, and this release needs {HEAD}."
            " Run `locations db upgrade`.",
            revision=revision,
        )
