"""Pictures of towns and districts, which are drawn from outlines and must agree with the grid."""

import io
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from generators import Context, generate
from locations.generation.previews import preview_sheet
from locations.render import frame, render
from tests.oracles.towns import Cells

ODD_NAME = '<b>Zoë & "Co"</b>'


@pytest.fixture(scope="module")
def docks(districts):
    return districts["docks-1"]


def words(sheet, style):
    root = ElementTree.fromstring(render(sheet, style=style, format="svg"))
    return [each.text for each in root.iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("style", ["parchment", "painted"])
def test_every_district_and_notable_building_is_named(port, docks, style):
    text = " ".join(words(preview_sheet(port), style))
    assert [child.name for child in port.children if child.name.upper() not in text] == []
    sheet = preview_sheet(docks)
    sheet = replace(sheet, location=sheet.location._replace(name=ODD_NAME))
    names = {child.name for child in docks.children if child.kind == "building"}
    assert {ODD_NAME, *names} <= set(words(sheet, style))


def test_a_district_names_its_streets_and_a_village_its_tavern(docks):
    streets = {each["name"] for each in docks.representation_data["named_areas"]}
    assert len(streets & set(words(preview_sheet(docks), "parchment"))) >= len(streets) / 2
    village = generate("town", seed=1, context=Context(kind="village"))
    assert "Tavern" in words(preview_sheet(village), "parchment")


def test_water_streets_and_roofs_lie_where_the_grid_has_them(docks):
    sheet, cells = replace(preview_sheet(docks), places=()), Cells(docks.representation_data)
    pixels = np.asarray(Image.open(io.BytesIO(render(sheet, width=900))).convert("RGB"), int)
    view = frame(sheet)

    def colours(name):
        spots = (view.to_picture(x + 0.5, y + 0.5) for x, y in map(cells.xy, cells.named(name)))
        return np.array([pixels[int(y * 900 / view.width), int(x * 900 / view.width)] for x, y in spots]).T

    red, _, blue = colours("water")
    assert (blue > red).mean() > 0.9
    assert (colours("street")[0] > 235).mean() > 0.8
    assert (colours("building")[0] < 235).mean() > 0.95


def test_a_map_without_its_outlines_is_drawn_from_its_cells(docks):
    sheet = preview_sheet(docks)
    bare = replace(sheet, data={key: value for key, value in sheet.data.items() if key != "extra"})
    assert docks.children[0].name in words(bare, "parchment")
