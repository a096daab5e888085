import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from sqlalchemy import create_engine

from locations import Busy, LocationsError, Tree
from tests.oracles.forest import stale_rows

INSERT = "INSERT INTO locations (parent_id, slug, name, kind) VALUES (%s, %s, 'Raw', 'place')"
MOVE = "UPDATE locations SET parent_id = %s WHERE id = %s"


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


def test_a_under_b_and_b_under_a_at_once(realm, database_url, raw):
    a, b = (each.id for each in realm.children("aldor"))

    def move(number):
        with psycopg.connect(database_url, autocommit=True) as connection:
            try:
                return connection.execute(MOVE, [(a, b), (b, a)][number]).rowcount
            except psycopg.errors.CheckViolation:
                return 0

    for _ in range(15):
        assert sorted(at_once(move, 2)) == [0, 1]
        assert stale_rows(raw) == []
        raw.execute("UPDATE locations SET parent_id = %s WHERE id IN (%s, %s)", [realm.get("aldor").id, a, b])


def test_deletes_inserts_links_and_moves_race_and_leave_no_damage(tree, database_url, raw):
    root = tree.add(None, "Root", "world")
    for number in range(30):
        tree.add(root, f"N{number}", "place")

    def writer(number):
        dice, done = random.Random(number), Counter()
        with psycopg.connect(database_url, autocommit=True) as connection:
            for step in range(100):
                ids = [row[0] for row in connection.execute("SELECT id FROM locations ORDER BY id")]
                a, b, slug = dice.choice(ids[1:] or [0]), dice.choice(ids), f"w{number}-{step}"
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
