"""Runs the Alembic migrations in one transaction, apart from a host's tables and history."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.environment import EnvironmentContext
from alembic.util import CommandError
from sqlalchemy import Connection, Engine
from sqlalchemy.schema import CreateSchema

from locations.db.error_translation import translated
from locations.db.models import Base
from locations.db.queue import advance_queue, drop_queue, follow_rename
from locations.db.renames import repair_functions
from locations.db.revisions import VERSION_TABLE, current_revision, has_table, refuse_newer
from locations.db.sql import Sql
from locations.errors import Conflict, DatabaseError, InvalidInput

_ONE_AT_A_TIME = "SELECT pg_advisory_xact_lock(1819239283, 0)"
# A wait for an advisory lock leaves the server's cache of table names stale. Opening a table renews it.
_CATCH_UP = "SELECT FROM pg_class LIMIT 0"
_DEFAULT_SCHEMA = """SELECT coalesce(
    (SELECT nspname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
     WHERE pg_class.oid = to_regclass(:table)), current_schema())"""
_PIN_PATH = "SELECT set_config('search_path', quote_ident(:schema) || ', pg_temp', true)"


@contextmanager
def migration_transaction(engine: Engine) -> Iterator[Connection]:
    """A transaction that has waited for other migrations, and sees what they did.

    At a stricter isolation level, which may be the server's default, its snapshot would predate the wait.
    """
    with (
        translated(engine.url),
        engine.connect() as connection,
        connection.execution_options(isolation_level="READ COMMITTED").begin(),
    ):
        _wait_for_other_migrations(connection)
        yield connection


def _wait_for_other_migrations(connection: Connection) -> None:
    connection.exec_driver_sql(_ONE_AT_A_TIME)
    connection.exec_driver_sql(_CATCH_UP)


def upgrade(engine: Engine, schema: str | None = None) -> None:
    """Bring the tables, and the workers' queue if its extra is installed, up to this release."""
    with migration_transaction(engine) as connection:
        command.upgrade(alembic_config(connection, schema), "head")
    # PostgreSQL refuses to use a new value of an enum in the transaction that added it.
    unfinished = find_spec("procrastinate") is not None
    while unfinished:
        with migration_transaction(engine) as connection:
            unfinished = advance_queue(connection, schema)


def downgrade(engine: Engine, schema: str | None, revision: str, *, force: bool) -> None:
    """Undo migrations. Without `force`, nothing changes in a database that holds locations."""
    with migration_transaction(engine) as connection:
        if (before := current_revision(connection, schema)) is None:
            return
        sql = Sql(connection, schema)
        sql.run("LOCK TABLE {locations}")
        stored = sql.value("SELECT count(*) FROM {locations}")
        try:
            command.downgrade(alembic_config(connection, schema), revision)
        except CommandError as error:
            raise InvalidInput(f"Cannot downgrade to {revision!r}: {error}.") from None
        after = current_revision(connection, schema)
        if stored and not force and after != before:
            lost = "the tables, with" if after is None else "the history, parties, tokens and pictures of"
            raise Conflict(f"That would drop {lost} {stored:,} locations. Dump them first, then add --force.")
        if after is None:
            drop_queue(connection, schema)


def alembic_config(connection: Connection, schema: str | None) -> Config:
    """Alembic gets a connection and no URL, as a % in a password would break its parser."""
    package = Path(__file__).parent.parent
    scripts = package / "_migrations" if (package / "_migrations").is_dir() else package.parent / "alembic"
    config = Config(attributes={"connection": connection, "schema": schema})
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    return config


def run_migrations(context: EnvironmentContext, connection: Connection, schema: str | None) -> None:
    """What `env.py` does, inside the transaction that its connection has begun."""
    sql = Sql(connection, schema)
    _wait_for_other_migrations(connection)
    _refuse_unfit(connection, schema)
    if schema and not sql.value("SELECT to_regnamespace(quote_ident(:schema))", schema=schema):
        connection.execute(CreateSchema(schema))
    home = schema or sql.value(_DEFAULT_SCHEMA, table=VERSION_TABLE)
    if home is None:
        raise DatabaseError("The search path names no schema that exists. Set LOCATIONS_SCHEMA.")
    sql.run(_PIN_PATH, schema=home)
    if has_table(connection, home, "locations"):
        for old_name in repair_functions(Sql(connection, home)):
            if not has_table(connection, old_name, VERSION_TABLE):
                follow_rename(connection, old_name, home)
    context.configure(
        connection,
        target_metadata=Base.metadata,
        version_table=VERSION_TABLE,
        version_table_schema=home,
        include_name=lambda name, kind, _: kind != "table" or name in Base.metadata.tables,
    )
    context.run_migrations()


def _refuse_unfit(connection: Connection, schema: str | None) -> None:
    revision = current_revision(connection, schema)
    refuse_newer(revision)
    sql = Sql(connection, schema)
    if int(sql.value("SHOW server_version_num")) < 150000:
        raise DatabaseError(f"This needs PostgreSQL 15 or later, not {sql.value('SHOW server_version')}.")
    if (encoding := sql.value("SHOW server_encoding")) != "UTF8":
        raise DatabaseError(f"This needs a database in the encoding UTF8, not {encoding}.")
    for table in Base.metadata.tables:
        if revision is None and has_table(connection, schema, table):
            raise Conflict(
                f"The database has a table called {table} that locations-tree did not make. Set"
                " LOCATIONS_SCHEMA to the name of another PostgreSQL schema, to keep the two apart.",
                table=table,
            )
