"""What every style of world promises."""

import math
from dataclasses import replace
from functools import cache
from io import BytesIO

import numpy as np
import pytest
import resvg_py
from fontTools.agl import toUnicode
from fontTools.ttLib import TTFont
from PIL import Image
from shapely import LineString, MultiLineString, Point

from generators import generate
from locations.generation.previews import preview_sheet
from locations.render import frame, render
from locations.render.fonts import packaged_font
from tests.oracles.sheets import place, typed
from tests.oracles.svg_reader import SVG, Picture

DRAWN = ("parchment", "painted", "hex", "iso", "political")
STYLES = (*DRAWN, "tiles")
AWKWARD = '<b>Zoë & "Co"</b>'
TERRAIN = {
    "~": ("ocean", False, False, "#2a5599"),
    ".": ("plains", True, False, "#a9c46c"),
    "x": ("crystal", True, False, "#ff00ff"),
    "r": ("red tide", False, False, "#ff0000"),
}


def plugin_world(rows, **parts):
    return typed(rows, terrain=TERRAIN, type="world_map", theme=None, cell_size_m=1000, **parts)


def strip(middle, **parts):
    """A long, low world, which is quick to draw."""
    return plugin_world(["~" * 200] * 2 + [middle.center(200, "~")] * 8 + ["~" * 200] * 2, **parts)


def picture(sheet, style):
    return Picture(render(sheet, style=style, format="svg"))


def pixels(png):
    return np.asarray(Image.open(BytesIO(png)).convert("RGB")).astype(int)


@pytest.fixture(scope="module")
def svg(world):
    return cache(lambda style: render(world, style=style, format="svg"))


@pytest.fixture(scope="module")
def drawn(svg):
    return cache(lambda style: Picture(svg(style)))


@pytest.mark.parametrize("style", STYLES)
def test_shows_every_part_of_the_world(world, drawn, style):
    found = drawn(style)
    assert set(found.markers()) == {each.id for each in world.places if each.kind != "junction"}
    settled = {each.name for each in world.places if each.kind in ("city", "town", "port", "village")}
    assert settled <= set(found.words("labels"))
    assert world.location.name in found.words()
    assert all(len(found.find(part)[0]) for part in ("rivers", "roads", "scale-bar", "key"))
    assert {each["name"] for each in world.data["rivers"]} & set(found.words("labels"))
    assert {each["name"] for each in world.data["lakes"]} & set(found.words("labels"))


@pytest.mark.parametrize("style", STYLES)
def test_svg_is_small_and_needs_no_other_file(svg, drawn, style):
    links = {each.get("href") for each in drawn(style).root.iter()} - {None}
    assert all(link.startswith("data:image/") or link[1:] in drawn(style).ids for link in links)
    assert len(svg(style)) < 3_000_000


@pytest.mark.parametrize("style", STYLES)
def test_labels_do_not_overlap_or_leave_the_sheet(drawn, style):
    assert drawn(style).collisions() == set()
    assert drawn(style).cut_off() == set()


@pytest.mark.parametrize("style", STYLES)
def test_labels_do_not_overlap_in_a_crowd(style):
    sheet = preview_sheet(generate("wfc-world", seed=3, options={"size": (40, 8), "pins": ["plains@20,4"]}))
    crowd = [
        place(
            1000 + at, f"Åqgj {'W' * (at % 23)}", ("city", "ruin", "lair")[at % 3], at * 7 % 40, at * 5 % 31
        )
        for at in range(150)
    ]
    found = picture(replace(sheet, places=(*sheet.places, *crowd)), style)
    assert len(found.words("labels")) > 20
    assert (found.collisions(), found.cut_off()) == (set(), set())


@pytest.mark.parametrize("style", STYLES)
def test_markers_stand_where_the_frame_says(world, drawn, style):
    view, markers = frame(world, style), drawn(style).markers()
    assert drawn(style).size == [view.width, view.height]
    for each in world.places:
        if each.kind not in ("junction", "bridge", "ford"):
            x, y = view.to_picture(each.map_x, each.map_y)
            assert view.to_cell(x, y) == pytest.approx((each.map_x, each.map_y))
            if style == "iso":
                assert markers[each.id][0] == pytest.approx(x, abs=0.1)
                assert 0 < y - markers[each.id][1] < 100
            else:
                assert math.dist(markers[each.id], (x, y)) < (47 if style == "hex" else 0.1)


@pytest.mark.parametrize("style", STYLES)
def test_scale_bar_measures_the_map(world, drawn, style):
    found, view = drawn(style), frame(world, style)
    kilometres = float(found.words("scale-bar")[-1].removesuffix(" km"))
    chequers = np.concatenate(found.lines(found.find("scale-bar")[0].find(f"{SVG}path")))
    length = max(math.dist(chequers[0], each) for each in chequers)
    assert length == pytest.approx(
        math.dist(view.to_picture(0, 0), view.to_picture(kilometres, 0)), rel=0.015
    )


@pytest.mark.parametrize("style", STYLES)
def test_journey_lies_on_its_road_with_its_hours(drawn, style):
    found = drawn(style)
    (way,) = found.lines(found.find("journey")[0][0])
    roads = [line for path in found.find("roads")[0] for line in found.lines(path)]
    on_road = [MultiLineString(roads).distance(Point(each)) < 0.5 for each in way]
    assert all(on_road) or (style == "iso" and any(on_road))
    assert "31.4 hours" in found.words("labels")
    assert "Here to There: 31.4 hours (3.9 days)" in found.words("key")


@pytest.mark.parametrize("style", DRAWN)
@pytest.mark.parametrize("flow", [None, list(range(1, 103))])
def test_rivers_widen_downstream(style, flow):
    river = {"name": "Long", "points": [[x, 6] for x in range(49, 151)], "ends_in": "sea", "flow": flow}
    found = picture(strip("." * 104, rivers=[river]), style)
    (outline,) = found.lines(found.find("rivers")[0][0])
    half = len(outline) // 2
    banks = LineString(outline[:half]), LineString(outline[half:-1])
    widths = [banks[1].distance(banks[0].interpolate(share, normalized=True)) for share in (0.1, 0.5, 0.9)]
    assert widths[0] + 0.5 < widths[1] < widths[2] - 0.5


@pytest.mark.parametrize("style", DRAWN)
def test_names_are_drawn_as_typed(style):
    places = [place(2, AWKWARD, "town", 90, 5), place(3, "a\x00b\n]]>\ud800", '"><script>', 120, 5)]
    found = picture(strip("." * 100, places=places, name=AWKWARD), style)
    assert found.words().count(AWKWARD) == 2
    assert not {each.tag for each in found.root.iter()} & {f"{SVG}b", f"{SVG}script"}
    label = next(each for each in found.find("labels")[0] if each.find(f"{SVG}text").text == AWKWARD)
    assert "".join(letter(use) for use in label.findall(f"{SVG}use")) == AWKWARD.replace(" ", "")


@pytest.mark.parametrize("style", DRAWN)
def test_a_users_own_land_and_water_keep_their_colours(style):
    middle = "." * 30 + "x" * 30 + "r" * 30
    heights = [
        [{"~": -300, "r": -20}.get(each, 20) for each in row]
        for row in ["~" * 200] * 2 + [middle.center(200, "~")] * 8 + ["~" * 200] * 2
    ]
    sheet = strip(middle, heightfield=heights)
    view = frame(sheet, style)
    image = pixels(render(sheet, style=style, width=round(view.width / 4)))

    def colour(x):
        column, row = (round(each / 4) for each in view.to_picture(x, 6))
        return np.median(image[row - 3 : row + 3, column - 3 : column + 3].reshape(-1, 3), axis=0)

    (red, green, blue), tide, sea = colour(100), colour(130), colour(170)
    assert min(red, blue) > green + 60
    assert tide[0] - tide[1] > sea[0] - sea[1] + 40


@pytest.mark.slow
@pytest.mark.parametrize("style", DRAWN)
@pytest.mark.parametrize(
    "rows", [["."], ["~~~"], ["~." * 512], ["."] * 1024], ids=["cell", "sea", "row", "column"]
)
def test_any_valid_map_is_drawn(style, rows):
    dot = {"name": "", "points": [[0, 0]]}
    parts = {
        "rivers": [dot | {"ends_in": "river"}],
        "ranges": [dot],
        "roads": [{"kind": kind, "points": [[0, 0]]} for kind in ("sea", "canal")],
        "crossings": [{"kind": "ferry", "x": 0, "y": 0}],
    }
    found = picture(plugin_world(rows, places=[place(2, "", "town", 0, 0)], **parts), style)
    assert list(found.markers()) == [2]
    assert "nan" not in "".join(each.get("d", "") + each.get("transform", "") for each in found.root.iter())


@pytest.mark.slow
@pytest.mark.parametrize("style", ["parchment", "iso"])
def test_png_is_the_svg(world, svg, style):
    """The PNG takes short cuts for the ground and the trees, which must not show."""
    ours = pixels(render(world, style=style))
    plain = pixels(resvg_py.svg_to_bytes(svg(style).decode(), skip_system_fonts=True))
    blocks = (ours - plain)[: len(ours) // 8 * 8].reshape(-1, 8, ours.shape[1] // 8, 8, 3).mean(axis=(1, 3))
    assert np.abs(blocks).mean() < 1.5
    assert np.abs(blocks).max() < 30


def test_the_same_world_gives_the_same_picture(world, svg):
    assert render(world, format="svg") == svg("parchment")


def test_secret_places_are_ringed_for_the_game_master():
    def key(secret):
        return picture(strip("." * 50, places=[place(2, "Lair", "ruin", 99, 5, secret=secret)]), "hex").words(
            "key"
        )

    assert "Secret" in key(True)
    assert "Secret" not in key(False)


def test_hexes_have_one_sign_and_one_coordinate_each(drawn):
    found = drawn("hex")
    hexes = [
        ring for path in found.find("hexes")[0] if path.get("fill") != "none" for ring in found.lines(path)
    ]
    centres = np.array([np.mean(ring[:6], axis=0) for ring in hexes])
    signs = np.array([found.origin(use) for use in found.find("terrain")[0]])
    homes = np.linalg.norm(signs[:, None] - centres, axis=2).argmin(axis=1)
    assert sorted(homes) == list(range(len(hexes)))
    coordinates = found.words("coordinates")
    assert (len(set(coordinates)), coordinates[:2]) == (len(hexes), ["0101", "0102"])


def test_roads_cross_hexes_and_rivers_run_between_them(drawn):
    found = drawn("hex")
    hexes = [
        ring for path in found.find("hexes")[0] if path.get("fill") != "none" for ring in found.lines(path)
    ]
    centres = np.array([np.mean(ring[:6], axis=0) for ring in hexes])

    def nearest_two(class_):
        points = np.concatenate(found.lines(found.find(class_)[0][-1]))[::3]
        return np.sort(np.linalg.norm(points[:, None] - centres, axis=2))[:, :2].T

    first, second = nearest_two("rivers")
    assert (second - first).max() < 11
    first, second = nearest_two("roads")
    assert (first + second).max() < 58 + 6


def test_tiles_show_the_pins_and_a_legend():
    sheet = preview_sheet(
        generate("wfc-world", seed=1, options={"size": (16, 12), "pins": ["mountains@8,6"]})
    )
    found = picture(sheet, "tiles")
    (pin,) = (each for each in found.find("pin") if each[0].text == "mountains")
    assert found.lines(pin[1])[0][0] == pytest.approx(frame(sheet, "tiles").to_picture(32, 24), abs=0.1)
    used = {sheet.data["wfc"]["tiles"][each] for row in sheet.data["wfc"]["grid"] for each in row}
    assert used <= set(found.words("legend"))


def test_a_strait_narrower_than_a_hex_still_parts_two_islands():
    assert picture(strip("." * 50 + "~" + "." * 50), "hex").find("straits")
    assert not picture(strip("." * 101), "hex").find("straits")


def letter(use):
    """The character whose glyph a `<use>` shows, by the glyph's name in the font file."""
    _, face, number = use.get("href").split("-")
    with TTFont(packaged_font(face).path) as font:
        return toUnicode(font.getGlyphName(int(number)))
