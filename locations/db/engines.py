"""Opens the named database, or else the embedded one."""

import os
from typing import TYPE_CHECKING, Any, NamedTuple

from sqlalchemy import Engine, create_engine, event
from sqlalchemy.exc import ArgumentError

from locations.db.error_translation import translated
from locations.db.forks import claim_engine
from locations.db.poolers import behind_pooler
from locations.db.renames import first_stray_function, require_tables
from locations.db.revisions import HEAD, current_revision
from locations.db.sql import Sql
from locations.db.urls import driver_options, parse_url
from locations.errors import DatabaseError, InvalidInput

if TYPE_CHECKING:
    from locations.db.embedded import Cluster

CONNECT_TIMEOUT_S = 10
POOL_SIZE = 15


class Database(NamedTuple):
    engine: Engine
    schema: str | None
    embedded: "Cluster | None"


def named_url(url: str | None) -> str | None:
    """The URL that was given, else the environment's. None stands for the embedded server."""
    return (url or "").strip() or os.environ.get("LOCATIONS_DATABASE_URL", "").strip() or None


def resolve_schema(schema: str | None) -> str | None:
    """The schema that was given, else the environment's. None stands for the connection's default."""
    name = (schema or os.environ.get("LOCATIONS_SCHEMA", "")).strip()
    if len(name.encode(errors="replace")) > 63 or not name.isprintable():
        raise InvalidInput(f"A schema's name is printable text of at most 63 bytes, not {name!r}.")
    return name or None


def open_database(url: str | None = None, schema: str | None = None, *, check: bool = True) -> Database:
    """With `check`, connect now, migrate the embedded server, and refuse a schema of another release."""
    schema, url = resolve_schema(schema), named_url(url)
    cluster = None if url else embedded_cluster()
    database = Database(_engine(cluster.url if cluster else url or ""), schema, cluster)
    if cluster:
        _start_on_demand(database.engine, cluster)
    try:
        if check:
            _check(database)
    except BaseException:
        database.engine.dispose()
        raise
    return database


def embedded_cluster() -> "Cluster":
    if os.name != "posix":
        raise DatabaseError("The embedded server runs on Linux and macOS. Set LOCATIONS_DATABASE_URL.")
    from locations.db.embedded import Cluster

    return Cluster()


def _engine(text: str) -> Engine:
    url = parse_url(text)
    defaults = {"connect_timeout": CONNECT_TIMEOUT_S, "client_encoding": "utf8"}
    arguments = {key: value for key, value in defaults.items() if key not in url.query} | driver_options(url)
    try:
        # Overflow connections would be opened and closed again for each call of a busy server.
        engine = create_engine(url, connect_args=arguments, pool_size=POOL_SIZE, max_overflow=0)
    except ArgumentError:
        raise DatabaseError("The database URL's hosts and ports are malformed.") from None
    if "prepare_threshold" not in arguments:
        event.listen(engine, "connect", _prepare_only_if_direct)
    claim_engine(engine)
    return engine


def _prepare_only_if_direct(driver_connection: Any, _: object) -> None:
    """A prepared statement lives in one server process, and a pooler may hand out another each time."""
    if behind_pooler(driver_connection):
        driver_connection.prepare_threshold = None
    driver_connection.rollback()


def _start_on_demand(engine: Engine, cluster: "Cluster") -> None:
    @event.listens_for(engine, "do_connect")
    def connect(dialect: Any, _: object, arguments: Any, keywords: Any) -> Any:
        try:
            return dialect.connect(*arguments, **keywords)
        except dialect.loaded_dbapi.OperationalError:
            cluster.start()
        return dialect.connect(*arguments, **keywords)


def _check(database: Database) -> None:
    engine, schema, embedded = database
    with translated(engine.url), engine.connect() as connection:
        revision = current_revision(connection, schema)
        if revision == HEAD:
            # On a named server, reads and `db check` must go on working until its admin repairs it.
            if not (first_stray_function(Sql(connection, schema)) and embedded):
                return
        elif not embedded or (revision or "") > HEAD:
            require_tables(connection, schema)
    from locations.db.migrations import upgrade

    upgrade(engine, schema)
