"""What every site keeps through a re-roll: its kept children whole, and all that lies outside a region."""

import random
from dataclasses import replace
from functools import cache

import pytest

from generators import CannotFit, Context, generate
from tests.oracles import dungeons, towns
from tests.oracles.rerolls import ground_at, kept_faults, outside_faults
from tests.oracles.town_samples import as_kept, outside_of
from tests.sweeps import sweep

SEEDS = sweep(6, quick=3)
SITES = {
    "crypt": ("level", {"theme": "crypt"}, dungeons.level_faults),
    "cave": ("level", {"theme": "cave"}, dungeons.level_faults),
    "tavern": ("battle", {"use": "tavern", "size": "26x22"}, dungeons.battle_faults),
    "ruin": ("battle", {"scene": "ruin"}, dungeons.battle_faults),
    "district": ("district", {"size": "7x7"}, lambda draft: towns.district_faults(draft, notables=0)),
}


def make(site, seed, changes=(), **context):
    generator, options, _ = SITES[site]
    return generate(generator, seed=seed, options=options | dict(changes), context=Context(**context))


original = cache(make)
"""A site before its re-roll. Tests share it, so they must not change it."""


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("site", ["crypt", "cave", "tavern", "district"])
def test_kept_children_keep_their_numbers_and_every_square(site, seed):
    before, chance = original(site, seed), random.Random(seed)
    numbered = [child for child in before.children if child.number]
    first, *others = chance.sample(numbered, min(3, len(numbered)))
    kept = (as_kept(first, number=99), *map(as_kept, others))
    after = make(site, seed + 100, kept=kept)
    assert [*kept_faults(before, after, kept), *SITES[site][2](after)] == []
    assert after.representation_data["terrain"] != before.representation_data["terrain"]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("site", SITES)
def test_nothing_outside_a_region_changes(site, seed):
    before, chance = original(site, seed), random.Random(seed)
    data = before.representation_data
    columns, rows = data["wfc"]["width"], data["wfc"]["height"]
    width, height = chance.randint(1, columns * 3 // 4), chance.randint(1, rows * 3 // 4)
    region = chance.randint(0, columns - width), chance.randint(0, rows - height), width, height
    changes = {"biome": "mountains"} if site == "ruin" else {}
    after = make(site, seed + 100, changes, kept=outside_of(before, region), region=region, previous=data)
    assert [*outside_faults(before, after, region), *SITES[site][2](after)] == []


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("site", "size"), [("crypt", "16x13"), ("tavern", "21x19"), ("district", "8x8")])
def test_another_size_keeps_every_square_or_is_refused_by_name(site, size, seed):
    before = original(site, seed)
    kept = as_kept(random.Random(seed).choice([child for child in before.children if child.number]))
    try:
        after = make(site, seed, {"size": size}, kept=(kept,))
    except CannotFit as error:
        assert str(error).startswith(f"{kept.name} must be kept")
    else:
        assert list(kept_faults(before, after, [kept])) == []


@pytest.mark.parametrize("lists_its_squares", [True, False])
def test_a_building_that_new_main_streets_would_cross_is_refused_by_name(lists_its_squares):
    before = generate("district", seed=24)
    (inn,) = (child for child in before.children if child.name == "The Dancing Boot")
    brief = {key: value for key, value in inn.brief.items() if lists_its_squares or key != "ground"}
    context = Context(kept=(as_kept(inn, brief=brief),))
    with pytest.raises(CannotFit, match=r"The Dancing Boot must be kept, but would lose \d+ of its squares"):
        generate("district", seed=24, options={"size": "14x14"}, context=context)
    assert ground_at(generate("district", seed=25, context=context), inn) == ground_at(before, inn)


@pytest.mark.parametrize("seed", [28, 1, 12])
def test_no_two_outlines_overlap_and_no_square_changes_owner(seed):
    options = {"size": "9x9", "ward": "market"}
    before = generate("district", seed=seed, options=options)
    kept = tuple(as_kept(child) for child in before.children if child.kind == "building")
    after = generate("district", seed=seed + 1, options=options, context=Context(kept=kept))
    assert [
        fault for each in (before, after) for fault in towns.overlap_faults(each.representation_data)
    ] == []
    assert [ground_at(after, each) for each in kept] == [ground_at(before, each) for each in kept]


@pytest.mark.parametrize("seed", range(3))
def test_a_kept_district_keeps_every_cell(seed):
    before = generate("town", seed=seed, options={"size": "8x8"})
    kept = (as_kept(replace(random.Random(seed).choice(before.children), number=99)),)
    after = generate("town", seed=seed + 100, options={"size": "8x8"}, context=Context(kept=kept))
    assert list(kept_faults(before, after, kept)) == []


def test_a_kept_level_keeps_its_number():
    options = {"size": "6x6", "levels": 2}
    kept = as_kept(generate("dungeon", seed=1, options=options).children[1], number=99)
    after = generate("dungeon", seed=2, options=options, context=Context(kept=(kept,)))
    assert [level.number for level in after.children] == [1, 99]
