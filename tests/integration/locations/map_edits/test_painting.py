"""Painting small hand-made maps, whose edges can be worked out by eye."""

import threading

import pytest

from locations import Conflict, Forbidden, InvalidInput, LocationsWarning, NoRoute, NotFound, StaleRevision
from tests.oracles.painted_maps import faults, terrain
from tests.oracles.snapshots import differing, snapshot

LEGEND = {
    "#": {"name": "wall", "walkable": False, "opaque": True, "color": "#333333", "speed": 0},
    ".": {"name": "floor", "walkable": True, "opaque": False, "color": "#eeeeee", "speed": 1},
    "+": {"name": "door", "walkable": True, "opaque": True, "color": "#885522", "speed": 1},
}
PLAN = """
    #############
    #...#...#...#
    #...#...+...#
    #...#...#...#
    ##.###+######
    ##.....######
    #############"""


def drawn(plan, **more):
    grid = [[list(LEGEND).index(each) for each in row] for row in plan.split()]
    size = {"format": 1, "width": len(grid[0]), "height": len(grid), "cell_size_m": 1.524}
    return size | {"terrain": {"legend": list(LEGEND.values()), "grid": grid}} | more


@pytest.fixture
def cellar(tree):
    """The rooms West, Middle and East. A corridor joins the first two, and a door the last two."""
    areas = [{"kind": "room", "rects": [[x, 1, 3, 3]]} for x in (1, 5, 9)]
    site = tree.set_map(tree.add(None, "Cellar", "cellar"), drawn(PLAN, areas=areas))
    for name, x in (("West", 2), ("Middle", 6), ("East", 10)):
        tree.add(site, name, "room", xy=(x + 0.5, 2.5))
    return site


def ways(raw):
    """Each edge's columns, without its id."""
    query = (
        "SELECT to_jsonb(e) - 'id' FROM location_edges e ORDER BY from_location_id, to_location_id, geometry"
    )
    return [row for (row,) in raw.execute(query)]


def first_leg(tree, start, end):
    return tree.route(f"cellar/{start}", f"cellar/{end}").legs[0]


def test_a_new_door_joins_two_rooms_and_walling_it_up_leaves_no_trace(tree, raw, cellar):
    before = ways(raw)
    assert tree.paint(cellar, {(4, 2): "Door"}).edited
    leg = first_leg(tree, "west", "middle")
    assert (leg.kind, leg.distance_m) == ("door", pytest.approx(4 * 1.524, abs=0.01))
    assert len(ways(raw)) == len(before) + 2
    assert tree.history(cellar)[0].summary == "painted 1 cell of Cellar as door"
    tree.paint(cellar, {(4, 2): "wall"})
    assert ways(raw) == before
    assert raw.execute("SELECT count(*) FROM location_removals").fetchone() == (0,)


def test_a_secret_door_is_a_way_for_the_game_master_alone(tree, cellar):
    long_way = first_leg(tree, "west", "middle").hours
    tree.paint(cellar, {(4, 2): "secret door"})
    assert first_leg(tree, "west", "middle").hours < long_way
    assert first_leg(tree.for_players(), "west", "middle").hours == long_way
    assert terrain(tree.for_players().map(cellar))[4, 2]["name"] == "wall"
    tree.paint(cellar, {(4, 2): "door"})
    assert first_leg(tree.for_players(), "west", "middle").hours < long_way


def test_a_walled_up_corridor_comes_back_with_what_people_gave_it(tree, raw, cellar):
    raw.execute("""UPDATE location_edges SET requires = 'iron key', attributes = '{"trap": 1}'
        WHERE geometry @> '[[4, 5]]'""")
    before = ways(raw)
    with pytest.warns(LocationsWarning, match="No way leads to Middle and East any more"):
        tree.paint(cellar, {(4, 5): "wall"})
    with pytest.raises(NoRoute):
        tree.route("cellar/west", "cellar/east")
    tree.paint(cellar, {(4, 5): "floor"})
    assert ways(raw) == before


def test_a_way_steps_round_a_pillar_and_keeps_its_id(tree, raw, cellar):
    before, leg = ways(raw), first_leg(tree, "middle", "east")
    tree.paint(cellar, {(6, 3): "floor", (2, 3): "pillar", (1, 4): "floor", (1, 5): "floor"})
    assert not faults(raw, cellar)
    assert first_leg(tree, "middle", "east") == leg
    assert len(ways(raw)) == len(before)
    assert ways(raw) != before
    tree.paint(cellar, {(2, 3): "floor"})
    assert ways(raw) == before


def test_difficult_ground_slows_a_way_but_not_one_whose_hours_people_set(tree, raw, cellar):
    hours = first_leg(tree, "middle", "east").hours
    tree.link("cellar/east", "cellar/middle", 2, kind="path", one_way=True)
    tree.paint(cellar, {(7, 2): "shallows"})
    assert first_leg(tree, "middle", "east").hours == pytest.approx(hours * 5 / 4, rel=1e-3)
    assert first_leg(tree, "east", "middle").hours == 2
    (edited,) = (each for each in ways(raw) if each["as_generated"])
    assert edited["as_generated"] == {"travel_cost": pytest.approx(hours * 5 / 4, rel=1e-3)}


def test_a_new_way_through_a_locked_door_is_locked_too(tree, raw, cellar):
    raw.execute("UPDATE location_edges SET requires = 'iron key' WHERE geometry::text LIKE '%[6, 4]%'")
    tree.paint(cellar, dict.fromkeys([(7, 5), (8, 5), (9, 5), (10, 5), (10, 4)], "floor"))
    for way in ways(raw):
        assert (way["requires"] == "iron key") == ([6, 4] in (way["geometry"] or ()))
    assert first_leg(tree, "west", "east").kind == "corridor"


def test_burying_a_place_or_a_party_is_refused_by_name(tree, raw, cellar):
    party = tree.add_party("Red Company", at=cellar)
    raw.execute("UPDATE location_parties SET x = 3.5, y = 5.5 WHERE id = %s", [party.id])
    before = snapshot(raw)
    with pytest.raises(Conflict, match="bury Middle at 6,2 under water"):
        tree.paint(cellar, {(5, 2): "water", (6, 2): "water"})
    with pytest.raises(Conflict, match="bury the party Red Company at 3,5 under wall"):
        tree.paint(cellar, {(3, 5): "wall"})
    assert not differing(before, snapshot(raw))


@pytest.mark.parametrize(
    ("cells", "arguments", "message"),
    [
        ({(4, 2): "dor"}, {}, "Did you mean 'door'"),
        ({(4, 2): "mountains"}, {}, "It can take: wall, floor"),
        (
            {(13, 2): "door", (-1, 0): "door"},
            {},
            "13×7 cells, counted from 0, and does not reach 13,2 and -1,0",
        ),
        ({(4.5, 2): "door"}, {}, "whole numbers"),
        ({"4,2": "door"}, {}, "whole numbers"),
        ({(4, 2): 3}, {}, "must be text"),
        ({}, {}, "at least one cell"),
        ([(4, 2)], {}, "at least one cell"),
        ({(4, 2): "door"}, {"layer": "realm"}, "Did you mean 'realms'"),
        ({(4, 2): "door"}, {"layer": "realms"}, "has no realms"),
    ],
)
def test_bad_paint_is_explained(tree, cellar, cells, arguments, message):
    with pytest.raises(InvalidInput, match=message):
        tree.paint(cellar, cells, **arguments)


def test_paint_needs_a_map_a_game_master_and_the_right_revision(tree, cellar):
    with pytest.raises(NotFound, match="no map"):
        tree.paint("cellar/west", {(0, 0): "door"})
    with pytest.raises(Forbidden):
        tree.for_players().paint(cellar, {(4, 2): "door"})
    with pytest.raises(StaleRevision):
        tree.paint(cellar, {(4, 2): "door"}, revision=cellar.revision + 1)
    latest = tree.history(cellar)[0]
    tree.paint(cellar, {(4, 2): "wall"})
    assert tree.history(cellar)[0] == latest


def test_strokes_on_different_cells_are_undone_in_any_order(tree, raw, cellar):
    data, before = tree.map(cellar), ways(raw)
    changes = []
    for stroke in ({(1, 1): "rubble"}, {(4, 2): "door"}, {(11, 3): "rubble"}):
        tree.paint(cellar, stroke)
        changes.append(tree.history(cellar)[0].id)
    for change in changes:
        tree.undo(change)
        assert not faults(raw, cellar)
    assert (terrain(tree.map(cellar)), ways(raw)) == (terrain(data), before)


def test_racing_painters_lose_no_cell(tree, raw, cellar):
    cells = [(x, 1) for x in (1, 2, 3, 5, 6, 7)]
    painters = [threading.Thread(target=tree.paint, args=(cellar, {cell: "rubble"})) for cell in cells]
    for step in (threading.Thread.start, threading.Thread.join):
        for painter in painters:
            step(painter)
    assert {cell for cell, entry in terrain(tree.map(cellar)).items() if entry["name"] == "rubble"} == {
        *cells
    }


def test_another_map_takes_the_places_and_their_edges_over(tree, raw, cellar):
    before = snapshot(raw)
    rows = PLAN.split()
    rows[2] = rows[2].replace("+", "#")
    with pytest.warns(LocationsWarning, match="No way leads to East"):
        tree.set_map(cellar, drawn(" ".join([*rows, rows[0]])))
    assert not faults(raw, cellar)
    change = tree.history(cellar)[0]
    assert change.summary == "set the map of Cellar"
    tree.undo(change.id)
    assert not differing(before, snapshot(raw))
    with pytest.raises(Conflict, match="leave East at 10,2 outside the map"):
        tree.set_map(cellar, drawn(" ".join(row[:9] for row in rows)))
    with pytest.raises(Conflict, match="bury West"):
        tree.set_map(cellar, drawn(PLAN.replace("#...#...+", "#.#.#...+")))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"width": 5}, "not 7 rows of 5"),
        ({"colour": 1}, "colour"),
        ({"theme": "a\0"}, "NUL"),
        ({"cell_size_m": float("nan")}, "not plain JSON"),
        ({"extra": {"a": {1}}}, "not plain JSON"),
    ],
)
def test_a_bad_map_is_explained(tree, change, message):
    with pytest.raises(InvalidInput, match=message):
        tree.set_map(tree.add(None, "Cellar", "cellar"), drawn(PLAN) | change)


def test_a_hand_made_map_is_never_generated_over(tree):
    site = tree.set_map(tree.add(None, "Crypt", "dungeon"), drawn(PLAN))
    assert (site.representation_type, tree.expand(site), tree.map(site)) == ("site_map", 0, drawn(PLAN))
    assert (
        tree.set_map(tree.add(None, "Isle", "isle"), drawn(PLAN, cell_size_m=500)).representation_type
        == "world_map"
    )
    with pytest.raises(InvalidInput, match="only groups"):
        tree.set_map(tree.add(None, "North", "region"), drawn(PLAN))
