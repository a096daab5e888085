"""A location that is made by hand can be marked as needing no map."""

import json

import pytest

from locations import InvalidInput


@pytest.fixture
def handmade(tree):
    world = tree.add(None, "Handmade", "world", needs_map=False)
    tree.add(world, "Barrow", "dungeon")
    return world


def test_ensure_map_leaves_it_alone(tree, handmade):
    assert tree.ensure_map(handmade) == handmade
    assert [each.slug for each in tree.children(handmade)] == ["barrow"]


def test_expand_goes_on_to_its_children(tree, handmade):
    assert tree.expand(handmade, depth=1) == 1
    assert tree.get(handmade).filled_at is None
    assert tree.get("handmade/barrow").filled_at


def test_enqueue_goes_on_to_its_children(tree, handmade, cli):
    assert cli("db", "upgrade").exit_code == 0
    assert (tree.enqueue(handmade, depth=0), tree.enqueue(handmade)) == (0, 1)


def test_it_can_still_be_filled_on_request(tree, handmade):
    barrow = tree.update("handmade/barrow", needs_map=False)
    assert tree.expand(handmade) == 0
    assert tree.generate("dungeon", at=barrow, options={"levels": 1}).filled_at


def test_the_commands_set_it(tree, cli):
    assert json.loads(cli("add", "/", "Mine", "--no-needs-map", "--json").stdout)["needs_map"] is False
    assert json.loads(cli("edit", "mine", "--needs-map", "--json").stdout)["needs_map"] is True
    with pytest.raises(InvalidInput, match="needs_map must be true or false"):
        tree.update("mine", needs_map="no")


def test_a_castle_with_places_in_it_only_groups_them_as_in_the_first_release(tree):
    world = tree.generate("wfc-world", name="Isle", seed=1, options={"size": "12x10"})
    land = tree.children(world)[0].cell
    castle = tree.add(world, "Keep", "castle")
    gate = tree.add(castle, "Gate", "ruin", xy=land)
    assert gate in tree.sheet(world).places and tree.route(gate, tree.children(world)[0])
    assert tree.ensure_map(castle).filled_at is None
    assert tree.expand(castle, battle=True) == 1 and tree.get(gate).filled_at
