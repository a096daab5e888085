"""procrastinate's connections to a tree's queue. They keep no session state, so they work behind a pooler."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from procrastinate import PsycopgConnector
from psycopg import AsyncConnection, IsolationLevel
from psycopg_pool import AsyncConnectionPool
from sqlalchemy import Engine


def queue_connector(engine: Engine, queue: str, *, timeout: float) -> PsycopgConnector:
    """A connector to the engine's database, which runs each query in a transaction inside schema `queue`."""

    class QueuePool(AsyncConnectionPool):
        @asynccontextmanager
        async def connection(self, timeout: float | None = None) -> AsyncIterator[AsyncConnection[Any]]:
            async with super().connection(timeout) as connection:
                await connection.set_isolation_level(IsolationLevel.READ_COMMITTED)
                async with connection.transaction():
                    await connection.execute("SELECT set_config('search_path', %s, true)", [queue])
                    yield connection

    _, parameters = engine.dialect.create_connect_args(engine.url)
    address = {key: value for key, value in parameters.items() if key != "context"}
    return PsycopgConnector(
        pool_factory=QueuePool,
        kwargs=address | {"prepare_threshold": None},
        min_size=1,
        max_size=2,
        timeout=timeout,
    )
