import numpy as np
import pytest

from generators import InvalidOptions, PluginError
from generators.wfc import (
    Connected,
    Constraint,
    Count,
    MaxRun,
    Pin,
    Separation,
    TilesetError,
    Unsatisfiable,
    solve,
)
from tests.oracles.tilings import keeps_rules, least_distance, longest_run, region_count

both_ways = pytest.mark.parametrize("wrap", [False, True])


@both_ways
@pytest.mark.parametrize(
    "more",
    [{}, {"rock": (60, "### ### ###")}, {"bypass": (3, "#.# .#. #.#"), "cell": (2, "### #.# ###")}],
    ids=["plain", "sparse", "tiles of several parts"],
)
def test_all_walkable_ground_is_connected(drawn, more, wrap):
    tiles, pins = drawn(**more), [Pin("stairs", 2, 2), Pin("stairs", 25, 20)]
    for seed in range(8):
        grid = solve(tiles, 30, 24, seed=seed, pins=pins, wrap=wrap, constraints=[Connected()])
        assert keeps_rules(tiles, grid, wrap) and region_count(tiles.paint(grid) > 0, wrap) == 1
        assert tiles.mask("stairs")[grid].sum() >= 2 and tiles.mask("stairs")[grid[[2, 20], [2, 25]]].all()


def test_connecting_joins_the_ground_and_does_not_erase_it(drawn):
    tiles = drawn()
    for seed in range(5):
        plain = solve(tiles, 60, 60, seed=seed, border="rock")
        joined = solve(tiles, 60, 60, seed=seed, border="rock", constraints=[Connected()])
        assert region_count(tiles.paint(plain) > 0) > 10 and (plain == joined).mean() > 0.8
        assert (joined != 0).sum() > 0.95 * (plain != 0).sum()


@both_ways
@pytest.mark.parametrize("tag", ["land", "water"])
def test_whole_tiles_are_connected(overworld, tag, wrap):
    grid = solve(overworld, 70, 50, seed=3, wrap=wrap, constraints=[Connected(tag)])
    assert keeps_rules(overworld, grid, wrap) and region_count(overworld.mask(tag)[grid], wrap) == 1


def test_one_terrain_is_connected(drawn):
    tiles = drawn(gate=(2, "#.# #<# #.#"))
    grid = solve(tiles, 20, 20, seed=1, constraints=[Connected(terrain="Floor")])
    assert region_count(tiles.paint(grid) == 1) == 1


def test_exits_turn_with_their_tile(drawn):
    tiles = drawn().with_weights({"floor": 0, "side": 0, "doorway": 0, "corner": 0})
    exits = {"corridor": ["north", "south"], "turn": ["north", "east"], "junction": ["north", "east", "west"]}
    allowed = tiles.mask(["rock", *exits])
    grid = solve(tiles, 30, 30, seed=1, allowed=allowed, constraints=[Connected(exits=exits)])
    assert region_count(tiles.paint(grid) > 0) == 1


@pytest.mark.parametrize(
    ("tile", "least", "most"), [("mountains", 400, 400), ("plains", 0, 3), ("water", 1500, None)]
)
def test_a_count_holds(overworld, tile, least, most):
    for seed in range(5):
        grid = solve(overworld, 50, 50, seed=seed, constraints=[Count(tile, least, most)])
        assert keeps_rules(overworld, grid) and least <= overworld.mask(tile)[grid].sum() <= (most or 2500)


@both_ways
def test_runs_are_cut_even_against_the_weights(overworld, wrap):
    tiles = overworld.with_weights({"plains": 500})
    grid = solve(
        tiles, 60, 60, seed=1, wrap=wrap, constraints=[MaxRun("plains", 2), MaxRun("forest", 1, "rows")]
    )
    assert keeps_rules(tiles, grid, wrap) and longest_run(grid == 2, wrap) == 2
    assert longest_run(grid == 3, wrap, "rows") == 1 < longest_run(grid == 3, wrap, "columns")


@both_ways
def test_tiles_keep_their_distance(overworld, wrap):
    rules = [Separation("hills", 5), Separation("ocean", 7, "hills")]
    grid = solve(
        overworld, 60, 60, seed=2, wrap=wrap, pins=[Pin("ocean", 0, 0), Pin("hills", 9, 0)], constraints=rules
    )
    assert least_distance(grid == 4, grid == 4, wrap) == 5 and least_distance(grid == 0, grid == 4, wrap) >= 7


def test_all_four_hold_together(drawn):
    tiles = drawn()
    rules = [Connected(), Count("stairs", 4, 4), Separation("stairs", 12), MaxRun("corridor", 3)]
    for seed in range(10):
        grid = solve(tiles, 32, 32, seed=seed, border="rock", constraints=rules)
        stairs = tiles.mask("stairs")[grid]
        assert keeps_rules(tiles, grid) and region_count(tiles.paint(grid) > 0) == 1
        assert stairs.sum() == 4 and least_distance(stairs, stairs) >= 12
        assert longest_run(tiles.mask("corridor")[grid]) <= 3


@pytest.mark.parametrize(("ocean", "mountains"), [(600, 300), (1000, 500)])
def test_two_counts_share_the_room(overworld, ocean, mountains):
    rules = [Count("ocean", ocean), Count("mountains", mountains), Connected("land")]
    for seed in range(5):
        grid = solve(overworld, 60, 40, seed=seed, constraints=rules)
        assert keeps_rules(overworld, grid) and region_count(grid >= 2) == 1
        assert (grid == 0).sum() >= ocean and (grid == 5).sum() >= mountains


def test_a_count_is_met_in_the_room_that_a_separation_leaves(overworld):
    for seed in range(5):
        rules = [Count("mountains", 40), Separation("mountains", 6)]
        peaks = solve(overworld, 60, 40, seed=seed, constraints=rules) == 5
        assert peaks.sum() >= 40 and least_distance(peaks, peaks) >= 6


@pytest.mark.slow
def test_a_count_and_a_run_limit_that_undo_each_other_are_both_met(overworld):
    forest = solve(overworld, 60, 40, seed=0, constraints=[Count("forest", 1100), MaxRun("forest", 2)]) == 3
    assert forest.sum() >= 1100 and longest_run(forest) == 2


class NoBlocks(Constraint):
    """No 2×2 block is all one tile."""

    def faults(self, board, grid):
        corner = grid[1:, 1:]
        return np.pad(
            (corner == grid[:-1, 1:]) & (corner == grid[1:, :-1]) & (corner == grid[:-1, :-1]), (1, 0)
        )


def test_a_plugin_needs_only_to_point_at_faults(overworld):
    grid = solve(overworld, 50, 50, seed=1, constraints=[NoBlocks()])
    assert keeps_rules(overworld, grid) and not NoBlocks().faults(None, grid).any()
    with pytest.raises(Unsatisfiable, match="The constraint NoBlocks"):
        solve(overworld, 3, 2, seed=1, pins=[Pin("hills", 0, 0, width=2, height=2)], constraints=[NoBlocks()])


def test_a_plugin_that_answers_wrongly_is_named(overworld):
    class Careless(Constraint):
        def faults(self, board, grid):
            return False

    with pytest.raises(PluginError, match=r"Careless\.faults"):
        solve(overworld, 5, 5, seed=1, constraints=[Careless()])


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: Count("hills"), "at_least, at_most or both"),
        (lambda: Count("hills", 5, 4), "5 or more"),
        (lambda: Count("hils", 1), "Did you mean 'hills'"),
        (lambda: MaxRun("hills", 0), "1 or more"),
        (lambda: MaxRun("hills", 2, "across"), "rows"),
        (lambda: Separation("hills", 1.5), "whole number"),
        (lambda: Separation("hills", 3, "land"), "on both sides"),
        (lambda: Connected(), "is not drawn"),
        (lambda: Connected("land", terrain="floor"), "only one of"),
        (lambda: Connected(exits={"hills": "up"}), "Give exits as"),
    ],
)
def test_a_wrong_constraint_is_refused_in_words(overworld, make, complaint):
    with pytest.raises((InvalidOptions, TilesetError), match=complaint):
        solve(overworld, 5, 5, seed=1, constraints=[make()])
