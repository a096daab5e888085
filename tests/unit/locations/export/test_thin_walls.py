"""Universal VTT files of buildings, whose walls are drawn thin."""

import math

import numpy as np
import pytest

from generators import generate
from locations.export import uvtt
from locations.values import Location, Sheet
from tests.oracles import buildings
from tests.oracles.sheets import names, noise
from tests.oracles.vtt import exported, floods, greys_under_walls, picture, points


def sheets(generator, seed, **options):
    place = Location(1, None, "site", "site", "Site", "building", representation_type="battle_map")
    draft = generate(generator, seed=seed, options=options)
    return [Sheet(place, floor.representation_data) for floor in buildings.floors(draft)]


def open_groups(sheet, document, shut):
    """The groups of open cells by the file's walls and by the grid. A line crosses each other cell."""
    by_walls, by_grid = floods(sheet, document, shut=shut)
    cells = frozenset().union(*by_grid)
    return {group & cells for group in by_walls}, by_grid


@pytest.fixture
def no_picture(monkeypatch):
    monkeypatch.setattr(uvtt, "vtt_picture", lambda *_: b"")


@pytest.mark.parametrize("shut", [False, True])
@pytest.mark.parametrize(
    ("generator", "options"),
    [
        ("building", {"use": "inn", "storeys": 2, "cellar": True}),
        ("building", {"use": "tower", "storeys": 2}),
        pytest.param("castle", {"storeys": 2, "size": "40x40", "cellar": False}, marks=pytest.mark.slow),
        pytest.param("castle", {"ruined": True, "size": "40x40", "cellar": False}, marks=pytest.mark.slow),
    ],
)
def test_the_walls_part_what_the_grid_parts(generator, options, shut, no_picture):
    for sheet in sheets(generator, 1, **options):
        by_walls, by_grid = open_groups(sheet, exported(sheet), shut)
        assert by_walls == by_grid


def test_walls_that_were_painted_at_random_part_what_the_grid_parts(no_picture):
    for sheet in (noise(seed, theme="timber_house") for seed in range(12)):
        by_walls, by_grid = open_groups(sheet, exported(sheet), True)
        assert by_walls == by_grid


def test_a_round_towers_walls_are_a_circle_on_the_drawn_wall():
    (sheet,) = sheets("building", 0, use="watchtower", storeys=1, cellar=False, size="13x13")
    document = exported(sheet, style="parchment")
    ends = [end for portal in document["portals"] for end in points(portal["bounds"])]
    walls = [line for line in map(points, document["line_of_sight"]) if line[0] in ends]
    radii = [math.dist(point, (6.5, 6.5)) for line in walls for point in line]
    assert len(radii) > 12 and max(radii) - min(radii) < 0.1
    assert (
        greys_under_walls(
            document
            | {"line_of_sight": [each for each in document["line_of_sight"] if points(each) in walls]}
        ).max()
        < 130
    )
    assert np.asarray(picture(document).convert("L"))[650, 650] > 130


def test_each_window_is_an_open_portal_and_each_flame_a_light(no_picture):
    sheet = sheets("building", 1, use="inn", storeys=2, cellar=False)[0]
    document, terrain = exported(sheet), names(sheet)

    def under(things):
        return sorted(terrain[int(each["position"]["x"]), int(each["position"]["y"])] for each in things)

    assert under(each for each in document["portals"] if not each["closed"]) == [
        name for name in terrain.values() if name == "window"
    ]
    assert (
        {"hearth", "candle_stand"}
        <= set(under(document["lights"]))
        <= {"hearth", "candle_stand", "nightstand"}
    )
