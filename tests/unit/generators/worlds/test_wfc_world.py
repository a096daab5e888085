"""`wfc-world`, patchwork and all."""

import statistics

import pytest

from generators import generate
from tests.oracles.worlds import World, faults


def made(seed, **options):
    return World.of(generate("wfc-world", seed=seed, options=options))


@pytest.mark.parametrize(("weights", "low", "high"), [({}, 0.5, 0.62), ({"ocean": 7}, 0, 0.03)])
def test_the_weights_set_the_land_share(weights, low, high):
    worlds = [made(seed, weights=weights) for seed in range(16)]
    assert low <= statistics.fmean(world.land_tiles.mean() for world in worlds) <= high
    assert [fault for world in worlds for fault in faults(world)] == []


def test_four_pins_are_set_if_none_is_given():
    pins = made(1).data["wfc"]["pins"]
    assert [pin["tile"] for pin in pins] == ["mountains", "mountains", "plains", "forest"]
    assert made(1, pins=["hills@9,9"]).data["wfc"]["pins"] == [{"tile": "hills", "x": 9, "y": 9}]


def test_biomes_come_straight_from_the_tiles():
    world = made(2)
    assert (world.terrain == world.tiles.repeat(4, 0).repeat(4, 1))[world.terrain != "lake"].all()


@pytest.mark.parametrize("size", ["8x8", "10x30"])
def test_a_small_map_drops_the_pins_that_do_not_fit(size):
    assert faults(made(3, size=size)) == []
