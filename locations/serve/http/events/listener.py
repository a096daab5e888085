"""The one database connection on which a server waits for commits, and reads what they changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

import psycopg

from locations.db.access import Access
from locations.db.error_translation import translated
from locations.db.poolers import behind_pooler
from locations.errors import DatabaseError

# A revoked token, and a writer that has turned notifications off, are noticed within this time.
_POLL_S = 1.0
# A pooler in transaction mode passes no notification on, and LISTEN would stay behind in its connection.
_POOLED_POLL_S = 0.2


class Listener(NamedTuple):
    access: Access
    driver_connection: Any
    poll_s: float

    def wait(self) -> None:
        """Return at the next commit, or when it is time to look anyway."""
        for _ in self.driver_connection.notifies(timeout=self.poll_s, stop_after=1):
            pass


@contextmanager
def listening(access: Access) -> Iterator[Listener]:
    """A connection of the access's engine that is not part of its pool. Its loss raises `DatabaseError`."""
    engine = access._engine()
    try:
        with translated(engine.url), engine.connect() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            driver_connection = connection.connection.driver_connection
            connection.detach()
            if not (pooled := behind_pooler(driver_connection)):
                connection.exec_driver_sql("LISTEN locations_changes")
            own = replace(access, bind=connection)
            yield Listener(own, driver_connection, _POOLED_POLL_S if pooled else _POLL_S)
    except psycopg.Error as error:
        raise DatabaseError(f"The connection was lost: {str(error).splitlines()[0]}") from error
