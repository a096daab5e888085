"""Storing a default world, beside a bare insert of the same rows."""

import time

import psycopg
from psycopg.types.json import Jsonb
from sqlalchemy import event

from benchmarks.databases import new_database, scratch_server
from benchmarks.measure import race, table
from locations import Tree
from locations.db.engines import open_database
from locations.generation import fill

RUNS = 40
# The same columns and compression, with a primary key and no other index, constraint or trigger.
_BARE = """
    CREATE TABLE bare_locations (LIKE locations INCLUDING COMPRESSION INCLUDING STORAGE, PRIMARY KEY (id));
    CREATE TABLE bare_location_edges (LIKE location_edges, PRIMARY KEY (id))"""


def main() -> None:
    with scratch_server() as server:
        url = new_database(server, "storing")
        engine = open_database(url).engine
        tree = Tree(engine)
        plan = fill.plan(tree._access, fill.GenerateArguments("world", seed=7))
        assert isinstance(plan, fill.CreatePlan)
        draft = plan.call.make()
        sent: list[str] = []
        event.listen(engine, "before_cursor_execute", lambda *call: sent.append(call[2]))
        tree._access.write(fill.create, plan, draft)
        statements = len(sent)

        with psycopg.connect(url) as raw:
            raw.execute(_BARE)
            stored = {name: raw.execute(f"SELECT * FROM {name}") for name in ("locations", "location_edges")}
            jsonb = raw.adapters.types["jsonb"].oid
            rows = {
                name: [
                    [
                        Jsonb(value) if column.type_code == jsonb and value is not None else value
                        for column, value in zip(cursor.description or (), row, strict=True)
                    ]
                    for row in cursor.fetchall()
                ]
                for name, cursor in stored.items()
            }
            ids = iter(range(10**9))

            def bare(_: int) -> None:
                for name, each in rows.items():
                    insert = f"INSERT INTO bare_{name} VALUES ({', '.join(['%s'] * len(each[0]))})"
                    raw.cursor().executemany(insert, [[next(ids), *row[1:]] for row in each])
                raw.commit()

            rivals = {"ours": lambda _: tree._access.write(fill.create, plan, draft), "bare": bare}
            times = race(rivals, RUNS, time.perf_counter)
        engine.dispose()
    table(
        f"Storing a default world: {len(rows['locations'])} locations, {len(rows['location_edges'])} edges",
        ("Statements", "Time", "Time to a bare insert"),
        [(statements, f"{times['ours'] * 1e3:.0f} ms", f"{times['ours'] / times['bare']:.2f}×")],
    )


if __name__ == "__main__":
    main()
