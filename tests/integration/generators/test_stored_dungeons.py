import pytest

from tests.oracles import dungeons


@pytest.mark.parametrize("theme", ["crypt", "cave"])
def test_every_room_has_a_route_and_players_reach_all_that_they_see(tree, theme):
    dungeon = tree.generate("dungeon", name="Deep", seed=7, options={"theme": theme, "size": "14x12"})
    players = tree.for_players()
    rooms, seen = (list(each.descendants(dungeon, kind="room")) for each in (tree, players))
    assert 0 < len(seen) < len(rooms)
    assert all(0 < tree.route(room, dungeon).hours < 0.3 for room in rooms)
    assert all(players.route(dungeon, room).legs for room in seen)
    assert [leg.kind for leg in players.route(dungeon, seen[-1]).legs].count("stairs") == 2


def test_a_building_added_by_hand_gets_an_interior(tree):
    tavern = tree.add(tree.add(None, "Vale", "region"), "The Eel", "tavern")
    tree.generate("battle", at=tavern, seed=1)
    squares = dungeons.Squares(tree.map(tavern))
    assert squares.named("counter") and dungeons.flood(min(squares.open), squares.open) == squares.open
    assert all(tree.route(room, tavern).legs for room in tree.children(tavern))
