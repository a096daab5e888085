"""What a re-roll of a town or a district keeps."""

import pytest

from generators import CannotFit, Context, InvalidOptions, Kept, generate
from tests.oracles.town_samples import as_kept, district_of, filled_faults, outside_of
from tests.oracles.towns import (
    Cells,
    border_faults,
    building_at,
    changed_tiles,
    district_faults,
    region_faults,
    town_faults,
)


@pytest.fixture(scope="module")
def market(port):
    return next(child for child in port.children if child.key == "market-1")


@pytest.fixture(scope="module")
def before(market, districts):
    return districts[market.key]


def by_hand(cells, terrain, **fields):
    squares = sorted(cells.named(terrain))
    x, y = cells.xy(squares[len(squares) // 2])
    return Kept(key="kept:1", name="Mine", kind="building", map_x=x + 0.5, map_y=y + 0.5, **fields)


def spot(child):
    return child.name, child.map_x, child.map_y


def child_of(draft, key):
    return next(child for child in draft.children if child.key == key)


@pytest.mark.parametrize("seed", [2, 3])
def test_a_kept_district_still_meets_its_new_neighbours(make_port, port, sides, market, seed):
    town = make_port(seed, kept=(as_kept(market, name="Old Market"),))
    assert spot(child_of(town, market.key)) == ("Old Market", market.map_x, market.map_y)
    assert town.representation_data["wfc"]["grid"] != port.representation_data["wfc"]["grid"]
    assert list(town_faults(town, **sides)) + filled_faults(town, [market]) == []


@pytest.mark.parametrize("change", [{"size": (9, 9)}, {"walls": False}, {"river": "none"}])
def test_a_change_that_would_strand_a_kept_district_is_refused(make_port, market, change):
    with pytest.raises(CannotFit, match=f"{market.name} must be kept.*{next(iter(change))}"):
        make_port(2, change, kept=(as_kept(market),))


def test_no_way_leads_through_a_secret_district(make_port, sides, market):
    town = make_port(2, kept=(as_kept(market, secret=True),))
    assert list(town_faults(town, **sides)) == []


def test_a_town_is_built_around_a_place_added_by_hand(make_port, port, sides):
    mine = by_hand(Cells(port.representation_data), "street")
    town = make_port(2, kept=(mine,))
    assert spot(child_of(town, mine.key)) == spot(mine) and list(town_faults(town, **sides)) == []


def test_a_region_of_a_town_leaves_the_rest_alone(make_port, port, sides):
    region, data = (0, 0, 5, 4), port.representation_data
    town = make_port(2, kept=outside_of(port, region), region=region, previous=data)
    assert changed_tiles(data, town.representation_data)
    assert list(region_faults(data, town.representation_data, region)) == []
    assert list(town_faults(town, **sides)) == []


def test_a_region_cannot_move_the_towns_river(make_port, port):
    with pytest.raises(InvalidOptions, match="keeps the town's river"):
        make_port(2, {"river": "none"}, region=(0, 0, 2, 2), previous=port.representation_data)


@pytest.mark.parametrize("seed", range(4))
def test_kept_buildings_keep_their_walls_and_doors(market, before, seed):
    buildings = [child for child in before.children if child.kind == "building"][seed % 2 :: 2]
    after = district_of(market, seed, kept=tuple(map(as_kept, buildings)))
    assert list(district_faults(after)) == []
    for child in buildings:
        assert spot(child_of(after, child.key)) == spot(child)
        walls = [building_at(each.representation_data, child.map_x, child.map_y) for each in (before, after)]
        assert walls[0] == walls[1]


@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize("terrain", ["street", "square", "yard"])
def test_a_place_added_by_hand_stays_within_reach(market, before, terrain, secret):
    mine = by_hand(Cells(before.representation_data), terrain, secret=secret)
    after = district_of(market, 5, kept=(mine,))
    assert spot(child_of(after, mine.key)) == spot(mine) and list(district_faults(after)) == []


def test_a_building_added_before_the_map_gets_a_house(market):
    after = district_of(market, kept=(Kept(key="kept:1", name="Mine", kind="building"),))
    mine = child_of(after, "kept:1")
    assert Cells(after.representation_data).name(mine.map_x, mine.map_y) == "door"
    assert {"size", "door"} <= mine.brief.keys() and list(district_faults(after)) == []


def test_a_kept_place_on_a_neighbours_ground_is_refused(market, before):
    with pytest.raises(CannotFit, match="Mine must be kept"):
        district_of(market, 5, kept=(by_hand(Cells(before.representation_data), "beyond"),))


@pytest.mark.parametrize("region", [(0, 0, 5, 5), (3, 3, 4, 4), (4, 0, 2, 8), (0, 0, 8, 8)])
def test_a_region_of_a_district_leaves_the_rest_and_its_borders_alone(maps, market, before, region):
    data = before.representation_data
    after = district_of(market, 5, kept=outside_of(before, region), region=region, previous=data)
    assert changed_tiles(data, after.representation_data)
    assert list(region_faults(data, after.representation_data, region)) + list(district_faults(after)) == []
    assert list(border_faults(maps | {market.key: after.representation_data})) == []


def test_a_district_with_no_town_keeps_its_main_streets_for_a_kept_building():
    before = generate("district", seed=1)
    child = before.children[0]
    after = generate("district", seed=2, context=Context(kept=(as_kept(child),)))
    walls = [building_at(each.representation_data, child.map_x, child.map_y) for each in (before, after)]
    assert walls[0] == walls[1] and list(district_faults(after)) == []
