"""Settlements as a whole: their surroundings, options, pins and tile sets."""

from functools import cache

import pytest

from generators import CannotFit, Context, GenerationError, InvalidOptions, Surroundings, generate
from generators.testing import check_generator
from generators.wfc import Unsatisfiable
from tests.oracles import town_samples
from tests.oracles.towns import Cells, tile_at, tiles_named, town_faults

ONCE_FAULTY = (6, 50, 142, 158, 282, 581)
settlement = cache(town_samples.settlement)


@pytest.mark.parametrize("seed", [*range(6), *ONCE_FAULTY])
def test_a_settlement_keeps_every_promise(seed):
    assert town_samples.settlement_faults(*settlement(seed)) == []


@pytest.mark.parametrize("seed", [0, 1, 4, 45])
def test_its_districts_are_sound_meet_each_other_and_hold_a_tavern(seed):
    assert town_samples.filled_faults(settlement(seed)[0]) == []


@pytest.mark.parametrize(
    "river", [("north", "south"), ("east", "north"), ("south", "west"), ("west", "east")]
)
def test_a_village_on_a_river_has_that_river_on_the_same_sides(river):
    around = Surroundings(roads=("north", "west"), river=river, slope=(0.06, -0.04))
    village = generate("town", seed=3, context=Context(kind="village", surroundings=around))
    assert list(town_faults(village, roads=around.roads, river=river, walled=False)) == []


@pytest.mark.slow
def test_every_settlement_of_a_world_is_filled():
    world = generate("world", seed=7, options={"size": (30, 20), "places": 6})
    found = list(town_samples.settlements_of(world))
    assert {"town", "village"} <= {town.kind for town, _ in found}
    assert [fault for town, sides in found for fault in town_samples.settlement_faults(town, sides)] == []


def test_it_passes_the_checks_for_plugins():
    check_generator("town", seeds=range(3), options={"size": (6, 6)})


def test_a_port_has_docks_a_market_and_a_gate_for_each_road(port, sides):
    data = port.representation_data
    assert list(town_faults(port, **sides)) == []
    assert tiles_named(data, "docks") and len(tiles_named(data, "market")) == 1
    assert sum(crossing["kind"] == "gate" for crossing in data["crossings"]) == 2
    assert all(child.representation_data is None for child in port.children)


def test_options_override_the_surroundings(make_port):
    town = make_port(options={"roads": "west", "river": "none", "sea": ["north"], "walls": False})
    assert list(town_faults(town, roads=("west",), sea=("north",), walled=False)) == []


@pytest.mark.parametrize("size", [(5, 5), (5, 12), (12, 5)])
def test_the_smallest_and_thinnest_towns_are_sound(make_port, sides, size):
    town = make_port(options={"size": size})
    assert (town.representation_data["wfc"]["width"], town.representation_data["wfc"]["height"]) == size
    assert list(town_faults(town, **sides)) == []


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"size": "4x10"}, "5 to 32"),
        ({"size": "33x10"}, "5 to 32"),
        ({"river": "north"}, "two different sides"),
        ({"river": "north,north"}, "two different sides"),
        ({"roads": "up"}, "north"),
        ({"tileset": "crypt"}, 'extends = "town"'),
        ({"weights": {"slums": 2}}, "slum"),
        ({"pins": ["castle@3,3"]}, "castle"),
        ({"pins": ["keep@30,3"]}, "30"),
    ],
)
def test_wrong_options_are_refused_with_the_reason(options, words):
    with pytest.raises(GenerationError, match=words) as refusal:
        generate("town", seed=1, options=options)
    assert "crashed" not in str(refusal.value)


def test_pins_hold_and_the_town_grows_to_meet_them(make_port, sides):
    town = make_port(options={"pins": ["keep@2,2", "slum@5,4", "wood@0,0"]})
    data = town.representation_data
    assert [tile_at(data, *tile) for tile in ((2, 2), (5, 4), (0, 0))] == ["keep", "slum", "wood"]
    assert tiles_named(data, "keep") == [(2, 2)] and "keep-1" in {child.key for child in town.children}
    assert list(town_faults(town, **sides)) == []


@pytest.mark.parametrize(
    ("pin", "words"),
    [("market@3,7", "under water"), ("water@3,1", "is dry"), ("keep@0,0", "in the country")],
)
def test_a_pin_that_cannot_hold_is_refused_with_the_reason(make_port, pin, words):
    with pytest.raises(CannotFit, match=words):
        make_port(options={"size": (6, 8), "pins": [pin]})


def test_pins_that_break_the_rules_are_both_named():
    with pytest.raises(Unsatisfiable, match=r"(?s)(?=.*keep)(?=.*slum)"):
        generate("town", seed=1, options={"sea": "none", "pins": ["keep@4,4", "slum@5,4"]})


def test_a_ward_of_weight_zero_is_left_out(make_port):
    data = make_port(options={"weights": {"slum": 0, "market": 0}}).representation_data
    assert tiles_named(data, "slum") == tiles_named(data, "market") == []


def test_a_users_tile_set_adds_a_ward_and_a_crop(make_port, sides):
    tileset = {
        "name": "wine",
        "extends": "town",
        "tiles": {
            "vineyard": {
                "weight": 20,
                "next_to": ["vineyard", "country", "ward", "water"],
                "color": "#774488",
            },
            "scholars": {"weight": 1, "tags": ["ward", "merchants"], "next_to": ["ward", "country", "water"]},
        },
    }
    town = make_port(options={"tileset": tileset, "pins": ["scholars@3,3"]})
    data = town.representation_data
    assert tile_at(data, 3, 3) == "scholars" and Cells(data).named("vineyard")
    assert {each["name"]: each["color"] for each in data["terrain"]["legend"]}["vineyard"] == "#774488"
    assert list(town_faults(town, **sides)) + town_samples.filled_faults(town) == []


def test_a_region_of_a_map_from_elsewhere_is_refused(make_port):
    with pytest.raises(InvalidOptions, match="this generator made"):
        make_port(region=(0, 0, 2, 2), previous={"extra": {}})
