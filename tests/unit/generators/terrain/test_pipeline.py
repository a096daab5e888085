"""The shared pipeline on a plugin's own heights, and joining a place that is added later."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from generators import GenerationError, generate
from generators.map_schema import map_fault
from generators.terrain.added_places import choose_cell, join
from generators.terrain.landscape import Landscape
from generators.terrain.pipeline import develop
from generators.terrain.travel_speed import walking_kmh
from tests.oracles.worlds import World, faults

LEGEND = [
    {"name": "ocean", "walkable": False, "opaque": False, "color": "#2a5599", "speed": 0},
    {"name": "plains", "walkable": True, "opaque": False, "color": "#a9c46c", "speed": 1},
]


def developed(heights):
    ground = Landscape(
        heights=heights, moisture=np.full_like(heights, 60), terrain=heights >= 0, legend=LEGEND
    )
    return develop(ground, seed=1)


@settings(max_examples=40)
@given(arrays(np.int64, st.tuples(st.integers(2, 9), st.integers(2, 9)), elements=st.integers(-60, 300)))
def test_any_heights_make_a_sound_world(coarse):
    coarse[0, 0] = -50
    draft = developed(coarse.repeat(5, axis=0).repeat(5, axis=1))
    assert map_fault(draft.representation_data) is None
    assert faults(World.of(draft)) == []


@pytest.mark.parametrize(
    ("heights", "words"),
    [
        (np.ones((9, 9)), "needs a sea"),
        (np.full((9, 9), np.nan), "heights"),
        (np.full((9, 9), -(10**9)), "heights"),
        (np.zeros((2000, 3)), "1024"),
        (np.zeros(5), "heights"),
    ],
)
def test_unusable_heights_are_refused(heights, words):
    with pytest.raises(GenerationError, match=words):
        developed(heights)


def test_toblers_function():
    assert walking_kmh(0) == pytest.approx(5.04, abs=0.005)
    assert walking_kmh(-0.05) == 6
    assert walking_kmh(0.2) < walking_kmh(-0.2)


@pytest.mark.parametrize("kind", ["port", "town", "dungeon", "shrine"])
def test_a_late_place_finds_a_cell_and_a_way(kind):
    world = World.of(generate("world", seed=4))
    hubs = {key: place[2:] for key, place in world.places.items()}
    cell = choose_cell(world.data, kind, 9, list(hubs.values()))
    world.places["late"] = ("Late", kind, *cell)
    world.edges += [
        (e.from_key, e.to_key, e.hours, e.kind, e.geometry) for e in join(world.data, "late", cell, hubs)
    ]
    assert faults(world) == []


def test_a_late_place_in_the_sea_is_told_the_nearest_land():
    with pytest.raises(GenerationError, match=r"0,0 is ocean.*nearest"):
        join(generate("world", seed=4).representation_data, "late", (0, 0), {})
