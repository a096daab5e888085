"""Pins, weights and users' tile sets, on levels."""

import random

import pytest

from generators import GenerationError, InvalidOptions, generate
from generators.wfc import Unsatisfiable, load_tileset
from tests.oracles import dungeons
from tests.sweeps import sweep

PINNED = {
    "crypt": ("rock", "corridor", "door", "junction", "floor", "pool", "pit", "pillar", "corner", "passage"),
    "cave": ("rock", "tunnel", "crossing", "floor", "pool", "pit", "stalagmite", "side", "dead_end"),
}
FUNGAL = '''
name = "fungal"
extends = "crypt"

[terrain.mould]
symbol = "m"
color = "#557744"
speed = 0.25

[tiles.mouldy]
weight = 6
tags = ["room"]
draw = """
...
.m.
...
"""
'''
BARE = {
    "name": "bare",
    "terrain": {
        "stone": {"symbol": "#", "color": "#222222", "walkable": False, "opaque": True},
        "earth": {"symbol": ".", "color": "#ccbb99"},
    },
    "tiles": {
        name: {"draw": drawing.replace("/", "\n"), "rotate": True}
        for name, drawing in {
            "solid": "###/###/###",
            "straight": "#.#/#.#/#.#",
            "bend": "#.#/#../###",
            "fork": "#.#/.../###",
            "end": "#.#/#.#/###",
            "open": ".../.../...",
            "flank": "###/.../...",
            "mouth": "#.#/.../...",
            "nook": "###/#../#..",
        }.items()
    },
}


@pytest.mark.parametrize("theme", PINNED)
@pytest.mark.parametrize("seed", sweep(12, quick=4))
def test_pins_that_lie_apart_hold(theme, seed):
    chance = random.Random(seed)
    spots = chance.sample([(x, y) for x in (3, 9, 15) for y in (3, 11)], 3)
    pins = [f"{chance.choice(PINNED[theme])}@{x + chance.randrange(2)},{y}" for x, y in spots]
    level = generate("level", seed=seed, options={"theme": theme, "pins": pins})
    assert len(level.representation_data["wfc"]["pins"]) == 3
    assert not [*dungeons.pin_faults(level, load_tileset(theme)), *dungeons.level_faults(level)]


@pytest.mark.parametrize("theme", PINNED)
@pytest.mark.parametrize("seed", sweep(12, quick=4))
def test_crowded_pins_hold_or_are_refused(theme, seed):
    chance = random.Random(seed)
    pins = [f"{chance.choice(PINNED[theme])}@{chance.randrange(8)},{chance.randrange(8)}" for _ in range(4)]
    try:
        level = generate("level", seed=seed, options={"theme": theme, "size": "8x8", "pins": pins})
    except GenerationError as error:
        assert type(error).__name__ in ("Unsatisfiable", "CannotFit") and "pin" in str(error).lower()
    else:
        assert not [*dungeons.pin_faults(level, load_tileset(theme)), *dungeons.level_faults(level)]


@pytest.mark.parametrize("theme", PINNED)
def test_a_pinned_area_becomes_one_room(theme):
    level = generate("level", seed=2, options={"theme": theme, "pins": ["room@7,6,5,4"]})
    pinned = {(x, y) for x in range(21, 36) for y in range(18, 30)}
    middle = {(x, y) for x in range(24, 33) for y in range(21, 27)}
    squares = dungeons.Squares(level.representation_data)
    room = max(squares.areas(), key=lambda area: len(area & pinned))
    assert 2 * len(room & pinned) > len(pinned)
    assert middle - squares.named("wall") <= room  # A cavern may have columns of rock.
    assert not [*dungeons.pin_faults(level, load_tileset(theme)), *dungeons.level_faults(level)]


def test_stairs_are_pinned_on_the_first_level_and_other_pins_on_all():
    pins = ["stairs_up@2,2", "stairs_down@17,13", "pool@10,8"]
    dungeon = generate("dungeon", seed=5, options={"theme": "crypt", "pins": pins})
    first, *deeper = (dungeons.Squares(level.representation_data) for level in dungeon.children)
    assert (first.only("stairs_up"), first.only("stairs_down")) == ((7, 7), (52, 40))
    assert all(each.name[31, 25] == "shallows" for each in (first, *deeper))
    assert not list(dungeons.dungeon_faults(dungeon))


@pytest.mark.parametrize(
    ("pins", "words"),
    [
        (["floor@5,5", "rock@6,5"], "floor.*rock|rock.*floor"),
        (["floor@0,0"], "no way may leave the map"),
    ],
)
def test_impossible_pins_are_named(pins, words):
    with pytest.raises(Unsatisfiable, match=words):
        generate("level", seed=1, options={"theme": "crypt", "pins": pins})


@pytest.mark.parametrize(
    ("pins", "words"),
    [
        (["rock@10,0,1,16", "floor@3,8", "floor@16,8"], "pins cut"),
        (["rock@0,0,20,16"], "no tiles for the stairs"),
        (["flor@3,3"], "floor"),
        (["floor@20,3"], "20"),
    ],
)
def test_other_refusals_give_their_reason(pins, words):
    with pytest.raises(GenerationError, match=words):
        generate("level", seed=1, options={"theme": "crypt", "pins": pins})


def test_a_pin_chooses_the_theme_that_has_its_tile():
    for seed in range(3):
        level = generate("level", seed=seed, options={"pins": ["stalagmite@centre"], "size": "10x10"})
        assert level.representation_data["theme"] == "cave"


def test_weights_change_the_tiles():
    def rubble(weight):
        level = generate("level", seed=1, options={"theme": "crypt", "weights": {"rockfall": weight}})
        wfc = level.representation_data["wfc"]
        return sum(wfc["tiles"][tile].startswith("rockfall") for row in wfc["grid"] for tile in row)

    assert rubble(0) == 0 < rubble(100)


def test_an_extended_tile_set_shows_on_every_level(tmp_path):
    (tmp_path / "fungal.toml").write_text(FUNGAL)
    dungeon = generate("dungeon", seed=1, options={"tileset": tmp_path / "fungal.toml"})
    for level in dungeon.children:
        assert dungeons.Squares(level.representation_data).named("mould")
        assert not list(dungeons.level_faults(level))


@pytest.mark.parametrize("seed", range(3))
def test_a_tile_set_needs_no_tags_doors_or_stairs(seed):
    dungeon = generate("dungeon", seed=seed, options={"tileset": BARE, "levels": 2})
    assert not list(dungeons.dungeon_faults(dungeon))
    for level in dungeon.children:
        assert level.representation_data["wfc"]["tileset"] == "bare"
        assert len(level.children) >= 8
        assert not any(room.secret for room in level.children), "players' maps can hide rooms only as `wall`"
        assert not [*dungeons.level_faults(level), *dungeons.key_faults(level)]


@pytest.mark.parametrize("drawing", ["#", ".", "##\n##", ".....\n" * 5])
def test_even_a_single_tile_gives_a_joined_dungeon(drawing):
    tiles = BARE | {"tiles": {"only": {"draw": drawing}}}
    dungeon = generate("dungeon", seed=1, options={"tileset": tiles, "levels": 2, "size": "8x8"})
    assert not list(dungeons.dungeon_faults(dungeon))
    assert not [fault for level in dungeon.children for fault in dungeons.level_faults(level)]


def test_a_wrong_number_in_a_pin_with_a_level_is_named():
    with pytest.raises(InvalidOptions, match=r"pins\.0\.x must be a whole number.*not 'a'"):
        generate("dungeon", seed=1, options={"pins": ["room@a,3:2"]})
