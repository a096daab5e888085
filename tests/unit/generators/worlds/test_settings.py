"""Climates, realms, languages, coasts and landforms, on a sample. benchmarks/settings.py runs 200 seeds."""

import copy
import re
from collections import Counter
from functools import cache

import numpy as np
import pytest
from scipy import ndimage

from generators import Context, GenerationError, generate
from generators.map_view import MapView
from generators.names import Namer
from generators.surroundings import survey
from generators.terrain.descriptions import SiteDescriber
from generators.worlds.ranges import Spine, uplift
from tests.catalog_files import run_with_catalog
from tests.oracles import world_layers as layers
from tests.oracles.world_layers import SETTING, SETTLEMENTS, TYPICAL, biomes, cells_of, layer_faults, realms
from tests.oracles.worlds import EIGHT, OVERWORLD, World, faults

SEEDS = range(4)
RANGE = {"type": "range", "name": "Teeth", "from": "north", "to": "south"}


@cache
def drafted(seed, climate="temperate"):
    return generate("world", seed=seed, options={"climate": climate})


@cache
def usual(seed, climate="temperate"):
    return World.of(drafted(seed, climate))


def made(seed=1, **options):
    return World.of(generate("world", seed=seed, options=options))


@pytest.mark.parametrize("climate", TYPICAL)
@pytest.mark.parametrize("seed", range(2))
def test_each_climate_keeps_every_promise(seed, climate):
    world = usual(seed, climate)
    assert faults(world) + layer_faults(world) + layers.climate_faults(world, climate) == []


def test_a_default_world_has_many_biomes_realms_and_sorts_of_area():
    assert all(len(usual(seed).data["biomes"]["legend"]) > 7 for seed in SEEDS)
    assert all(len(usual(seed).data["realms"]["legend"]) > 3 for seed in SEEDS)
    assert all((realms(usual(seed))[~usual(seed).sea] == "").any() for seed in SEEDS)
    types = {area["type"] for seed in SEEDS for area in usual(seed).data["named_areas"]}
    assert types >= {"sea", "bay", "island", "forest", "marsh", "pass"}


def test_a_desert_has_fewer_rivers_the_ice_fewer_people_and_both_are_slower():
    def total(climate, measure):
        return sum(measure(drafted(seed, climate)) for seed in range(2))

    def river_cells(draft):
        return sum(len(river["points"]) for river in draft.representation_data["rivers"])

    def people(draft):
        return sum(child.attributes.get("population", 0) for child in draft.children)

    assert total("arid", river_cells) < 0.5 * total("temperate", river_cells)
    assert total("arctic", people) < 0.5 * total("temperate", people)
    assert "oasis" in biomes(usual(0, "arid"))
    assert total("arid", lambda draft: len(draft.representation_data["lakes"])) <= 1
    for climate, biome in (("arctic", "ice"), ("tropical", "swamp"), ("arid", "desert")):
        world = usual(1, climate)
        speeds = np.array([entry["speed"] for entry in world.data["terrain"]["legend"]])
        assert speeds[np.array(world.data["terrain"]["grid"])][biomes(world) == biome].max() <= 0.8


def test_borders_follow_rivers_and_high_ground():
    on_border, anywhere = [], []
    for world in map(usual, SEEDS):
        grid, rivers = np.array(world.data["realms"]["grid"]), np.zeros_like(world.sea)
        rivers[tuple(np.array(sorted(world.river_cells)).T[::-1])] = True
        natural = ndimage.binary_dilation(rivers, EIGHT) | (world.terrain == "mountains")
        border = (grid > 0) & (ndimage.maximum_filter(grid, 3) > grid)
        on_border += natural[border].tolist()
        anywhere += natural[~world.wet].tolist()
    assert np.mean(on_border) > max(2 * np.mean(anywhere), 0.5)


@pytest.mark.parametrize("count", [0, 1, 12])
def test_the_count_of_realms_moves_no_place(count):
    world = made(realms=count)
    assert len(world.data["realms"]["legend"]) == count + 1
    assert (world.places, world.edges, layer_faults(world)) == (usual(1).places, usual(1).edges, [])


@pytest.mark.parametrize("seed", [0, 1, 26])
def test_the_example_setting_comes_out_right(seed):
    draft = generate("world", seed=seed, options=SETTING)
    world = World.of(draft)
    assert faults(world) + layer_faults(world) + layers.setting_faults(world) == []
    assert [(each.name, each.status) for each in draft.outcomes] == [
        (e["name"], "honoured") for e in SETTING["features"]
    ]
    assert world.named("rivers", "Aln")["description"].startswith("It has marked")
    assert "Its priests keep watch on the mountain." in [child.description for child in draft.children]


@pytest.mark.parametrize("seed", range(2))
def test_two_realms_meet_on_a_range(seed):
    world = made(
        seed, features=[RANGE, *({"type": "realm", "name": n, "border": "teeth"} for n in ("Ost", "Vest"))]
    )
    crest = world.named("ranges", "Teeth")["points"]
    for x, y in crest[1:-1]:
        assert {"Ost", "Vest"} <= set(realms(world)[y - 7 : y + 8, x - 7 : x + 8].ravel())


def test_capitals_on_one_side_of_their_border_are_reported():
    towns = [{"type": "place", "name": name, "at": [12, y]} for name, y in (("A", 15), ("B", 25))]
    asked = [{"type": "realm", "capital": name, "border": "Teeth"} for name in "AB"]
    outcomes = generate("world", seed=1, options={"features": [RANGE, *towns, *asked]}).outcomes
    assert [each.status for each in outcomes[-2:]] == ["moved", "moved"]


@pytest.mark.parametrize("seed", range(3))
def test_an_area_has_its_biome_and_size_and_is_no_rectangle(seed):
    asked = {
        "type": "area",
        "biome": "Jungle",
        "at": "west",
        "size": 70,
        "name": "Mirk",
        "description": "A.\n\nB.",
    }
    world = made(seed, features=[asked, {"type": "place", "kind": "inn", "at": "mirk", "name": "Rest"}])
    cells = cells_of(world, area := world.named("named_areas", "Mirk"))
    assert (area["type"], area["description"]) == ("forest", "A.\n\nB.")
    assert set(biomes(world)[cells]) <= {"rainforest", "water"}
    assert 0.9 < cells.sum() / (70 * 16) < 1.25
    assert cells.sum() < 0.8 * cells[ndimage.find_objects(cells * 1)[0]].size
    assert layers.longest_straight_edge(cells) < 20
    assert cells[world.place("Rest")[:1:-1]]
    assert faults(world) + layer_faults(world) == []


@pytest.mark.parametrize(("seed", "at"), [(0, "south"), (1, "west"), (2, (40, 12))])
def test_a_bay_is_sea_with_land_on_most_sides(seed, at):
    port = {"type": "place", "kind": "port", "at": "Bight", "name": "Quay"}
    world = made(seed, features=[{"type": "bay", "name": "Bight", "at": at}, port])
    cells = cells_of(world, world.named("named_areas", "Bight"))
    ring = ndimage.binary_dilation(cells, EIGHT, 2) & ~cells
    assert (~world.sea[ring]).mean() > 0.55 and ring[world.place("Quay")[:1:-1]] | cells[
        world.place("Quay")[:1:-1]
    ]
    assert faults(world) + layer_faults(world) == []


@pytest.mark.parametrize("coasts", [[], ["west"], ["north", "east"], ["east", "south", "west"]])
def test_only_the_coasts_have_sea(coasts):
    world = made(coasts=coasts or "none")
    assert faults(world, coasts=coasts) + layer_faults(world) + layers.coast_faults(world, coasts) == []


def test_a_spur_past_an_inland_edge_raises_no_line_across_the_map():
    crest = Spine([(x, 1) for x in range(5, 40)])
    lift = uplift(1, [crest], np.zeros((40, 60), dtype=bool), 1, inland=True)
    assert lift[20:].max() < 0.05 < 0.5 < lift[1, 10:35].min()


def test_a_requested_river_runs_off_an_inland_map():
    world = made(
        coasts="none", features=[RANGE, {"type": "river", "name": "Aln", "from": "Teeth", "to": "east"}]
    )
    river = world.named("rivers", "Aln")
    assert (river["ends_in"], river["points"][-1][0]) == ("edge", 239)
    assert faults(world, coasts=()) == []


def test_a_pin_keeps_its_terrain_in_any_climate():
    world = made(climate="arid", pins=["forest@30,20,3,3"])
    assert set(world.terrain[81:91, 121:131].ravel()) == {"forest"}
    assert set(biomes(world)[81:91, 121:131].ravel()) <= set(layers.FORESTS)


def test_a_tile_stays_in_the_climate_that_it_names():
    salt = {"weight": 3, "next_to": ["salt flat", "plains", "forest", "coast", "hills"], "height": 60}
    tileset = {"extends": "overworld", "tiles": {"salt flat": salt | {"climate": "Arid"}}}
    world = made(tileset=tileset, climate="arctic, arid")
    rows = np.nonzero(world.terrain == "salt flat")[0]
    assert len(rows) > 400 and rows.min() > np.quantile(np.nonzero(~world.sea)[0], 0.35)
    assert "salt flat" not in made(tileset=tileset).tiles
    assert made(tileset=tileset, pins=["salt flat@30,20"]).tiles[20, 30] == "salt flat"
    assert set(OVERWORLD) < set(world.tiles.ravel())


SAMPLES = {
    "[А-Яа-я]+": "Новгород Суздаль Рязань Муром Ростов Владимир Смоленск",  # noqa: RUF001
    "[一-鿿]+": "长安 洛阳 成都 临安 襄阳",
    "[\u0900-\u097f]+": "वाराणसी उज्जैन मथुरा अयोध्या",
    "[A-Za-zōū]+": "Kyōto Nara Kamakura Sendai Kōfu Kanazawa Himeji",
}


@pytest.mark.parametrize("pattern", SAMPLES)
def test_samples_in_any_script_are_imitated_without_end(pattern):
    samples = SAMPLES[pattern].split()
    namer = Namer(1, samples)
    names = [namer.place("town") for _ in range(600)]
    assert len({*names, *samples}) == 600 + len(samples)
    assert all(re.fullmatch(pattern, name) and name == name.capitalize() for name in names)


def test_each_realm_names_its_places_in_its_own_language():
    pattern, samples = next(iter(SAMPLES.items()))
    asked = [
        {"type": "realm", "name": "Rus", "at": "west", "language": samples.split()},
        {"type": "realm", "at": "east"},
    ]
    draft = generate("world", seed=2, options={"features": asked, "language": "Celtic"})
    view, towns = MapView(draft.representation_data), [c for c in draft.children if c.kind in SETTLEMENTS]
    in_rus = [getattr(view.realm_at(int(each.map_x), int(each.map_y)), "name", "") == "Rus" for each in towns]
    assert [bool(re.fullmatch(pattern, each.name)) for each in towns] == in_rus
    assert [each.brief["language"] != "celtic" for each in towns] == in_rus
    assert 3 < sum(in_rus) < len(towns) - 3


def test_a_mixed_world_has_several_languages_and_the_same_land():
    draft = generate("world", seed=1, options={"language": "mixed"})
    assert len({child.brief["language"] for child in draft.children if child.brief}) >= 3
    assert World.of(draft).edges == usual(1).edges and faults(World.of(draft)) == []


def test_a_settlement_tells_its_site_realm_roads_and_population():
    draft, sizes = drafted(1), Counter()
    view, describer = MapView(draft.representation_data), SiteDescriber(draft.representation_data)
    for child in draft.children:
        cell, people = (int(child.map_x), int(child.map_y)), child.attributes.get("population")
        assert bool(people) == (child.kind in SETTLEMENTS) and child.brief.get("population") == people
        assert getattr(view.realm_at(*cell), "name", "No realm") in child.description
        assert describer.wrote(child.description, child.kind, cell)
        assert not describer.wrote(child.description + " Mine.", child.kind, cell)
        if people:
            kinds = {edge.kind for edge in draft.edges if edge.from_key == child.key}
            assert ("road lead" in child.description.lower().replace("roads", "road")) == ("road" in kinds)
            assert f"{people:,} people" in child.description
            sizes[child.kind] = max(sizes[child.kind], people)
    assert sizes["city"] > sizes["town"] > sizes["village"]


def test_a_site_learns_its_biome_climate_and_population():
    for climate in ("arctic", "arid"):
        draft = drafted(0, climate)
        around = [survey(draft.representation_data, each.map_x, each.map_y) for each in draft.children]
        assert [each.biome for each in around] == [
            biomes(usual(0, climate))[y, x] for _, _, x, y in usual(0, climate).places.values()
        ]
        assert climate in {each.climate for each in around}
    village = next(child for child in drafted(1).children if child.kind == "village")
    town = generate("town", seed=1, context=Context(kind="village", brief=village.brief))
    assert f"about {village.attributes['population']:,} people" in town.description


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"climate": "artic"}, "Did you mean 'arctic'"),
        ({"climate": ["cold", "arid", "cold"]}, "one climate, or two"),
        ({"language": "quenya"}, "Use one of english"),
        ({"language": ["Ur", "Ur", "Uruk"]}, "3 to 1,000 different"),
        ({"language": ["Ur", "Kish", "123"]}, "needs letters"),
        ({"coasts": "up"}, "not a side"),
        ({"coasts": "west", "continents": 2}, "all four sides"),
        ({"coasts": "none", "features": [{"type": "place", "kind": "port"}]}, "needs a sea"),
        ({"realms": 60}, "needs a capital"),
        ({"realms": 0, "features": [{"type": "realm"}]}, "realms cannot be 0"),
        ({"features": [{"type": "realm", "border": "Aln"}]}, "no river or range"),
        ({"features": [RANGE, {"type": "realm", "capital": "Teeth"}]}, "must be a place"),
        ({"features": [{"type": "realm", "capital": "Ur"}] * 2}, "two realms have the capital"),
        ({"features": [{"type": "area", "biome": "dessert"}]}, "Did you mean 'desert'"),
        ({"features": [{"type": "island", "size": 2000}]}, "smaller island"),
        ({"tileset": {"extends": "overworld", "tiles": {"forest": {"climate": "wet"}}}}, "not a climate"),
    ],
)
def test_what_cannot_be_made_is_refused_with_the_reason(options, words):
    with pytest.raises(GenerationError, match=words):
        made(**options)


def _freeze_a_desert(world):
    y, x = np.argwhere(ndimage.binary_erosion(biomes(world) == "desert"))[0]
    world.data["biomes"]["grid"][y][x] = [each["name"] for each in world.data["biomes"]["legend"]].index(
        "ice"
    )


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (_freeze_a_desert, "touches"),
        (lambda world: world.data["realms"]["grid"][0].__setitem__(0, 1), "owns the sea"),
        (lambda world: world.data["realms"]["legend"][1].update(capital="asked:zar amun"), "outside it"),
        (lambda world: world.named("named_areas", "Cinder Isle")["rects"].pop(), "whole land mass"),
    ],
)
def test_the_oracle_sees_a_fault(spoil, words, setting):
    spoil(world := World(copy.deepcopy(setting.data), setting.places, setting.edges))
    assert words in "; ".join(layer_faults(world))


@pytest.fixture(scope="module")
def setting():
    return made(**SETTING)


ENTRIES = """
[biomes.mushrooms.zone]
color = "#aa66cc"
niches = [{ on = ["hills"], temperature = [4, 14], rain = [20, 45] }]
"""
CODE = """
import json
from generators import generate
legend = generate("world", seed=1).representation_data["biomes"]["legend"]
print(json.dumps({entry["name"]: entry["color"] for entry in legend}))
"""


def test_a_catalog_adds_a_biome_to_the_layer(tmp_path):
    assert run_with_catalog(tmp_path, ENTRIES, CODE)["mushrooms"] == "#aa66cc"


@pytest.mark.slow
def test_a_continent_of_a_thousand_settlements_is_plausible():
    world = made(size="96x64", places=1400, climate="cold,tropical", language="mixed", scale=7800)
    kinds = Counter(place[1] for place in world.places.values())
    assert sum(kinds[each] for each in SETTLEMENTS) >= 1000
    assert kinds["village"] > 2 * kinds["town"] > 4 * kinds["city"]
    cities = np.array([place[2:] for place in world.places.values() if place[1] == "city"])
    assert np.sort(np.abs(cities[:, None] - cities).max(axis=2), axis=1)[:, 1].min() >= 10
    assert kinds["junction"] < 0.4 * 1400
    assert len(world.data["realms"]["legend"]) > 15
    assert faults(world) + layer_faults(world) == []
