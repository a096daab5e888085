"""Biomes, realms, symbols, edits, parties, windows and layers, on small worlds that are typed out."""

import math
from dataclasses import replace
from functools import cache
from io import BytesIO
from itertools import combinations, product

import numpy as np
import pytest
from PIL import Image
from shapely import MultiLineString, Point

from generators.catalog.biomes import zones
from generators.map_schema import map_fault
from generators.map_view import MapView
from locations import InvalidInput
from locations.render import frame, render
from locations.render.registry import LAYERS
from locations.tree.fog import explored_part
from locations.tree.seen_cells import SeenCells
from locations.tree.sheet_marks import ways_out
from locations.values import Marker
from tests.oracles.sheets import crypt, place, typed
from tests.oracles.svg_reader import SVG, Picture

STYLES = ("parchment", "painted", "hex", "iso", "political")
FLAT = ("parchment", "painted", "political")
QUICK_FIRST = (
    "parchment",
    "hex",
    *(pytest.param(each, marks=pytest.mark.slow) for each in ("painted", "iso", "political")),
)
WIDTH, HEIGHT = 400, 20
TERRAIN = {
    "~": ("ocean", False, False, "#2a5599"),
    ".": ("plains", True, False, "#a9c46c"),
    "f": ("forest", True, False, "#447744"),
    "M": ("mountains", True, False, "#888888"),
    "x": ("crystal", True, False, "#ff00ff"),
}
KINDS = ("castle", "tower", "mine", "temple", "inn")
WEST, EAST = ([[x, 10] for x in span] for span in (range(100, 151), range(150, 301)))


def layer(legend, owner):
    """A layer whose index depends on the column, and is 0 at sea."""
    grid = [[owner(x) * (20 <= x < 380 and 2 <= y < 18) for x in range(WIDTH)] for y in range(HEIGHT)]
    return {"legend": legend, "grid": grid}


def land(cells=(), places=(), name="Varn", **parts):
    """A long, low island, which is quick to draw."""
    rows = [["." if 20 <= x < 380 and 2 <= y < 18 else "~" for x in range(WIDTH)] for y in range(HEIGHT)]
    for (x, y), symbol in dict(cells).items():
        rows[y][x] = symbol
    options = {"terrain": TERRAIN, "type": "world_map", "theme": None, "cell_size_m": 1000}
    sheet = typed(["".join(row) for row in rows], name=name, places=places, **options, **parts)
    assert map_fault(sheet.data) is None
    return sheet


def kingdoms(cells=()):
    """Two realms that meet at x = 200, and a road with a bridge."""
    realms = [
        {"name": "", "color": "#000000"},
        {"name": "Westmark", "color": "#d02020", "capital": "garth"},
        {"name": "Sarrakh", "color": "#2020d0"},
    ]
    places = [
        place(2, "Highgarth", "city", 100, 10, key="garth"),
        place(3, "Aln Bridge", "bridge", 150, 10),
        place(4, "Zar", "town", 300, 10),
        *(place(5 + at, f"A {kind}", kind, 320 + 12 * at, 8) for at, kind in enumerate(KINDS)),
    ]
    return land(
        cells,
        places,
        realms=layer(realms, lambda x: 1 + (x >= 200)),
        roads=[{"kind": "road", "points": each} for each in (WEST, EAST)],
        named_areas=[{"type": "plain", "name": "The Reach", "rects": [[25, 3, 50, 14]], "label": [[50, 10]]}],
    )


def as_party(sheet, columns=range(80, 140)):
    seen = SeenCells.of(set(product(columns, range(HEIGHT))))
    data = explored_part(sheet.view, seen)
    return replace(
        sheet,
        data=data,
        places=tuple(each for each in sheet.places if each.cell in seen),
        markers=(Marker("Red Company", 120.5, 10.5),),
        ways_out=ways_out(sheet.view, MapView(data), seen),
    )


def picture(sheet, style, **options):
    return Picture(render(sheet, style=style, format="svg", **options))


def pixels(sheet, style, **options):
    """The picture at one pixel to a unit, without anything that could cover the ground."""
    png = render(sheet, style=style, hide=("labels", "key", "grid", "ornaments"), **options)
    return np.asarray(Image.open(BytesIO(png)).convert("RGB"), int)


def around(image, view, x, y, reach):
    column, row = (round(each) for each in view.to_picture(x, y))
    return image[row - reach : row + reach, column - reach : column + reach].reshape(-1, 3)


@cache
def drawn(style):
    return picture(kingdoms(), style)


@pytest.mark.parametrize("style", STYLES)
def test_realms_have_a_border_a_name_and_a_crowned_capital(style):
    found, view = drawn(style), frame(kingdoms(), style)
    border = np.concatenate(found.lines(found.find("borders")[0][-1]))
    columns = [view.to_cell(*point)[0] for point in border]
    assert max(abs(x - 200) for x in columns) < (8 if style in ("hex", "iso") else 0.6)
    words = " ".join(found.words("labels"))
    assert all(name in words for name in ("WESTMARK", "SARRAKH", "The Reach"))
    crowned = [each for each in found.find("place") if each.find(f"{SVG}path[@class='capital']") is not None]
    assert [each.get("data-id") for each in crowned] == ["2"]


def test_the_political_style_fills_each_realm_with_its_colour():
    image, view = pixels(kingdoms(), "political"), frame(kingdoms(), "political")
    west, east = (np.median(around(image, view, x, 6, 8), axis=0) for x in (190, 210))
    assert west[0] - west[2] > 40 < east[2] - east[0]


@pytest.mark.parametrize("style", STYLES)
def test_castles_towers_mines_temples_and_inns_have_their_own_symbols(style):
    found = drawn(style)
    used = {each.get("data-kind"): each.find(f"{SVG}use").get("href") for each in found.find("place")}
    shapes = {str([part.attrib for part in found.ids[used[kind][1:]].iter()][1:]) for kind in KINDS}
    assert len(shapes) == len(KINDS)
    assert {kind.capitalize() for kind in KINDS} <= set(found.words("key"))


@pytest.mark.parametrize("style", QUICK_FIRST)
def test_every_biome_is_in_the_key_and_looks_unlike_the_others(style):
    legend = [{"name": "sea", "color": "#000000"}] + [
        {"name": name, "color": zone.color, "symbol": zone.symbol} for name, zone in zones().items()
    ]
    across = 360 / len(zones())
    sheet = land(biomes=layer(legend, lambda x: 1 + int((x - 20) // across)))
    assert {name.capitalize() for name in zones()} <= set(picture(sheet, style).words("key"))
    image, view = pixels(sheet, style), frame(sheet, style)
    looks = [around(image, view, 20 + across * (at + 0.5), 10, 12).mean(axis=0) for at in range(len(zones()))]
    assert min(math.dist(*pair) for pair in combinations(looks, 2)) > 2


@pytest.mark.parametrize("style", QUICK_FIRST)
def test_one_painted_cell_shows_at_its_spot(style):
    cells = {(101, 9): "f", (202, 10): "M", (303, 11): "x"}
    before, after = (pixels(land(each), style) for each in ((), cells))
    change, view = np.abs(after - before), frame(land(), style)
    for x, y in cells:
        assert (around(change, view, x + 0.5, y + 0.5, 45).max(axis=1) > 24).sum() > 12, cells[x, y]


@pytest.mark.parametrize("style", QUICK_FIRST)
def test_closed_roads_are_barred_and_a_bridge_only_if_no_way_over_it_is_open(style):
    def barred(found):
        return [each.get("data-id") for each in found.find("place") if each.find(f"{SVG}g") is not None]

    half, whole = (picture(replace(kingdoms(), closed=ways), style) for ways in ((WEST[::-1],), (WEST, EAST)))
    assert (drawn(style).find("closed"), "Closed" in half.words("key")) == ([], True)
    assert (barred(half), barred(whole)) == ([], ["3"])
    view = frame(kingdoms(), style)
    shut, open_ = (half.lines(half.find(name)[0][0]) for name in ("closed", "roads"))
    for x, near, far in ((125, shut, open_), (225, open_, shut)):
        spot = Point(view.to_picture(x, 10.5))
        assert MultiLineString(near).distance(spot) < 45 < MultiLineString(far).distance(spot)


@pytest.mark.parametrize("style", STYLES)
def test_a_party_sees_its_banner_and_the_way_on_and_nothing_unseen(style):
    window = (0, 0, WIDTH, HEIGHT)
    svg, other = (
        render(as_party(kingdoms(cells)), style=style, format="svg", window=window)
        for cells in ((), {(x, 9): "M" for x in (*range(60, 80), *range(140, 200))})
    )
    found, view = Picture(svg), frame(kingdoms(), style)
    assert svg == other
    assert not {"Zar", "SARRAKH"} & set(found.words())
    assert "Red Company" in found.words("labels")
    assert math.dist(found.origin(found.find("party")[0][1]), view.to_picture(120.5, 10.5)) < 47
    arrows = MultiLineString([found.lines(each[0])[0] for each in found.find("way-out")])
    assert arrows.distance(Point(view.to_picture(140, 10.5))) < 47


@pytest.mark.parametrize("style", FLAT)
def test_the_unexplored_shows_neither_land_nor_sea(style):
    sheet, window = (
        as_party(kingdoms(dict.fromkeys(product(range(200, 240), range(9)), "~"))),
        (0, 0, WIDTH, HEIGHT),
    )
    image, view = pixels(sheet, style, window=window), frame(sheet, style, window=window)
    ashore, afloat, known = (np.median(around(image, view, x, 6, 8), axis=0) for x in (180, 220, 110))
    assert math.dist(ashore, afloat) < 45
    assert math.dist(ashore, known) > 12


def test_a_partys_picture_closes_in_on_what_it_knows_except_in_hexes():
    sheet = as_party(kingdoms())
    assert frame(sheet).matrix[0] > 2 * frame(kingdoms()).matrix[0]
    assert frame(sheet, "hex") == frame(kingdoms(), "hex")


@pytest.mark.parametrize("style", STYLES)
def test_a_window_holds_its_own_places_where_its_frame_says(style):
    sheet, window = kingdoms(), (290, 6, 48, 6)
    found, view = picture(sheet, style, window=window), frame(sheet, style, window=window)
    assert found.size == [view.width, view.height]
    assert set(found.markers()) == {4, 5, 6}
    assert math.dist(found.markers()[4], view.to_picture(300.5, 10.5)) < (0.1 if style in FLAT else 47)
    assert (found.collisions(), found.cut_off()) == (set(), set())


def test_a_crowded_world_names_its_greater_places_and_a_window_the_rest():
    villages = [place(10 + at, f"Ham{at}", "village", 21 + at, 3 + at * 5 % 14) for at in range(350)]
    cities = [place(2 + at, f"City{at}", "city", 40 + 45 * at, 10) for at in range(8)]
    sheet = land(places=villages + cities)
    whole, close = (picture(sheet, "political", window=each) for each in (None, (100, 0, 60, 20)))
    inside = {each.name for each in villages if 100 <= each.map_x < 160}
    assert len(whole.markers()) == 358
    assert {each.name for each in cities} <= set(whole.words("labels"))
    assert len(inside & set(whole.words("labels"))) < 20
    assert len(inside & set(close.words("labels"))) > 55


def test_a_window_is_cut_to_the_map():
    assert frame(land(), window=(-50, -5, 100, 500)) == frame(land(), window=(0, 0, 50, HEIGHT))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"window": (400, 0, 5, 5)}, "misses crypt, which is 400×20"),
        ({"window": (0, 0, 0, 5)}, "at least 1 by 1"),
        ({"window": (0, 0, 5.5, 5)}, "whole cells"),
        ({"window": "0,0,5,5"}, "x, y, width and height"),
        ({"hide": ["rods"]}, "no layer 'rods'.*roads"),
        ({"hide": 7}, "no layer '7'"),
    ],
)
def test_a_wrong_window_or_layer_is_refused(options, words):
    with pytest.raises(InvalidInput, match=words):
        render(land(), **options)


def test_a_site_has_layers_but_no_windows():
    assert "Porch" in picture(crypt(), "parchment").words()
    assert picture(crypt(), "parchment", hide=LAYERS).words() in ([], ["S"])
    with pytest.raises(InvalidInput, match="Only a world"):
        render(crypt(), window=(0, 0, 5, 5))


@pytest.mark.parametrize("style", STYLES)
def test_with_every_layer_hidden_only_the_land_and_its_places_remain(style):
    found = picture(kingdoms(), style, hide=LAYERS)
    assert (found.words(), found.find("borders"), found.size) == ([], [], drawn(style).size)
    assert not any(len(each) for each in found.find("roads"))
    assert set(found.markers()) == set(drawn(style).markers()) - {3}


@pytest.mark.parametrize(
    ("hidden", "gone"),
    [
        ("borders", {"borders"}),
        (" Key, grid", {"key", "grid"}),
        ("labels", {"labels"}),
        ("ornaments", {"title"}),
    ],
)
def test_hiding_a_layer_leaves_the_others(hidden, gone):
    found = picture(kingdoms(), "political", hide=hidden)
    assert {name for name in ("borders", "key", "grid", "labels", "title") if not found.find(name)} == gone


@pytest.mark.slow
def test_worlds_differ_in_their_ornaments():
    def pens(part):
        paths = part.iter(f"{SVG}path")
        return [
            [path.get(key) for key in ("fill", "stroke", "stroke-width", "stroke-dasharray")]
            for path in paths
        ]

    def ornaments(name):
        found = picture(land(name=name), "parchment", window=(382, 9, 18, 2), hide=["key", "grid"])
        bands = [each for each in found.root.iter(f"{SVG}path") if each.get("stroke-dasharray")]
        parts = bands, *(found.find(each) for each in ("title", "compass", "sight"))
        return tuple(str([*map(pens, each)]) for each in parts)

    found = [ornaments(f"World {number}") for number in range(8)]
    assert len(set(found)) == 8
    assert all(len(set(designs)) > 1 for designs in zip(*found, strict=True))


@pytest.mark.parametrize("style", ["political", pytest.param("iso", marks=pytest.mark.slow)])
def test_a_biomes_symbol_cannot_add_markup(style):
    odd = {"name": "odd", "color": "#aabbcc", "symbol": 'a"/><script>&', "scatter": [16, 0.9]}
    sheet = land(biomes=layer([{"name": "water", "color": "#2a5599"}, odd], lambda _: 1))
    svg = render(sheet, style=style, format="svg")
    assert b"<script>" not in svg and b'href="#' in svg and b"&lt;script&gt;" in svg
