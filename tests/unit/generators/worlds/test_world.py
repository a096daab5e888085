"""What `world` promises of every seed, on a sample. benchmarks/worlds.py runs the same over 200."""

import copy
import hashlib
import json
from functools import cache

import numpy as np
import pytest
from scipy import ndimage

from generators import GenerationError, generate
from generators.surroundings import survey
from tests.oracles.worlds import OVERWORLD, World, faults, geography_faults

SEEDS = range(12)
SWAMP = {"weight": 1.5, "next_to": ["swamp", "forest", "coast"], "height": 5, "speed": 0.3}
FENLAND = {"name": "fenland", "extends": "overworld", "tiles": {"swamp": SWAMP}}


@cache
def usual(seed):
    return World.of(generate("world", seed=seed))


def made(seed=1, **options):
    return World.of(generate("world", seed=seed, options=options))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_default_world_keeps_every_promise(seed):
    assert faults(usual(seed)) + geography_faults(usual(seed)) == []
    assert {"city", "town", "village", "port", "dungeon", "ruin"} <= {
        p[1] for p in usual(seed).places.values()
    }


@pytest.mark.parametrize("land", [0.05, 0.25, 0.6, 0.8])
@pytest.mark.parametrize("seed", range(3))
def test_the_land_share_is_the_one_asked_for(seed, land):
    world = made(seed, land=land, size=(60, 40) if land > 0.1 else (64, 48))
    assert faults(world) + geography_faults(world, land) == []


@pytest.mark.parametrize("continents", [2, 3, 5])
def test_continents_are_apart_and_joined_by_sea(continents):
    world = made(continents=continents)
    assert faults(world) + geography_faults(world, continents=continents) == []


@pytest.mark.parametrize("seed", range(3))
def test_a_town_on_an_island_has_a_route_to_the_others_by_sea(seed):
    world = made(seed, archipelago=True, land=0.3)
    islands, _ = ndimage.label(~world.wet)
    assert len({islands[y, x] for _, _, x, y in world.places.values()}) >= 5
    assert world.land_masses()[0] < 0.4
    assert faults(world) + geography_faults(world, 0.3, continents=0) == []


@pytest.mark.parametrize("size", ["8x8", "9x40", "120x10", "100x90"])
def test_any_size_needs_no_other_option(size):
    assert faults(made(size=size)) == []


@pytest.mark.parametrize("places", [0, 1, 2, 7, 150])
def test_there_are_as_many_places_as_asked_for(places):
    world = made(places=places)
    assert sum(p[1] not in ("bridge", "ford", "junction") for p in world.places.values()) == places
    assert faults(world) == []


def test_scale_sets_the_hours():
    world = made(scale=5000)
    assert world.data["cell_size_m"] == 5000
    assert faults(world) == []


def test_heights_rise_from_the_ocean_to_the_mountains():
    for world in map(usual, SEEDS):
        mean = {name: world.heights[world.terrain == name].mean() for name in OVERWORLD}
        assert mean["ocean"] < mean["coast"] < 0 < min(mean["plains"], mean["forest"])
        assert 2 * max(mean["plains"], mean["forest"]) < mean["hills"] < mean["mountains"] / 2


def test_forests_follow_the_rain():
    for world in map(usual, SEEDS):
        rain = np.array(world.data["moisture"])
        assert rain[world.terrain == "forest"].mean() > rain[world.terrain == "plains"].mean() + 20


def test_ranges_are_long_and_narrow():
    for world in map(usual, SEEDS):
        peaks = world.tiles == "mountains"
        assert max(len(each["points"]) for each in world.data["ranges"]) >= 12
        assert ndimage.distance_transform_edt(peaks).max() <= 3.7


def test_no_two_worlds_are_the_same_oval():
    lands = [usual(seed).land_tiles for seed in SEEDS]
    overlaps = [(a & b).sum() / (a | b).sum() for index, a in enumerate(lands) for b in lands[:index]]
    assert max(overlaps) < 0.75
    rows, columns = np.indices((40, 60))
    squared = (rows - 19.5) ** 2 + (columns - 29.5) ** 2
    disc = squared <= np.quantile(squared, 0.45)
    round_shore, *shores = ((land & ~ndimage.binary_erosion(land)).sum() for land in (disc, *lands))
    assert min(shores) > 2 * round_shore


@pytest.mark.parametrize("seed", [11, 23, 47])
def test_the_coast_does_not_follow_the_maps_edge(seed):
    land = usual(seed).land_tiles
    for outermost in (land[2], land[-3], land[:, 2], land[:, -3]):
        assert not ndimage.binary_erosion(outermost, np.ones(10)).any()


def test_cities_and_towns_have_water_and_dungeons_lie_in_the_wilds():
    watered, wild = [], []
    for world in map(usual, SEEDS):
        for _, kind, x, y in world.places.values():
            if kind in ("city", "town"):
                around = survey(world.data, x + 0.5, y + 0.5)
                watered.append(bool(around.river or around.lake or around.sea))
                assert bool(around.river) == ((x, y) in world.river_cells)
            elif kind == "dungeon":
                wild.append(world.terrain[y, x] != "plains")
    assert np.mean(watered) > 0.85
    assert np.mean(wild) > 0.9


@pytest.mark.parametrize("seed", range(4))
def test_two_mountain_pins_grow_into_a_range(seed):
    world = made(seed, pins=["mountains@15,12", "mountains@42,26"])
    chains, _ = ndimage.label(world.tiles == "mountains")
    assert chains[12, 15] == chains[26, 42] > 0
    assert faults(world) + geography_faults(world) == []


@pytest.mark.parametrize("pin", ["mountains@27,18", "forest@50,32"])
@pytest.mark.parametrize("seed", range(4))
def test_one_pin_bends_the_seeds_own_land(seed, pin):
    world = made(seed, pins=[pin])
    assert (world.land_tiles != usual(seed).land_tiles).mean() < 0.1
    assert faults(world) + geography_faults(world) == []


@pytest.mark.parametrize("seed", [9, 22])
def test_a_brook_is_the_tributary_where_the_flow_makes_no_other(seed):
    (brook,) = (river for river in made(seed, land=0.06).data["rivers"] if river["ends_in"] == "river")
    assert len(brook["points"]) < 8 or brook["flow"][-1] < 45


@pytest.mark.parametrize("seed", range(4))
def test_pinned_ocean_becomes_an_arm_of_the_sea(seed):
    world = made(seed, pins=["ocean@centre", "forest@4,4", "plains@50,30,3,3"])
    assert faults(world) + geography_faults(world) == []


@pytest.mark.parametrize("generator", ["world", "wfc-world"])
def test_a_users_tile_shows_in_the_terrain_the_heights_and_the_hours(generator):
    rules = {name: near | {"swamp"} if name in SWAMP["next_to"] else near for name, near in OVERWORLD.items()}
    world = World.of(generate(generator, seed=3, options={"tileset": FENLAND}))
    assert (world.tiles == "swamp").sum() > 20
    assert world.heights[world.terrain == "swamp"].mean() < world.heights[world.terrain == "forest"].mean()
    assert faults(world, rules | {"swamp": set(SWAMP["next_to"])}) == []


@pytest.mark.parametrize(
    ("name", "tile"),
    [
        ("lava", {"weight": 2, "next_to": ["lava", "plains", "forest", "hills"], "speed": 0}),
        ("lake", {"next_to": ["lake", "plains", "forest"]}),
    ],
)
@pytest.mark.parametrize("generator", ["world", "wfc-world"])
def test_roads_go_around_a_tile_that_cannot_be_walked(generator, name, tile):
    rules = {each: near | {name} if each in tile["next_to"] else near for each, near in OVERWORLD.items()}
    world = World.of(generate(generator, seed=3, options={"tileset": FENLAND | {"tiles": {name: tile}}}))
    assert faults(world, rules | {name: set(tile["next_to"])}) == []


def test_a_tile_of_weight_0_is_left_out():
    assert "forest" not in made(weights={"forest": 0}).tiles


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"size": "257x40"}, "8 to 256"),
        ({"land": 0.95}, "land"),
        ({"land": 0.7, "size": "10x10"}, "Lower land"),
        ({"continents": 2, "archipelago": True}, "not for both"),
        ({"places": 900, "size": "12x12"}, "fewer places"),
        ({"pins": ["mountains@1,1"]}, "border"),
        ({"pins": ["plains@5,5,50,30"]}, "Raise land"),
        ({"tileset": {"name": "dry", "tiles": {"sand": {"next_to": ["sand"]}}}}, "cannot make a world"),
    ],
)
def test_what_cannot_be_made_is_refused_with_the_reason(options, words):
    with pytest.raises(GenerationError, match=words):
        made(**options)


@pytest.mark.parametrize(
    ("generator", "digest"), [("world", "ca408c6ddba943a1"), ("wfc-world", "14458672be404b8c")]
)
def test_a_seed_gives_the_same_world_everywhere(generator, digest):
    world = World.of(generate(generator, seed=7))
    released = {
        key: part for key, part in world.data.items() if key not in ("biomes", "realms", "named_areas")
    }
    text = json.dumps([released, world.places], sort_keys=True)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest


def _raise_a_river(world):
    x, y = world.data["rivers"][0]["points"][5]
    world.data["heightfield"][y][x] += 4000


def _dig_a_pit(world):
    y, x = np.unravel_index(np.argmax(world.data["heightfield"]), (160, 240))
    world.data["heightfield"][y][x] = 1


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (_raise_a_river, "climbs"),
        (_dig_a_pit, "hollow"),
        (lambda world: world.data["rivers"][0]["points"].pop(), "does not end"),
        (lambda world: world.data["crossings"].pop(), "no crossing"),
        (lambda world: world.places.update(extra=("Atlantis", "town", 0, 0)), "stands in water"),
        (lambda world: world.edges.append(world.edges[-1]), "share a stretch"),
        (lambda world: world.data["wfc"]["grid"][1].__setitem__(1, 5), "touches"),
    ],
)
def test_the_oracle_sees_a_fault(spoil, words):
    world = World(*copy.deepcopy((usual(0).data, usual(0).places, usual(0).edges)))
    spoil(world)
    assert words in "; ".join(faults(world))
