"""Kept children and regions, on dungeons and levels."""

import random
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from generators import CannotFit, Context, InvalidOptions, Kept, generate
from tests.oracles import dungeons
from tests.oracles.town_samples import as_kept

THEMES = ("crypt", "cave")


def _cases(count):
    """Many seeds of a crypt and a cave, and two of each other theme."""
    slow = [pytest.param(theme, seed, marks=pytest.mark.slow) for theme in THEMES for seed in range(4, count)]
    return [*product(THEMES, range(4)), *product(("mine", "sewer", "temple", "fortress"), range(2)), *slow]


@cache
def small_dungeon():
    return generate("dungeon", seed=1, options={"size": "10x10"})


@cache
def middle_level(theme, seed):
    """A level with both stairs, and a function that rolls it again."""
    level = generate("dungeon", seed=seed, options={"theme": theme}).children[1]

    def again(options=None, **context):
        context = Context(brief=level.brief, **context)
        return generate(
            "level", seed=seed + 99, options={**level.options, **(options or {})}, context=context
        )

    return level, again


def stairs(level):
    squares = dungeons.Squares(level.representation_data)
    return squares.only("stairs_up"), squares.only("stairs_down")


@pytest.mark.parametrize(("theme", "seed"), _cases(8))
def test_a_level_is_built_around_its_stairs_and_kept_rooms(theme, seed):
    level, again = middle_level(theme, seed)
    rooms = [*random.Random(seed).sample(level.children[:-1], 3), level.children[-1]]
    new = again(kept=tuple(map(as_kept, rooms)))
    assert stairs(new) == stairs(level)
    assert new.representation_data["wfc"] != level.representation_data["wfc"]
    by_key = {child.key: child for child in new.children}
    for room in rooms:
        found = by_key[room.key]
        assert found.attributes == room.attributes
        assert (found.name, dungeons.cell_of(found), found.secret) == (
            room.name,
            dungeons.cell_of(room),
            room.secret,
        )
    assert not [*dungeons.level_faults(new), *dungeons.key_faults(new, rooms)]


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("cell", [(1, 1), (30, 24), (58, 20), None])
@pytest.mark.parametrize("kind", ["room", "chest"])
def test_a_child_added_by_hand_gets_open_ground_and_a_route(theme, cell, kind):
    x, y = (each + 0.5 for each in cell) if cell else (None, None)
    kept = Kept(key="mine", name="Mine", kind=kind, map_x=x, map_y=y)
    level = generate("level", seed=3, options={"theme": theme}, context=Context(kept=(kept,)))
    (child,) = (each for each in level.children if each.key == "mine")
    assert cell in (None, dungeons.cell_of(child))
    assert not list(dungeons.level_faults(level))


@pytest.mark.parametrize(("theme", "seed"), _cases(12))
def test_a_region_leaves_every_square_outside_it(theme, seed):
    level, again = middle_level(theme, seed)
    chance = random.Random(seed)
    width, height = chance.randint(1, 14), chance.randint(1, 12)
    region = chance.randint(0, 20 - width), chance.randint(0, 16 - height), width, height
    kept = tuple(map(as_kept, chance.sample(level.children, seed % 3)))
    new = again(region=region, previous=level.representation_data, kept=kept)
    assert stairs(new) == stairs(level)
    assert not [*dungeons.region_faults(level, new, region), *dungeons.level_faults(new)]
    if width * height > 60:
        assert new.representation_data["wfc"] != level.representation_data["wfc"]


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("seed", range(4))
def test_kept_secret_rooms_inside_a_region_stay_behind_secret_doors(theme, seed):
    level, again = middle_level(theme, seed)
    kept = tuple(as_kept(room) for room in level.children if room.secret)
    new = again(region=(1, 1, 18, 14), previous=level.representation_data, kept=kept)
    assert not list(dungeons.level_faults(new))


def test_what_a_level_cannot_change_is_refused():
    level, again = middle_level("crypt", 1)
    with pytest.raises(InvalidOptions, match="one size"):
        again({"size": "10x10"})
    with pytest.raises(InvalidOptions, match="keeps its stairs"):
        again({"pins": ["stairs_up@0,0"]})
    with pytest.raises(InvalidOptions, match="does not lie on the map"):
        again(region=(15, 0, 6, 4), previous=level.representation_data)
    with pytest.raises(InvalidOptions, match="whole map"):
        again({"theme": "cave"}, region=(0, 0, 6, 4), previous=level.representation_data)


def test_a_kept_child_that_cannot_fit_is_named():
    idol = Kept(key="idol", name="Jade Idol", kind="statue", map_x=31.5, map_y=25.5)
    for options in ({"size": "8x8"}, {"pins": ["rock@10,8"]}):
        with pytest.raises(CannotFit, match="Jade Idol"):
            generate("level", seed=1, options=options, context=Context(kept=(idol,)))


@pytest.mark.parametrize("depth", range(3))
def test_new_levels_meet_the_stairs_of_a_kept_one(depth):
    level = small_dungeon().children[depth]
    context = Context(kept=(as_kept(level),))
    new = generate("dungeon", seed=2, options={"size": "10x10"}, context=context)
    children = [level if child.key == level.key else child for child in new.children]
    assert not list(dungeons.dungeon_faults(replace(new, children=children)))


@pytest.mark.parametrize(
    ("depth", "options", "words"),
    [
        (1, {"size": "12x12"}, "one size"),
        (1, {"levels": 2}, "3 levels"),
        (2, {"levels": 4}, "no stairs down"),
    ],
)
def test_a_kept_level_that_cannot_fit_is_named(depth, options, words):
    level = small_dungeon().children[depth]
    with pytest.raises(CannotFit, match=f"{level.name}.*{words}"):
        generate(
            "dungeon",
            seed=2,
            options={"size": "10x10"} | options,
            context=Context(kept=(as_kept(level),)),
        )
