"""Towns, districts and battle maps take their ground, plants and roofs from the biome above."""

import io
from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from PIL import Image

from generators import Context, InvalidOptions, Surroundings, generate
from generators.catalog.landmarks import LANDMARKS
from generators.catalog.landscapes import LANDSCAPES
from generators.map_view import MapView
from generators.sites.legend import CODE
from generators.surroundings import survey
from locations.generation.previews import preview_sheet
from locations.render import frame, render
from locations.tree.redaction import redact
from tests.oracles.battle_samples import BIOMES
from tests.oracles.town_samples import as_kept, district_of
from tests.oracles.towns import Cells


def shares(draft):
    cells = Cells(draft.representation_data)
    return Counter({name: len(each) / (cells.width * cells.height) for name, each in cells.of.items()})


@cache
def village(biome):
    around = Surroundings(biome=biome, roads=("north", "east"))
    return generate("town", seed=2, context=Context(kind="village", surroundings=around))


def wilds(seed=2, **around):
    return generate("battle", seed=seed, context=Context(surroundings=Surroundings(**around)))


@pytest.mark.parametrize(
    ("biome", "ground"), [("desert", "sand"), ("ice", "snow"), ("volcanic waste", "ash")]
)
def test_every_map_down_to_a_building_has_the_ground_of_the_biome(biome, ground):
    district = district_of(village(biome).children[0])
    for draft in (village(biome), district, wilds(biome=biome), wilds(biome=biome, terrain="hills")):
        assert shares(draft).most_common(1)[0][0] == ground and shares(draft)["grass"] < 0.01
    house = district.children[0]
    around = survey(district.representation_data, house.map_x, house.map_y)
    building = generate("building", seed=1, context=Context(brief=house.brief, surroundings=around))
    assert around.biome == biome and not shares(building)["grass"]


def test_the_country_around_a_village_suits_its_biome():
    plain, ice, marsh, jungle = map(shares, map(village, ("grassland", "ice", "swamp", "rainforest")))
    assert plain["field"] > 0.2 > 0.03 > ice["field"] + ice["forest"]
    assert marsh["shallows"] > 0.1 > plain["shallows"] and jungle["forest"] > 0.4 > plain["forest"]


def test_a_kept_district_keeps_the_biome_of_its_town():
    context = Context(kind="village", kept=(as_kept(village("desert").children[0]),))
    assert generate("town", seed=5, context=context).representation_data["extra"]["biome"] == "desert"
    with pytest.raises(InvalidOptions, match="lies in the biome desert"):
        generate("town", seed=5, options={"biome": "ice"}, context=context)


def test_mountains_have_cliffs_and_a_dozen_maps_have_many_focal_points():
    drafts = [wilds(seed, terrain="mountains", roads=("north", "south")) for seed in range(12)]
    assert sum(shares(each)["cliff"] > 0.01 for each in drafts) >= 9
    assert any(shares(each)["handcart"] for each in drafts) and len({each.name for each in drafts}) >= 5


def test_every_landmark_names_known_props_and_fits_a_default_map():
    for landmark in LANDMARKS.values():
        assert set(landmark.symbols.values()) <= CODE.keys() and max(map(len, landmark.rows)) <= 12


@pytest.mark.parametrize("biome", BIOMES)
def test_every_landscape_is_drawn_for_the_game_master_and_the_players_alike(biome):
    sheet = preview_sheet(wilds(biome=biome))
    players = replace(sheet, data=redact(MapView(sheet.data), [], []))
    assert sheet.data["extra"]["landscape"] in LANDSCAPES
    assert render(sheet, format="svg") == render(players, format="svg")


def test_roofs_are_pale_in_the_desert_and_red_on_the_plains():
    def roofs(biome):
        district = district_of(village(biome).children[0])
        sheet, cells = replace(preview_sheet(district), places=()), Cells(district.representation_data)
        pixels = np.asarray(Image.open(io.BytesIO(render(sheet, style="painted", width=500))).convert("RGB"))
        view = frame(sheet, "painted")
        spots = (view.to_picture(x + 0.5, y + 0.5) for x, y in map(cells.xy, cells.named("building")))
        return np.median([pixels[int(y * 500 / view.width), int(x * 500 / view.width)] for x, y in spots], 0)

    (red, green, _), (_, pale, _) = roofs("grassland"), roofs("desert")
    assert red > green + 25 and pale > green + 50
