"""Each request is honoured, moved with a reason, or refused with one."""

import pytest

from generators import GenerationError, generate
from tests.oracles.worlds import FEATURES, World, faults, feature_faults, geography_faults, range_faults


def made(*features, seed=1, **options):
    draft = generate("world", seed=seed, options={"features": features, **options})
    world = World.of(draft)
    assert faults(world) == []
    return world, draft.outcomes


@pytest.mark.parametrize("land", [0.25, 0.45, 0.6])
@pytest.mark.parametrize("seed", range(4))
def test_a_range_a_river_a_lake_and_a_port_are_honoured(seed, land):
    world, outcomes = made(*FEATURES, seed=seed, land=land)
    assert geography_faults(world, land, lakes=1) + feature_faults(world) == []
    assert [(each.type, each.status) for each in outcomes] == [(f["type"], "honoured") for f in FEATURES]
    assert (outcomes[3].x, outcomes[3].y) == world.place("Saltmere")[2:]


def test_a_range_is_moved_off_the_border_and_says_so():
    world, (outcome,) = made({"type": "range", "from": [0, 20], "to": "centre", "name": "Wall"})
    assert outcome.status == "moved"
    assert "tile 0,20" in outcome.reason
    assert "4,20" in outcome.reason
    assert range_faults(world, "Wall", [(4, 20), (30, 20)]) == []


def test_a_lake_is_moved_off_a_pinned_mountain():
    world, (outcome,) = made({"type": "lake", "at": [30, 20], "size": 12}, pins=["mountains@30,20"])
    assert (outcome.status, world.terrain[outcome.y, outcome.x]) == ("moved", "lake")
    assert [len(pond) for pond in world.ponds()] == [12]


def test_a_town_is_moved_out_of_pinned_sea():
    _, (outcome,) = made({"type": "place", "at": [30, 20]}, pins=["ocean@28,18,5,5"])
    assert outcome.status == "moved"
    assert "no free dry land at tile 30,20" in outcome.reason


def test_the_sea_comes_to_a_port_in_the_middle():
    world, (outcome,) = made({"type": "place", "kind": "port", "at": [30, 20]})
    assert (outcome.status, outcome.x // 4, outcome.y // 4) == ("honoured", 30, 20)
    assert geography_faults(world) == []


@pytest.mark.parametrize("seed", range(4))
def test_features_are_found_by_name(seed):
    world, _ = made(
        {"type": "lake", "at": "centre", "name": "Mirror"},
        {"type": "river", "from": "north", "to": "mirror", "name": "Inflow"},
        {"type": "river", "from": "Mirror", "to": "south-east", "name": "Outflow"},
        {"type": "river", "from": "east", "to": "Outflow", "name": "Feeder"},
        {"type": "place", "kind": "city", "at": "Outflow", "name": "Crown"},
        {"type": "place", "kind": "shrine", "at": "Crown", "name": "Hush"},
        seed=seed,
    )
    lake, outflow = world.named("lakes", "Mirror")["cells"], world.named("rivers", "Outflow")["points"]
    assert world.named("rivers", "Inflow")["points"][-1] in lake
    assert outflow[0] in lake
    assert world.named("rivers", "Feeder")["points"][-1] in outflow
    (_, _, x, y), (_, kind, near_x, near_y) = world.place("Crown"), world.place("Hush")
    assert min(max(abs(x - a), abs(y - b)) for a, b in outflow) <= 2
    assert kind == "shrine"
    assert abs(x - near_x) + abs(y - near_y) <= 8


@pytest.mark.parametrize("seed", range(3))
def test_one_continent_of_several_holds_a_whole_river(seed):
    _, (outcome,) = made({"type": "river", "from": "north-west", "to": "south"}, continents=2, seed=seed)
    assert outcome.status == "honoured"


def test_a_place_on_a_rock_is_reached_by_sea():
    world, _ = made({"type": "place", "kind": "lighthouse", "at": [3, 3], "name": "Spark"}, archipelago=True)
    assert world.place("Spark")[1] == "lighthouse"


def test_a_name_is_text():
    name = "<b>Ærø [red] & co"
    world, _ = made({"type": "place", "name": name})
    assert world.place(name)


@pytest.mark.parametrize(
    ("features", "options", "words"),
    [
        ([FEATURES[0], {"type": "river", "from": "The Teth"}], {}, "Did you mean 'The Teeth'"),
        ([{"type": "lake", "at": [60, 3]}], {}, "outside the map"),
        ([{"type": "lake", "name": "A"}, {"type": "place", "name": "a"}], {}, "two features"),
        ([{"type": "lake", "name": "North"}], {}, "compass word"),
        ([{"type": "range", "from": "nw", "to": "north-west"}], {}, "somewhere other"),
        ([{"type": "glacier"}], {}, "range"),
        ([{"type": "lake", "size": 400}], {"size": "16x16"}, "smaller lake"),
        ([FEATURES[0]], {"size": "8x8"}, "no room for the range The Teeth"),
        ([FEATURES[0]], {"land": 0.05}, "Raise land"),
        ([FEATURES[3]], {"places": 0}, "places cannot be 0"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused(features, options, words):
    with pytest.raises(GenerationError, match=words):
        made(*features, **options)


def test_features_as_people_type_them():
    lake = {"type": " Lake ", "name": "Zoe\u0308\xa0Mere"}
    _, outcomes = made(lake, {"type": "PLACE", "at": "zoë  mere", "name": "👩\u200d🎨 Inn"})
    assert [(each.type, each.name) for each in outcomes] == [
        ("lake", "Zoë Mere"),
        ("place", "👩\u200d🎨 Inn"),
    ]
