import json

import pytest

from locations import Forbidden, InvalidInput, LocationsWarning, NotFound


def between(tree, a, b):
    return [edge for edge in tree.edges(a) if edge.to_location_id == tree.get(b).id]


def test_one_direction_changes_unless_both_are_asked_for(tree, vault):
    (there,), (back,) = between(tree, "vault/a", "vault/b"), between(tree, "vault/b", "vault/a")
    assert tree.update_edge(there.id, hours=9, kind="ladder") == there._replace(travel_cost=9, kind="ladder")
    assert between(tree, "vault/b", "vault/a") == [back]
    tree.link("vault/b", "vault/a", 50, kind="chute", one_way=True)
    tree.update_edge(there, closed=True, both_ways=True)
    assert [edge.closed for edge in between(tree, "vault/b", "vault/a")] == [True, False]
    with pytest.warns(LocationsWarning, match="No chute leads back"):
        tree.update_edge(between(tree, "vault/b", "vault/a")[1], hours=60, both_ways=True)
    assert between(tree, "vault/a", "vault/b")[0].travel_cost == 9


def test_an_edit_survives_a_replay_and_a_reroll_and_is_one_change(tree, vault):
    (door,) = between(tree, "vault/b", "vault/c")
    changes = {"hours": 4, "requires": None, "attributes": {"trap": None}, "merge_attributes": True}
    edited = tree.update_edge(door.id, **changes, both_ways=True)
    assert (edited.requires, edited.attributes, edited.owner_id) == (None, {"wood": 2}, vault.id)
    undo = tree.undo(tree.changes(vault).items[-1].id)
    assert between(tree, "vault/b", "vault/c") == [door]
    assert between(tree, "vault/c", "vault/b")[0].requires == "key 2"
    tree.undo(undo.id)
    tree.regenerate(vault)
    assert between(tree, "vault/b", "vault/c") == [edited]
    tree.regenerate(vault, seed=5)
    assert between(tree, "vault/b", "vault/c") == [edited._replace(attributes={"wood": 5})]


def test_wrong_edits_are_refused(tree, vault):
    edge = tree.edges(vault)[0]
    for fields in ({"hours": -1}, {"closed": "yes"}, {"cost": 1}, {"requires": "a\nb"}, {"kind": None}):
        with pytest.raises(InvalidInput):
            tree.update_edge(edge.id, **fields)
    for view, number in ((tree, 2**70), (tree, 0), (tree.within(tree.add(None, "Other", "world")), edge.id)):
        with pytest.raises(NotFound):
            view.update_edge(number, hours=1)
    with pytest.raises(Forbidden):
        tree.for_players().update_edge(edge.id, hours=1)
    assert tree.edges(vault)[0] == edge


def test_the_command_takes_the_id_that_show_prints(cli, tree, vault):
    line = next(each for each in cli("show", "vault/c").stdout.splitlines() if "needs key 2" in each)
    number = line.rpartition("edge ")[2]
    said = cli("edge", number, "--closed", "--requires", "", "--attribute", "trap=null", "--both-ways").stdout
    assert said == "Changed the door between vault/c and vault/b: 1.0 hours, closed.\n"
    assert between(tree, "vault/b", "vault/c")[0].attributes == {"wood": 2}
    assert json.loads(cli("edge", number, "--no-closed", "--json").stdout)["closed"] is False
    assert cli("edge", number).exit_code == 2
