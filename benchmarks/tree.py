"""Reads and routes at two sizes of tree, beside django-treebeard and raw prepared psycopg."""

import argparse
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import psycopg
from sqlalchemy import Connection, event

from benchmarks.databases import new_database, scratch_server
from benchmarks.forests import plant, treebeard_nodes
from benchmarks.measure import race, table
from locations import Location, Tree
from locations.db.engines import open_database

RUNS = 500
_BY_KEY = f"SELECT {', '.join(Location._fields)} FROM locations WHERE id = %s"


class Forest:
    """Held connections to one database. Each run reads another world."""

    def __init__(self, url: str, locations: int, stack: ExitStack) -> None:
        self.url, (self.size, self.worlds) = url, plant(url, locations)
        self.held: Connection = stack.enter_context(open_database(url).engine.connect())
        self.tree = Tree(self.held)
        self.raw = stack.enter_context(psycopg.connect(url))

    def twin(self, place: Location, run: int) -> int:
        return place.id + self.size * (run * 7919 % self.worlds)

    def rivals(self, read: str, place: Location, node: Any) -> dict[str, Callable[[int], Any]]:
        ours, nodes = getattr(self.tree, read), node.objects.db_manager(self.url)
        sent: list[str] = []
        with self.held.engine.connect() as watched:
            event.listen(watched, "before_cursor_execute", lambda *call: sent.append(call[2]))
            getattr(Tree(watched), read)(place.id)
        theirs = getattr(nodes, f"get_{read}")
        return {
            "ours": lambda run: ours(self.twin(place, run)),
            "treebeard": lambda run: list(theirs(nodes.get(pk=self.twin(place, run))).using(self.url)),
            "raw": lambda run: self.raw.execute(
                sent[-1], {"ref": self.twin(place, run)}, prepare=True
            ).fetchall(),
        }

    def journey(self, start: Location, end: Location) -> dict[str, Callable[[int], Any]]:
        return {
            "ours": lambda run: self.tree.route(self.twin(start, run), self.twin(end, run)),
            # Twenty in a row, so that this baseline runs as warm as it can.
            "raw": lambda run: [
                self.raw.execute(_BY_KEY, [self.twin(start, run + n)], prepare=True).fetchall()
                for n in range(20)
            ],
        }


def _timed(rivals: list[dict[str, Callable[[int], Any]]]) -> list[dict[str, float]]:
    """All sizes take turns in one race."""
    entries = {f"{n} {name}": work for n, each in enumerate(rivals) for name, work in each.items()}
    times = race(entries, RUNS, time.perf_counter)
    return [{name: times[f"{n} {name}"] for name in each} for n, each in enumerate(rivals)]


def _reads(forests: list[Forest], sizes: list[int], node: Any, places: dict[str, Location]) -> None:
    rows = []
    for read, place in places.items():
        rivals = [forest.rivals(read, place, node) for forest in forests]
        found = rivals[-1]["ours"](1)
        if {each.id for each in found} != {each.id for each in rivals[-1]["treebeard"](1)}:
            raise SystemExit(f"The two trees disagree about {read}.")
        times = _timed(rivals)
        rows += [
            (
                f"{read}, {len(found)} rows",
                f"{size:,}",
                f"{each['ours'] * 1e6:.0f} µs",
                f"{each['treebeard'] / each['ours']:.1f}×",
                f"{each['ours'] / each['raw']:.2f}×",
                f"{each['ours'] / times[0]['ours']:.2f}×",
            )
            for size, each in zip(sizes, times, strict=True)
        ]
    columns = ("Read", "Locations", "Time", "Speed to treebeard", "Time to raw", "Time to smaller tree")
    table("Reads from an id, on a held connection", columns, rows)


def _route(forests: list[Forest], sizes: list[int], room: Location, tavern: Location) -> None:
    times = _timed([forest.journey(room, tavern) for forest in forests])
    table(
        f"A route of {len(forests[0].tree.route(room, tavern).legs)} legs, from a deep room to a tavern",
        ("Locations", "Time", "In raw primary-key reads", "Time to smaller tree"),
        [
            (
                f"{size:,}",
                f"{each['ours'] * 1e3:.2f} ms",
                f"{each['ours'] / each['raw'] * 20:.0f}",
                f"{each['ours'] / times[0]['ours']:.2f}×",
            )
            for size, each in zip(sizes, times, strict=True)
        ],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100_000, 1_000_000])
    sizes = parser.parse_args().sizes
    with scratch_server() as server, ExitStack() as stack:
        forests = [Forest(new_database(server, f"tree_{size}"), size, stack) for size in sizes]
        node, tree = treebeard_nodes([forest.url for forest in forests]), forests[0].tree
        town = tree.descendants("aldor", kind="town")[0]
        tavern = next(each for each in tree.descendants(town) if (each.key or "").startswith("tavern"))
        room = tree.descendants("aldor/crypt", kind="room")[-1]
        _, subtree, level = tree.ancestors(room)
        _reads(forests, sizes, node, {"children": level, "ancestors": room, "descendants": subtree})
        _route(forests, sizes, room, tavern)


if __name__ == "__main__":
    main()
