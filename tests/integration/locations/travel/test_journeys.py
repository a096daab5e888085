"""Modes, positions along a route, days, borders, exits and the cells of a map."""

import json
from itertools import groupby, pairwise, product
from math import dist

import pytest

from locations import InvalidInput, Mode, NoRoute, NotFound, Position
from tests.oracles.travel import drawn_map, tobler

LEVEL = "aldor/crypt/level-1"


@pytest.fixture
def long_road(tree, places):
    return max((tree.route(places[0], each) for each in places[1:8]), key=lambda way: way.hours)


def test_each_mode_has_its_own_pace_on_each_kind_of_edge(tree):
    hub = tree.add("aldor", "Hub", "region")
    expected = {
        "road": [7, 5, pytest.approx(28 / 3), None],
        "trail": [7, 5.6, None, None],
        "stairs": [7, 7, None, 7],
        "sea": [7, 7, 7, 7],
    }
    for kind, hours in expected.items():
        tree.link(hub, end := tree.add("aldor", kind, "region"), 7, kind=kind)
        found = [tree.near(hub, 99, mode=mode) for mode in ("foot", "horse", "cart", "ship")]
        assert [{each.location.id: each.hours for each in near}.get(end.id) for near in found] == hours
    assert tree.route(hub, end, mode="ship").days == 7 / 24
    punt = {"base": "ship", "edges": {"sea": 0.5}}
    for mode in (punt, json.dumps(punt), Mode("punt", edges={"sea": 0.5})):
        assert tree.route(hub, end, mode=mode).hours == 14


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"mode": "hores"}, "Did you mean .?horse"),
        ({"mode": "{"}, "not valid JSON"),
        ({"mode": {"edge": {}}}, "no field 'edge'"),
        ({"mode": {"edges": {"road": -1}}}, "pace for 'road'"),
        ({"mode": {"hours_a_day": 25}}, "0.1 to 24"),
        ({"mode": 5}, "A mode is a name"),
        ({"avoid_edges": ["bridge"]}, "by its id"),
        ({"keys": ["key"] * 1001}, "up to 1,000 keys"),
    ],
)
def test_bad_options_are_named(prepared_tree, options, words):
    with pytest.raises(InvalidInput, match=words):
        prepared_tree.route("aldor", "aldor/crypt", **options)


def test_avoiding_a_place_keeps_off_it_and_writes_nothing(tree, long_road):
    stop, last = next(leg.end for leg in long_road.legs if leg.end.kind != "junction"), tree.history(limit=1)
    assert stop != long_road.end
    detour = tree.route(long_road.start, long_road.end, off_road=True, avoid_places=[stop, long_road.end])
    assert stop.cell not in [cell for leg in detour.legs for cell in leg.cells]
    assert tree.history(limit=1) == last


def test_a_position_follows_the_changing_pace(tree):
    site = tree.set_map(tree.add(None, "Hall", "hall"), drawn_map(["..,,.", "####."]))
    route, step = tree.route(Position(site, 0, 0), Position(site, 4, 1)), 1.524 / 1000 / tobler(0)
    assert route.hours == pytest.approx(7 * step)
    expected = {
        0: (0.5, 0.5),
        1: (1.5, 0.5),
        2.5: (2.5, 0.5),
        3: (2.75, 0.5),
        6.25: (4.5, 0.75),
        99: (4.5, 1.5),
    }
    for steps, point in expected.items():
        at = tree.position_at(route, steps * step)
        assert (at.location_id, at.x, at.y) == pytest.approx((site.id, *point))


@pytest.mark.parametrize("options", [{}, {"mode": "horse", "off_road": True}, {"mode": "fly"}])
def test_the_rest_of_a_route_from_any_moment_takes_the_rest_of_its_hours(tree, long_road, options):
    route = tree.route(long_road.start, long_road.end, **options)
    cells = {cell for leg in route.legs for cell in leg.cells}
    for share in (0.13, 0.37, 0.5, 0.81, 0.99):
        at = tree.position_at(route, route.hours * share)
        assert at.cell in cells
        rest = tree.route(at, route.end, **options)
        assert rest.hours == pytest.approx(route.hours * (1 - share), abs=1e-4)


def test_the_days_add_up_and_end_where_the_hours_run_out(tree, long_road):
    days = tree.itinerary(long_road)
    assert [day.hours for day in days] == pytest.approx([8] * (len(days) - 1) + [long_road.hours % 8])
    assert sum(day.distance_m for day in days) == pytest.approx(long_road.distance_m, abs=1)
    assert [day.position for day in days] == [tree.position_at(long_road, 8 * day.number) for day in days]
    stops = [leg.end for leg in long_road.legs if leg.end.kind != "junction"]
    assert [each for day in days for each in day.passed] == stops
    assert [day.towards is None for day in days] == [False] * (len(days) - 1) + [True]


def test_a_route_lists_each_change_of_realm(tree, places):
    layer, crossed = tree.map("aldor")["realms"], 0
    for place, off_road in product(places[1:9], (False, True)):
        route = tree.route(places[0], place, off_road=off_road)
        cells = [cell for leg in route.legs for cell in leg.cells]
        runs = [(n, next(run)) for n, run in groupby(cells, lambda at: layer["grid"][at[1]][at[0]])]
        named = [(layer["legend"][n]["name"] if n else None, cell) for n, cell in runs]
        expected = [(before, after, cell) for (before, _), (after, cell) in pairwise(named)]
        assert [(each.leaves, each.enters, each.position.cell) for each in route.borders] == expected
        assert all(tree.ground("aldor", *cell).realm == realm for _, realm, cell in expected)
        crossed += len(expected)
    assert crossed


def test_exits_lead_past_junctions_and_levels_to_real_places(tree, places):
    rooms = tree.descendants("aldor/crypt", kind="room")
    ways = {place.id: tree.exits(place) for place in (*places, *rooms)}
    for start, exits in ways.items():
        assert exits
        for way in exits:
            assert way.edge.from_location_id == start
            assert way.to.kind not in ("junction", "level", "world")
            assert way.hours >= tree.route(start, way.to).hours - 1e-9
    down = [way.to for room in rooms for way in ways[room.id] if way.direction == "down"]
    assert down
    assert all("up" in [way.direction for way in ways[each.id]] for each in down)
    tree.set_closed(places[0])
    assert tree.exits(places[0]) == []


def test_exits_point_the_way(tree):
    site = tree.set_map(tree.add(None, "Moor", "moor"), drawn_map(["." * 10] * 10))
    spots = {"north": (5, 0), "south-east": (9, 9), "west": (0, 6)}
    here = tree.add(site, "Cairn", "cairn", xy=(5, 5))
    for name, cell in spots.items():
        tree.link(here, tree.add(site, name, "cairn", xy=cell), 1)
    ways = {(way.direction, way.to.name) for way in tree.exits(here) if way.hours == 1}
    assert ways == {(each, each) for each in spots}


def test_a_lock_shuts_its_door_to_a_path(tree):
    edge = next(
        edge
        for room in tree.children(LEVEL)
        for edge in tree.edges(room)
        if edge.kind == "door" and not edge.secret
    )
    start, end = map(tuple, (edge.geometry[0], edge.geometry[-1]))
    doors = {tuple(at) for at in edge.geometry if tree.ground(LEVEL, *at).terrain == "door"}
    free = tree.path(LEVEL, start, end)
    assert doors & set(free.cells)
    assert free.distance_m == pytest.approx(sum(map(dist, free.cells, free.cells[1:])) * 1.524, abs=0.01)
    tree.update_edge(edge, requires="iron key", both_ways=True)
    assert tree.path(LEVEL, start, end) == tree.path(LEVEL, start, end, keys=["iron key"]) == free
    with pytest.raises(NoRoute, match="keys at hand"):
        tree.path(LEVEL, start, min(doors), keys=[])


def test_ground_takes_one_statement_and_is_never_stale(tree, raw, places, statements):
    cell = places[0].cell
    assert tree.ground("aldor", *cell).location == places[0]
    statements.clear()
    assert tree.ground("aldor", 0, 0).walkable is False
    assert len(statements) == 1
    raw.execute("""UPDATE locations SET representation_data
        = jsonb_set(representation_data, '{heightfield,0,0}', '77') WHERE slug = 'aldor'""")
    assert tree.ground("aldor", 0, 0).height == 77
    with pytest.raises(InvalidInput, match="outside the map"):
        tree.ground("aldor", 999, 0)
    with pytest.raises(NotFound, match="no map"):
        tree.ground(places[0], 0, 0)


def test_a_batch_keeps_its_order_in_two_statements(tree, places, statements):
    statements.clear()
    assert tree.get_many([each.id if each.id % 2 else each.address for each in places[::-1]]) == places[::-1]
    assert len(statements) == 2
    with pytest.raises(NotFound, match="nowhere"):
        tree.get_many(["aldor", "aldor/nowhere"])


def test_the_commands_print_days_miles_and_cells(cli, tree, long_road, tmp_path):
    ends = long_road.start.address, long_road.end.address
    lines = cli("route", *ends, "--by-day", "--miles").stdout.splitlines()
    assert f"{long_road.distance_m / 1609.344:.1f} miles" in lines[0]
    assert ("Night at" in lines[1], lines[-1].endswith(f"Arrives at {long_road.end.name}.")) == (True, True)
    camp = cli("route", *ends, "--after", 3).stdout.strip()
    assert camp == "aldor@{},{}".format(*tree.position_at(long_road, 3).cell)
    (mode := tmp_path / "Owl.TOML").write_text('\ufeffname = "owl"\r\nbase = "fly"\r\n')
    assert json.loads(cli("route", camp, ends[1], "--mode", mode, "--json").stdout)["mode"] == "owl"
    assert tree.exits(ends[0])[0].to.name in cli("exits", ends[0]).stdout
    assert ends[0] in cli("ground", "aldor", "{},{}".format(*long_road.start.cell)).stdout
    assert cli("path", "aldor", "0,0", "2,0", "--mode", "fly").stdout.endswith("\n0,0 1,0 2,0\n")
    assert cli("visible", "aldor", "0,0", "--radius", 1).stdout == "3 cells\n  y 0: x 0-1\n  y 1: x 0\n"
    assert "The cell 0,0 is" in cli("path", "aldor", "0,0", "2,0").stderr
    assert "The cell 0,0 is" in cli("route", ends[0], "aldor@0,0").stderr
    assert len(cli("get", *ends).stdout.splitlines()) == 2
