"""A party's read of children beside the game master's, and among many parties and discoveries."""

import statistics
import timeit
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

import psycopg

from benchmarks.databases import new_database, scratch_server
from benchmarks.measure import table
from locations import Tree
from locations.db.engines import open_database

ROUNDS, TRIES = 15, 15
SIZES = (10, 30, 100)
"""The numbers of children that are read. The party knows them all, so both audiences get the same rows."""
_PLACES = 10_000
_CASES = {"1 party": (1, False), "1,000 parties": (1000, False), "10,000 discoveries": (1, True)}

_ADD_PLACES = """INSERT INTO locations (parent_id, slug, name, kind, description)
    SELECT %s, 'room-' || n, 'Room ' || n, 'room', 'Dust lies on everything.' FROM generate_series(1, %s) n"""
_ADD_PARTIES = """INSERT INTO location_parties (name, location_id)
    SELECT 'Party ' || n, %s FROM generate_series(1, %s) n"""
_LEARN = """INSERT INTO location_discoveries (party_id, location_id, visited)
    SELECT p.id, l.id, true FROM locations l, location_parties p
    WHERE %s OR l.parent_id IS DISTINCT FROM %s"""


def _readers(url: str, parties: int, knows_all: bool, stack: ExitStack) -> dict[Any, Callable[[], Any]]:
    """The reads by audience and size, in a world of which every party knows the levels that are read."""
    engine = open_database(url).engine
    stack.callback(engine.dispose)
    tree = Tree(engine)
    world = tree.add(None, "Aldor", "world")
    dungeon, elsewhere = tree.add(world, "Crypt", "dungeon"), tree.add(world, "Elsewhere", "region")
    levels = {size: tree.add(dungeon, f"Level of {size}", "level").id for size in SIZES}
    with psycopg.connect(url, autocommit=True) as raw:
        for size, parent in (*levels.items(), (_PLACES, elsewhere.id)):
            raw.execute(_ADD_PLACES, [parent, size])
        raw.execute(_ADD_PARTIES, [world.id, parties])
        raw.execute("SET session_replication_role = replica")  # The history is not what is measured.
        raw.execute(_LEARN, [knows_all, elsewhere.id])
        raw.execute("VACUUM ANALYZE")
    master = Tree(stack.enter_context(engine.connect()))
    party = master.for_party("Party 1")
    if any(len(party.children(level)) != size for size, level in levels.items()):
        raise SystemExit("The party does not get all the children.")

    views = {"master": master, "party": party}
    return {
        (name, size): partial(view.children, level)
        for name, view in views.items()
        for size, level in levels.items()
    }


def _timed(rivals: dict[str, Callable[[], Any]]) -> dict[str, float]:
    """The median of each round's best try. A read is so short that a busy machine would hide its cost."""
    rounds = [
        {name: min(timeit.repeat(read, number=1, repeat=TRIES)) for name, read in rivals.items()}
        for _ in range(ROUNDS)
    ]
    return {name: statistics.median(each[name] for each in rounds) for name in rivals}


def main() -> None:
    with scratch_server() as server, ExitStack() as stack:
        rivals = {
            f"{case} {name} {size}": read
            for number, (case, inputs) in enumerate(_CASES.items())
            for (name, size), read in _readers(new_database(server, f"p{number}"), *inputs, stack).items()
        }
        times = _timed(rivals)
    table(
        "A party's read of children, on a held connection",
        ("Children", "With", "Time", "Time to game master", "Time to 1 party"),
        [
            (
                size,
                case,
                f"{(own := times[f'{case} party {size}']) * 1e6:.0f} µs",
                f"{own / times[f'{case} master {size}']:.2f}×",
                f"{own / times[f'1 party party {size}']:.2f}×",
            )
            for size in SIZES
            for case in _CASES
        ],
    )


if __name__ == "__main__":
    main()
