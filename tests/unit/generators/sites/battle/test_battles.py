import hashlib
import json
import random

import pytest

from generators import CannotFit, Context, GenerationError, InvalidOptions, Kept, Surroundings, generate
from generators.testing import check_generator
from generators.wfc import load_tileset
from tests.oracles import dungeons
from tests.oracles.battle_samples import SCENES, USES, battle_faults_of
from tests.oracles.town_samples import as_kept
from tests.sweeps import sweep

PINNED = {
    "interior": ("wall", "floor", "table", "door", "window", "pillar", "pit", "shallows"),
    "wilds": ("tree", "water", "wall", "boulder", "street", "grass", "well", "bridge"),
}


def battle(seed=1, context=None, **options):
    return generate("battle", seed=seed, options=options, context=context)


def squares_of(draft):
    return dungeons.Squares(draft.representation_data)


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("batch", sweep(3, quick=1))
def test_every_scene_keeps_its_promises(scene, batch):
    seeds = range(1000 + 10 * batch, 1010 + 10 * batch)
    assert not [(seed, fault) for seed in seeds for fault in battle_faults_of(scene, seed)]


@pytest.mark.parametrize("seed", [273, 323])
def test_a_building_too_small_for_its_furniture_still_has_cover(seed):
    assert not battle_faults_of("interior", seed)


@pytest.mark.parametrize("use", USES)
def test_every_use_has_named_rooms(use):
    draft = battle(context=Context(kind="building", brief={"use": use}))
    assert draft.children
    assert not [*dungeons.battle_faults(draft), *dungeons.key_faults(draft)]


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("size", ["10x10", "10x60", "70x11", "128x128"])
def test_all_open_ground_is_reached_at_any_size(scene, size):
    land = Surroundings(terrain="forest", roads=("north", "south"), river=("west", "east"))
    assert not list(
        dungeons.battle_faults(battle(context=Context(surroundings=land), scene=scene, size=size))
    )


@pytest.mark.parametrize(
    ("terrain", "biome", "piece"),
    [
        ("forest", "forest", "tree"),
        ("mountains", "mountains", "boulder"),
        ("salt marsh", "swamp", "shallows"),
        ("bog", "swamp", "shallows"),
        ("dunes", "desert", "sand"),
        ("glacier", "snow", "boulder"),
    ],
)
def test_the_wilds_lie_in_the_biome_above(terrain, biome, piece):
    draft, plain = (
        battle(context=Context(surroundings=Surroundings(terrain=t))) for t in (terrain, "plains")
    )
    assert draft.representation_data["extra"]["biome"] == biome
    assert len(squares_of(draft).named(piece)) > 2 * len(squares_of(plain).named(piece))


def test_the_ground_has_the_height_and_slope_above():
    land = Surroundings(height=400, slope=(0.2, 0.0))
    row = battle(context=Context(surroundings=land)).representation_data["heightfield"][12]
    assert abs(row[16] - 400) <= 1
    assert row[-1] - row[0] == pytest.approx(0.2 * 31 * 1.524, abs=2)


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("seed", sweep(8, quick=3))
def test_pins_hold(scene, seed):
    name, chance = "interior" if scene == "interior" else "wilds", random.Random(seed)
    spots = chance.sample([(x, y) for x in (5, 10, 15) for y in (5, 10, 14)], 3)
    pins = [f"{chance.choice(PINNED[name])}@{x},{y}" for x, y in spots]
    draft = battle(seed, scene=scene, size="21x20", pins=pins)
    assert len(draft.representation_data["wfc"]["pins"]) == 3
    assert not [*dungeons.pin_faults(draft, load_tileset(name)), *dungeons.battle_faults(draft)]


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("seed", range(6))
def test_a_region_leaves_every_square_outside_it(scene, seed):
    chance, options = random.Random(seed), {"scene": scene, "size": "24x20"}
    width, height = chance.randint(2, 16), chance.randint(2, 14)
    region = chance.randint(0, 24 - width), chance.randint(0, 20 - height), width, height
    old = battle(seed, **options)
    new = battle(seed + 50, Context(region=region, previous=old.representation_data), **options)
    assert not [*dungeons.region_faults(old, new, region), *dungeons.battle_faults(new)]


@pytest.mark.parametrize("seed", range(6))
def test_an_interior_is_built_around_kept_rooms(seed):
    rooms = random.Random(seed).sample(battle(seed, use="inn").children, 2)
    new = battle(seed + 1, Context(kept=tuple(map(as_kept, rooms))), use="inn")
    places = {(child.key, child.name, dungeons.cell_of(child)) for child in new.children}
    assert places >= {(room.key, room.name, dungeons.cell_of(room)) for room in rooms}
    assert not list(dungeons.battle_faults(new))


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("cell", [(2, 2), (12, 3), (12, 10), (0, 19)])
def test_a_child_added_by_hand_gets_open_ground_and_a_route(scene, cell):
    kept = Kept(key="troll", name="Troll", kind="lair", map_x=cell[0] + 0.5, map_y=cell[1] + 0.5)
    draft = battle(context=Context(kept=(kept,)), scene=scene, size="24x20")
    assert [dungeons.cell_of(child) for child in draft.children if child.key == "troll"] == [cell]
    assert not list(dungeons.battle_faults(draft))


def test_a_kept_child_that_cannot_fit_is_named():
    context = Context(kept=(Kept(key="troll", name="Troll", kind="lair", map_x=20.5, map_y=5.5),))
    for options in ({"size": "12x12"}, {"pins": ["boulder@20,5"]}):
        with pytest.raises(CannotFit, match="Troll"):
            battle(context=context, **options)


def test_a_users_mud_replaces_the_built_in_one():
    terrain = {"mud": {"symbol": "^", "color": "#663355", "speed": 0.25}}
    tiles = {"mud": {"draw": "^", "weight": 2, "next_to": ["ground"]}}
    draft = battle(tileset={"name": "wet", "extends": "wilds", "terrain": terrain, "tiles": tiles})
    assert [
        each["speed"] for each in draft.representation_data["terrain"]["legend"] if each["name"] == "mud"
    ] == [0.25]


def test_a_users_tile_grows_in_the_wilds():
    tiles = {
        "name": "thorny",
        "extends": "wilds",
        "terrain": {"thorns": {"symbol": "^", "color": "#663355", "speed": 0.25, "cover": "half"}},
        "tiles": {"thorns": {"draw": "^", "weight": 2, "next_to": ["ground"]}},
    }
    draft = battle(tileset=tiles)
    assert squares_of(draft).named("thorns")
    assert not list(dungeons.battle_faults(draft))


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"use": "tavren"}, InvalidOptions, "tavern"),
        ({"size": "9x20"}, InvalidOptions, "10 to 128"),
        ({"scene": "ford", "use": "inn"}, InvalidOptions, "for an interior"),
        ({"tileset": "overworld"}, InvalidOptions, "no drawings"),
        ({"pins": ["wall@0,0,32,24"]}, CannotFit, "no open ground"),
        ({"pins": ["wall@9,0,1,24", "grass@2,2", "grass@20,2"]}, CannotFit, "pins cut"),
        ({"pins": ["tree@3,3", "water@3,3"]}, GenerationError, "tree.*water|water.*tree"),
    ],
)
def test_refusals_give_their_reason(options, error, words):
    with pytest.raises(error, match=words):
        battle(**options)


@pytest.mark.parametrize("scene", SCENES)
def test_the_contract_holds(scene):
    check_generator("battle", seeds=range(10, 13), options={"scene": scene})


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        ("interior", "920e978fe08edb0e"),
        ("bridge", "ebad7cd284308b48"),
        ("ford", "6f3749d3dcc6e17e"),
        ("ruin", "4e537d7c85d81aa8"),
        ("wilds", "a6eedf246108ac73"),
    ],
)
def test_a_seed_gives_the_same_map_everywhere(scene, expected):
    land = Surroundings(terrain="hills", slope=(0.1, -0.05), roads=("north", "east"), river=("west", "south"))
    data = battle(7, Context(surroundings=land), scene=scene).representation_data
    assert hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16] == expected
