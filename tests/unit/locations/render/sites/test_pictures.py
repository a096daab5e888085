import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import ImageColor

from generators.sites.legend import Legend
from locations.errors import InvalidInput
from locations.render import render
from locations.values import Journey
from tests.oracles.sheets import crypt, names, noise, place, sampler, typed

STYLES = ("parchment", "painted")
THEMES = ("crypt", "cave", "interior", "outdoors", None, pytest.param("unknown", marks=pytest.mark.slow))
SVG = "{http://www.w3.org/2000/svg}"
ODD_NAME = '<b>Zoë & "Co"</b>'


def svg(sheet, style="parchment"):
    return render(sheet, style=style, format="svg")


def words(sheet, style="parchment"):
    return [each.text for each in ElementTree.fromstring(svg(sheet, style)).iter(f"{SVG}text")]


def rooms(count, description=""):
    places = [
        place(i + 1, f"Room {i}", x=i % 30, y=i // 30, number=i, description=description)
        for i in range(1, count + 1)
    ]
    return typed(["." * 30] * 20, places=places)


@pytest.mark.parametrize("style", STYLES)
def test_the_frame_says_where_floor_and_walls_are_drawn(style):
    sheet = replace(crypt(), places=())
    colour, ground = sampler(sheet, style, 1000), names(sheet)
    floors = [cell for cell, name in ground.items() if name == "floor"]
    assert min(colour(x + 0.5, y + 0.5).mean() for x, y in floors) > 100
    assert max(colour(x + 0.5, y).mean() for x, y in floors if ground[x, y - 1] == "wall") < 70


@pytest.mark.parametrize("style", STYLES)
def test_a_level_has_its_title_numbers_key_symbols_and_scale(style):
    written = set(words(crypt(), style))
    assert written >= {"Crypt", "1", "Porch", "Cold air.", "Hoard (secret)", "Door", "Stairs down", "N"}
    assert any(re.fullmatch(r"\d+ ft", each) for each in written)


def test_names_are_drawn_as_typed():
    places = [place(2, ODD_NAME, x=1, y=1, number=1, description=ODD_NAME), place(3, ODD_NAME, "camp", 3, 2)]
    sheet = typed(["." * 12] * 5, name=ODD_NAME, places=places)
    assert words(sheet).count(ODD_NAME) == 4
    assert b"<b>" not in svg(sheet)


@pytest.mark.parametrize("style", STYLES)
def test_a_plugins_map_is_drawn_from_its_legend(style):
    terrain = {"a": ("ash", True, False, "#8a8580"), "L": ("<lava>", False, False, "#e0501a")}
    sheet = typed("aaaaaa aLLLaa aLLLaa aLLLaa aaaaaa", theme=None, terrain=terrain)
    assert {"Ash", "<lava>", "impassable"} <= set(words(sheet, style))
    colour = sampler(sheet, style)
    lava, ash = colour(2.4, 2.3), colour(4.6, 2.3)
    assert lava[0] - lava[2] > ash[0] - ash[2] + 30
    assert style != "painted" or abs(lava - ImageColor.getrgb("#e0501a")).max() < 30


def test_a_plugins_roads_and_rivers_are_drawn():
    bare = typed([",,,,,"] * 3, theme=None)
    lines = {"rivers": [{"name": "", "points": [[0, 1], [4, 1]], "ends_in": "sea"}]}
    red, _, blue = sampler(replace(bare, data=bare.data | lines), "painted")(2.5, 1.5)
    assert blue > red + 50


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("theme", THEMES)
def test_any_mixture_of_terrain_gives_a_sound_svg(theme, style):
    legend = Legend().entries
    grid = np.random.default_rng(1).permutation(3 * len(legend)).reshape(-1, 3).T % len(legend)
    every = typed(["." * len(legend)] * 3, theme=theme)
    every = replace(every, data=every.data | {"terrain": {"legend": legend, "grid": grid.tolist()}})
    specks = (typed([row], theme=theme) for row in ("#", ".", "+", "~", "T", "#S."))
    for sheet in (every, noise(3, theme=theme), *specks):
        source = svg(sheet, style).decode()
        ids = [each.get("id") for each in ElementTree.fromstring(source).iter() if each.get("id")]
        assert len(ids) == len(set(ids))
        assert set(re.findall(r'(?:href="|url\()#([^")]+)', source)) <= set(ids)
        assert not re.search(r"\b(nan|inf|None)\b", re.sub(r'"data:[^"]*"', "", source))


@pytest.mark.parametrize("style", STYLES)
def test_a_picture_is_the_same_each_time(style):
    assert svg(crypt("cave"), style) == svg(crypt("cave"), style)


def test_descriptions_are_wrapped_whole_while_there_is_room():
    text = "A long low hall, where water drips from the vault and gathers in a shallow stone basin."
    assert " ".join(words(rooms(12, text))).count(text) == 12
    assert any(each.endswith("…") for each in words(rooms(1, "x" * 5000)))


def test_a_long_key_drops_descriptions_and_then_counts_what_it_leaves_out():
    crowded = words(rooms(90, "Dust."))
    assert "Room 90" in crowded and "Dust." not in crowded
    written = words(rooms(400))
    (more,) = (int(found[1]) for each in written if (found := re.fullmatch(r"and (\d+) more", each)))
    assert sum(each.startswith("Room ") for each in written) + more == 400


def test_a_level_is_titled_with_its_dungeon_and_tells_its_story():
    story = "Its doors were sealed from the inside, and those who sealed them were never seen to leave again."
    level = replace(crypt(), whole=place(9, "Werlen Deep", "dungeon", description=story))
    written = words(level)
    assert {"Werlen Deep", "Crypt, 95 × 50 ft"} <= set(written) and story in " ".join(written)


def test_sloping_ground_has_contours_and_level_ground_has_none():
    flat, steep = (
        typed(["," * 20] * 20, heightfield=[[rise * y] * 20 for y in range(20)]) for rise in (0, 1)
    )
    assert "Level, 100 × 100 ft, contours 3 m apart" in words(steep)
    assert "Level, 100 × 100 ft" in words(flat)


def test_a_journey_is_drawn_with_its_time():
    sheet = replace(crypt(), journey=Journey("Porch", "Hall", 0.05, ([[3, 2], [4, 2], [10, 2]],)))
    assert "From Porch to Hall, 3 min" in words(sheet)
    assert b'class="journey"' in svg(sheet)


def test_a_world_style_is_refused_with_those_that_fit():
    with pytest.raises(InvalidInput, match=r"for worlds.*parchment, painted"):
        render(crypt(), style="hex")
