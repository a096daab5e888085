import random
from dataclasses import replace

import numpy as np
import pytest
from shapely import LineString, Point

from locations.export import uvtt
from locations.render.sites.model.site_grid import SiteGrid
from tests.oracles.sheets import ROTUNDA, crypt, rotunda, typed
from tests.oracles.vtt import exported, floods, greys_under_walls, points


def room(seed):
    """A room with round or cut corners, and passages that leave it at random."""
    chance = random.Random(seed)
    width, height = chance.randint(4, 13), chance.randint(4, 13)
    reach, power = chance.uniform(1.2, min(width, height) / 2), chance.choice((1, 2))
    y, x = np.indices((height + 6, width + 6)) - 2.5
    east, south = (abs(v - side / 2) - side / 2 + reach for v, side in ((x, width), (y, height)))
    own = east.clip(0) ** power + south.clip(0) ** power < reach**power
    rows = np.where(own, ".", "#")
    for _ in range(chance.randint(0, 3)):
        line = rows[chance.randrange(3, height + 3)] if chance.random() < 0.5 else rows[:, width // 2 + 3]
        line = line[:: chance.choice((1, -1))]
        line[1 : len(line) // 2] = "."
    rects = [[x, y, 1, 1] for y, x in np.argwhere(own).tolist()]
    return typed(["".join(row) for row in rows], areas=[{"kind": "room", "rects": rects}])


def test_round_and_eight_sided_rooms_are_known_by_their_cells():
    assert [shape.curved for shape in SiteGrid(rotunda()).room_shapes] == [True, False]
    assert not SiteGrid(crypt()).room_shapes
    assert not SiteGrid(replace(rotunda(), data=typed(ROTUNDA).data)).room_shapes


def test_the_exported_wall_of_a_round_room_is_round_and_on_the_picture():
    document = exported(rotunda(), style="parchment")
    western = [each for line in document["line_of_sight"] for each in points(line) if each[0] < 5]
    assert len(western) > 16
    assert all(4.8 < Point(each).distance(Point(6, 6)) < 5.2 for each in western)
    assert greys_under_walls(document).max() < 70


@pytest.mark.parametrize("shut", [False, True])
def test_no_outline_opens_or_closes_a_way(shut, monkeypatch):
    monkeypatch.setattr(uvtt, "vtt_picture", lambda *_: b"")
    sheets = [rotunda(), *map(room, range(40))]
    assert sum(bool(SiteGrid(sheet).room_shapes) for sheet in sheets) > 20
    for sheet in sheets:
        document = exported(sheet)
        by_walls, by_grid = floods(sheet, document, shut=shut)
        assert by_walls == by_grid
        assert all(LineString(points(line)).is_simple for line in document["line_of_sight"])
