"""Routes, reach and paths agree with an independent Dijkstra's search, in every mode."""

import random
from itertools import pairwise

import pytest

from locations import NoRoute, Position
from tests.oracles.travel import RULES, Country, drawn_map


def hours_of(call, *ends, **options):
    try:
        return call(*ends, **options).hours
    except NoRoute:
        return None


def close_to(hours):
    return hours if hours is None else pytest.approx(hours, rel=1e-6, abs=1e-5)


def compare_world(tree, world, mode, seed, starts=2):
    """Closes, locks and avoids some edges, adds a portal, and compares. Returns how many routes exist."""
    chance, nodes, data = random.Random(seed), tree.children(world), tree.map(world)
    if seed % 2:
        tree.link(*chance.sample(nodes, 2), 0.5, kind="portal", one_way=True)
    ids = {each.id for each in nodes}
    edges = [edge for node in nodes for edge in tree.edges(node) if edge.to_location_id in ids]
    closed, locked, unlocked, avoided = barred = chance.sample(edges, 4)
    tree.update_edge(closed, closed=True)
    tree.update_edge(locked, requires="iron key")
    tree.update_edge(unlocked, requires="Bone Key")
    barred.remove(unlocked)
    options = {"mode": mode, "keys": ["bone key"], "avoid_edges": [avoided]}
    edges, found = [each for each in edges if each not in barred], 0
    ports = [each for each in nodes if each.kind == "port"]
    for off_road in (True,) if mode in ("ship", "fly") else (False, True):
        country = Country(data, nodes, edges, mode, off_road=off_road)
        cells = chance.sample(sorted(country.speed), 4 * off_road)
        ends = {cell: Position(world, *cell) for cell in cells}
        ends |= {each.id: each for each in (*chance.sample(nodes, 5), *ports[:3])}
        for start in (*cells[: starts // 2], *list(ends)[-starts // 2 :]):
            expected = country.hours_from(start)
            for end, where in ends.items():
                hours = hours_of(tree.route, ends[start], where, off_road=off_road, **options)
                assert hours == close_to(expected.get(end)), (mode, off_road, start, end)
                found += bool(hours)
            near = tree.near(ends[start], 20, off_road=off_road, **options)
            named = {each.id for each in nodes if each.kind != "junction"} - {start}
            assert {each.location.id: each.hours for each in near if each.location.id in ids} == {
                each: close_to(expected[each]) for each in named if expected.get(each, 99) <= 20
            }
    return found


@pytest.mark.parametrize(("seed", "mode"), list(enumerate(RULES)))
def test_a_world_on_and_off_its_roads(tree, seed, mode):
    assert compare_world(tree, "aldor", mode, seed) >= 4


@pytest.mark.parametrize("mode", ["foot", "horse", "fly"])
def test_paths_in_a_site_are_the_fastest_and_cut_no_corner(tree, mode):
    chance = random.Random(mode)
    rows = ["".join(chance.choices(".#+,~", (12, 4, 1, 2, 2), k=16)) for _ in range(12)]
    site = tree.set_map(tree.add(None, "Hall", "hall"), data := drawn_map(rows))
    country = Country(data, [], [], mode, is_world=False)
    start, *ends = chance.sample(sorted(country.speed), 30)
    expected = country.hours_from(start)
    assert len(expected) > 30
    for end in ends:
        hours = expected.get(end) and pytest.approx(expected[end])
        assert hours_of(tree.path, site, start, end, mode=mode) == hours
        assert hours_of(tree.route, Position(site, *start), Position(site, *end), mode=mode) == hours
        if hours is not None:
            cells = tree.path(site, start, end, mode=mode).cells
            assert (cells[0], cells[-1]) == (start, end)
            for (x, y), (next_x, next_y) in pairwise(cells):
                assert max(abs(x - next_x), abs(y - next_y)) == 1
                assert "#" not in rows[y][next_x] + rows[next_y][x] + rows[next_y][next_x]


def test_a_path_on_a_world_uses_its_roads_but_no_boat(tree, places):
    nodes, data = tree.children("aldor"), tree.map("aldor")
    edges = [edge for node in nodes for edge in tree.edges(node) if edge.kind in ("road", "trail", "path")]
    expected = Country(data, nodes, edges, "horse").hours_from(places[0].cell)
    for place in places:
        hours = hours_of(tree.path, "aldor", places[0].cell, place.cell, mode="horse")
        assert hours == close_to(expected.get(place.cell))


def test_a_route_joins_cells_of_different_maps(tree, places):
    """It leaves a level's cells only by its stairs, so the searches of the two maps add up."""
    level, (door, *_) = tree.get("aldor/crypt/level-1"), tree.exits("aldor/crypt")
    inside = Country(tree.map(level), [], [], "foot", is_world=False)
    stairs = next(cell for cell, each in inside.terrain.items() if each["name"] == "stairs_up")
    nodes = tree.children("aldor")
    edges = [edge for node in nodes for edge in tree.edges(node) if edge.owner_id == node.parent_id]
    outside = Country(tree.map("aldor"), nodes, [e for e in edges if e.kind != "entrance"], "foot")
    indoors, outdoors = inside.hours_from(stairs), outside.hours_from(door.edge.from_location_id)
    chance = random.Random(1)
    land = [each for each in outdoors if each in outside.speed]
    for start, end in zip(chance.sample(sorted(indoors), 6), chance.sample(land, 6), strict=True):
        route = tree.route(Position(level, *start), Position("aldor", *end), off_road=True)
        assert route.hours == close_to(indoors[start] + outdoors[end])
        assert all(one.end == other.start for one, other in pairwise(route.legs))
        assert [tree.position_at(route, hours).cell for hours in (0, 999)] == [start, end]


@pytest.mark.slow
def test_two_near_places_with_a_long_road_between_them(tree):
    """The release gave the same hours and length along the roads."""
    tree.generate("world", name="Four", seed=4)
    ends = "four/adarud", "four/khelamina"
    by_road, across = tree.route(*ends), tree.route(*ends, off_road=True)
    assert (round(by_road.hours, 1), round(by_road.distance_m, -2)) == (51.3, 247_400)
    assert across.hours < 8
    assert 20_000 <= across.distance_m <= 23_000
    tree.set_closed("four/zurzir-bridge")
    assert hours_of(tree.route, "four/adarud", "four/urat") is None
    assert tree.route("four/adarud", "four/urat", off_road=True).hours < 12
