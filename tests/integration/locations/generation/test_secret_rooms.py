"""Hiding and revealing rooms and levels."""

import warnings

import pytest

from locations import LocationsWarning, NoRoute
from tests.integration.locations.generation.test_secrets import names_in


def beside(x, y):
    return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)


def traces(data):
    """Doors and windows that open on wall, and corridors that end in nothing."""
    ground = {cell: name for cell, name in names_in(data).items() if name != "wall"}
    rects = [rect for area in data["areas"] for rect in area["rects"]]
    rooms = {(x + dx, y + dy) for x, y, w, h in rects for dx in range(w) for dy in range(h)}
    return {
        cell
        for cell in ground.keys() - rooms
        if ground[cell] in ("floor", "door", "window") and sum(near in ground for near in beside(*cell)) < 2
    }


def test_a_revealed_room_gets_its_door_and_loses_it_when_hidden_again(tree):
    players = tree.for_players()
    (level,) = tree.children(tree.generate("dungeon", seed=3, options={"levels": 1, "theme": "crypt"}))
    room = next(each for each in tree.children(level) if each.secret)
    before = tree.sheet(level).data, players.map(level)
    tree.update(room, secret=False)
    route = players.route(level, room)
    assert route.hours == tree.route(level, room).hours
    ground = names_in(players.map(level))
    walked = [ground[x, y] for edge in players.edges(room) for x, y in edge.geometry]
    assert "door" in walked and not {"wall", "secret_door"} & set(walked)
    tree.update(room, secret=True)
    assert (tree.sheet(level).data, players.map(level)) == before


def test_revealing_a_room_keeps_an_edge_that_a_person_made_secret(tree, raw, levels):
    room = next(each for each in tree.children(levels[0]) if not each.secret and each.number > 1)
    raw.execute("UPDATE location_edges SET secret = true WHERE to_location_id = %s", [room.id])
    with warnings.catch_warnings(action="ignore", category=LocationsWarning):
        tree.update(room, secret=True)
    tree.update(room, secret=False)
    with pytest.raises(NoRoute):
        tree.for_players().route(levels[0], room)


@pytest.mark.parametrize(
    ("generator", "kind", "options"),
    [("dungeon", None, {"levels": 1, "theme": "crypt"}), ("battle", "tavern", {})],
)
def test_a_room_made_secret_leaves_no_trace(tree, generator, kind, options):
    site = tree.generate(generator, kind=kind, seed=3, options=options)
    site = site if site.representation_type else tree.children(site)[0]
    players = tree.for_players()
    before = traces(players.map(site))
    rooms = [each for each in players.children(site) if each.kind == "room"]
    assert len(rooms) > 1
    for room in rooms:
        with warnings.catch_warnings(action="ignore", category=LocationsWarning):
            tree.update(room, secret=True)
        theirs = players.map(site)
        assert traces(theirs) <= before, room.name
        assert all(names_in(theirs)[each.cell] != "wall" for each in rooms if each != room)
        tree.update(room, secret=False)


def test_a_secret_level_leaves_no_gap_in_the_names(tree, levels):
    players = tree.for_players()
    tree.update(levels[1], secret=True)
    assert [each.name for each in players.children("aldor/crypt")] == ["Level 1", "Level 2"]
    tree.update(levels[2], name="Level 13")
    assert players.get(levels[2]).name == "Level 13"
