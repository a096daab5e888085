"""Paint and the texts of features on generated maps, through replays, re-rolls and undo."""

import os
import random
from contextlib import suppress

import pytest

from generators import CannotFit
from generators.map_view import MapView
from locations import Conflict, InvalidInput, LocationsWarning, NotFound
from locations.notices import collecting_notices
from tests.oracles.painted_maps import faults, terrain
from tests.oracles.snapshots import differing, snapshot

ROUNDS = int(os.environ.get("LOCATIONS_PAINT_ROUNDS", "1"))
_EDGES = "SELECT to_jsonb(e) FROM location_edges e WHERE owner_id = %s AND geometry IS NOT NULL ORDER BY id"
_HISTORY = """SELECT pg_column_size(c) + (SELECT sum(pg_column_size(x)) FROM location_change_entries x
    WHERE change_id = c.id) FROM location_changes c ORDER BY id DESC LIMIT 1"""


@pytest.fixture
def world(tree):
    return tree.generate("world", name="Aldor", seed=7, options={"size": "30x20"})


@pytest.fixture
def level(tree):
    dungeon = tree.generate("dungeon", name="Barrow", seed=3, options={"levels": 2})
    return tree.ensure_map(tree.children(dungeon)[0])


def edges(raw, location):
    return [row for (row,) in raw.execute(_EDGES, [location.id])]


def longest(raw, location, kind):
    """The longest edge of a kind, and the cell in its middle."""
    edge = max(
        (each for each in edges(raw, location) if each["kind"] == kind), key=lambda each: each["distance_m"]
    )
    return edge, tuple(edge["geometry"][len(edge["geometry"]) // 2])


def now(raw, location, edge):
    return next((each for each in edges(raw, location) if each["id"] == edge["id"]), None)


def test_a_road_is_slower_in_a_swamp_and_goes_round_a_lake(tree, raw, world):
    data, before = tree.map(world), edges(raw, world)
    road, cell = longest(raw, world, "road")
    tree.paint(world, {cell: "swamp"})
    slowed = now(raw, world, road)
    assert (slowed["geometry"], slowed["as_generated"]) == (road["geometry"], None)
    assert slowed["travel_cost"] > road["travel_cost"]
    tree.paint(world, {cell: "lake"})
    assert list(cell) not in now(raw, world, road)["geometry"]
    assert not any(list(cell) in each["points"] for each in tree.sheet(world).data["roads"])
    assert not faults(raw, world)
    tree.paint(world, {cell: terrain(data)[cell]["name"]})
    assert edges(raw, world) == before
    assert not tree.regenerate(world).changed
    assert raw.execute("SELECT map_edits FROM locations WHERE id = %s", [world.id]).fetchone() == (None,)


def test_land_rises_and_sea_sinks(tree, world):
    before = tree.map(world)
    taken = {each.cell for each in tree.children(world)}
    x, y = next(
        cell for cell, entry in terrain(before).items() if entry["name"] == "plains" and cell not in taken
    )
    tree.paint(world, {(0, 0): "forest", (1, 0): "mountains", (x, y): "ocean"})
    heights = tree.map(world)["heightfield"]
    assert heights[y][x] < 0 < heights[0][0] < 1000 < heights[0][1]
    tree.paint(world, {cell: terrain(before)[cell]["name"] for cell in ((0, 0), (1, 0), (x, y))})
    assert tree.map(world) == before


def test_a_moat_cuts_a_town_off(tree, raw, world):
    town = tree.descendants(world, kind="village")[0]
    x, y = town.cell
    ring = {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} - {town.cell}
    with pytest.warns(LocationsWarning, match=f"No way leads to {town.name}"):
        tree.paint(world, dict.fromkeys(ring, "lake"))
    assert not faults(raw, world)
    assert not tree.check()


def test_one_cell_adds_under_two_kilobytes_of_history(tree, raw, world, level):
    """However much has been painted before. A cell on a road changes the hours of its two edges too."""
    for location, names in ((level, ("rubble", "door")), (world, ("swamp", "forest"))):
        cells = [cell for cell, entry in terrain(tree.map(location)).items() if not entry["walkable"]]
        tree.paint(location, dict.fromkeys(cells[:60], names[0]))
        tree.paint(location, {cells[61]: names[1]})
        assert raw.execute(_HISTORY).fetchone()[0] < 2048
    tree.paint(world, {longest(raw, world, "road")[1]: "swamp"})
    assert raw.execute(_HISTORY).fetchone()[0] < 2048


def test_biomes_follow_the_terrain_and_can_be_painted(tree, world):
    before = MapView(tree.map(world))
    ground = terrain(before.data)
    taken = {each.cell for each in tree.children(world)}
    a, b, c = [cell for cell, entry in ground.items() if entry["name"] == "plains" and cell not in taken][:3]
    peak = next(cell for cell, entry in ground.items() if entry["name"] == "mountains")
    tree.paint(world, {a: "forest", b: "ocean", c: "Rainforest", (0, 0): "plains"})
    tree.paint(world, {peak: "ice", (1, 0): "ice"}, layer="biomes")
    view = MapView(tree.map(world))
    assert view.biome_at(*a).cover == "trees"
    assert (view.biome_at(*b), view.realm_at(*b), view.biome_at(1, 0)) == (None, None, None)
    assert (view.biome_at(*c).name, view.terrain_at(*c).name) == ("rainforest", "forest")
    assert (view.biome_at(*peak).name, view.terrain_at(*peak).name) == ("ice", "mountains")
    assert view.biome_at(0, 0).name == "grassland"
    assert not tree.regenerate(world).changed
    with pytest.raises(InvalidInput, match="all water"):
        tree.paint(world, {(1, 0): "taiga"})


def test_borders_are_repainted_by_the_name_of_a_realm(tree, world):
    before = MapView(tree.map(world))
    first, second = (each.name for each in before.realms.legend[1:3])
    a, b = [cell for cell in terrain(before.data) if before.realms.grid[cell[1]][cell[0]] == 1][:2]
    tree.paint(world, {a: second.lower(), b: "unclaimed"}, layer="realms")
    tree.update_feature(world, second, name="Westmark", type="realm")
    assert not tree.regenerate(world).changed
    view = MapView(tree.map(world))
    assert (view.realm_at(*a).name, view.realm_at(*b), view.grid) == ("Westmark", None, before.grid)
    with pytest.raises(InvalidInput, match="Did you mean 'Westmark'"):
        tree.paint(world, {a: "Westmarch"}, layer="realms")
    tree.paint(world, dict.fromkeys((a, b), first), layer="realms")
    assert tree.map(world)["realms"]["grid"] == before.realms.grid


def test_a_lake_is_drained_and_filled_again(tree):
    options = {"size": "30x20", "features": [{"type": "lake", "name": "Mere"}]}
    world = tree.generate("world", seed=7, options=options)
    tree.update_feature(world, "Mere", name="Stillwater", description="Deep.")
    (lake,) = (each for each in tree.map(world)["lakes"] if each["name"] == "Stillwater")
    cells = [tuple(cell) for cell in lake["cells"]]
    tree.paint(world, {cells[0]: "plains"})
    assert lake | {"cells": lake["cells"][1:]} in tree.map(world)["lakes"]
    tree.paint(world, dict.fromkeys(cells, "plains"))
    assert "Stillwater" not in {each.name for each in tree.features(world)}
    tree.paint(world, dict.fromkeys(cells, "lake"))
    assert lake in tree.map(world)["lakes"]


def test_a_district_lists_the_cells_that_differ_from_its_drawing(tree):
    district = tree.generate("district", seed=1)
    tree.paint(district, {(0, 0): "pit", (1, 0): "pit"})
    assert tree.sheet(district).data["extra"]["painted"] == [[0, 0], [1, 0]]


def test_features_are_renamed_and_described(tree, world):
    first, second, *_ = (each for each in tree.features(world) if each.type == "river")
    changed = tree.update_feature(world, first.name.upper(), name="Aln", description="Cold and brown.")
    assert changed == ("river", "Aln", "Cold and brown.")
    assert changed in tree.for_players().features(world)
    assert tree.history(world)[0].summary == f"renamed {first.name} to Aln on the map of Aldor"
    with pytest.raises(Conflict, match="called aln already"):
        tree.update_feature(world, second.name, name="aln")
    with pytest.raises(NotFound, match="Did you mean 'Aln'"):
        tree.update_feature(world, "Alm", name="Alb")
    with pytest.raises(InvalidInput, match="Say what to change"):
        tree.update_feature(world, "Aln")
    tree.update_feature(world, second.name, name=first.name)
    features = tree.features(world)
    assert not tree.regenerate(world).changed
    assert not tree.regenerate(
        world, options={"features": [{"type": "place", "kind": "ruin", "name": "Old Keep"}]}
    ).lost
    assert {changed, second._replace(name=first.name)} <= set(features) & set(tree.features(world))
    lost = tree.regenerate(world, seed=8).lost
    assert "The new map has no river to be Aln. Its description was: Cold and brown." in lost


def test_a_replay_mends_a_damaged_map_with_its_paint(tree, raw, world):
    tree.paint(world, {(0, 0): "desert", (1, 0): "desert"})
    painted = terrain(tree.map(world))
    raw.execute("UPDATE locations SET representation_data = '{}' WHERE id = %s", [world.id])
    assert tree.regenerate(world).changed
    assert terrain(tree.map(world)) == painted


def test_a_re_roll_lists_the_paint_that_does_not_fit(tree, raw, level):
    cell = longest(raw, level, "door")[1]
    tree.paint(level, {cell: "rubble"})
    dry = tree.regenerate(level, seed=5, dry_run=True)
    assert dry.lost == (f"The rubble painted at {cell[0]},{cell[1]} is gone: the ground there has changed.",)
    assert tree.regenerate(level, seed=5).lost == dry.lost


def test_a_place_in_a_dug_niche_survives_a_re_roll_elsewhere(tree, raw, level):
    ground = terrain(tree.map(level))
    x, y = min(cell for cell, entry in ground.items() if entry["name"] == "floor")
    tree.paint(level, {(x - 1, y): "floor"})
    shrine = tree.add(level, "Shrine", "shrine", xy=(x - 0.5, y + 0.5))
    tiles = tree.map(level)["wfc"]
    assert not tree.regenerate(level, region=(tiles["width"] - 4, 0, 4, 4)).lost
    assert tree.route(level, shrine).legs
    assert not faults(raw, level)


def test_a_locked_way_that_is_walled_up_comes_back_after_a_re_roll_and_a_copy(tree, raw, level):
    edge, cell = longest(raw, level, "door")
    tree.update_edge(edge["id"], requires="bone key")
    data = tree.map(level)
    door = next((x, y) for x, y in edge["geometry"] if terrain(data)[x, y]["name"] == "door")
    with collecting_notices():
        tree.paint(level, {door: "wall"})
        assert now(raw, level, edge) is None
        x = 0 if cell[0] > data["width"] / 2 else data["wfc"]["width"] - 2
        tree.regenerate(level, region=(x, 0, 2, 2))
    twin = tree.get(f"{tree.copy('barrow').address}/{level.slug}")
    for each in (level, twin):
        tree.paint(each, {door: "door"})
        (back,) = (way for way in edges(raw, each) if way["requires"] == "bone key")
        assert (back["geometry"], back["travel_cost"]) == (edge["geometry"], edge["travel_cost"])
        assert not faults(raw, each)


def test_a_painted_level_survives_its_dungeon_and_a_hand_made_one_a_replay(tree, level):
    painted = tree.map(tree.paint(level, {(0, 0): "water"}))
    tree.regenerate("barrow", seed=9)
    assert tree.map(level) == painted
    tree.set_map(level, painted)
    with pytest.raises(Conflict, match="made by hand"):
        tree.regenerate(level)
    assert "by hand" in tree.regenerate(level, seed=2).lost[0]


def stroke(chance, raw, location, data, names):
    """A small block or bar of one terrain, mostly on or near an edge."""
    x, y = chance.choice(chance.choice(edges(raw, location) or [{"geometry": [[2, 2]]}])["geometry"])
    x, y = (each + chance.choice((0, 0, -1, -2, 1, -4)) for each in (x, y))
    width, height = chance.choice(((1, 1), (1, 1), (2, 2), (7, 1), (1, 7), (3, 3)))
    cells = [(x + dx, y + dy) for dx in range(width) for dy in range(height)]
    name = chance.choice(names)
    return {(x, y): name for x, y in cells if 0 <= x < data["width"] and 0 <= y < data["height"]} or {
        (0, 0): name
    }


SITE = ("wall", "wall", "floor", "floor", "door", "secret_door", "rubble", "water")
CASES = {
    "world": ("world", {"size": "30x20"}, ("lake", "ocean", "plains", "swamp", "forest", "mountains")),
    "level": ("dungeon", {"levels": 2}, SITE),
    "tavern": ("battle", {"scene": "interior", "use": "tavern"}, SITE),
    "town": ("town", {}, ("water", "building", "street", "street", "garden")),
    "district": ("district", {}, ("wall", "water", "street", "street", "door", "garden")),
}


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize(
    "case",
    [
        "world",
        "level",
        "tavern",
        *(pytest.param(each, marks=pytest.mark.slow) for each in ("town", "district")),
    ],
)
def test_random_edits_keep_edges_true_and_are_undone_exactly(tree, raw, case, seed):
    generator, options, names = CASES[case]
    chance, location = random.Random(seed), tree.generate(generator, seed=seed, options=options)
    location = tree.ensure_map(tree.children(location)[0]) if case == "level" else location
    start, cursor, painted = snapshot(raw), tree.changes(since="now").cursor, {}
    generated = terrain(tree.map(location))
    for step in range(24):
        data = tree.map(location)
        with collecting_notices(), suppress(CannotFit):
            if step % 8 == 3:
                before = snapshot(raw)
                assert not tree.regenerate(location).changed
                assert not differing(before, snapshot(raw))
            elif step % 8 == 6:
                width, height = (data["wfc"][side] for side in ("width", "height"))
                region = (chance.randrange(width - 2), chance.randrange(height - 2), 3, 3)
                inputs = {"seed": chance.randrange(3)} if case == "world" else {"region": region}
                dry = tree.regenerate(location, dry_run=True, **inputs)
                assert tree.regenerate(location, **inputs).lost == dry.lost
                ground, side = terrain(tree.map(location)), data["wfc"]["cells_per_tile"]
                for (x, y), name in list(painted.items()):
                    inside = all(
                        0 <= at // side - first < 3 for at, first in zip((x, y), region, strict=False)
                    )
                    if ground[x, y]["name"] != name:
                        assert case == "world" or inside
                        assert any(name in line for line in dry.lost)
                        del painted[x, y]
                generated = {}
            elif step % 8 == 5 and (features := tree.features(location)):
                feature = chance.choice(features)
                tree.update_feature(location, feature.name, type=feature.type, name=f"Name {step}")
            else:
                cells = stroke(chance, raw, location, data, names)
                if generated and painted and chance.random() < 0.3:
                    cells = {cell: generated[cell]["name"] for cell in list(painted)[-4:]}
                with suppress(Conflict):
                    tree.paint(location, cells)
                    ground = terrain(tree.map(location))
                    assert {cell: ground[cell]["name"] for cell in cells} == cells
                    (record,) = raw.execute(
                        "SELECT map_edits FROM locations WHERE id = %s", [location.id]
                    ).fetchone()
                    recorded = (record or {}).get("cells", ())
                    painted = {
                        c: name for c, name in (painted | cells).items() if f"{c[0]},{c[1]}" in recorded
                    }
        assert not faults(raw, location), step
        assert not any(each["as_generated"] for each in edges(raw, location))
    assert not tree.check()
    for change in reversed(tree.changes(since=cursor).items):
        tree.undo(change.id)
    assert not differing(start, snapshot(raw))
