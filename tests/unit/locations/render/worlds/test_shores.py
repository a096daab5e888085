"""Shores are drawn free of the grid, and lines with few points, without telling lies."""

import numpy as np
import pytest
from scipy import ndimage
from shapely import LineString

from generators import generate
from locations.generation.previews import preview_sheet
from locations.render.curves import thinned
from locations.render.worlds.scene import Scene
from locations.render.worlds.top_view import PlanView, plan_frame


@pytest.fixture(scope="module", params=["world", "wfc-world"])
def shores(request):
    """A sheet, its dry cells, and the cells whose centres are drawn dry."""
    sheet = preview_sheet(generate(request.param, seed=2, options={"size": (40, 30)}))
    terrain, view = sheet.data["terrain"], plan_frame(Scene.whole(sheet))
    stored = np.array([each["name"] not in ("ocean", "coast", "lake") for each in terrain["legend"]])
    stored = stored[np.array(terrain["grid"])]
    plan = PlanView(Scene.whole(sheet), view)
    centres = view.project(np.argwhere(np.ones_like(stored))[:, ::-1] + 0.5)
    return sheet, stored, plan.sample(plan.dry, centres, blend=True).reshape(stored.shape) > 0.5


def test_a_shore_moves_by_at_most_a_cell(shores):
    _, stored, drawn = shores
    on_the_shore = ndimage.maximum_filter(stored, 3) != ndimage.minimum_filter(stored, 3)
    assert (stored != drawn).any()
    assert (stored == drawn)[~on_the_shore].all()


def test_places_roads_and_rivers_keep_their_ground(shores):
    sheet, stored, drawn = shores
    cells = [cell for line in sheet.data["roads"] + sheet.data["rivers"] for cell in line["points"]]
    x, y = np.array(cells + [place.cell for place in sheet.places]).T
    assert (stored[y, x] == drawn[y, x]).all()


def test_no_island_or_pond_is_lost(shores):
    _, stored, drawn = shores
    for real, seen in ((stored, drawn), (~stored, ~drawn)):
        pieces, count = ndimage.label(real)
        assert set(pieces[seen & real]) == set(range(1, count + 1))


def test_a_thinned_line_keeps_its_ends_and_its_shape():
    x = np.arange(0, 600, 1.5)
    line = np.column_stack([x, 30 * np.sin(x / 40) + 8 * (x > 300)])
    (thin,) = thinned([line])
    assert len(thin) < len(line) / 3
    assert (thin[[0, -1]] == line[[0, -1]]).all()
    assert LineString(thin).hausdorff_distance(LineString(line)) < 0.4
