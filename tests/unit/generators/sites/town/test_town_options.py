"""The options that say how large a town is and what it has."""

import pytest

from generators import CannotFit, Context, GenerationError, generate
from tests.oracles import town_samples
from tests.oracles.town_samples import as_kept
from tests.sweeps import sweep


@pytest.mark.parametrize("seed", sweep(16, quick=5))
def test_a_settlement_has_what_is_asked_for_and_nothing_that_is_refused(seed):
    assert town_samples.ordered_faults(seed) == []


@pytest.mark.parametrize("seed", [48, 270, 779], ids=["sliver by a river", "patch cut twice", "no street"])
def test_a_plan_that_cannot_be_built_on_gives_way_to_a_sound_one(seed):
    assert town_samples.ordered_faults(seed) == []


def test_more_people_live_in_more_houses_on_a_larger_map():
    towns = [generate("town", seed=2, options={"population": people}) for people in (1, 600, 2345)]
    maps = [town.representation_data for town in towns]
    assert [data["wfc"]["width"] for data in maps] == [5, 7, 10]
    few, more, most = (len(data["extra"]["drawing"]["houses"]) for data in maps)
    assert 2 * few < more < most / 1.5 and "2,345 people" in towns[-1].description


def test_the_population_from_the_map_above_changes_the_built_area_and_not_the_size():
    small, large = (
        generate("town", seed=2, context=Context(kind="village", brief={"population": people}))
        for people in (60, 500)
    )
    assert small.representation_data["width"] == large.representation_data["width"]
    houses = [len(each.representation_data["extra"]["drawing"]["houses"]) for each in (small, large)]
    assert houses[0] < houses[1]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"population": 0}, "population"),
        ({"citadel": True, "weights": {"keep": 0}}, "citadel=true needs the tile keep"),
        ({"plaza": False, "pins": ["market@2,2"], "size": "5x5"}, "plaza=false cannot hold: a pin"),
    ],
)
def test_a_contradiction_is_refused(options, words):
    with pytest.raises(GenerationError, match=words):
        generate("town", seed=1, options=options)


def test_a_kept_market_district_cannot_lose_its_square(make_port, port):
    market = next(child for child in port.children if child.key == "market-1")
    with pytest.raises(CannotFit, match="plaza=false"):
        make_port(2, {"plaza": False}, kept=(as_kept(market),))
