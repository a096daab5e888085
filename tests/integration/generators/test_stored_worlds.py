"""Worlds as PostgreSQL holds them."""

import json

import pytest

from tests.oracles.worlds import FEATURES, World, faults, feature_faults, geography_faults


def test_the_stored_rows_keep_every_promise(tree, raw):
    root = tree.generate("world", name="Aldor", seed=7, options={"features": FEATURES})
    world = World.stored(raw, root.id)
    assert faults(world) + geography_faults(world, lakes=1) + feature_faults(world) == []
    assert tree.route("aldor/saltmere", tree.children(root)[-1]).hours > 0


def test_a_plain_world_is_stored_whole(tree, raw):
    assert faults(World.stored(raw, tree.generate("wfc-world", seed=7).id)) == []


@pytest.mark.parametrize("seed", [7, 8])
def test_a_renamed_town_keeps_its_id_name_and_interior(tree, raw, seed):
    root = tree.generate("world", name="Aldor", seed=7)
    town = next(child for child in tree.children(root) if child.kind == "town")
    tree.update(town, name="Newname")
    inn = tree.add(town, "The Inn", "building")
    before = World.stored(raw, root.id)
    tree.regenerate(root, seed=seed)
    world = World.stored(raw, root.id)
    assert world.places[town.id] == ("Newname", "town", int(town.map_x), int(town.map_y))
    assert tree.get(inn.id).parent_id == town.id
    assert (world.data == before.data) == (seed == 7)
    assert faults(world) + geography_faults(world) == []


def test_a_refused_feature_stores_nothing(cli, raw):
    features = json.dumps([{"type": "lake", "size": 400, "name": "Vast"}])
    result = cli("generate", "world", "--size", "16x16", "--set", f"features={features}")
    assert result.exit_code == 1
    assert "Vast" in result.stderr
    assert raw.execute("SELECT count(*) FROM locations").fetchone() == (0,)
