"""What the history costs a writer, how the feed scales, and how soon a change reaches listening clients."""

import argparse
import selectors
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import psycopg

from benchmarks.baseline import RELEASE, ROOT, Timer, checkout, jobs_on, race_timers
from benchmarks.databases import new_database, scratch_server
from benchmarks.measure import race, table
from benchmarks.serving import TOKEN, running
from locations import connect

PAGE = 100
WORLDS = 10
# Repeats the real changes, which are one update in each world, with their entries.
_REPEAT = """
    CREATE TEMPORARY TABLE copies AS
        SELECT 1000 + row_number() OVER (ORDER BY turn, id) AS new, c.*
        FROM generate_series(1, {turns}) turn, location_changes c WHERE action = 'update';
    INSERT INTO location_changes (id, position, actor, action, root_id)
        SELECT new, new, actor, action, root_id FROM copies;
    INSERT INTO location_change_entries
        (change_id, table_name, row_id, operation, implied, ids, facts, differences)
        SELECT new, table_name, row_id, operation, implied, ids, facts, differences
        FROM copies JOIN location_change_entries ON change_id = copies.id ORDER BY new;
    ANALYZE"""

_LATEST_SIZE = """
    SELECT pg_column_size(c)
        + (SELECT sum(pg_column_size(x)) FROM location_change_entries x WHERE change_id = c.id)
    FROM location_changes c ORDER BY id DESC LIMIT 1"""


def _times(times: tuple[float, float]) -> str:
    return f"{times[0] * 1e3:.2f} ms ({times[1] * 1e3:.2f})"


def _ratios(ours: tuple[float, float], theirs: tuple[float, float]) -> str:
    return f"{ours[0] / theirs[0]:.2f}× ({ours[1] / theirs[1]:.2f})"


def writes(server: str) -> None:
    with (
        jobs_on(checkout(), "benchmarks.history_writes", server, "release") as before,
        jobs_on(ROOT, "benchmarks.history_writes", server, "current") as now,
    ):
        rows = []
        for job, label, runs in (("update", "An update", 1000), ("store", "Storing a default world", 40)):
            old, new = race_timers({"before": before, "now": now}, job, runs).values()
            rows.append((label, _times(old), _times(new), _ratios(new, old)))
    table("Writes: median (best)", ("Write", RELEASE, "Now", "Ratio"), rows)


def paint(server: str) -> None:
    url, rows = new_database(server, "paint"), []
    with connect(url) as tree, psycopg.connect(url, autocommit=True) as raw:
        world = tree.generate("world", seed=7)
        level = tree.children(tree.generate("dungeon", seed=3))[0]
        ways = (edge for place in tree.children(world) for edge in tree.edges(place) if edge.kind == "road")
        road = max((edge.geometry for edge in ways), key=len)
        for label, location, cell, terrain in (
            ("A level's wall, as rubble", level, (1, 1), "rubble"),
            ("A world's sea, as forest", world, (0, 0), "forest"),
            ("A world's road, as swamp", world, tuple(road[len(road) // 2]), "swamp"),
        ):
            tree.paint(location, {cell: terrain})
            rows.append((label, f"{raw.execute(_LATEST_SIZE).fetchone()[0]:,}"))
    table("The history of one painted cell", ("Cell", "Bytes, without indexes"), rows)


def _filled(server: str, entries: int) -> str:
    url = new_database(server, f"feed_{entries}")
    with connect(url) as tree:
        for number in range(WORLDS):
            tree.update(tree.add(tree.add(None, f"World {number}", "region"), "Inn", "place"), name="Ashbury")
    with psycopg.connect(url, autocommit=True) as raw:
        raw.execute(_REPEAT.format(turns=entries // WORLDS))
    return url


def feed(server: str, sizes: tuple[int, int] = (10_000, 1_000_000)) -> None:
    def middle(size: int) -> str:
        return str(size // 2)

    reads = {
        "All worlds": lambda tree, size: tree.changes(since=middle(size), limit=PAGE).items,
        "One world": lambda tree, size: tree.changes("world-3", since=middle(size), limit=PAGE).items,
        "One place": lambda tree, size: tree.changes("world-3/inn", since=middle(size), limit=PAGE).items,
        "For players": lambda tree, size: tree.for_players().changes(since=middle(size), limit=PAGE).items,
        "`history` of one world": lambda tree, _: tree.history("world-3", limit=PAGE),
    }
    rows = []
    with ExitStack() as stack:
        trees = {size: stack.enter_context(connect(_filled(server, size))) for size in sizes}
        for label, read in reads.items():
            rivals = {str(size): lambda _, size=size, read=read: read(trees[size], size) for size in sizes}
            assert all(len(each(0)) == PAGE for each in rivals.values())
            small, large = race(rivals, 60, time.perf_counter).values()
            rows.append((label, f"{small * 1e3:.1f} ms", f"{large * 1e3:.1f} ms", f"{large / small:.2f}×"))
    table(f"A page of {PAGE} changes", ("Read", *(f"{size:,} entries" for size in sizes), "Ratio"), rows)


@contextmanager
def _bare_notify(url: str) -> Iterator[Timer]:
    with psycopg.connect(url) as writer, psycopg.connect(url, autocommit=True) as listener:
        listener.execute("LISTEN bare")

        def timer(_: str) -> float:
            writer.execute("NOTIFY bare")
            time.sleep(0.01)
            start = time.perf_counter()
            writer.commit()
            list(listener.notifies(stop_after=1))
            return time.perf_counter() - start

        yield timer


@contextmanager
def _event_streams(url: str, clients: int, is_bare: bool) -> Iterator[Timer]:
    """Bare sockets, since a client library would cost more than the server does."""
    with ExitStack() as stack:
        ours = ("cli", "serve", "--port=0", "--json", f"--database-url={url}")
        server = stack.enter_context(
            running(*(("benchmarks.bare_relay", url, str(clients)) if is_bare else ours))
        )
        address, selector = urlsplit(server.url), stack.enter_context(selectors.DefaultSelector())
        writer = stack.enter_context(psycopg.connect(url))
        request = f"GET /api/v1/events HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {TOKEN}\r\n\r\n"
        for _ in range(clients):
            client = stack.enter_context(socket.create_connection((address.hostname, address.port)))
            client.sendall(request.encode())
            assert client.recv(4096).startswith(b"HTTP/1.1 200")
            selector.register(client, selectors.EVENT_READ)

        def timer(_: str) -> float:
            writer.execute("UPDATE locations SET number = coalesce(number, 0) + 1")
            time.sleep(0.01)
            start, waiting = time.perf_counter(), clients
            writer.commit()
            while waiting:
                waiting -= sum(b"data:" in key.fileobj.recv(4096) for key, _ in selector.select())
            return time.perf_counter() - start

        yield timer


def events(server: str) -> None:
    with ExitStack() as stack:
        timers = {"A bare NOTIFY, 1 listening": stack.enter_context(_bare_notify(server))}
        for name, clients in (("/events", 1), ("/events", 200), ("A bare relay", 200)):
            url = new_database(server, f"events_{len(timers)}")
            with connect(url) as tree:
                tree.add(None, "Aldor", "region")
            streams = _event_streams(url, clients, name != "/events")
            timers[f"{name}, {clients} listening"] = stack.enter_context(streams)
        times = race_timers(timers, "", 200)
    bare = next(iter(times.values()))
    rows = ((name, _times(each), _ratios(each, bare)) for name, each in times.items())
    table("From COMMIT until the last client has it: median (best)", ("Message", "Time", "Ratio"), rows)


def main() -> None:
    parts = {each.__name__: each for each in (writes, paint, feed, events)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    with scratch_server() as server:
        # The disk's time is the same for all rivals, and would hide their differences.
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute("ALTER SYSTEM SET synchronous_commit = off")
            connection.execute("SELECT pg_reload_conf()")
        for name in [only] if only else parts:
            parts[name](server)


if __name__ == "__main__":
    main()
