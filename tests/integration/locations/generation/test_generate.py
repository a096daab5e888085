import math
import os
import signal
import subprocess
import sys
import time

import psycopg
import pytest

from generators import GenerationError, generate
from locations import Conflict, InvalidInput, LocationsWarning, NotFound
from tests.oracles.tree_model import contents, hours_between


def all_joined(raw, where="NOT closed"):
    return all(math.isfinite(hours) for row in hours_between(raw, where).values() for hours in row.values())


def free_land(tree, ref="aldor", skip=0):
    """A walkable cell, beside a road, where nothing stands."""
    data, taken = tree.map(ref), {each.cell for each in tree.descendants(ref)}
    taken |= {(x, y) for road in data["roads"] for x, y in road["points"]}
    legend, grid = data["terrain"]["legend"], data["terrain"]["grid"]
    cells = [(x + 2, y) for road in data["roads"] if road["kind"] != "sea" for x, y in road["points"][3:-3]]
    return [(x, y) for x, y in cells if legend[grid[y][x]]["walkable"] and (x, y) not in taken][skip]


def test_what_is_stored_is_the_draft(tree, raw):
    draft = generate("world", seed=7)
    assert tree.map("aldor") == draft.representation_data
    assert [(each.key, each.name, each.map_x) for each in tree.children("aldor") if each.key] == [
        (each.key, each.name, each.map_x) for each in draft.children
    ]
    assert not any(each.edited for each in tree.descendants("aldor"))
    assert all_joined(raw) and tree.check() == []


def test_storing_takes_the_same_statements_at_any_size(tree, statements):
    counts = set()
    tree.roots()
    for size in ((30, 20), (90, 60)):
        statements.clear()
        tree.generate("world", seed=1, name=f"World {size}", options={"size": size})
        counts.add(len(statements))
    assert len(counts) == 1 and counts.pop() <= 10


def test_a_refusal_stores_nothing(tree, raw, town):
    before = contents(raw, "aldor")
    with pytest.raises(Conflict, match="regenerate"):
        tree.generate("dungeon", at="aldor/crypt")
    with pytest.raises(GenerationError, match="levels"):
        tree.generate("dungeon", under="aldor", options={"levels": 11})
    with pytest.raises(InvalidInput, match="outside the map"):
        tree.generate("dungeon", under="aldor", xy=(999, 1))
    with pytest.raises(InvalidInput, match="cannot stand"):
        tree.generate("dungeon", under="aldor", xy=(0, 0))
    with pytest.raises(NotFound, match="no map yet"):
        tree.sheet(town)
    assert contents(raw, "aldor") == before


def test_a_client_killed_in_mid_write_leaves_nothing(tree, raw, database_url):
    before = contents(raw, "aldor")
    with psycopg.connect(database_url) as blocker:
        blocker.execute("LOCK TABLE location_edges IN SHARE MODE")
        words = ["generate", "dungeon", "--under", "aldor", "--database-url", database_url]
        client = subprocess.Popen([sys.executable, "-m", "cli", *words])
        waiting = "SELECT FROM pg_locks WHERE NOT granted AND relation = 'location_edges'::regclass"
        while client.poll() is None and not raw.execute(waiting).fetchall():
            time.sleep(0.05)
        os.kill(client.pid, signal.SIGKILL)
        assert client.wait() == -signal.SIGKILL
    assert contents(raw, "aldor") == before and tree.check() == []


def test_filling_a_site_changes_no_time_outside_it(tree, raw, town):
    before = hours_between(raw)
    tree.expand(town, battle=True)
    after = hours_between(raw)
    assert all(after[a][b] == pytest.approx(hours) for a in before for b, hours in before[a].items())
    assert all_joined(raw) and not tree.get(town).edited


def test_ensure_map_does_its_work_once(tree, town):
    filled = tree.ensure_map(town)
    assert filled.representation_type == "site_map" and tree.ensure_map(town) == filled
    odd = tree.add("aldor", "Odd", "whirlpool")
    assert tree.ensure_map(odd) == odd


def test_a_placed_location_walks_to_the_roads(tree, raw, town):
    x, y = free_land(tree)
    hut = tree.add("aldor", "Hut", "hut", xy=(x + 0.5, y + 0.5))
    assert tree.at("aldor", x, y) == hut and all_joined(raw)
    (edge,) = tree.edges(hut)
    assert edge.geometry[0] == [x, y] and 0.5 < edge.distance_m / 1000 / edge.travel_cost <= 6
    assert tree.sheet("aldor").data["roads"][-1]["points"][-1] == [x, y]
    tree.update(hut, xy=free_land(tree, skip=60))
    assert [each.geometry[0] for each in tree.edges(hut)] == [list(tree.get(hut).cell)]


@pytest.mark.parametrize("change", ["reposition", "move"])
def test_a_place_that_leaves_a_through_road_does_not_cut_it(tree, raw, change):
    place = max(tree.children("aldor"), key=lambda each: len(tree.edges(each)) * (each.kind != "junction"))
    tree.expand(place, depth=1)
    before = hours_between(raw)
    inside = {place.id, *(each.id for each in tree.descendants(place))}
    if change == "move":
        moved = tree.move(place, None)
        assert (moved.cell, moved.owner_id, moved.key) == (None, None, None)
        assert {edge.to_location_id for edge in tree.edges(moved)} <= inside
    else:
        tree.update(place, xy=free_land(tree))
        assert all_joined(raw)
    after = hours_between(raw)
    for part in (inside, before.keys() - inside):
        assert all(after[a][b] == pytest.approx(before[a][b]) for a in part for b in part)


def test_deleting_a_place_on_a_through_road_warns(tree):
    with pytest.warns(LocationsWarning, match="now cut"):
        tree.delete(tree.descendants("aldor", kind="bridge")[0])


def test_a_region_groups_places_that_stay_on_the_map(tree, raw, town):
    before = tree.route(town, "aldor/crypt").hours
    north = tree.add("aldor", "The North", "region")
    moved = tree.move(town, north)
    assert moved.cell == town.cell and tree.at("aldor", *town.cell) == moved
    assert tree.route(moved, "aldor/crypt").hours == before
    assert tree.ensure_map(north).filled_at is None
    tree.move(north, None)
    assert tree.get(town).cell is None and tree.edges(town) == [] and tree.check() == []


def test_a_battle_map_under_a_place_shows_that_place(tree, town):
    tree.expand(town)
    for place in (tree.descendants(town, kind="building")[0], tree.descendants("aldor", kind="bridge")[0]):
        own = tree.preview("battle", at=place, seed=1).representation_data
        under = tree.generate("battle", under=place, seed=1)
        assert tree.map(under) == own and tree.route(under, "aldor/crypt")
        tree.regenerate(under, seed=2)
        assert tree.map(under) == tree.preview("battle", at=place, seed=2).representation_data


def test_a_site_under_a_mere_spot_lies_at_that_spot(tree):
    spot = tree.add("aldor", "Ambush", "spot", xy=free_land(tree))
    battle = tree.generate("battle", under=spot)
    assert battle.cell == spot.cell and tree.route(spot, battle).hours == 0


def test_filling_places_the_children_that_were_added_before(tree, raw, town):
    shrine = tree.add(town, "Shrine", "shrine")
    assert shrine.cell is None
    tree.ensure_map(town)
    assert tree.get(shrine).cell and tree.route(shrine, "aldor/crypt").hours > 0
