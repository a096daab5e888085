"""Tells a pooler such as PgBouncer from a direct connection."""

from typing import Any


def behind_pooler(driver_connection: Any) -> bool:
    """Whether this psycopg connection's transactions may each run in another server process.

    A server announces its process id when a client connects. A pooler has to make that number up.
    """
    (serving,) = driver_connection.execute("SELECT pg_backend_pid()", prepare=False).fetchone()
    return bool(serving != driver_connection.info.backend_pid)
