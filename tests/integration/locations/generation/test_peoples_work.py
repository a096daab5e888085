"""What a regeneration keeps, one case at a time. The state machine mixes them."""

import math
from dataclasses import replace

import pytest

from generators import GenerationError, Options, registry
from generators.sites.dungeon import DUNGEON
from locations import Conflict, LocationsWarning
from locations.generation import inputs
from tests.oracles.tree_model import contents, hours_between

SMALL = {"size": "24x18"}


@pytest.fixture
def database_url(new_database):
    with new_database() as url:
        yield url


@pytest.fixture
def world(tree):
    return tree.generate("world", name="W", seed=3, options=SMALL)


@pytest.fixture
def level(tree):
    return tree.children(tree.generate("dungeon", name="D", seed=3, options={"levels": 1}))[0]


@pytest.fixture
def install(monkeypatch):
    """Put another generator in the place of an installed one, as a plugin's new release does."""

    def swap(generator):
        points = registry._entry_points()
        point = type("Point", (), {"name": generator.name, "load": lambda _: generator})()
        monkeypatch.setattr(registry, "_entry_points", lambda: points | {generator.name: point})

    return swap


def between(tree, a, b):
    return [edge for edge in tree.edges(a) if edge.to_location_id == getattr(b, "id", b)]


def through_road(tree, world):
    """An edge between two places that each have other neighbours too."""
    busy = {each.id for each in tree.children(world) if len(tree.edges(each)) > 1}
    return next(e for each in sorted(busy) for e in tree.edges(each) if e.to_location_id in busy)


@pytest.mark.parametrize("seed", [4, 5, 6])
def test_a_closed_bridge_stays_closed_with_its_attributes(tree, raw, world, seed):
    bridge = tree.get("w/stomey-bridge")
    first, *_ = tree.set_closed(bridge)
    raw.execute("""UPDATE location_edges SET attributes = '{"toll": 5}' WHERE id = %s""", [first.id])
    result = tree.regenerate(world, seed=seed)
    assert bridge.id in [each.id for each in result.kept] and result.lost == ()
    states = raw.execute(
        "SELECT DISTINCT closed, %s IN (from_location_id, to_location_id) FROM location_edges", [bridge.id]
    )
    assert set(states) == {(True, True), (False, False)}
    assert [edge.attributes for edge in tree.edges(first.from_location_id)].count({"toll": 5}) == 1


def test_what_cannot_be_kept_is_listed_beforehand(tree, world):
    road = through_road(tree, world)
    ends = [tree.get(each) for each in (road.from_location_id, road.to_location_id)]
    tree.set_closed(*ends)
    seed = next(each for each in range(4, 40) if tree.regenerate(world, seed=each, dry_run=True).lost)
    foretold, done = (tree.regenerate(world, seed=seed, dry_run=dry_run) for dry_run in (True, False))
    (loss,) = done.lost
    assert foretold.lost == done.lost and between(tree, *ends) == []
    assert all(words in loss for words in (ends[0].name, ends[1].name, "closed = true"))
    assert done.as_json()["lost"] == [loss]


def test_an_edge_that_is_reopened_is_nobodys_work(tree, world):
    for closed in (True, False):
        tree.set_closed("w/stomey-bridge", closed=closed)
    assert tree.regenerate(world, seed=4).kept == ()


def test_linking_the_ends_of_a_closed_road_changes_that_road(tree, world):
    road = through_road(tree, world)
    ends = road.from_location_id, road.to_location_id
    tree.set_closed(*ends)
    tree.link(*ends, 9, kind=road.kind)
    assert between(tree, *ends) == [road._replace(travel_cost=9, closed=True)]


@pytest.mark.parametrize("by_sql", [False, True])
def test_a_region_brings_back_nothing_outside_it(tree, raw, level, by_sql):
    far = {each.id for each in tree.children(level) if min(each.cell) > 15}
    doors = [e for each in sorted(far) for e in tree.edges(each) if each < e.to_location_id in far]
    closed = doors[0].from_location_id, doors[0].to_location_id
    unlinked = doors[1].from_location_id, doors[1].to_location_id
    room = max(far - {*closed, *unlinked}, key=lambda each: len(tree.edges(each)))
    tree.set_closed(*closed)
    tree.unlink(*unlinked)
    raw.execute("DELETE FROM locations WHERE id = %s", [room]) if by_sql else tree.delete(room)

    def beyond():
        places = [each for each in tree.children(level) if min(each.cell) > 15]
        edges = [e for each in places for e in tree.edges(each) if min(map(max, e.geometry)) > 6]
        return places, edges

    before = beyond()
    for _ in range(2):
        assert tree.regenerate(level, region=(0, 0, 2, 2)).lost == ()
        assert beyond() == before
    assert between(tree, *closed)[0].closed and between(tree, *unlinked) == []


def test_a_deleted_place_stays_so_while_the_seed_does(tree, raw, world):
    town = max(
        tree.children(world), key=lambda each: (each.kind in ("town", "village"), len(tree.edges(each)))
    )
    raw.execute("DELETE FROM locations WHERE id = %s", [town.id])
    for scale in (1001, 1002):
        tree.regenerate(world, options={"scale": scale})
        assert town.name not in [each.name for each in tree.children(world)]
    assert all(math.isfinite(hours) for hours in hours_between(raw)[world.id].values())


def test_new_pins_name_the_dropped_ones_or_join_them(tree):
    pins = ["mountains@10,9", "forest@14,9,2,2"]
    world = tree.generate("world", seed=3, options=SMALL | {"pins": pins})
    tree.regenerate(world, options={"pins": ["forest@centre"]}, add_pins=True)
    assert len(tree.generation(world)["options"]["pins"]) == 3
    for dry_run in (True, False):
        with pytest.warns(LocationsWarning, match="dropped: forest@14,9,2,2; forest@centre.*--add-pins"):
            tree.regenerate(world, options={"pins": pins[:1]}, dry_run=dry_run)
    assert len(tree.generation(world)["options"]["pins"]) == 1


def test_a_place_asked_for_by_name_stays_until_its_request_changes(tree):
    request = {"type": "place", "name": "Old Tower", "kind": "ruin", "at": "west"}
    world = tree.generate("world", seed=3, options=SMALL | {"features": [request]})
    (tower,) = tree.find("Old Tower")
    assert [(each.id, each.cell) for each in tree.regenerate(world, seed=4).kept] == [(tower.id, tower.cell)]
    tree.regenerate(world, options={"features": [request | {"at": "east"}]})
    assert tree.find("Old Tower")[0].map_x > tower.map_x
    with pytest.warns(LocationsWarning, match="requests are dropped: Old Tower"):
        tree.regenerate(world, options={"features": []})


def test_a_map_that_somebody_chose_is_kept_and_one_made_on_demand_is_not(tree, raw, world):
    filled = next(each for each in tree.children(world) if each.kind == "ruin")
    rerolled, visited, *_ = (each for each in tree.children(world) if each.kind in ("town", "village"))
    tree.generate("battle", at=filled)
    for each in (rerolled, visited):
        tree.ensure_map(each)
        tree.regenerate(each)
    tree.regenerate(rerolled, seed=1)
    before = [contents(raw, each.address) for each in (filled, rerolled)]
    for seed in (4, 5):
        assert {each.id for each in tree.regenerate(world, seed=seed).kept} == {filled.id, rerolled.id}
    assert [contents(raw, each.address) for each in (filled, rerolled)] == before
    assert not tree.get(filled).edited


def test_kept_rooms_keep_their_numbers(tree, level):
    numbered, locked = [each for each in tree.children(level) if not each.secret][3:5]
    tree.update(numbered, number=99)
    tree.update(locked, locked=True)
    tree.regenerate(level, seed=1)
    assert [tree.get(each).number for each in (numbered, locked)] == [99, locked.number]
    numbers = [each.number for each in tree.children(level)]
    assert len(set(numbers)) == len(numbers)


@pytest.mark.parametrize("recorded", [True, False])
def test_a_deleted_level_that_comes_back_is_joined(tree, raw, recorded):
    dungeon = tree.generate("dungeon", name="D", seed=1, options={"size": "12x10"})
    stairs = tree.route("d/level-2", "d/level-3")
    tree.update("d/level-2", description="Mine.")
    tree.delete("d/level-3", recursive=True)
    if not recorded:  # As the first release stored it.
        raw.execute("UPDATE locations SET generation = generation - 'sibling_edges'")
    result = tree.regenerate(dungeon, seed=2)
    assert "Level 3 was deleted, and the new map has it again." in result.lost
    assert tree.route(dungeon, "d/level-3").legs[-1].kind == ("stairs" if recorded else "entrance")
    assert (tree.route("d/level-2", "d/level-3").hours == stairs.hours) == recorded
    assert tree.check() == []


def test_a_host_may_point_at_an_edge_that_stays(tree, raw, level):
    edges = [e for each in tree.children(level) for e in tree.edges(each)]
    far = max(edges, key=lambda edge: min(map(min, edge.geometry)))
    raw.execute("CREATE TABLE traps (edge bigint REFERENCES location_edges ON DELETE CASCADE)")
    raw.execute("INSERT INTO traps VALUES (%s)", [far.id])
    tree.regenerate(level, region=(0, 0, 2, 2))
    with pytest.raises(Conflict, match="traps points at an edge"):
        tree.regenerate(level, seed=1)


def test_a_new_version_of_a_generator_is_only_used_when_asked_for(tree, raw, install):
    dungeon = tree.generate("dungeon", seed=1, options={"levels": 1})
    before = tree.descendants(dungeon)
    install(replace(DUNGEON, version=99))
    with pytest.warns(LocationsWarning, match="version 99 is installed.*--upgrade"):
        assert tree.regenerate(dungeon).changed == ()
    assert tree.descendants(dungeon) == before
    assert tree.regenerate(dungeon, upgrade=True).removed and tree.generation(dungeon)["version"] == 99
    assert tree.regenerate(dungeon, upgrade=True).removed == ()


class Renamed(Options):
    floors: int = 1


@pytest.mark.parametrize("filled", [False, True])
def test_stored_options_outlive_a_renamed_option(tree, raw, install, filled):
    def build(seed, options, context):
        return DUNGEON.build(seed, DUNGEON.options(levels=options.floors, size=(8, 8)), context)

    def fill(place, **more):
        return (
            tree.regenerate(place, seed=5, **more) if filled else tree.generate("dungeon", at=place, **more)
        )

    first, second = (tree.add(None, name, "dungeon") for name in "AB")
    if filled:
        first, second = tree.ensure_map(first), tree.ensure_map(second)
    raw.execute("""UPDATE locations SET generation = generation || '{"options": {"levels": 2}}'""")
    renamed = replace(DUNGEON, version=99, options=Renamed, build=build)
    install(renamed)
    with pytest.raises(GenerationError, match=r"levels.*--replace-options"):
        fill(first)
    fill(first, options={"floors": 3}, replace_options=True)
    install(replace(renamed, upgrade_options=lambda old: {"floors": old.get("levels", old.get("floors"))}))
    fill(second)
    assert [len(tree.children(each)) for each in (first, second)] == [3, 2]


def test_a_generator_may_be_given_itself_if_it_is_installed(tree):
    assert tree.generate(DUNGEON, seed=1, options={"levels": 1}).kind == "dungeon"
    with pytest.raises(GenerationError, match="'cellar' is not installed"):
        tree.generate(replace(DUNGEON, name="cellar"))


@pytest.mark.parametrize("renamed", ["d", "d/level-1/altar"])
@pytest.mark.parametrize("dry_run", [False, True])
def test_a_slug_may_change_while_the_map_is_being_made(tree, level, monkeypatch, renamed, dry_run):
    tree.add(level, "Altar", "prop", xy=tree.children(level)[0].cell)
    make, waiting = inputs.GeneratorCall.make, [tree.get(renamed)]

    def make_slowly(call):
        while waiting:
            tree.update(waiting.pop(), slug="other")
        return make(call)

    monkeypatch.setattr(inputs.GeneratorCall, "make", make_slowly)
    result = tree.regenerate(level, seed=1, dry_run=dry_run)
    address = tree.get(level).address
    assert all(each.address.startswith(f"{address}/") for each in (*result.added, *result.kept))
    assert "Altar" not in [each.name for each in result.added]


def test_a_place_may_stand_in_a_secret_door(tree, level):
    terrain = tree.map(level)["terrain"]
    door = [entry["name"] for entry in terrain["legend"]].index("secret_door")
    xy = next((row.index(door), y) for y, row in enumerate(terrain["grid"]) if door in row)
    assert tree.route(level, tree.add(level, "Trap", "trap", xy=xy)).hours > 0
