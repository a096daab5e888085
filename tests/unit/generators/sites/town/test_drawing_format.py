"""`extra.drawing` is a stored format, which docs/map-format.md describes."""

import hashlib
import json
import re
from pathlib import Path

import pytest

from generators.sites.urban.terrain import urban_legend
from generators.sites.urban.vector_map import Tier

TIERS = [
    "ground",
    "country",
    "paving",
    "neighbours",
    "blocks",
    "plots",
    "streets",
    "walls",
    "towers",
    "water",
    "piers",
    "bridges",
    "gates",
    "props",
]
MANUAL = Path(__file__).parents[5] / "docs" / "map-format.md"


@pytest.fixture
def drawings(port, maps):
    return {key: data["extra"]["drawing"] for key, data in {"town": port.representation_data, **maps}.items()}


def is_outline(values, least=3):
    return len(values) % 2 == 0 and len(values) >= 2 * least and all(type(v) in (int, float) for v in values)


def test_the_tiers_and_their_order_are_as_documented():
    row = next(line for line in MANUAL.read_text("utf-8").splitlines() if line.startswith("| `tier`"))
    assert [tier.name.lower() for tier in Tier] == re.findall(r"`(\w+)`", row)[1:] == TIERS


def test_layers_are_in_the_order_of_painting_and_name_known_terrain(drawings):
    names = {entry["name"] for entry in urban_legend().entries}
    for layers in (drawing["layers"] for drawing in drawings.values()):
        order = [TIERS.index(layer["tier"]) for layer in layers]
        assert order and order == sorted(order)
        for layer in layers:
            assert layer.keys() - {"width"} == {"tier", "terrain", "shapes"} and layer["terrain"] in names
            assert all(is_outline(shape, 1 if "width" in layer else 3) for shape in layer["shapes"])


def test_a_town_has_layers_and_houses_without_doors(drawings):
    assert drawings["town"].keys() == {"layers", "houses"}
    assert {key for house in drawings["town"]["houses"] for key in house} == {"parts", "landmark"}


def test_a_districts_houses_match_its_areas_and_doors(maps):
    for data in maps.values():
        drawing, terrain = data["extra"]["drawing"], data["terrain"]
        assert drawing.keys() == {"layers", "houses", "border", "neighbours"}
        assert all(map(is_outline, drawing["border"] + drawing["neighbours"]))
        for house, area in zip(drawing["houses"], data["areas"], strict=True):
            assert house.keys() - {"landmark"} == {"parts", "door"} and all(map(is_outline, house["parts"]))
            assert house.get("landmark") in (None, "hall", "keep", "temple")
            x, y = house["door"]
            assert terrain["legend"][terrain["grid"][y][x]]["name"] == "door"
            assert any(left <= x < left + w and top <= y < top + h for left, top, w, h in area["rects"])


def test_a_seed_gives_the_same_drawings(drawings):
    assert (
        hashlib.sha256(json.dumps(drawings, sort_keys=True).encode()).hexdigest()[:16] == "870a4e4708021971"
    )
