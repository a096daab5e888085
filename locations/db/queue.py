"""The job queue's tables: procrastinate's, in a PostgreSQL schema that belongs to one tree.

A host's own procrastinate tables, at whatever version, are thus never touched, and never hold our jobs.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path

from sqlalchemy import Connection, text

from locations.errors import DatabaseError

log = logging.getLogger(__name__)

_MAX_IDENTIFIER = 63
_OUR_PARTS = """
    CREATE TABLE applied_migrations (name text PRIMARY KEY);
    CREATE TABLE failures (
        job_id bigint PRIMARY KEY REFERENCES procrastinate_jobs ON DELETE CASCADE,
        message text NOT NULL);
    -- Without this, taking a job reads every job that waits.
    CREATE INDEX jobs_by_lock ON procrastinate_jobs (lock)"""
_HOME = text("""
    SELECT coalesce(CAST(:schema AS text), (
        SELECT nspname FROM pg_namespace
        WHERE oid = (SELECT relnamespace FROM pg_class WHERE oid = to_regclass('locations'))
    ), current_schema())""")


def queue_schema(connection: Connection, schema: str | None) -> str:
    """The quoted name of the schema that holds this tree's queue."""
    name = f"locations_queue_{connection.scalar(_HOME, {'schema': schema})}"
    if len(name.encode()) > _MAX_IDENTIFIER:
        name = f"locations_queue_{blake2b(name.encode(), digest_size=12).hexdigest()}"
    return '"{}"'.format(name.replace('"', '""'))


@contextmanager
def inside_queue(connection: Connection, queue: str) -> Iterator[None]:
    """Let procrastinate's unqualified names mean the queue's. After an error, the rollback undoes it."""
    set_path = text("SELECT set_config('search_path', :path, true)")
    before = connection.scalar(text("SELECT current_setting('search_path')"))
    connection.execute(set_path, {"path": queue})
    yield
    connection.execute(set_path, {"path": before})


def upgrade_queue(connection: Connection, schema: str | None) -> None:
    """Make the queue, or apply a newer procrastinate's migrations, in the caller's transaction."""
    from procrastinate.schema import SchemaManager

    queue = queue_schema(connection, schema)
    if not connection.scalar(text("SELECT to_regnamespace(:queue)"), {"queue": queue}):
        if not connection.scalar(text("SELECT has_database_privilege(current_database(), 'CREATE')")):
            log.warning(
                "The job queue was left out, as this role may not create the schema %s."
                " To use workers, have that schema made for this role and upgrade again.",
                queue,
            )
            return
        _run_script(connection, f"CREATE SCHEMA {queue}")
    with inside_queue(connection, queue):
        applied = _applied(connection)
        pending = [each for each in _migrations() if each.name not in applied]
        if not applied:
            _run_script(connection, SchemaManager.get_schema())
            _run_script(connection, _OUR_PARTS)
        for each in pending:
            if applied:
                _run_script(connection, each.read_text(encoding="utf-8"))
            connection.execute(text("INSERT INTO applied_migrations VALUES (:name)"), {"name": each.name})


def drop_queue(connection: Connection, schema: str | None) -> None:
    """Remove the queue with its jobs, whose ids mean nothing once the tree's tables are gone."""
    _run_script(connection, f"DROP SCHEMA IF EXISTS {queue_schema(connection, schema)} CASCADE")


@contextmanager
def current_queue(connection: Connection, schema: str | None) -> Iterator[None]:
    """`inside_queue`, for a queue that the installed procrastinate can use."""
    with inside_queue(connection, queue_schema(connection, schema)):
        applied, shipped = _applied(connection), {each.name for each in _migrations()}
        if shipped - applied:
            state = "is older than the installed procrastinate" if applied else "has not been set up"
            raise DatabaseError(f"The job queue {state}. Run `locations db upgrade`.")
        if applied - shipped:
            raise DatabaseError(
                "The job queue was set up by a newer procrastinate. Run: pip install --upgrade procrastinate"
            )
        yield


def _migrations() -> list[Path]:
    from procrastinate.schema import SchemaManager

    return sorted(Path(SchemaManager.get_migrations_path()).glob("*.sql"))


def _applied(connection: Connection) -> set[str]:
    if not connection.scalar(text("SELECT to_regclass('applied_migrations')")):
        return set()
    return set(connection.scalars(text("SELECT name FROM applied_migrations")))


def _run_script(connection: Connection, script: str) -> None:
    connection.exec_driver_sql(script, execution_options={"no_parameters": True})
