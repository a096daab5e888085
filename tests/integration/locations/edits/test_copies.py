import io
import json

import pytest

from locations import Forbidden, InvalidInput, LocationsWarning


def shape(tree, top):
    """All that a copy must keep, without ids."""
    below = tree.descendants(top)
    names = {top.id: ""} | {each.id: each.address.removeprefix(top.address) for each in below}
    rows = [(names[e.id], e.name, e.kind, e.cell, e.secret, e.attributes, tree.map(e)) for e in below]
    edges = [
        (names[e.from_location_id], names[e.to_location_id], *e[3:10], names.get(e.owner_id), e.requires)
        for each in (top, *below)
        for e in tree.edges(each)
        if e.to_location_id in names
    ]
    return rows, edges


def dumped(tree, ref):
    file = io.BytesIO()
    tree.dump(ref, file)
    return json.loads(file.getvalue())


def as_file(document):
    return io.BytesIO(json.dumps(document).encode())


@pytest.fixture
def world(tree):
    return tree.generate("world", name="Aldor", seed=7, options={"size": [40, 30]})


def test_a_copy_stands_on_the_map_has_routes_and_is_one_change(tree, world, raw):
    crypt = tree.generate("dungeon", name="Crypt", seed=1, options={"levels": 2})
    raw.execute("""UPDATE locations SET map_edits = '{"any": [1]}' WHERE address = 'crypt/level-1'""")
    before, campaign = dumped(tree, world), tree.within(world)
    first = tree.copy(crypt, under=world)
    second = campaign.copy(first, world, "Twin")
    third = campaign.load(as_file(dumped(tree, crypt)), under=world, xy=(first.map_x, first.map_y))
    assert [each.address for each in (first, second, third)] == ["aldor/crypt", "aldor/twin", "aldor/crypt-2"]
    assert second.cell != first.cell == third.cell
    for each in (first, second, third):
        assert shape(tree, each) == shape(tree, crypt)
        assert tree.route(tree.children(world)[0], tree.descendants(each, kind="room")[-1]).legs
    assert raw.execute("""SELECT count(*) FROM locations WHERE map_edits = '{"any": [1]}'""").fetchone() == (
        4,
    )
    assert tree.check() == []
    changes = campaign.changes().items[-3:]
    assert [each.action for each in changes] == ["copy", "copy", "load"]
    for change in reversed(changes):
        campaign.undo(change.id)
    assert dumped(tree, world) == before
    with pytest.raises(Forbidden):
        campaign.copy(world)


def test_a_subtree_may_be_copied_into_itself(tree, vault):
    before = shape(tree, vault)
    inner = tree.copy(vault, "vault/a")
    assert shape(tree, inner) == before
    assert tree.route(vault, "vault/a/vault/c").legs


def test_the_places_of_a_region_leave_their_old_map(tree, world):
    region, town = tree.add(world, "March", "region"), tree.descendants(world, kind="town")[0]
    tree.move(town, region)
    with pytest.warns(LocationsWarning, match="have no position"):
        copied = tree.copy(region, world)
    assert [(each.name, each.cell) for each in tree.children(copied)] == [(town.name, None)]


def test_parties_come_along_with_what_they_know(tree, vault):
    party = tree.add_party("Red", at="vault/a")
    tree.reveal(party, "vault/b")
    tree.reveal(party, next(edge for edge in tree.edges("vault/a") if edge.travel_cost == 2))

    def known(member, top):
        view = tree.for_party(member)
        return [(each.name, len(view.edges(each))) for each in view.descendants(top)]

    twin = tree.copy(vault, name="Twin")
    assert known(tree.parties(twin)[0], twin) == known(party, vault) != []
    with pytest.warns(LocationsWarning, match="called Red 2"):
        room = tree.copy("vault/a", "vault/c")
    assert tree.for_party("Red 2").get(room).address == "vault/c/a"
    assert dumped(tree, "vault/b")["discoveries"] == []


@pytest.mark.parametrize(
    ("part", "damage"),
    [
        ("parties", {"location_id": -1}),
        ("parties", {"x": 1, "y": 1}),
        ("discoveries", {"edge_id": -1}),
        ("discoveries", {"cells": {"1": "zz"}}),
    ],
)
def test_damaged_parties_are_refused(tree, vault, part, damage):
    tree.add_party("Red", at="vault/a")
    document = dumped(tree, vault)
    document[part][0] |= damage
    with pytest.raises(InvalidInput, match="damaged"):
        tree.load(as_file(document))


def test_the_commands(cli, vault, tmp_path):
    assert "vault/b/cellar" in cli("copy", "vault/c", "--under", "vault/b", "--name", "Cellar").stdout
    cli("dump", "vault/b", "--out", tmp_path / "b.json")
    assert "vault/a/b" in cli("load", tmp_path / "b.json", "--under", "vault/a").stdout
    assert "needs a map" in cli("copy", "vault/c", "--under", "vault", "--xy", "1,1").stderr
