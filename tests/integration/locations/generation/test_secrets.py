import json
import warnings

import pytest

from locations import Forbidden, LocationsWarning, NoRoute, NotFound


@pytest.fixture
def players(tree):
    return tree.for_players()


def names_in(data):
    legend = data["terrain"]["legend"]
    return {
        (x, y): legend[i]["name"] for y, row in enumerate(data["terrain"]["grid"]) for x, i in enumerate(row)
    }


def walked_from_the_stairs(ground):
    reached = {cell for cell, name in ground.items() if name == "stairs_up"}
    frontier = list(reached)
    for x, y in frontier:
        for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if cell not in reached and ground.get(cell, "wall") not in ("wall", "secret_door"):
                reached.add(cell)
                frontier.append(cell)
    return reached


def test_a_secret_subtree_does_not_exist(tree, players, town, levels):
    room = tree.children(levels[0])[0]
    with warnings.catch_warnings(action="ignore"):
        crypt = tree.update("aldor/crypt", secret=True)
    hidden = {crypt.id, *(each.id for each in tree.descendants(crypt))}
    seen = [
        *players.children("aldor"),
        *players.descendants("aldor"),
        *players.descendants("aldor", depth=3),
        *players.walk("aldor"),
        *players.find("", limit=None),
        *players.sheet("aldor").places,
        *(each.location for each in players.near(town, 10_000)),
    ]
    assert seen and not hidden & {each.id for each in seen}
    assert not hidden & {
        edge.to_location_id for each in players.children("aldor") for edge in players.edges(each)
    }
    assert players.at("aldor", *crypt.cell) is None and crypt.address not in players.suggest("crypt")
    for read in (
        players.get,
        players.children,
        players.ancestors,
        players.map,
        players.edges,
        players.render,
    ):
        for ref in (room, crypt.id, "aldor/crypt"):
            with pytest.raises(NotFound) as refusal:
                read(ref)
            assert not any("aldor/crypt" in address for address in refusal.value.details["nearest"])


def test_a_secret_is_refused_in_the_words_used_for_nothing(tree, players):
    def refusal():
        with pytest.raises(NotFound) as caught:
            players.route("aldor", "aldor/vault")
        return str(caught.value), caught.value.details

    before = refusal()
    tree.add("aldor", "Vault", "place", secret=True)
    assert refusal() == before


def test_a_secret_edge_is_no_way(tree, players):
    a, b = (tree.add(None, name, "place") for name in "AB")
    tree.link(a, b, 1, secret=True)
    assert players.edges(a) == players.near(a, 5) == []
    with pytest.raises(NoRoute):
        players.route(a, b)


@pytest.mark.parametrize("theme", ["crypt", "cave"])
def test_secret_doors_and_what_lies_behind_them_are_wall(tree, players, theme):
    dungeon = tree.generate("dungeon", seed=3, options={"levels": 6, "theme": theme})
    assert any(each.secret for each in tree.descendants(dungeon))
    for level in tree.children(dungeon):
        true, shown = names_in(tree.map(level)), players.map(level)
        assert {cell for cell, name in names_in(shown).items() if name != "wall"} == walked_from_the_stairs(
            true
        )
        assert "wfc" not in shown and "secret" not in json.dumps(shown)
        rooms = [each for each in players.children(level) if each.kind == "room"]
        assert sorted(each.number for each in rooms) == list(range(1, len(rooms) + 1))
        assert len([area for area in shown["areas"] if area["kind"] == "room"]) == len(rooms)
        assert all(players.route(dungeon, each) for each in rooms)


def test_a_room_hidden_by_hand_leaves_no_gap(tree, players, levels):
    room = tree.children(levels[0])[2]
    with warnings.catch_warnings(action="ignore"):
        tree.update(room, secret=True)
    numbers = [each.number for each in players.descendants(levels[0], kind="room")]
    assert sorted(numbers) == list(range(1, len(numbers) + 1))
    assert names_in(players.map(levels[0]))[room.cell] == "wall"


def test_the_road_to_a_secret_place_is_left_out(tree, players):
    spur = next(each for each in tree.children("aldor") if each.kind == "ruin" and len(tree.edges(each)) == 1)

    def has_a_road(view):
        return any(list(spur.cell) in road["points"] for road in view.map("aldor")["roads"])

    assert has_a_road(players)
    tree.update(spur, secret=True)
    assert has_a_road(tree) and not has_a_road(players)


def test_hiding_a_room_on_the_way_to_others_warns(tree, levels):
    room = max(tree.children(levels[0]), key=lambda each: len(tree.edges(each)))
    with pytest.warns(LocationsWarning, match="Players can no longer travel"):
        tree.update(room, secret=True)


def test_players_get_no_keys_attributes_or_writes(tree, players, town, tmp_path):
    tree.update(town, attributes={"plot": "The mayor did it."})
    assert (players.get(town).key, players.get(town).attributes) == (None, {})
    for call in (
        lambda: players.generation("aldor"),
        lambda: players.add("aldor", "Hut", "place"),
        lambda: players.delete(town),
        lambda: players.ensure_map(town),
        lambda: players.expand(town),
        lambda: players.preview("world"),
        lambda: players.regenerate("aldor", seed=1, dry_run=True),
        lambda: players.dump("aldor", tmp_path / "dump.json"),
        players.check,
    ):
        with pytest.raises(Forbidden):
            call()
