"""Faults that users of other solvers report."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from generators.wfc import BudgetExceeded, Connected, MaxRun, Pin, Unsatisfiable, load_tileset, solve
from tests.oracles.tilings import keeps_rules


def test_ocean_beside_mountains_names_both_pins(overworld):
    with pytest.raises(Unsatisfiable, match=r"ocean at 0,0 .* mountains at 1,0"):
        solve(overworld, 2, 1, seed=0, pins=[Pin("ocean", 0, 0), Pin("mountains", 1, 0)])


def test_two_pins_too_near_are_named_alone_with_their_least_distance(overworld):
    pins = [Pin("plains", 15, 15), Pin("ocean", 5, 5), Pin("forest", 0, 12), Pin("mountains", 8, 5)]
    with pytest.raises(Unsatisfiable, match="at least 4 apart") as caught:
        solve(overworld, 20, 20, seed=0, pins=pins)
    assert caught.value.details["conflict"] == [
        {"kind": "pin", "tile": "ocean", "x": 5, "y": 5},
        {"kind": "pin", "tile": "mountains", "x": 8, "y": 5},
    ]
    assert caught.value.details["least_distance"] == 4
    assert "plains" not in str(caught.value) and "forest" not in str(caught.value)


def test_one_pin_on_two_squares_solves_for_every_seed(overworld):
    grids = {
        tuple(solve(overworld, 2, 1, seed=seed, pins=[Pin("mountains", 0, 0)])[0]) for seed in range(300)
    }
    assert grids == {(5, 4), (5, 5)}


def test_one_tile_with_no_rules_fills_one_square_only():
    tiles = load_tileset({"tiles": {"alone": {}}})
    assert solve(tiles, 1, 1, seed=0).tolist() == [[0]]
    with pytest.raises(Unsatisfiable, match="no tile may lie south of another"):
        solve(tiles, 1, 2, seed=0)


def test_a_weightless_tile_appears_only_where_pinned_or_forced(overworld):
    tiles = overworld.with_weights({"hills": 0, "mountains": 0})
    for seed in range(30):
        assert solve(tiles, 30, 30, seed=seed).max() < 4
        grid = solve(tiles, 30, 30, seed=seed, pins=[Pin("mountains", 9, 9)])
        assert np.argwhere(grid >= 4).tolist() == [[8, 9], [9, 8], [9, 9], [9, 10], [10, 9]]


def test_a_tile_with_no_neighbour_on_one_side_keeps_to_that_edge():
    tiles = load_tileset(
        {"tiles": {"earth": {"next_to": "earth"}, "sky": {"south": "earth", "east": ["sky", "earth"]}}}
    )
    rows = np.concatenate([np.nonzero(solve(tiles, 6, 6, seed=seed))[0] for seed in range(50)])
    assert set(rows) == {0}


def test_very_unequal_weights_leave_no_square_undecided():
    weights = {"a": 1e12, "b": 1e-9, "c": 1e-9, "d": 1e-300}
    tiles = load_tileset(
        {"tiles": {name: {"weight": weights[name], "next_to": [*set(weights) - {name}]} for name in weights}}
    )
    assert all(keeps_rules(tiles, solve(tiles, 25, 25, seed=seed)) for seed in range(30))


def test_a_search_that_thrashes_ends_with_budget_exceeded():
    """Dominoes cannot cover an odd board, and no short proof by cases shows it."""
    halves = {
        "half": {"rotate": True, "sockets": {"north": "joint", "east": "rim", "south": "rim", "west": "rim"}}
    }
    with pytest.raises(BudgetExceeded, match="300,000 steps") as caught:
        solve(load_tileset({"tiles": halves}), 31, 31, seed=0, wrap=True, budget=300_000)
    assert not isinstance(caught.value, Unsatisfiable)


def test_a_solvable_grid_on_too_small_a_budget_is_never_called_unsatisfiable(drawn):
    for budget in (1, 100, 5000):
        with pytest.raises(BudgetExceeded):
            solve(drawn(), 60, 60, seed=0, budget=budget)


def test_a_run_limit_sees_the_gap_between_two_tiles(overworld):
    tiles, pins = overworld.with_weights({"plains": 1000}), [Pin("plains", 0, 0), Pin("plains", 2, 0)]
    for seed in range(50):
        assert solve(tiles, 3, 1, seed=seed, pins=pins, constraints=[MaxRun("plains", 2)])[0, 1] != 2


def test_rules_for_up_and_down_are_not_mirrored(written):
    text = '[tiles.sky]\neast = "sky"\nsouth = ["sky", "soil"]\n[tiles.soil]\neast = "soil"\nsouth = "soil"'
    tiles = load_tileset(written(text))
    assert tiles.names == ["sky", "soil"]
    assert tiles.vertical.tolist() == [[True, True], [False, True]]
    assert tiles.horizontal.tolist() == [[True, False], [False, True]]


def test_names_with_spaces_and_accents_work_in_files_and_pins(written):
    tiles = load_tileset(written('extends = "overworld"\n[tiles."forêt noire"]\nnext_to = ["forest"]'))
    for spelling in ("forêt noire", "fore\u0302t noire", "Forêt  Noire"):
        assert tiles.names[solve(tiles, 5, 5, seed=1, pins=[Pin(spelling, 2, 3)])[3, 2]] == "forêt noire"


def test_threads_do_not_change_a_seed(drawn):
    def grid(seed):
        return solve(drawn(), 40, 40, seed=seed, constraints=[Connected()]).tobytes()

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(grid, range(12))) == list(map(grid, range(12)))


def test_the_hash_seed_does_not_change_a_seed():
    code = (
        "from generators.wfc import *\n"
        "pins = [Pin({'hills', 'forest', 'coast'}, 3, 3)]\n"
        "print(solve(load_tileset('crypt'), 9, 9, seed=5).tolist())\n"
        "print(solve(load_tileset('overworld'), 9, 9, seed=5, pins=pins).tolist())"
    )
    outputs = {
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    }
    assert len(outputs) == 1
