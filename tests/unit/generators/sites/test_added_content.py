"""A theme, a prop, a landmark and a biome that a user adds from outside the source."""

import pytest

from generators.catalog.landmarks import Landmark
from generators.catalog.section import Section
from generators.catalog.themes import Theme
from generators.errors import PluginError
from tests.catalog_files import run_with_catalog

ENTRIES = """
[props.idol]
color = "#22aa77"
cover = "three_quarters"

[themes.smugglers]
look = "crypt"
tileset = "crypt"
odds = { lowland = 1 }
water = { chance = 1, percent = [30, 40] }
origins = ["{founder} drained the city."]
fates = ["The grates have rusted."]
dry = ["It reeks."]
wet = ["It reeks."]
adjectives = ["Foul"]
details = ["Rats scatter."]
plan = { room_sizes = "3x3 2x2", gaps = [1, 2], cover = 50, dead_end_links = [{ longest = 4 }] }
rooms.sump = { names = ["Sump"], lines = ["An idol squats here."], furniture = ["anywhere:idol"] }

[themes.ossuary]
like = "crypt"
tileset = { name = "bones", extends = "crypt", tiles.bones = { draw = ["...", "...", "..."] } }

[themes.typo]
like = "smugglers"
rooms.sump.furniture = ["anywhere:idoll"]

[landmarks.totem]
rows = ["I"]
symbols = { I = "idol" }

[biomes.heath]
battle = { title = "Heath", tree = 0, bush = 2, rock = 0, relief = 1, landmarks = ["totem"] }
"""
CODE = """
import json
from generators import generate
from generators.errors import PluginError
from tests.oracles import dungeons

def idols(draft):
    return len(dungeons.Squares(draft.representation_data).named("idol"))

def theme(seed, **options):
    return generate("level", seed=seed, options={"size": "8x8"} | options).representation_data["theme"]

smugglers = generate("dungeon", seed=1, options={"theme": "smugglers", "levels": 2})
level = smugglers.children[0]
faults = [*dungeons.dungeon_faults(smugglers), *dungeons.level_faults(level), *dungeons.key_faults(level)]
heaths = [generate("battle", seed=seed, options={"biome": "heath"}) for seed in range(3)]
try:
    refusal = theme(1, theme="typo")
except PluginError as error:
    refusal = str(error)
print(json.dumps({
    "description": smugglers.description,
    "map": level.representation_data,
    "rooms": [room.name for room in level.children],
    "idols": idols(level),
    "faults": faults,
    "heaths": [[each.name, idols(each)] for each in heaths],
    "unasked": [theme(seed) for seed in range(12)],
    "pinned": theme(1, pins=["bones@centre"]),
    "refusal": refusal,
}))
"""


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    return run_with_catalog(tmp_path_factory.mktemp("catalog"), ENTRIES, CODE)


def test_one_entry_is_a_whole_theme(made):
    assert made["map"]["theme"] == "smugglers"
    assert made["description"].endswith("drained the city. The grates have rusted.")
    assert {"Sump", "Foul Sump"} <= set(made["rooms"])
    assert made["faults"] == []


def test_an_added_prop_furnishes_rooms_and_enters_the_legend(made):
    (idol,) = (entry for entry in made["map"]["terrain"]["legend"] if entry["name"] == "idol")
    assert (idol["color"], idol["cover"], idol["walkable"]) == ("#22aa77", "three_quarters", False)
    assert made["idols"] >= len(made["rooms"]) // 2 > 0


def test_an_added_biome_places_an_added_landmark(made):
    assert ["Totem", 1] in made["heaths"]


def test_an_added_theme_is_chosen_only_by_name_or_by_its_own_tiles(made):
    assert set(made["unasked"]) == {"crypt", "cave"}
    assert made["pinned"] == "ossuary"


def test_a_misspelt_prop_is_refused_with_a_hint(made):
    assert "unknown prop 'idoll'" in made["refusal"] and "'idol'" in made["refusal"]


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("themes.new = { like = 'cave', origins = [] }", "origins may not be empty"),
        ("themes.new = { like = 'crypt', rooms.vestibule.names = [] }", "names may not be empty"),
        ("themes.new = { like = 'cave', water.percent = [50, 200] }", "0 to 100"),
        ("themes.new = { like = 'cave', odds.upland = -1 }", "odds below 0"),
        ("themes.new = { like = 'cave', plan.room_sizes = '3 by 3' }", "room_sizes"),
        ("themes.new = { like = 'cave', plan.gaps = [] }", "gaps"),
        ("themes.mixed = { like = 'cave' }", "called mixed"),
        ("landmarks.new = { rows = [], symbols = {} }", "rows may not be empty"),
    ],
)
def test_an_entry_that_could_not_be_generated_is_refused(entry, words, tmp_path, monkeypatch):
    (tmp_path / "catalog.toml").write_text(entry)
    monkeypatch.setenv("LOCATIONS_CATALOG", str(tmp_path / "catalog.toml"))
    section = entry.partition(".")[0]
    with pytest.raises(PluginError, match=words):
        list(Section(section, {"themes": Theme, "landmarks": Landmark}[section]))
