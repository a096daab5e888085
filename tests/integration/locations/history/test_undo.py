from datetime import timedelta

import pytest
from sqlalchemy import text

from locations import Conflict, Forbidden, InvalidInput, NotFound, Tree
from locations.db.change_labels import collecting_changes
from tests.oracles.snapshots import differing, snapshot


@pytest.fixture
def realm(tree):
    realm = tree.add(None, "Realm", "realm")
    tree.add(tree.add(realm, "Bidain", "hamlet"), "Inn", "inn")
    tree.add(realm, "Mill", "mill")
    return realm


def last(tree):
    return tree.history(limit=1)[0]


def test_an_undo_is_a_change_and_undoing_it_is_a_redo(tree, realm):
    tree.acting_as("gm").update("realm/bidain", name="Ashbury")
    rename = last(tree)
    undo = tree.acting_as("admin").undo(rename.id)
    assert (undo.action, undo.actor, undo.undoes) == ("undo", "admin", rename.id)
    assert undo.summary == f"undid change {rename.id}, and so renamed Ashbury to Bidain"
    assert tree.get("realm/bidain").name == "Bidain"
    assert [each.undone for each in tree.history(limit=2)] == [False, True]
    with pytest.raises(Conflict, match=f"undone already, by change {undo.id}"):
        tree.undo(rename.id)
    tree.undo(undo.id)
    assert tree.get("realm/bidain").name == "Ashbury"
    assert [each.undone for each in tree.history(limit=3)] == [False, True, False]


def test_edits_of_different_fields_and_keys_are_undone_apart(tree, realm):
    tree.update(realm, name="Kingdom", attributes={"ruler": "Ana"})
    first = last(tree)
    tree.update(realm, description="Wide.", attributes={"tax": 2}, merge_attributes=True)
    tree.undo(first.id)
    now = tree.get(realm)
    assert (now.name, now.description, now.attributes, now.edited) == ("Realm", "Wide.", {"tax": 2}, True)


def test_a_redo_marks_the_row_as_edited_again(tree, realm):
    tree.update(realm, name="Kingdom")
    tree.update(realm, description="Wide.")
    second, first = tree.history(limit=2)
    undo = tree.undo(second.id)
    tree.undo(first.id)
    assert not tree.get(realm).edited
    tree.undo(undo.id)
    assert tree.get(realm).edited


@pytest.mark.parametrize(
    ("first", "later"),
    [
        (lambda t: t.update("realm/mill", name="A"), lambda t: t.update("realm/mill", name="B")),
        (lambda t: t.update("realm/mill", name="A"), lambda t: t.delete("realm/mill")),
        (lambda t: t.add("realm", "Fort", "fort"), lambda t: t.add("realm/fort", "Yard", "yard")),
        (lambda t: t.add("realm", "Fort", "fort"), lambda t: t.link("realm/fort", "realm/mill", 1)),
        (lambda t: t.add("realm", "Fort", "fort"), lambda t: t.move("realm/mill", "realm/fort")),
        (lambda t: t.delete("realm/mill"), lambda t: t.add("realm", "Mill", "mill")),
        (lambda t: t.delete("realm/bidain/inn"), lambda t: t.delete("realm/bidain")),
        (lambda t: t.move("realm/bidain/inn", "realm"), lambda t: t.move("realm/bidain", "realm/inn")),
        (lambda t: t.move("realm/bidain/inn", None), lambda t: t.delete("realm/bidain")),
    ],
)
def test_a_later_change_in_the_way_is_named_until_it_is_undone(tree, raw, realm, first, later):
    start = snapshot(raw)
    first(tree)
    wanted = last(tree)
    later(tree.acting_as("Kim"))
    blocker, before = last(tree), snapshot(raw)
    with pytest.raises(Conflict, match=f"change {blocker.id} came later and is in the way: Kim ") as refusal:
        tree.undo(wanted.id)
    assert refusal.value.details == {"change_id": blocker.id}
    assert snapshot(raw) == before
    tree.undo(blocker.id)
    tree.undo(wanted.id)
    assert not differing(start, snapshot(raw))


def test_a_later_change_is_found_in_the_world_to_which_the_place_has_moved(tree, realm):
    tree.update("realm/mill", name="A")
    rename = last(tree)
    tree.move("realm/mill", tree.add(None, "Other", "realm"))
    tree.update("other/mill", name="B")
    with pytest.raises(Conflict, match="renamed A to B"):
        tree.undo(rename.id)


def test_swapped_slugs_and_parents_come_back(tree, raw, realm):
    before = snapshot(raw)
    with raw.transaction():
        for old, new in (("mill", "spare"), ("bidain", "mill"), ("spare", "bidain")):
            raw.execute("UPDATE locations SET slug = %s WHERE slug = %s", [new, old])
        raw.execute("UPDATE locations SET parent_id = %s WHERE slug = 'inn'", [realm.id])
        raw.execute(
            "UPDATE locations SET parent_id = (SELECT id FROM locations WHERE slug = 'inn')"
            " WHERE slug = 'mill'"
        )
    tree.undo(last(tree).id)
    assert not differing(before, snapshot(raw))


def test_a_hosts_column_comes_back_but_its_cascaded_rows_do_not(tree, raw, realm):
    raw.execute("""ALTER TABLE locations ADD "it's: {mine}" text""")
    raw.execute("""UPDATE locations SET "it's: {mine}" = slug""")
    raw.execute("CREATE TABLE npcs (home bigint REFERENCES locations ON DELETE CASCADE)")
    raw.execute("INSERT INTO npcs SELECT id FROM locations")
    before = snapshot(raw)
    tree.delete(realm, recursive=True)
    tree.undo(tree.history(realm.id, limit=1)[0].id)
    assert not differing(before, snapshot(raw))
    assert raw.execute("SELECT count(*) FROM npcs").fetchone() == (0,)


def test_an_undo_does_not_delete_what_a_hosts_row_needs(tree, raw, realm):
    fort = tree.add(realm, "Fort", "fort")
    raw.execute("CREATE TABLE npcs (home bigint REFERENCES locations)")
    raw.execute("INSERT INTO npcs VALUES (%s)", [fort.id])
    with pytest.raises(Conflict, match="npcs"):
        tree.undo(last(tree).id)


def test_a_caller_can_undo_inside_the_transaction_that_made_the_change(engine, raw, realm):
    before = snapshot(raw)
    with engine.begin() as connection, collecting_changes() as made:
        joined = Tree(connection)
        joined.delete("realm/bidain", recursive=True)
        connection.execute(text("UPDATE locations SET name = 'Quern' WHERE slug = 'mill'"))
        joined.undo(made[0])
    assert [each.action for each in Tree(engine).history(limit=3)] == ["undo", "sql", "delete"]
    assert list(differing(before, snapshot(raw)).values()) == [["edited", "name"]]


def test_bad_undos_are_refused(tree, realm):
    change = last(tree)
    with pytest.raises(Forbidden):
        tree.for_players().undo(change.id)
    with pytest.raises(InvalidInput, match="whole number"):
        tree.undo("3")
    with pytest.raises(NotFound):
        tree.undo(2**70)
    tree.prune(timedelta(0))
    with pytest.raises(NotFound, match="pruned"):
        tree.undo(change.id)
