"""A kind or a biome that is added from outside the source is placed, named, described and drawn."""

import pytest

from tests.catalog_files import run_with_catalog

ENTRIES = """
[kinds.hamlet]
like = "village"
turns = []
name_forms = ["{0} End"]

[kinds.haven]
like = "port"

[biomes.heath]
preposition = "on"
picture = { symbol = "reeds", scatter = [12, 1], hex_colors = ["#123456", "#654321"] }
"""
CODE = """
import json
from generators import generate
from generators.registry import default_generator
from generators.surroundings import survey
from locations.generation.previews import preview_sheet
from locations.render import render

heath = {"weight": 2, "next_to": ["heath", "plains", "forest", "coast"], "height": 90}
world = generate("world", seed=1, options={
    "size": "40x12",
    "tileset": {"name": "heaths", "extends": "overworld", "tiles": {"heath": heath}},
    "pins": ["heath@19,5,3,3"],
    "features": [{"type": "place", "kind": "hamlet", "at": [20, 6]}],
})
(hamlet,) = (each for each in world.children if each.kind == "hamlet")
havens = [each for each in world.children if each.kind == "haven"]
filler = default_generator("hamlet").name
sheet = preview_sheet(world)
print(json.dumps({
    "name": hamlet.name,
    "description": hamlet.description,
    "outcome": world.outcomes[0].status,
    "warnings": world.warnings,
    "roads": [each.kind for each in world.edges if each.from_key == hamlet.key],
    "filled_by": filler,
    "havens": [bool(survey(world.representation_data, h.map_x, h.map_y).sea) for h in havens],
    "svg": {style: render(sheet, style=style, format="svg").decode() for style in STYLES},
}))
"""
STYLES = ("parchment", "painted", "hex", "iso", "tiles")
REEDS = "M0 4v-11"


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    return run_with_catalog(tmp_path_factory.mktemp("catalog"), ENTRIES, f"STYLES = {STYLES}\n{CODE}")


def test_a_new_kind_is_placed_named_and_given_a_road_and_a_generator(found):
    assert (found["outcome"], found["warnings"], found["filled_by"]) == ("honoured", [], "town")
    assert found["name"].endswith(" End")
    assert "road" in found["roads"]


def test_a_new_kind_with_turns_appears_unasked_on_its_own_sort_of_site(found):
    assert found["havens"] and all(found["havens"])


@pytest.mark.parametrize("style", STYLES)
def test_a_new_kind_is_drawn_with_its_symbol(found, style):
    marker = found["svg"][style].partition('data-kind="hamlet"')[2].partition("</g>")[0]
    assert "#place-village" in marker


def test_a_new_biome_is_described_and_drawn(found):
    assert found["description"].startswith("A hamlet on the heath")
    assert "#123456" in found["svg"]["hex"]
    assert all(REEDS in found["svg"][style] for style in ("parchment", "hex", "iso", "tiles"))
