"""Towns and districts in the tree."""

import pytest

from generators import GenerationError
from tests.oracles.towns import border_faults, building_at, region_faults

OPTIONS = {"size": "8x8", "roads": "north,east", "river": "west,south", "sea": "south"}


@pytest.fixture
def town(tree):
    return tree.generate("town", name="Saltmere", seed=1, options=OPTIONS)


def maps_of(tree, town):
    return {each.key: tree.map(each) for each in tree.children(town) if each.kind == "district"}


def fill(tree, town, order=list):
    for district in order(tree.children(town)):
        tree.ensure_map(district)


def test_districts_are_the_same_in_any_order_and_every_building_has_a_route(tree, town):
    twin = tree.generate("town", name="Twin", seed=1, options=OPTIONS)
    fill(tree, town)
    fill(tree, twin, reversed)
    assert maps_of(tree, town) == maps_of(tree, twin)
    assert list(border_faults(maps_of(tree, town))) == []
    buildings = tree.descendants(town, kind="building")
    assert all(0 < tree.route(each, town).hours < 0.5 for each in buildings) and tree.check() == []


def test_a_renamed_tavern_outlives_rerolls_of_its_district_and_its_town(tree, town):
    fill(tree, town)
    tavern = next(each for each in tree.descendants(town, kind="building") if each.key.startswith("tavern"))
    tree.update(tavern, name="The Drowned Rat")
    walls = building_at(tree.map(tavern.parent_id), *tavern.cell)
    for ref, seed in ((tavern.parent_id, 5), (town, 6), (town, 7), (tavern.parent_id, 8)):
        tree.regenerate(ref, seed=seed)
        fill(tree, town)
        assert (tree.get(tavern.id).name, tree.get(tavern.id).cell) == ("The Drowned Rat", tavern.cell)
        assert building_at(tree.map(tavern.parent_id), *tavern.cell) == walls
        assert list(border_faults(maps_of(tree, town))) == []
        assert all(tree.route(tavern, each).hours < 0.5 for each in tree.children(town))
    assert tree.check() == []


def test_regions_are_rerolled_and_replayed(tree, town):
    district = tree.children(town)[0]
    tree.ensure_map(district)
    for ref, region in ((district, (2, 2, 5, 5)), (town, (0, 0, 4, 4))):
        before = tree.map(ref)
        tree.regenerate(ref, region=region)
        after = tree.map(ref)
        assert after != before and list(region_faults(before, after, region)) == []
        assert tree.regenerate(ref).changed == () and tree.map(ref) == after


def test_a_refused_pin_stores_nothing(tree):
    with pytest.raises(GenerationError, match="under water"):
        tree.generate("town", seed=1, options=OPTIONS | {"pins": ["keep@3,7"]})
    assert not tree.roots()
