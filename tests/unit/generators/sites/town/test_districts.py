"""Districts: their wards, borders, notable buildings, pins and tile sets."""

import json
from dataclasses import asdict
from functools import cache
from statistics import median

import pytest

from generators import CannotFit, Context, InvalidOptions, Surroundings, generate
from generators.testing import check_generator
from tests.oracles import town_samples
from tests.oracles.towns import Cells, border_faults, building_at, district_faults, tile_at

ONCE_FAULTY = (183, 284, 411, 845, 859, 870, 922)
INLAND = Context(surroundings=Surroundings(roads=("north", "south")))


def inland(seed=1, **options):
    return generate("district", seed=seed, options={"ward": "craftsmen", **options}, context=INLAND)


@cache
def shared(ward):
    """One district of each ward, for the tests that only read it."""
    return inland(ward=ward)


def uses(draft):
    return {child.brief["use"] for child in draft.children if child.kind == "building"}


def in_tile(cells, squares, x, y):
    return {at for at in squares if tuple(axis // 12 for axis in cells.xy(at)) == (x, y)}


@pytest.mark.parametrize("seed", [*range(22), *ONCE_FAULTY])
def test_a_district_of_any_ward_in_any_surroundings_keeps_every_promise(seed):
    assert town_samples.lone_district_faults(seed) == []


def test_it_passes_the_checks_for_plugins():
    check_generator("district", seeds=range(3))


@pytest.mark.parametrize(
    ("ward", "use", "terrain"),
    [
        ("market", "hall", "stall"),
        ("craftsmen", "smithy", "yard"),
        ("noble", "manor", "garden"),
        ("keep", "keep", "tower"),
        ("temple", "temple", "square"),
        ("garrison", "guardhouse", "yard"),
        ("park", "tavern", "tree"),
        ("slum", "den", "yard"),
        ("docks", "warehouse", "dock"),
        ("village", "temple", "grass"),
    ],
)
def test_each_ward_has_its_own_buildings_and_ground(ward, use, terrain):
    draft = shared(ward)
    assert use in uses(draft) and Cells(draft.representation_data).named(terrain)


def test_the_poor_live_in_smaller_houses_than_the_rich():
    def house(ward):
        areas = shared(ward).representation_data["areas"]
        return median(sum(width * height for *_, width, height in area["rects"]) for area in areas)

    assert house("slum") < house("craftsmen") < house("noble")


def test_borders_meet_whichever_district_comes_first(port, districts, maps):
    backwards = {child.key: town_samples.district_of(child) for child in reversed(port.children)}
    assert districts == backwards
    assert all(data["extra"]["borders"] for data in maps.values()) and list(border_faults(maps)) == []


def test_a_river_and_its_bridges_pass_from_one_district_to_the_next():
    town = generate("town", seed=1, options={"size": (9, 9), "river": "north,south", "sea": "none"})
    maps = {child.key: town_samples.district_of(child).representation_data for child in town.children}
    assert "bridge" in {each["kind"] for data in maps.values() for each in data["extra"]["borders"]}
    assert list(border_faults(maps)) == []


def test_borders_meet_under_any_seed_and_ward(port):
    maps = {
        child.key: town_samples.district_of(child, seed=number, options={"ward": town_samples.WARDS[number]})
        for number, child in enumerate(port.children)
    }
    assert list(border_faults({key: each.representation_data for key, each in maps.items()})) == []
    assert [fault for each in maps.values() for fault in district_faults(each)] == []


def test_the_oracle_notices_a_district_of_another_town(port, make_port, maps):
    maps[port.children[0].key] = town_samples.district_of(make_port(2).children[0]).representation_data
    assert list(border_faults(maps))


def test_the_oracle_notices_a_door_that_opens_on_no_street():
    draft = inland()
    data, door = draft.representation_data, draft.children[0]
    cells, yard = Cells(data), [each["name"] for each in data["terrain"]["legend"]].index("yard")
    for x, y in map(
        cells.xy, cells.named("street", "square") & {*cells.beside(cells.at(door.map_x, door.map_y))}
    ):
        data["terrain"]["grid"][y][x] = yard
    assert any("opens on no street" in fault for fault in district_faults(draft))


@pytest.mark.parametrize("option", [{"size": (40, 40)}, {"river": "north,south"}, {"roads": "none"}])
def test_what_its_town_has_fixed_cannot_be_changed(port, option):
    with pytest.raises(InvalidOptions, match="Its town has fixed"):
        town_samples.district_of(port.children[0], options=option)


@pytest.mark.parametrize("size", [(6, 6), (6, 20), (20, 6)])
def test_it_takes_a_size(size):
    draft = inland(size=size)
    assert (draft.representation_data["width"], draft.representation_data["height"]) == (
        12 * size[0],
        12 * size[1],
    )
    assert list(district_faults(draft, roads=("north", "south"))) == []


def test_a_notable_building_hands_its_proportions_and_door_to_its_interior():
    draft = shared("market")
    for child in (each for each in draft.children if each.kind == "building"):
        width, height = child.brief["size"]
        squares = len(building_at(draft.representation_data, child.map_x, child.map_y))
        assert 0.4 < squares / (width * height) < 1.4 and child.name and child.description
        assert child.brief["door"] in town_samples.SIDES


@pytest.mark.parametrize("ward", ["craftsmen", "noble", "village"])
@pytest.mark.parametrize("use", ["library", "tannery", "temple"])
def test_a_pinned_building_stands_on_its_tile(ward, use):
    draft = inland(ward=ward, pins=[f"{use}@3,4"])
    data = draft.representation_data
    grounds = [building_at(data, c.map_x, c.map_y) for c in draft.children if c.brief.get("use") == use]
    assert tile_at(data, 3, 4) == use and in_tile(Cells(data), set().union(*grounds), 3, 4)
    assert list(district_faults(draft)) == []


def test_pinned_open_ground_is_laid_out():
    draft = inland(pins=["graveyard@2,2,2,2", "pond@8,8"])
    cells = Cells(draft.representation_data)
    assert all(in_tile(cells, cells.named("graveyard"), x, y) for x in (2, 3) for y in (2, 3))
    assert in_tile(cells, cells.named("water"), 8, 8) and list(district_faults(draft)) == []


def test_a_pin_in_the_sea_is_refused_with_a_tile_that_would_do():
    with pytest.raises(CannotFit, match=r"5,10 is under water\. The nearest tile that can be built on is"):
        inland(sea="south", roads="north", pins=["tavern@5,10"])


def test_a_pin_on_a_neighbours_ground_is_refused(port, maps):
    child = port.children[0]
    data = maps[child.key]
    x, y = next((x, y) for y in range(6) for x in range(6) if tile_at(data, x, y) == "beyond")
    with pytest.raises(CannotFit, match="outside the district"):
        town_samples.district_of(child, options={"pins": [f"tavern@{x},{y}"]})


def test_a_users_tile_set_adds_a_building_and_open_ground():
    anything = ["plain", "fine", "rough", "fixed"]
    tileset = {
        "name": "arcane",
        "extends": "district",
        "tiles": {
            "wizard {tower}": {"weight": 0, "tags": ["notable"], "next_to": anything},
            "mud": {"weight": 0, "next_to": anything, "color": "#554433", "speed": 0.5},
        },
    }
    draft = inland(tileset=tileset, pins=["wizard {tower}@3,4", "mud@8,8"])
    data = draft.representation_data
    assert any(child.name.endswith("'s Wizard {Tower}") for child in draft.children)
    mud = next(each for each in data["terrain"]["legend"] if each["name"] == "mud")
    assert (mud["color"], mud["speed"]) == ("#554433", 0.5) and Cells(data).named("mud")
    assert list(district_faults(draft)) == []
    json.dumps(asdict(draft), allow_nan=False)
