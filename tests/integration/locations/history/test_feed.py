import random
import threading
import time
from datetime import timedelta

import psycopg
import pytest

from locations import CursorExpired, InvalidInput, NotFound, Tree

INSERT = "INSERT INTO locations (parent_id, slug, name, kind) VALUES (%s, %s, 'Hut', 'hut')"


@pytest.fixture
def realm(tree):
    return tree.add(None, "Realm", "realm")


def log(tree, ref=None, since=None):
    return [f"{each.actor} {each.summary}" for each in tree.changes(ref, since=since).items]


def test_the_history_reads_like_a_log(tree, realm):
    gm, start = tree.acting_as("gm"), tree.changes(since="now").cursor
    town, mill = gm.add(realm, "Bidain", "hamlet"), gm.add(realm, "Mill", "mill")
    gm.update(town, name="Ashbury")
    gm.update(town, name="Ashbury")
    gm.update(town, secret=True, description="Quiet.", attributes={"a": 1})
    gm.link(town, mill, 2, kind="road")
    gm.set_closed(town, mill)
    gm.link(town, mill, 3, kind="road")
    gm.unlink(town, mill)
    gm.move(mill, town)
    assert log(tree, since=start) == [
        "gm added the hamlet Bidain",
        "gm added the mill Mill",
        "gm renamed Bidain to Ashbury",
        "gm hid Ashbury and changed its attributes and description",
        "gm added the road between Ashbury and Mill",
        "gm closed the road between Ashbury and Mill",
        "gm changed the hours of the road between Ashbury and Mill",
        "gm deleted the road between Ashbury and Mill",
        "gm moved Mill to Ashbury",
    ]
    gm.delete(town, recursive=True)
    change = tree.history(realm, limit=1)[0]
    assert (change.action, change.location_id, change.removed) == ("delete", town.id, (town.id,))
    assert tree.history(mill.id, limit=1) == [change]


def test_generating_is_one_change_that_lists_only_the_tops(tree):
    world = tree.generate("world", seed=1, options={"size": "24x18"})
    crypt = tree.generate("dungeon", under=world, seed=1, options={"size": "10x8"})
    result = tree.regenerate(world, seed=2)
    made, added, again = tree.changes(world).items
    assert (made.action, made.location_id, made.added, made.changed) == (
        "generate",
        world.id,
        (world.id,),
        (),
    )
    assert (added.location_id, added.summary) == (crypt.id, f"generated the dungeon {crypt.name}")
    assert all(tree.get(each).parent_id == world.id for each in set(added.changed) - set(again.removed))
    assert (again.location_id, again.summary) == (world.id, f"regenerated {world.name}")
    assert set(again.added) == {each.id for each in result.added}
    assert set(again.removed) == {each.id for each in result.removed}


def test_plain_sql_makes_one_change_for_each_world(tree, raw, realm):
    other, start = tree.add(None, "Other", "realm"), tree.changes(since="now").cursor
    with raw.transaction():
        raw.execute("SET LOCAL locations.actor = 'script'")
        for slug in "ab":
            raw.execute(INSERT, [realm.id, slug])
            raw.execute(INSERT, [other.id, slug])
    assert log(tree, realm, start) == ["script added the hut Hut, and changed 1 more"]
    assert len(log(tree, None, start)) == 2

    start = tree.changes(since="now").cursor
    with raw.transaction():
        raw.execute("UPDATE locations SET description = 'x'")
        raw.execute("UPDATE locations SET parent_id = %s, slug = 'c' WHERE address = 'other/a'", [realm.id])
    (change,) = tree.changes(since=start).items
    assert change.actor == raw.info.user
    assert tree.changes(realm, since=start).items == tree.changes(other, since=start).items == (change,)


def test_a_location_has_the_changes_at_and_below_it(tree, realm):
    town, mill = tree.add(realm, "Town", "hamlet"), tree.add(realm, "Mill", "mill")
    inn = tree.add(town, "Inn", "inn")
    tree.update(mill, name="Quern")
    tree.link(mill, inn, 1)
    assert [each.action for each in tree.changes(town).items] == ["add", "add", "link"]
    first = tree.changes(town, limit=2)
    assert [each.action for each in tree.changes(town, since=first.cursor).items] == ["link"]
    newest = tree.history(town, limit=1)
    assert newest + tree.history(town, before=newest[0].id) == list(reversed(tree.changes(town).items))


def test_an_open_transaction_neither_holds_the_feed_back_nor_is_skipped(tree, database_url, realm):
    cursor = tree.changes(since="now").cursor
    with psycopg.connect(database_url) as slow:
        slow.execute(INSERT, [realm.id, "slow"])
        quick = tree.add(realm, "Quick", "hut")
        page = tree.changes(since=cursor)
        assert [each.location_id for each in page.items] == [quick.id]
    assert [each.location_id for each in tree.changes(since=page.cursor).items] == [tree.get("realm/slow").id]


def test_racing_writers_are_read_exactly_once(tree, database_url, realm):
    def write(number):
        chance = random.Random(number)
        with psycopg.connect(database_url) as connection:
            for step in range(40):
                connection.execute(INSERT, [realm.id, f"hut-{number}-{step}"])
                time.sleep(chance.random() / 200)
                connection.commit() if chance.random() < 0.8 else connection.rollback()

    writers = [threading.Thread(target=write, args=[number]) for number in range(6)]
    cursor, seen = tree.changes(since="now").cursor, []
    for each in writers:
        each.start()
    while True:
        finished = not any(each.is_alive() for each in writers)
        page = tree.changes(realm, since=cursor, limit=7)
        cursor, seen = page.cursor, [*seen, *page.items]
        if finished and not page.items:
            break
    assert sorted(each.location_id for each in seen) == [each.id for each in tree.children(realm)]
    assert [each.id for each in seen] != sorted(each.id for each in seen), "no commit overtook another"


def test_each_commit_notifies_once_and_says_nothing(tree, raw, database_url, realm):
    raw.execute("LISTEN locations_changes")
    with psycopg.connect(database_url) as connection:
        connection.execute("SET LOCAL locations.notify = off")
        connection.execute(INSERT, [realm.id, "quiet"])
    tree.delete(realm, recursive=True)
    raw.execute("SELECT")
    assert [(each.channel, each.payload) for each in raw.notifies(timeout=0.2)] == [("locations_changes", "")]


def test_a_refused_call_in_a_callers_transaction_leaves_no_change(engine, realm):
    with engine.begin() as connection:
        joined = Tree(connection).acting_as("host")
        with pytest.raises(InvalidInput):
            joined.link(realm, realm, 1)
        joined.add(realm, "Hut", "hut")
        connection.exec_driver_sql("UPDATE locations SET name = 'Shed' WHERE slug = 'hut'")
    added, renamed = Tree(engine).changes().items[1:]
    assert (added.actor, added.action, renamed.action) == ("host", "add", "sql")
    assert renamed.actor != "host"


@pytest.mark.parametrize("cut", ["prune", "truncate"])
def test_a_cursor_from_before_a_cut_is_told_to_read_everything_again(tree, raw, realm, cut):
    old = tree.changes().cursor
    tree.add(realm, "Hut", "hut")
    assert tree.prune(timedelta(days=1)) == 0
    if cut == "prune":
        current = tree.changes().cursor
        assert tree.prune(timedelta(0)) == 2
        assert tree.changes(since=current).items == ()
        assert raw.execute("SELECT count(*) FROM location_change_entries").fetchone() == (0,)
    else:
        raw.execute("TRUNCATE locations CASCADE")
    with pytest.raises(CursorExpired, match="Read everything again") as refusal:
        tree.changes(since=old)
    new = tree.add(None, "New", "realm")
    assert [each.location_id for each in tree.changes(since=refusal.value.details["cursor"]).items] == [
        new.id
    ]
    assert [each.location_id for each in tree.history()] == [new.id]


def test_bad_cursors_limits_and_actors_are_refused(tree):
    for arguments in ({"since": "soon"}, {"since": 5}, {"limit": 0}, {"limit": 10_001}):
        with pytest.raises(InvalidInput):
            tree.changes(**arguments)
    with pytest.raises(CursorExpired):
        tree.changes(since="99")
    with pytest.raises(InvalidInput, match="actor"):
        tree.acting_as("two\nlines")


def test_players_get_only_what_their_view_shows(tree, realm):
    players, gm = tree.for_players(), tree.acting_as("gm")
    town, mill = gm.add(realm, "Town", "hamlet"), gm.add(realm, "Mill", "mill")
    cursor = players.changes(realm).cursor

    def news():
        nonlocal cursor
        page = players.changes(realm, since=cursor)
        cursor = page.cursor
        assert all(each.actor == "" and each.undoes is None for each in page.items)
        return [(each.action, each.location_id) for each in page.items]

    lair = gm.add(realm, "Lair", "lair", secret=True)
    hoard = gm.add(lair, "Hoard", "hoard")
    gm.update(hoard, name="Gold")
    gm.link(town, lair, 1)
    gm.link(town, mill, 1, secret=True)
    gm.update(town, attributes={"spy": "Ana"}, locked=True)
    gm.delete(hoard)
    assert news() == []
    with pytest.raises(NotFound):
        players.changes(lair)
    gm.update(town, name="Ashbury")
    gm.link(town, mill, 1)
    assert news() == [("update", town.id)] * 2
    gm.update(town, secret=True, name="Cult")
    assert news() == [("delete", town.id)]
    gm.move(mill, lair)
    assert news() == [("delete", mill.id)]
    gm.update(lair, secret=False)
    assert news() == [("add", lair.id)]
    assert "Cult" not in str(players.changes(realm).as_json())
    assert "Ashbury" not in str(players.history(realm))
