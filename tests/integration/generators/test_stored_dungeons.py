from contextlib import suppress

import pytest

from locations import NoRoute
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


def test_a_party_collects_the_keys_and_never_reads_the_notes(tree):
    options = {"theme": "temple", "levels": 1, "locks": 3}
    dungeon = tree.generate("dungeon", name="Fane", seed=2, options=options)
    for _ in range(2):
        rooms = [room for room in tree.descendants(dungeon, kind="room") if not room.secret]
        keys, rounds = set(), 0
        while (
            found := {k for r in reached(tree, dungeon, rooms, keys) for k in r.attributes.get("keys", ())}
            - keys
        ):
            keys, rounds = keys | found, rounds + 1
        assert rounds >= 3 and reached(tree, dungeon, rooms, keys) == rooms
        tree.update(rooms[3], locked=True)
        tree.regenerate("fane/level-1", seed=9)
    notes = [
        room.attributes["treasure"] for room in tree.descendants(dungeon) if "treasure" in room.attributes
    ]
    party = tree.add_party("Red Company", at=dungeon, knows="geography")
    for view in (tree.for_players(), tree.for_party(party)):
        places = list(view.descendants(dungeon))
        assert len(places) > 8 and not any(place.attributes for place in places)
        received = repr([places, view.map("fane/level-1"), view.edges(places[1])])
        assert notes and not any(note[:20] in received for note in notes)


def reached(tree, start, rooms, keys):
    def has_route(room):
        with suppress(NoRoute):
            return tree.route(start, room, keys=sorted(keys))

    return list(filter(has_route, rooms))


def test_a_mine_that_is_added_by_hand_is_filled_as_one(tree):
    mine = tree.add(tree.add(None, "Vale", "region"), "Wheal Jane", "mine")
    tree.ensure_map(mine)
    assert dungeons.Squares(tree.map("vale/wheal-jane/level-1")).named("rails")
