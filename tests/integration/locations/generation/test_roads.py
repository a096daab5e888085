"""What is drawn can be travelled, and what can be travelled is drawn."""

import json
import math
import random
import warnings
from concurrent.futures import ThreadPoolExecutor
from heapq import heappop, heappush
from itertools import pairwise

import pytest
from sqlalchemy import event

from generators.terrain.descriptions import SiteDescriber
from locations import LocationsWarning

EDGES = """SELECT from_location_id, to_location_id, travel_cost, geometry FROM location_edges
    WHERE owner_id = %s AND geometry IS NOT NULL"""
STORED = "SELECT representation_data FROM locations WHERE address = 'aldor'"


def steps(lines):
    return {frozenset(map(tuple, pair)) for line in lines for pair in pairwise(line)}


def drawn(view):
    return steps(road["points"] for road in view.sheet("aldor").data["roads"])


def longest_road(tree):
    edges = [edge for each in tree.children("aldor") for edge in tree.edges(each) if edge.kind == "road"]
    return max(edges, key=lambda edge: len(edge.geometry))


def through_town(tree):
    """A town with several roads, and two of its neighbours between which the fastest way passes it."""
    for town in tree.descendants("aldor", kind="town"):
        ends = [edge.to_location_id for edge in tree.edges(town) if edge.geometry]
        if len(ends) > 1 and tree.route(*ends[:2]).legs[0].end == town:
            return town, *ends[:2]
    raise AssertionError("The world has no town on a through road.")


def hours_from(start, edges):
    hours, frontier = {}, [(0.0, start)]
    while frontier:
        so_far, here = heappop(frontier)
        if here not in hours:
            hours[here] = so_far
            for a, b, cost, _ in edges:
                if a == here:
                    heappush(frontier, (so_far + cost, b))
    return hours


def walking_hours(data, line):
    """Tobler's function along a road, from the map alone."""
    total = 0.0
    for (x, y), (u, v) in pairwise(line):
        run = math.dist((x, y), (u, v)) * data["cell_size_m"]
        slope = max(-1, min(1, (data["heightfield"][v][u] - data["heightfield"][y][x]) / run))
        speeds = [
            data["terrain"]["legend"][data["terrain"]["grid"][j][i]]["speed"] for i, j in ((x, y), (u, v))
        ]
        total += run / 1000 / (6 * math.exp(-3.5 * abs(slope + 0.05))) * sum(1 / each for each in speeds) / 2
    return total


def edit_at_random(tree, raw, dice):
    data = tree.sheet("aldor").data
    place = dice.choice([each for each in tree.children("aldor") if each.cell])
    x, y = dice.choice(dice.choice([road for road in data["roads"] if road["kind"] != "sea"])["points"])
    u, v = x + dice.randint(-3, 3), y + dice.randint(-3, 3)
    if dice.random() < 0.5 and data["terrain"]["legend"][data["terrain"]["grid"][v][u]]["walkable"]:
        x, y = u, v
    hidden = [each for each in tree.children("aldor") if each.secret] or [place]
    dice.choice(
        [
            lambda: tree.add("aldor", "Camp", "camp", xy=(x, y)),
            lambda: tree.add("aldor", "Lair", "camp", xy=(x, y), secret=True),
            lambda: tree.update(place, xy=(x, y)),
            lambda: tree.move(place, None),
            lambda: tree.delete(place, recursive=True),
            lambda: tree.update(place, secret=True),
            lambda: tree.update(dice.choice(hidden), secret=False),
            lambda: raw.execute("UPDATE locations SET secret = true WHERE id = %s", [place.id]),
            lambda: raw.execute("DELETE FROM locations WHERE id = %s", [place.id]),
        ]
    )()


@pytest.mark.parametrize("seed", range(3))
def test_roads_and_edges_agree_after_random_edits(tree, raw, seed):
    dice, players, world = random.Random(seed), tree.for_players(), tree.get("aldor")
    for _ in range(6):
        with warnings.catch_warnings(action="ignore", category=LocationsWarning):
            for _ in range(5):
                edit_at_random(tree, raw, dice)
        edges, data = raw.execute(EDGES, [world.id]).fetchall(), tree.sheet(world).data
        places = {each.id: each for each in tree.children(world)}
        assert drawn(tree) == steps(line for *_, line in edges)
        assert {(each["x"], each["y"]) for each in data["crossings"]} <= set().union(*drawn(tree))
        assert all(
            (tuple(line[0]), tuple(line[-1])) == (places[a].cell, places[b].cell) for a, b, _, line in edges
        )
        for each in places.values():
            for edge in tree.edges(each):
                if edge.kind in ("road", "trail"):
                    assert edge.travel_cost == pytest.approx(walking_hours(data, edge.geometry), abs=1e-5)

        seen = drawn(players)
        named = {key for key, each in places.items() if not each.secret and each.kind != "junction"}
        assert seen <= drawn(tree)
        assert all(steps([line]) <= seen for a, b, _, line in edges if {a, b} <= named)
        # Players get as far, and as fast, on the roads of their own map as a game master does on all.
        on_their_map = [edge for edge in edges if steps([edge[3]]) <= seen]
        for start in dice.sample(sorted(named), 3):
            truth = {key: hours for key, hours in hours_from(start, edges).items() if key in named - {start}}
            theirs = hours_from(start, on_their_map)
            assert {key: theirs[key] for key in truth} == pytest.approx(truth)
            for view in (tree, players):
                found = {each.location.id: each.hours for each in view.near(start, 1e6)}
                assert {key: found[key] for key in found.keys() & named} == pytest.approx(truth)
        # No road of theirs ends at a secret.
        public = {each.cell for each in places.values() if not each.secret}
        for cell in {each.cell for each in places.values() if each.secret} - public:
            leaving = {b for a, b, *_ in on_their_map if places[a].cell == cell}
            assert len(leaving) != 1 or sum(cell in step for step in seen) != 1
    assert tree.check() == []


def test_an_unedited_world_shows_its_stored_roads(tree, raw):
    tree.delete("aldor/crypt", recursive=True)
    (stored,) = raw.execute(STORED).fetchone()
    assert tree.map("aldor") == tree.sheet("aldor").data == stored
    theirs = tree.for_players().map("aldor")
    assert (theirs["roads"], theirs["crossings"]) == (stored["roads"], stored["crossings"])


def test_a_camp_halfway_splits_the_road(tree, raw):
    road, before = longest_road(tree), tree.sheet("aldor").data["roads"]
    a, b = road.from_location_id, road.to_location_id
    tree.set_closed(b, a, one_way=True)
    camp = tree.add("aldor", "Camp", "camp", xy=road.geometry[len(road.geometry) // 2])
    first, second = tree.route(a, camp), tree.route(camp, b)
    assert len(first.legs) == len(second.legs) == 1 and 0.3 < first.hours / road.travel_cost < 0.7
    assert first.hours + second.hours == pytest.approx(road.travel_cost)
    assert first.distance_m + second.distance_m == pytest.approx(road.distance_m)
    assert tree.sheet("aldor").data["roads"] == before
    closed = raw.execute(
        "SELECT from_location_id, to_location_id, as_generated FROM location_edges WHERE closed"
    )
    assert sorted(closed) == sorted([(b, camp.id, {"closed": False}), (camp.id, a, {"closed": False})])
    assert raw.execute("SELECT count(*) FROM location_removals").fetchone() == (0,)


def test_camps_added_at_once_all_stand_on_the_road(tree):
    road = longest_road(tree)
    with ThreadPoolExecutor(4) as pool:
        camps = list(pool.map(lambda xy: tree.add("aldor", "Camp", "camp", xy=xy), road.geometry[1:5]))
    route = tree.route(road.from_location_id, road.to_location_id)
    assert [leg.end for leg in route.legs[:4]] == camps and route.hours == pytest.approx(road.travel_cost)


@pytest.mark.parametrize("in_a_region", [False, True])
def test_a_deleted_town_leaves_a_junction(tree, in_a_region):
    town, a, b = through_town(tree)
    hours, roads = tree.route(a, b).hours, drawn(tree)
    doomed = tree.add("aldor", "South", "region") if in_a_region else town
    if in_a_region:
        tree.move(town, doomed)
    tree.delete(doomed, recursive=True)
    route = tree.route(a, b)
    assert (route.hours, route.legs[0].end.kind, drawn(tree)) == (hours, "junction", roads)


def test_a_deleted_bridge_leaves_a_gap(tree):
    bridge = tree.descendants("aldor", kind="bridge")[0]
    expected = drawn(tree) - steps(edge.geometry for edge in tree.edges(bridge))
    with pytest.warns(LocationsWarning, match="now cut"):
        tree.delete(bridge)
    assert drawn(tree) == expected
    assert bridge.cell not in {(each["x"], each["y"]) for each in tree.sheet("aldor").data["crossings"]}


def test_players_pass_a_secret_town_without_learning_of_it(tree, raw):
    town, a, b = through_town(tree)
    players, hours, roads = tree.for_players(), tree.route(a, b).hours, drawn(tree)
    raw.execute("UPDATE locations SET secret = true WHERE id = %s", [town.id])
    route = players.route(a, b, avoid=["town"])
    spot = route.legs[0].end
    assert (route.hours, spot.id, spot.kind, drawn(players)) == (hours, 0, "junction", roads)
    assert town.slug not in json.dumps(route.as_json()).lower()
    assert len(players.sheet("aldor", route=(a, b)).journey.stretches) == 2


def test_players_pass_a_secret_district(tree, raw):
    city = tree.ensure_map(tree.descendants("aldor", kind="city")[0])
    districts = [each for each in tree.children(city) if each.kind == "district"]
    routes = (tree.route(a, b) for a in districts for b in districts)
    route = next(each for each in routes if len(each.legs) > 1 and each.legs[0].end in districts)
    tree.update(route.legs[0].end, secret=True)
    theirs = tree.for_players().route(route.start, route.end)
    assert theirs.hours == route.hours and theirs.legs[0].end.id == 0


def test_a_place_added_in_secret_changes_nothing_for_players(tree):
    players, (x, y) = tree.for_players(), longest_road(tree).geometry[4]
    before = players.sheet("aldor")
    tree.add("aldor", "Lair", "camp", xy=(x + 2, y + 2), secret=True)
    assert players.sheet("aldor") == before


def test_a_trail_added_later_is_a_road_of_the_town(tree, raw):
    town = through_town(tree)[0]
    around = lambda: set(tree.generation(town)["surroundings"]["roads"])  # noqa: E731
    tree.ensure_map(town)
    before, on_roads = around(), set().union(*drawn(tree))
    sides = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
    cells = {side: (town.cell[0] + dx, town.cell[1] + dy) for side, (dx, dy) in sides.items()}
    side = next(side for side in sides if side not in before and cells[side] not in on_roads)
    tree.add("aldor", "Lair", "camp", xy=cells[side], secret=True)
    tree.regenerate(town, seed=5)
    assert around() == before | {side}


def test_generated_text_follows_a_move_and_peoples_text_stays(tree):
    wet = [each for each in tree.children("aldor") if "on the river" in each.description]
    dry = next(
        each
        for each in tree.children("aldor")
        if each.description.startswith("A junction on the grassland. ")
    )
    moved = tree.update(wet[0], xy=dry.cell).description
    assert moved.startswith(dry.description.replace("junction", wet[0].kind)) and "river" not in moved
    assert tree.move(wet[1], None).description == f"A {wet[1].kind}."
    mine = tree.update(wet[2], description="A town in the hills, on the river Styx.")
    assert tree.move(mine, "aldor", xy=dry.cell).description == mine.description


@pytest.mark.parametrize(
    ("name", "words"),
    [("The Sunder", "the Sunder"), ("Aln", "the river Aln"), ("Red River", "the Red River")],
)
def test_a_river_is_named_in_good_english(name, words):
    terrain = {
        "legend": [{"name": "plains", "walkable": True, "opaque": False, "color": "#aacc88", "speed": 1}],
        "grid": [[0]],
    }
    rivers = [{"name": name, "points": [[0, 0]], "ends_in": "sea"}]
    data = {"width": 1, "height": 1, "cell_size_m": 1000, "terrain": terrain, "rivers": rivers}
    describer = SiteDescriber(data)
    assert describer.describe("town", (0, 0)) == f"A town on the plains, on {words}."
    assert describer.wrote(f"A town on the plains, on the river {name}.", "town", (0, 0))


def test_a_sheet_reads_each_child_a_few_times(tree, raw, engine):
    raw.execute(
        "INSERT INTO locations (parent_id, slug, name, kind, map_x, map_y)"
        " SELECT %s, 'n' || n, 'N', 'camp', n %% 100, n / 100 FROM generate_series(1, 1500) n",
        [tree.get("aldor").id],
    )
    raw.execute("ANALYZE locations")
    run = []
    event.listen(engine, "before_cursor_execute", lambda *arguments: run.append(arguments[2:4]))
    assert len(tree.sheet("aldor").places) > 1500

    def rows_read(plan):
        own = (plan["Actual Rows"] + plan.get("Rows Removed by Filter", 0)) * plan["Actual Loops"]
        return own + sum(map(rows_read, plan.get("Plans", ())))

    plans = [
        raw.execute(f"EXPLAIN (ANALYZE, FORMAT JSON) {sql}", values) for sql, values in run if "FROM" in sql
    ]
    assert 1500 < sum(rows_read(each.fetchone()[0][0]["Plan"]) for each in plans) < 30 * 1500
