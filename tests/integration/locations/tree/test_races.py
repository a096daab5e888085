import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest
from sqlalchemy import create_engine

from locations import Busy, LocationsError, Tree
from tests.oracles.tree_model import stale_rows

INSERT = "INSERT INTO locations (parent_id, slug, name, kind) VALUES (%s, %s, 'Raw', 'place')"
MOVE = "UPDATE locations SET parent_id = %s WHERE id = %s"
CLAIM = "SELECT locations_claim_roots(%s::bigint[])"
OUR_LOCKS = (
    "locktype = 'advisory' AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)


def at_once(work, count):
    start = threading.Barrier(count)
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(lambda number: (start.wait(), work(number))[1], range(count)))


def test_writers_under_one_parent_do_not_wait_for_each_other(realm, engine, database_url):
    parent = realm.get("aldor")
    with engine.connect() as first, engine.connect() as second, psycopg.connect(database_url) as third:
        for connection in (first, second):
            connection.exec_driver_sql("SET lock_timeout = '1ms'")
        third.execute("SET lock_timeout = '1ms'")
        Tree(first).add(parent, "One", "place")
        third.execute(INSERT, [parent.id, "three"])
        Tree(second).add(parent, "Two", "place")
        Tree(first).update(parent, description="Busy.")
        first.commit()
        second.commit()
    assert len(realm.children(parent)) == 5


def test_many_writers_with_one_name_all_get_a_slug(realm):
    added = at_once(lambda _: [realm.add("aldor", "Hut", "place").slug for _ in range(5)], 8)
    assert {slug for each in added for slug in each} == {"hut", *(f"hut-{n}" for n in range(2, 41))}


@pytest.mark.parametrize("across_roots", [False, True])
@pytest.mark.parametrize("claims_first", [False, True])
def test_a_under_b_and_b_under_a_at_once(realm, database_url, raw, across_roots, claims_first):
    a, b = (each.id for each in realm.children("aldor"))
    homes = {a: realm.get("aldor").id, b: realm.add(None, "Elsewhere", "world").id}

    def move(number):
        ends = [(a, b), (b, a)][number]
        with psycopg.connect(database_url) as connection:
            while True:
                try:
                    with connection.transaction():
                        if claims_first:
                            connection.execute(CLAIM, [list(ends)])
                        return connection.execute(MOVE, ends).rowcount
                except psycopg.errors.CheckViolation:
                    return 0
                except psycopg.errors.DeadlockDetected:
                    assert not claims_first

    for _ in range(15):
        for each in (a, b):
            raw.execute(MOVE, [homes[each if across_roots else a], each])
        assert sorted(at_once(move, 2)) == [0, 1]
        assert stale_rows(raw) == []


def test_worlds_do_not_wait_for_each_other(realm, engine):
    other = realm.add(None, "Other", "world")
    north, south = realm.add(other, "North", "place"), realm.add(other, "South", "place")
    with engine.connect() as editor, engine.connect() as mover:
        Tree(editor).update("aldor/saltmere", description="Open.")
        Tree(editor).add("aldor", "Hut", "place")
        Tree(editor).update("aldor/saltmere/docks", slug="quays")
        mover.exec_driver_sql("SET lock_timeout = '1ms'")
        assert Tree(mover).move(north, south).address == "other/south/north"
        with pytest.raises(Busy):
            Tree(mover).move(south, "aldor")


def test_writing_whole_rows_unchanged_takes_no_exclusive_lock(realm, database_url, raw):
    upsert = """
        INSERT INTO locations (id, parent_id, slug, name, kind) VALUES (%s, %s, %s, %s, 'place')
        ON CONFLICT (id) DO UPDATE
        SET parent_id = excluded.parent_id, slug = excluded.slug, name = excluded.name"""
    rows = [realm.add("aldor", f"Hut {number}", "place") for number in range(3)]
    with ExitStack() as stack:
        for row in rows:
            connection = stack.enter_context(psycopg.connect(database_url))
            connection.execute(upsert, [row.id, row.parent_id, row.slug, "Renamed"])
            connection.execute("UPDATE locations SET path = path, address = address WHERE id = %s", [row.id])
        modes = raw.execute(f"SELECT DISTINCT mode FROM pg_locks WHERE {OUR_LOCKS}").fetchall()
    assert modes == [("ShareLock",)]
    assert {realm.get(row).name for row in rows} == {"Renamed"}


def test_one_transaction_can_write_under_more_roots_than_the_server_has_locks(tree, raw):
    with raw.transaction():
        raw.execute(
            "INSERT INTO locations (slug, name, kind)"
            " SELECT 'r' || n, 'R', 'place' FROM generate_series(1, 9000) n"
        )
        raw.execute(
            "INSERT INTO locations (parent_id, slug, name, kind) SELECT id, 'c', 'C', kind FROM locations"
        )
        assert raw.execute(f"SELECT count(*) FROM pg_locks WHERE {OUR_LOCKS}").fetchone() == (4093,)


@pytest.mark.parametrize("roots", [1, 3])
def test_deletes_inserts_links_and_moves_race_and_leave_no_damage(tree, database_url, raw, roots):
    tops = [tree.add(None, "Root", "world") for _ in range(roots)]
    for number in range(30):
        tree.add(tops[number % roots], f"N{number}", "place")

    def writer(number):
        dice, done = random.Random(number), Counter()
        with psycopg.connect(database_url, autocommit=True) as connection:
            for step in range(100):
                ids = [row[0] for row in connection.execute("SELECT id FROM locations ORDER BY id")]
                a, b, slug = dice.choice(ids[roots:] or [0]), dice.choice(ids), f"w{number}-{step}"
                action = dice.choices(["add", "move", "link", "slug", "delete"], [8, 6, 3, 1, 1])[0]
                try:
                    (by_sql(connection) if number % 2 else by_tree)[action](a, b, slug)
                    done[action] += 1
                except (LocationsError, psycopg.IntegrityError, psycopg.errors.DeadlockDetected):
                    pass
        return done

    by_tree = {
        "add": lambda a, b, slug: tree.add(b, slug, "place"),
        "move": lambda a, b, slug: tree.move(a, b),
        "link": lambda a, b, slug: tree.link(a, b, 1),
        "slug": lambda a, b, slug: tree.update(a, slug=slug),
        "delete": lambda a, b, slug: tree.delete(a, recursive=True),
    }

    def by_sql(connection):
        link = "INSERT INTO location_edges (from_location_id, to_location_id, travel_cost) VALUES (%s, %s, 1)"
        return {
            "add": lambda a, b, slug: connection.execute(INSERT, [b, slug]),
            "move": lambda a, b, slug: connection.execute(MOVE, [b, a]),
            "link": lambda a, b, slug: connection.execute(link, [a, b]),
            "slug": lambda a, b, slug: connection.execute(
                "UPDATE locations SET slug = %s WHERE id = %s", [slug, a]
            ),
            "delete": lambda a, b, slug: connection.execute("DELETE FROM locations WHERE id = %s", [a]),
        }

    done = sum(at_once(writer, 8), Counter())
    assert done["add"] > 200 and done["move"] > 100 and done["delete"] > 10
    assert stale_rows(raw) == tree.check() == []


def test_an_insert_from_an_old_snapshot_cannot_store_a_stale_path(realm, database_url, raw):
    docks = realm.get("aldor/saltmere/docks")
    with psycopg.connect(database_url) as old:
        old.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        old.execute("SELECT count(*) FROM locations")
        realm.move("aldor/saltmere", None)
        with pytest.raises(psycopg.errors.SerializationFailure):
            old.execute(INSERT, [docks.id, "late"])
    assert stale_rows(raw) == []


def test_a_move_behind_an_open_transaction_gives_up(realm, engine):
    with engine.connect() as host:
        Tree(host).add("aldor", "Hut", "place")
        with pytest.raises(Busy, match="has not finished"):
            realm.move("aldor/saltmere", None)
    assert realm.move("aldor/saltmere", None)


def test_sixteen_callers_of_ensure_map_get_one_map(engine, raw):
    wide = create_engine(engine.url, pool_size=16)
    tree = Tree(wide)
    crypt = tree.add(None, "Crypt", "dungeon")
    results = at_once(lambda _: tree.ensure_map(crypt), 16)
    wide.dispose()
    assert len({(each.filled_at, each.revision) for each in results}) == 1
    alone = Tree(engine).generate("dungeon", seed=Tree(engine).generation(crypt)["seed"])
    inside = "SELECT key FROM locations WHERE path[1] = %s ORDER BY path"
    assert raw.execute(inside, [crypt.id]).fetchall() == raw.execute(inside, [alone.id]).fetchall()
