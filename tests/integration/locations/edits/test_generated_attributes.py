import io

import pytest

from generators import Draft, DraftEdge
from generators.draft_checks import draft_faults
from generators.map_view import MapView


def door(tree, start="vault/b"):
    return next(edge for edge in tree.edges(start) if edge.kind == "door")


def test_a_generator_gives_attributes_and_locks_which_are_not_peoples_work(tree, vault):
    assert vault.attributes == {"danger": 2}
    assert tree.get("vault/a").attributes == {"light": 2, "keys": ["key 2"]}
    for start in ("vault/b", "vault/c"):
        assert (door(tree, start).requires, door(tree, start).attributes) == ("key 2", {"wood": 2, "trap": 2})
    assert not tree.regenerate(vault, seed=3).kept
    assert (door(tree).requires, tree.get(vault).attributes) == ("key 3", {"danger": 3})


def test_peoples_keys_survive_while_the_generators_are_renewed(tree, vault):
    tree.update("vault/a", attributes={"light": None, "note": "mine"}, merge_attributes=True)
    tree.update("vault/b", attributes={"light": "dim"}, merge_attributes=True)
    tree.link("vault/b", "vault/c", 1, kind="door", attributes={"wood": 2, "note": "creaks"})
    assert door(tree).requires == "key 2"
    before = [tree.descendants(vault), door(tree)]
    tree.regenerate(vault)
    assert [tree.descendants(vault), door(tree)] == before

    tree.regenerate(vault, seed=3)
    assert tree.get("vault/a").attributes == {"note": "mine"}
    assert tree.get("vault/b").attributes == {"light": "dim", "keys": ["key 3"]}
    assert (door(tree).requires, door(tree).attributes) == ("key 3", {"wood": 3, "note": "creaks"})


def test_a_room_that_shares_its_floor_with_another_keeps_its_attributes(tree):
    level = tree.generate("level", seed=1, options={"theme": "crypt"})
    first, *others = tree.children(level)
    rich = next(each for each in others if "treasure" in each.attributes and not each.secret)
    view = MapView(tree.map(level))
    floor = next(area for area in view.areas if area.holds(rich.cell)).cells()
    x, y = next(at for at in floor if at != rich.cell and view.terrain_at(*at).walkable)
    moved = tree.update(first, xy=(x + 0.5, y + 0.5))
    tree.regenerate(level, region=(0, 0, 2, 2) if x > 20 else (17, 0, 2, 2))
    assert [tree.get(each.id).attributes for each in (moved, rich)] == [moved.attributes, rich.attributes]
    assert rich.key in tree.generation(level)["left_out"]


def test_a_changed_lock_survives_a_dump_and_a_reroll(tree, vault):
    tree.link("vault/b", "vault/c", 1, kind="door", requires="bone key")
    file = io.BytesIO()
    tree.dump(vault, file)
    tree.regenerate(tree.load(io.BytesIO(file.getvalue()), name="Twin"), seed=3)
    assert door(tree, "twin/b").requires == "bone key"


@pytest.mark.parametrize(
    "wrong",
    [{"attributes": each} for each in ([], {"a": {1}}, {"a": "\0"}, {"a": float("nan")}, {"a": "\ud800"})]
    + [{"requires": each} for each in ("", 5, "a\0")],
)
def test_what_cannot_be_stored_is_a_fault_of_the_draft(wrong):
    draft = Draft(children=[Draft(key="a", name="A", kind="room")], edges=[DraftEdge("", "a", 1, **wrong)])
    assert next(iter(wrong)) in next(draft_faults(draft))
