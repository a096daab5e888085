"""The yardstick for the HTTP API: FastAPI routes that run the children query and do nothing else.

`python -m benchmarks.bare_route DATABASE_URL` serves them on a free port, and prints its URL.
"""

import json
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Response
from psycopg.rows import dict_row
from psycopg_pool import AsyncConnectionPool, ConnectionPool
from pydantic_core import to_json

from locations import Location
from locations.serve.http import server
from locations.serve.http.settings import Settings

QUERY = f"""
    SELECT {", ".join(Location._fields)} FROM locations
    WHERE parent_id = %s AND id > %s ORDER BY id LIMIT %s"""


def create_app(url: str) -> FastAPI:
    settings = {"min_size": 15, "open": False, "kwargs": {"autocommit": True, "row_factory": dict_row}}
    pool, async_pool = ConnectionPool(url, **settings), AsyncConnectionPool(url, **settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with pool:
            async with async_pool:
                yield

    app = FastAPI(lifespan=lifespan)

    @app.get("/threaded/{parent}")
    def threaded(parent: int) -> Response:
        with pool.connection() as connection:
            rows = connection.execute(QUERY, (parent, 0, 101), prepare=True).fetchall()
        return Response(to_json({"items": rows, "next": None}), media_type="application/json")

    @app.get("/async/{parent}")
    async def asynchronous(parent: int) -> Response:
        async with async_pool.connection() as connection:
            rows = await (await connection.execute(QUERY, (parent, 0, 101), prepare=True)).fetchall()
        return Response(to_json({"items": rows, "next": None}), media_type="application/json")

    return app


if __name__ == "__main__":
    with server.listen("127.0.0.1", 0, Settings()) as listener:
        print(json.dumps({"url": server.url_of(listener)}), flush=True)
        server.serve(create_app(sys.argv[1]), listener)
