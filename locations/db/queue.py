"""The job queue's tables: procrastinate's, in a PostgreSQL schema that belongs to one tree.

A host's own procrastinate tables, at whatever version, are thus never touched, and never hold our jobs.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path

from sqlalchemy import Connection

from locations.db.raw_sql import run_verbatim
from locations.db.sql import Sql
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
_HOME = """
    SELECT coalesce(CAST(:schema AS text), (
        SELECT nspname FROM pg_namespace
        WHERE oid = (SELECT relnamespace FROM pg_class WHERE oid = to_regclass('locations'))
    ), current_schema())"""


def queue_schema(connection: Connection, schema: str | None) -> str:
    """The quoted name of the schema that holds this tree's queue."""
    name = f"locations_queue_{Sql(connection, None).value(_HOME, schema=schema)}"
    if len(name.encode()) > _MAX_IDENTIFIER:
        name = f"locations_queue_{blake2b(name.encode(), digest_size=12).hexdigest()}"
    return '"{}"'.format(name.replace('"', '""'))


@contextmanager
def inside_queue(connection: Connection, queue: str) -> Iterator[None]:
    """Set the search path to the queue's schema, since procrastinate's SQL names its tables without one.

    The path is restored afterwards. After an error, the rollback restores it.
    """
    sql, set_path = Sql(connection, None), "SELECT set_config('search_path', :path, true)"
    before = sql.value("SELECT current_setting('search_path')")
    sql.run(set_path, path=queue)
    yield
    sql.run(set_path, path=before)


def advance_queue(connection: Connection, schema: str | None) -> bool:
    """Make the queue, or apply one migration of a newer procrastinate. Returns whether more are left."""
    from procrastinate.schema import SchemaManager

    queue = queue_schema(connection, schema)
    if not _exists(connection, queue):
        if not Sql(connection, None).value("SELECT has_database_privilege(current_database(), 'CREATE')"):
            log.warning(
                "The job queue was left out, as this role may not create the schema %s."
                " To use workers, have that schema made for this role and upgrade again.",
                queue,
            )
            return False
        run_verbatim(connection, f"CREATE SCHEMA {queue}")
    elif not _may_enter(connection, queue):
        log.warning("The job queue was left as it is, as this role may not use the schema %s.", queue)
        return False
    with inside_queue(connection, queue):
        applied = _applied(connection)
        pending = [each for each in _migrations() if each.name not in applied]
        if applied:
            done = pending[:1]
            scripts = [each.read_text(encoding="utf-8") for each in done]
        else:
            done, scripts = pending, [SchemaManager.get_schema(), _OUR_PARTS]
        for script in scripts:
            run_verbatim(connection, script)
        for each in done:
            Sql(connection, None).run("INSERT INTO applied_migrations VALUES (:name)", name=each.name)
    return len(pending) > len(done)


def follow_rename(connection: Connection, old_schema: str, schema: str) -> None:
    """Rename the queue after its tree's schema, so that the tree keeps its jobs."""
    old, new = queue_schema(connection, old_schema), queue_schema(connection, schema)
    if _exists(connection, old) and not _exists(connection, new):
        run_verbatim(connection, f"ALTER SCHEMA {old} RENAME TO {new}")


def drop_queue(connection: Connection, schema: str | None) -> None:
    """Remove the queue with its jobs, whose ids mean nothing once the tree's tables are gone."""
    run_verbatim(connection, f"DROP SCHEMA IF EXISTS {queue_schema(connection, schema)} CASCADE")


@contextmanager
def current_queue(connection: Connection, schema: str | None) -> Iterator[None]:
    """`inside_queue`, for a queue that the installed procrastinate can use."""
    queue = queue_schema(connection, schema)
    with inside_queue(connection, queue):
        applied, shipped = _applied(connection), {each.name for each in _migrations()}
        if not applied and _exists(connection, queue) and not _may_enter(connection, queue):
            role = Sql(connection, None).value("SELECT quote_ident(current_user)")
            raise DatabaseError(
                f"This role may not use the job queue. Its owner can run: GRANT USAGE ON SCHEMA {queue} TO"
                f" {role}; GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA {queue} TO {role};"
                f" GRANT USAGE ON ALL SEQUENCES IN SCHEMA {queue} TO {role}"
            )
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
    if not Sql(connection, None).value("SELECT to_regclass('applied_migrations')"):
        return set()
    return {row[0] for row in Sql(connection, None).rows("SELECT name FROM applied_migrations")}


def _exists(connection: Connection, queue: str) -> bool:
    return bool(Sql(connection, None).value("SELECT to_regnamespace(:queue) IS NOT NULL", queue=queue))


def _may_enter(connection: Connection, queue: str) -> bool:
    """PostgreSQL silently leaves a schema out of the search path of a role that may not use it."""
    allowed = "SELECT has_schema_privilege(to_regnamespace(:queue), 'USAGE')"
    return bool(Sql(connection, None).value(allowed, queue=queue))
