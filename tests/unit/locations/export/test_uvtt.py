import json
import math
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from locations.errors import InvalidInput, LocationsWarning
from locations.export import uvtt
from locations.export.formats import export_floors
from tests.oracles.sheets import CRYPT, crypt, names, noise, place, typed
from tests.oracles.vtt import exported, floods, greys_under_walls, picture, points, unrasterized


@cache
def crypt_document(theme, style):
    """An export with its picture, which several tests read."""
    return exported(crypt(theme), style=style)


@pytest.fixture
def no_picture(monkeypatch):
    monkeypatch.setattr(uvtt, "vtt_picture", lambda *_: b"")


@pytest.mark.parametrize("shut", [False, True])
@pytest.mark.parametrize("theme", ["crypt", "cave", None])
def test_a_flood_over_the_walls_equals_one_over_the_grid(theme, shut, no_picture):
    double_door = typed("#....# ##++## #....#", theme=theme)
    for sheet in [crypt(theme), double_door, *(noise(seed, theme=theme) for seed in range(12))]:
        by_walls, by_grid = floods(sheet, exported(sheet), shut=shut)
        assert by_walls == by_grid


@pytest.mark.parametrize("style", ["parchment", "painted"])
@pytest.mark.parametrize("theme", ["crypt", "cave"])
def test_the_walls_lie_on_the_pictures_walls(theme, style):
    document = crypt_document(theme, style)
    assert greys_under_walls(document).max() < 70
    grey = np.asarray(picture(document).convert("L"))
    floors = [(x, y) for (x, y), name in names(crypt()).items() if name == "floor"]
    assert np.median([grey[100 * y + 50, 100 * x + 50] for x, y in floors]) > 140


def test_a_pillar_is_round_unless_it_blocks_a_way():
    document = exported(typed("####### #o..#.# #...o.# #...#.# #######"), style="parchment")
    assert sorted(map(len, document["line_of_sight"])) == [5, 5, 9]
    assert greys_under_walls(document).max() < 70


def test_floors_of_different_sizes_are_padded_to_one(no_picture):
    files = export_floors({"a": typed("... ..."), "b": typed(". . . .")}, "uvtt", False, None)
    assert [json.loads(each)["resolution"]["map_size"] for each in files.values()] == [{"x": 3, "y": 4}] * 2


@pytest.mark.parametrize(
    ("size", "pixels"),
    [
        ((60, 48), 100),
        ((80, 80), 100),
        ((81, 80), 70),
        ((163, 9), 100),
        ((164, 9), 70),
        ((114, 114), 70),
        ((156, 132), 40),
        ((400, 9), 40),
        ((400, 400), 20),
    ],
)
def test_a_large_map_gets_fewer_pixels_to_a_square(size, pixels, no_picture):
    assert exported(typed(["#" * size[0]] * size[1]))["resolution"]["pixels_per_grid"] == pixels


def test_it_has_every_field_that_importers_read():
    document = crypt_document("crypt", "painted")
    assert document["format"] == 0.3
    assert document["resolution"] == {
        "map_origin": {"x": 0, "y": 0},
        "map_size": {"x": 19, "y": 10},
        "pixels_per_grid": 100,
    }
    assert (picture(document).format, picture(document).size) == ("PNG", (1900, 1000))
    assert document["objects_line_of_sight"] == []
    assert document["environment"] == {"baked_lighting": False, "ambient_light": "ffffffff"}
    assert [light["position"] for light in document["lights"]] == [{"x": 16.5, "y": 2.5}]


def test_doors_are_closed_windows_are_not_and_secret_doors_are_neither(no_picture):
    portals = {points([portal["position"]])[0]: portal for portal in exported(crypt())["portals"]}
    assert {at: portal["closed"] for at, portal in portals.items()} == {
        (6.5, 2.5): True, (8.5, 2.5): True, (3.5, 4.5): True, (8.5, 7.5): True, (6.5, 7.5): False,
    }  # fmt: skip
    assert (portals[3.5, 4.5]["rotation"], points(portals[3.5, 4.5]["bounds"])) == (0, [(3, 4.5), (4, 4.5)])
    assert portals[6.5, 2.5]["rotation"] == math.pi / 2


@pytest.mark.parametrize("theme", ["crypt", "cave"])
def test_walls_are_merged_and_chained(theme, no_picture):
    for seed in range(12):
        lines = [points(line) for line in exported(noise(seed, theme=theme))["line_of_sight"]]
        for index, line in enumerate(lines):
            assert len(line) > 1
            assert all(line[-1] != other[0] for other in lines[:index] + lines[index + 1 :])
            for (ax, ay), (bx, by) in pairwise(np.diff(line, axis=0)):
                assert abs(ax * by - ay * bx) > 1e-9


@pytest.mark.parametrize("theme", ["crypt", "cave"])
def test_nothing_betrays_a_secret_door_a_name_or_a_number(theme, monkeypatch):
    unrasterized(monkeypatch)
    same = exported(crypt(theme)) == exported(typed(CRYPT.replace("S", "#"), theme=theme, name="Other"))
    assert same


def test_the_default_style_is_painted(monkeypatch):
    unrasterized(monkeypatch)
    same = exported(crypt()) == exported(crypt(), style="painted")
    assert same


def test_padding_to_a_square_moves_nothing():
    sheet = typed("##### #.+.# #####", places=[place(2, "Cell", x=1, y=1)])
    plain, padded = exported(sheet), exported(sheet, square=True)
    assert padded["resolution"]["map_size"] == {"x": 5, "y": 5}
    assert picture(padded).size == (500, 500)
    assert padded["line_of_sight"] == plain["line_of_sight"]
    assert greys_under_walls(padded).max() < 70


@pytest.mark.parametrize("symbol", ["#", "."])
def test_a_map_with_no_wall_face_has_empty_lists(symbol):
    document = exported(typed([symbol]))
    assert (document["line_of_sight"], document["portals"], document["lights"]) == ([], [], [])


@pytest.mark.parametrize(
    ("sheet", "options", "message"),
    [
        (typed("..", type="world_map"), {}, "overview"),
        (typed("..", theme="town"), {}, "district"),
        (typed(["." * (uvtt.MAX_SQUARES + 1)]), {}, "limit"),
        (typed(".."), {"style": "iso"}, "parchment"),
    ],
)
def test_refusals_say_what_to_do(sheet, options, message):
    with pytest.raises(InvalidInput, match=message):
        exported(sheet, **options)


def test_more_walls_than_some_tabletops_take_give_a_warning(no_picture):
    with pytest.warns(LocationsWarning, match=r"has 5,184 wall segments.*more than 5,000"):
        exported(typed(["#" * 73, "#." * 36 + "#"] * 36 + ["#" * 73]))
