import random
import re
from functools import cache

import pytest

from generators import CannotFit, Context, InvalidOptions, Kept, Surroundings, generate
from generators.catalog.uses import BUILDING_STORIES, USES
from generators.testing import check_generator
from generators.wfc import load_tileset
from tests.catalog_files import run_with_catalog
from tests.oracles import buildings, dungeons
from tests.oracles.rerolls import kept_faults, outside_faults
from tests.oracles.town_samples import as_kept
from tests.sweeps import sweep

INN = {"use": "inn", "storeys": 3, "cellar": True}


def make(seed, options=INN, generator="building", **context):
    return generate(generator, seed=seed, options=options, context=Context(**context))


inn = cache(make)


def squares(draft):
    return dungeons.Squares(draft.representation_data)


@pytest.mark.parametrize("batch", sweep(4, quick=1))
def test_buildings_with_any_options_keep_their_promises(batch):
    seeds = range(25 * batch, 25 * batch + 25)
    assert [(seed, fault) for seed in seeds for fault in buildings.sample("building", seed)[1]] == []


@pytest.mark.parametrize("seed", sweep(12, quick=3))
def test_castles_with_any_options_keep_their_promises(seed):
    assert buildings.sample("castle", seed)[1] == []


@pytest.mark.parametrize("use", USES)
def test_every_use_can_have_every_kind_of_floor(use):
    draft = make(1, {"use": use, "storeys": 3, "cellar": True, "size": "18x19"})
    assert list(buildings.building_faults(draft)) == []
    assert len(buildings.floors(draft)) == 4 + bool(USES[use].roof)


@pytest.mark.parametrize("as_released", [False, True])
@pytest.mark.parametrize("seed", sweep(8, quick=2))
def test_a_building_matches_its_house_in_the_district(seed, as_released):
    found = list(buildings.district_buildings(seed, as_released=as_released))
    assert found and [(child.key, fault) for child, _, faults in found for fault in faults] == []
    assert any(squares(draft).named("building") for _, draft, _ in found) != as_released


def test_a_district_gives_each_building_its_use_and_its_keep_a_castle():
    district = generate("district", seed=1, options={"ward": "keep"})
    made = {each.attributes["use"]: each for each in district.children if each.kind == "building"}
    assert {use: each.generator for use, each in made.items() if each.generator} == {"keep": "castle"}
    castle = make(1, {}, "castle", kind="building", brief=made["keep"].brief)
    assert list(buildings.castle_faults(castle)) == []
    assert f"gate faces {made['keep'].brief['door']}" in castle.description


@pytest.mark.parametrize(
    ("generator", "use", "pattern"),
    [
        ("building", "inn", r"The .+ (Inn|Rest)"),
        ("building", "temple", r"(Temple|House) of .+"),
        ("building", "house", r".+'s House"),
        ("castle", None, r".+ (Keep|Tower)"),
        ("battle", "inn", "Inn"),
    ],
)
def test_a_building_without_a_name_gets_a_sign_as_in_a_district(generator, use, pattern):
    assert re.fullmatch(pattern, make(1, {"use": use}, generator).name)


def test_guest_rooms_open_on_the_upstairs_corridor():
    opens = []
    for floor in (floor for seed in range(6) for floor in buildings.floors(inn(seed))[2:]):
        (_, landing), *others = buildings.rooms_of(floor)
        guests = [area for room, area in others if buildings.title(room) == "Guest Room"]
        opens += [buildings.opens_on(squares(floor), area, landing) for area in guests]
    assert len(opens) > 60 and sum(opens) > 0.9 * len(opens)


def test_rooms_are_furnished_and_outlines_differ():
    assert min(buildings.furnished_share(inn(seed)) for seed in range(6)) > 0.3
    outlines = {frozenset(squares(buildings.floors(inn(seed))[0]).named("wall")) for seed in range(6)}
    assert len(outlines) == 6


def test_wealth_and_climate_change_walls_floors_and_furniture():
    def house(wealth, terrain="plains"):
        options = {"use": "tavern", "wealth": wealth, "storeys": 2}
        draft = make(2, options, surroundings=Surroundings(terrain=terrain))
        names = {name for floor in buildings.floors(draft) for name in squares(floor).name.values()}
        return draft.representation_data["theme"], names

    made = [house("poor"), house("rich"), house("modest", "taiga"), house("modest", "dunes")]
    assert [look for look, _ in made] == ["timber_house", "stone_house", "log_house", "adobe_house"]
    poor, rich, _, desert = (names for _, names in made)
    assert {"pallet", "earth_floor"} <= poor - rich and {"bed", "rug"} <= rich - poor
    assert "sand" in desert and "grass" not in desert


@pytest.mark.parametrize(
    ("land", "look", "ground"),
    [
        (Surroundings(terrain="plains", biome="desert"), "adobe_house", "sand"),
        (Surroundings(terrain="hills", climate="cold"), "log_house", "grass"),
    ],
)
def test_the_biome_and_climate_above_count_for_more_than_the_terrain(land, look, ground):
    draft = make(1, {"use": "house", "storeys": 1, "cellar": False}, surroundings=land)
    assert draft.representation_data["theme"] == look and squares(draft).named(ground)


@pytest.mark.parametrize("seed", range(3))
def test_rooms_show_traces_of_the_sites_own_story_once_each(seed):
    (story,) = (each for each in BUILDING_STORIES.values() if inn(seed).description.endswith(each.summary))
    text = " ".join(room.description for floor in buildings.floors(inn(seed)) for room in floor.children)
    told = [each for other in BUILDING_STORIES.values() for each in other.traces if each in text]
    assert told and set(told) <= set(story.traces) and {text.count(each) for each in told} == {1}


@pytest.mark.parametrize("seed", sweep(8, quick=3))
def test_a_temples_altar_stands_in_line_with_its_door(seed):
    draft = make(seed, {"use": "temple", "cellar": False})
    (_, nave), *_ = buildings.rooms_of(draft)
    assert draft.representation_data["extra"]["door"][0] in {
        x for x, _ in squares(draft).named("altar") & nave
    }


def test_a_ruined_castle_has_breaches_and_no_doors():
    ruin = squares(make(1, {"ruined": True}, "castle"))
    assert not ruin.named("door", "castle_gate", "bed", "table")
    assert len(ruin.named("rubble")) > 80 and len(ruin.named("wall")) > 200


@pytest.mark.parametrize("seed", sweep(8, quick=3))
def test_a_kept_floor_still_fits_the_new_ones(seed):
    before = inn(seed)
    floor = random.Random(seed).choice([each for each in before.children if each.kind == "level"])
    after = make(seed + 50, {"use": "inn"}, kept=(as_kept(floor),))
    children = [floor if each.key == floor.key else each for each in after.children]
    assert list(buildings.stair_faults(type(after)(**vars(after) | {"children": children}))) == []
    assert squares(after).name != squares(before).name


@pytest.mark.parametrize("change", [{"storeys": 2}, {"cellar": False}, {"size": "40x40"}, {"door": "east"}])
def test_a_change_that_a_kept_floor_would_not_fit_is_refused_by_name(change):
    with pytest.raises(CannotFit, match=f"Cellar must be kept.*{next(iter(change))}"):
        make(1, INN | change, kept=(as_kept(inn(0).children[-1]),))


@pytest.mark.parametrize("seed", sweep(6, quick=2))
@pytest.mark.parametrize("generator", ["building", "castle"])
def test_kept_rooms_keep_every_square(generator, seed):
    options = {"use": "manor", "storeys": 2, "cellar": False}
    before = make(seed, options, generator)
    kept = tuple(as_kept(room) for room, _ in random.Random(seed).sample(buildings.rooms_of(before), 2))
    after = make(seed + 50, options, generator, kept=kept)
    faults = [*kept_faults(before, after, kept), *buildings.stair_faults(after)]
    assert [*faults, *dungeons.door_faults(squares(after))] == []


def test_a_buildings_description_tells_of_no_secret_room_and_no_kept_rooms_name():
    def described(**changes):
        kitchen = next(room for room in inn(0).children if room.name == "Kitchen")
        return make(1, kept=(as_kept(kitchen, **changes),)).description

    assert "a kitchen" in described() and "kitchen" not in described(secret=True)
    assert described(name="101") == described(name="The Snug") == described()


@pytest.mark.parametrize("seed", sweep(6, quick=2))
def test_a_region_of_an_upper_floor_leaves_the_rest(seed):
    before, region = buildings.floors(inn(seed))[2], (0, 0, 14, 24)
    kept = tuple(as_kept(room) for room in before.children if room.map_x >= 14)
    context = {"brief": before.brief, "kept": kept, "region": region, "previous": before.representation_data}
    after = make(seed + 50, {}, kind="level", **context)
    assert list(outside_faults(before, after, region)) == []
    assert squares(after).name != squares(before).name
    assert dungeons.flood(min(squares(after).open), squares(after).open) == squares(after).open


@pytest.mark.parametrize("seed", sweep(8, quick=3))
def test_pins_hold_and_the_stairs_avoid_them(seed):
    draft = make(seed, INN | {"pins": ["pillar@8,12", "shallows@18,11,2,2", "table@12,12"]})
    assert [*dungeons.pin_faults(draft, load_tileset("interior")), *buildings.stair_faults(draft)] == []


def test_a_child_added_by_hand_to_an_upper_floor_can_be_reached():
    floor = buildings.floors(inn(0))[2]
    ghost = Kept(key="ghost", name="Ghost", kind="lair", map_x=12.5, map_y=12.5)
    after = make(1, {}, kind="level", brief=floor.brief, kept=(ghost,))
    assert (12, 12) in squares(after).open and "ghost" in {edge.to_key for edge in after.edges}


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"use": "tavren"}, InvalidOptions, "tavern"),
        ({"storeys": 9}, InvalidOptions, "storeys"),
        ({"wealth": "vast"}, InvalidOptions, "rich"),
        ({"storeys": 2, "pins": ["floor@5,5,9,8"]}, CannotFit, "no place for its stairs"),
    ],
)
def test_refusals_give_their_reason(options, error, words):
    with pytest.raises(error, match=words):
        make(1, options)


def test_a_floor_refuses_the_options_of_the_whole():
    with pytest.raises(InvalidOptions, match="All floors share the option storeys"):
        make(1, {"storeys": 2}, kind="level", brief=buildings.floors(inn(0))[2].brief)


@pytest.mark.parametrize(("generator", "options"), [("building", INN), ("castle", {"storeys": 2})])
def test_the_contract_holds(generator, options):
    check_generator(generator, seeds=range(2), options=options)


ENTRIES = """
[props.harp]
color = "#c79a3c"
size = [2, 1]
drawing = '<rect x="-.8" y="-.3" width="1.6" height=".6"/>'

[arrangements.recital]
rows = ["harp harp", ". .", "chair chair"]

[rooms.music]
title = "Music Room"
furniture = "head:recital"
description = "A string hums by itself."

[uses.conservatory]
like = "house"
rooms = ["music", "store"]

[uses.typo]
like = "house"
rooms = ["musik"]
"""
CODE = """
import json
from generators import generate
from generators.errors import PluginError
try:
    generate("building", seed=1, options={"use": "typo"})
except PluginError as error:
    room = generate("building", seed=1, options={"use": "conservatory"}).children[0]
    print(json.dumps([room.description, str(error)]))
"""


def test_a_users_prop_arrangement_room_and_use_work_together(tmp_path):
    description, refusal = run_with_catalog(tmp_path, ENTRIES, CODE)
    assert "a harp" in description.lower() and "A string hums" in description
    assert "unknown room 'musik'" in refusal and "'music'" in refusal
