"""A PostgreSQL server of its own for a benchmark, so that no user's data is touched."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg

from locations.db.embedded import Cluster
from locations.db.engines import open_database
from locations.db.migrations import upgrade
from locations.db.urls import for_psql, parse_url


@contextmanager
def scratch_server() -> Iterator[str]:
    """The URL of an embedded server that is deleted afterwards."""
    with tempfile.TemporaryDirectory(prefix="locations-bench-") as folder:
        cluster = Cluster(Path(folder))
        cluster.start()
        try:
            yield cluster.url
        finally:
            cluster.stop()


def empty_database(server_url: str, name: str) -> str:
    """The URL of a new database on that server, without tables."""
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return for_psql(parse_url(server_url).set(database=name), password=True)


def new_database(server_url: str, name: str) -> str:
    """The URL of a new, migrated database on that server."""
    url = empty_database(server_url, name)
    engine = open_database(url, check=False).engine
    upgrade(engine)
    engine.dispose()
    return url
