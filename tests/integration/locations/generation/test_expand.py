import json
import random

import psycopg
import pytest

from locations import InvalidInput, LocationsWarning, connect
from tests.oracles.tree_model import contents

SMALL = {"size": (30, 20)}


@pytest.mark.slow
def test_the_result_is_the_same_in_any_order_and_with_any_jobs(new_database):
    def one_by_one(tree, world):
        for seed in range(3):
            waiting = [each for each in tree.descendants(world) if not each.filled_at]
            for each in random.Random(seed).sample(waiting, len(waiting)):
                if each.kind in ("city", "town", "village", "port", "dungeon", "district"):
                    tree.ensure_map(each)

    def interrupted(tree, world):
        def stop(done, _total):
            if done == 5:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            tree.expand(world, progress=stop)
        assert tree.expand(world) > 0

    results = []
    for fill in (one_by_one, interrupted, lambda tree, world: tree.expand(world, jobs=2)):
        with new_database() as url, connect(url) as tree, psycopg.connect(url) as raw:
            for _ in range(len(results)):
                tree.add(None, "Shifts the ids", "note")
            world = tree.generate("world", name="Isle", seed=3, options=SMALL)
            fill(tree, world)
            assert tree.expand(world) == 0 and tree.check() == []
            results.append(contents(raw, "isle"))
    assert results[0] == results[1] == results[2]


def test_depth_and_battle_maps(tree, town):
    def filled():
        return {each.kind for each in tree.descendants(town) if each.filled_at}

    assert tree.expand(town, depth=0) == 1 and filled() == set()
    steps = []
    count = tree.expand(town, progress=lambda *step: steps.append(step))
    assert filled() == {"district"} and steps[-1] == (count, count)
    district = tree.descendants(town, kind="building")[0].parent_id
    tree.expand(district, battle=True)
    assert filled() >= {"district", "building"}


def test_the_number_of_jobs_has_a_limit(tree):
    with pytest.raises(InvalidInput, match="1 to 256"):
        tree.expand("aldor", jobs=257)


def test_a_warning_from_another_process_reaches_the_caller(tree, raw):
    root = tree.add(None, "Planes", "note")
    for number in range(8):
        tree.add(root, f"Plane {number}", "world")
    options = {"size": [24, 16], "features": [{"type": "place", "kind": "vilage", "name": "Ash"}]}
    raw.execute(
        "UPDATE locations SET generation = %s WHERE kind = 'world'",
        [json.dumps({"generator": "world", "options": options})],
    )
    with pytest.warns(LocationsWarning, match="Did you mean 'village'") as given:
        assert tree.expand(root, depth=1, jobs=2) == len(tree.children(root))
    assert len(given) == 8
