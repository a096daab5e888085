"""Universal VTT of the maps that the built-in generators make."""

import numpy as np
import pytest
from shapely import MultiLineString, Point, Polygon, union_all

from generators import generate
from locations.export import uvtt
from locations.generation.previews import preview_sheet
from locations.render.sites.model.vector_layers import read_drawing
from tests.oracles.locks import LOCKS, SHORTCUT
from tests.oracles.sheets import names
from tests.oracles.vtt import exported, floods, points


@pytest.fixture(autouse=True)
def _no_picture(monkeypatch):
    monkeypatch.setattr(uvtt, "vtt_picture", lambda *_: b"")


@pytest.mark.parametrize(
    ("generator", "options"),
    [
        ("level", {"theme": "crypt", "size": (14, 12)}),
        ("level", {"theme": "cave", "size": (14, 12)}),
        ("battle", {"use": "temple"}),
        ("battle", {"scene": "ruin", "biome": "forest"}),
    ],
)
def test_a_flood_over_the_walls_equals_one_over_the_grid(generator, options):
    for seed in range(3):
        sheet = preview_sheet(generate(generator, seed=seed, options=options))
        by_walls, by_grid = floods(sheet, exported(sheet), shut=seed > 0)
        assert by_walls == by_grid


@pytest.mark.parametrize("theme", ["crypt", "cave", "mine", "sewer", "temple", "fortress"])
def test_every_lock_and_shortcut_is_a_closed_portal(theme):
    sheet = preview_sheet(generate("level", seed=1, options={"theme": theme, "locks": 3}))
    document = exported(sheet)
    gates = {cell for cell, name in names(sheet).items() if name in (*LOCKS, SHORTCUT)}
    closed = points(portal["position"] for portal in document["portals"] if portal["closed"])
    assert len(gates) >= 3 and gates <= {(int(x), int(y)) for x, y in closed}
    for shut in (False, True):
        by_walls, by_grid = floods(sheet, document, shut=shut)
        assert by_walls == by_grid


@pytest.mark.slow
def test_a_districts_walls_agree_with_its_grid_and_follow_its_slanting_houses():
    sheet = preview_sheet(generate("district", seed=1))
    document = exported(sheet)
    by_walls, by_grid = floods(sheet, document, shut=False)
    assert by_walls == by_grid
    parts = [part for house in read_drawing(sheet.view.extra).houses for part in house.parts]
    houses = union_all([Polygon(part).buffer(0.05) for part in parts])
    walls = MultiLineString([points(line) for line in document["line_of_sight"]]).segmentize(0.5)
    gaps = np.array([houses.boundary.distance(Point(at)) for line in walls.geoms for at in line.coords[::5]])
    assert np.median(gaps[gaps < 1]) < 0.1


@pytest.mark.slow
def test_a_large_cave_has_fewer_walls_than_tabletops_refuse_and_the_same_ways():
    sheet = preview_sheet(generate("level", seed=0, options={"theme": "cave", "size": (50, 40)}))
    document = exported(sheet)
    assert sum(len(line) - 1 for line in document["line_of_sight"]) + len(document["portals"]) < 5000
    by_walls, by_grid = floods(sheet, document, shut=True)
    assert by_walls == by_grid
