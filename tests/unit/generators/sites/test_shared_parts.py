import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis.extra.numpy import arrays

from generators.sites.legend import CODE, Legend
from generators.sites.rectangles import covered, rectangles
from generators.sites.walks import Ground
from generators.wording import plural


@settings(max_examples=40, deadline=None)
@given(arrays(bool, (6, 7)))
def test_rectangles_cover_a_mask_exactly_once(mask):
    rects = rectangles(mask)
    assert (covered(rects, mask.shape) == mask).all()
    assert sum(width * height for _, _, width, height in rects) == mask.sum()


def test_a_stored_legend_holds_only_what_is_used():
    lava = {"name": "lava", "walkable": False, "opaque": False, "color": "#ff3300", "speed": 0}
    legend = Legend([lava])
    stored = legend.stored(np.array([[legend["lava"], CODE["door"]]]))
    assert [stored["legend"][index]["name"] for index in stored["grid"][0]] == ["lava", "door"]
    assert len(stored["legend"]) == 2


def test_a_walk_takes_diagonals_but_cuts_no_corner():
    speeds = np.ones((3, 3))
    assert Ground(speeds, 10).walk((0, 0), (2, 2)).metres == pytest.approx(20 * math.sqrt(2), abs=0.01)
    speeds[1, 1] = 0
    walk = Ground(speeds, 10).walk((0, 0), (2, 2))
    assert (walk.metres, walk.hours) == (40, pytest.approx(0.04 / 5.04, rel=0.001))


def test_difficult_ground_takes_longer_and_a_wall_stops_the_walk():
    assert Ground(np.full((1, 3), 0.5), 10).walk((0, 0), (2, 0)).hours == pytest.approx(
        0.04 / 5.04, rel=0.001
    )
    assert Ground(np.array([[1.0, 0, 1]])).walk((0, 0), (2, 0)) is None


def test_edges_join_consecutive_hubs():
    ground = Ground(np.ones((1, 9)))
    edges = ground.network({"a": (0, 0), "c": (8, 0), "b": (4, 0), "twin": (0, 0)}, "street")
    assert {e.from_key + e.to_key for e in edges} == {"ab", "ba", "bc", "cb", "atwin", "twina"}
    zones = np.array([[1, 1, 0, 2, 2, 2, 0, 3, 3]])
    assert list(ground.between_zones(zones, [(0, 0), (4, 0), (8, 0)])) == [(0, 1), (1, 2)]


def test_plurals():
    nouns = ("study", "pantry", "bailey", "cell", "bones")
    assert [*map(plural, nouns)] == ["studies", "pantries", "baileys", "cells", "bones"]
