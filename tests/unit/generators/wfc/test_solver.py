import hashlib
import tracemalloc

import numpy as np
import pytest

from generators import InvalidOptions
from generators.wfc import Ban, Connected, Pin, TilesetError, load_tileset, solve
from tests.oracles.tilings import keeps_rules


def digest(grid):
    return hashlib.sha256(str(grid.tolist()).encode()).hexdigest()[:12]


def test_seeds_give_the_same_grids_everywhere(overworld, drawn):
    ramp = np.arange(30)[:, None] ** np.arange(6) / 7
    grids = [
        solve(overworld, 60, 40, seed=7, border="ocean", pins=[Pin("mountains", 27, 8)]),
        solve(overworld, 30, 20, seed=2**53 - 1, weights=ramp, wrap=True),
        solve(drawn(), 40, 40, seed=7),
        solve(drawn(), 40, 40, seed=7, border="rock", constraints=[Connected()]),
    ]
    assert [digest(grid) for grid in grids] == [
        "7c1820f28d65",
        "cca001409d1e",
        "f77d18b62d31",
        "1cdd84a9d264",
    ]


def test_pins_bans_and_the_border_hold(overworld):
    pins = [Pin("mountains", at="north"), Pin(["hills", "forest"], 20, 20, width=5, height=3)]
    for seed in range(10):
        grid = solve(
            overworld,
            40,
            32,
            seed=seed,
            border="ocean",
            pins=pins,
            bans=[Ban("plains", 0, 0, width=15, height=32)],
        )
        assert keeps_rules(overworld, grid)
        assert grid[8, 20] == 5 and np.isin(grid[20:23, 20:25], (3, 4)).all()
        assert not (grid[[0, -1]].any() or grid[:, [0, -1]].any() or (grid[:, :15] == 2).any())


@pytest.mark.parametrize("size", [(1, 1), (1, 9), (2, 2), (17, 3), (30, 30)])
def test_a_wrapped_grid_fits_its_own_edges(drawn, size):
    assert all(
        keeps_rules(drawn(), solve(drawn(), *size, seed=seed, wrap=True), wrap=True) for seed in range(10)
    )


@pytest.mark.parametrize("count", [3, 8, 9, 70])
def test_free_tiles_appear_in_proportion_to_their_weights(count):
    tiles = load_tileset(
        {"tiles": {f"t{each}": {"weight": each % 4, "sockets": "s"} for each in range(count)}}
    )
    shares = np.bincount(solve(tiles, 300, 300, seed=1).ravel(), minlength=count) / 300**2
    assert shares == pytest.approx(tiles.weights / tiles.weights.sum(), rel=0.12, abs=0)


def test_each_square_can_have_weights_and_tiles_of_its_own(overworld):
    weights, allowed = np.ones((20, 40, 6)), np.ones((20, 40, 6), bool)
    weights[:, :20, 3], weights[:, 20:, 3], allowed[:5, :, 2] = 1000, 0, False
    grid = solve(overworld, 40, 20, seed=3, weights=weights, allowed=allowed)
    assert (grid[:, :20] == 3).mean() > 0.95 and not (grid[:, 20:] == 3).any() and not (grid[:5] == 2).any()


def test_the_land_share_is_that_of_lowest_entropy_first(overworld):
    pins = [Pin("mountains", 27, 8), Pin("mountains", 35, 10), Pin("plains", 30, 20), Pin("forest", 15, 30)]

    def land(tiles):
        return np.mean(
            [solve(tiles, 60, 40, seed=seed, border="ocean", pins=pins) >= 2 for seed in range(200)]
        )

    assert 0.5 < land(overworld) < 0.62
    assert land(overworld.with_weights({"ocean": 7})) < 0.03


@pytest.mark.parametrize("name", ["Knots", "Circuit", "Castle", "Rooms", "Summer"])
def test_hard_sets_solve_with_no_flood_and_no_stripes(sample, name):
    tiles = sample(name)
    for seed in range(15):
        grid = solve(tiles, 128, 128, seed=seed)
        assert keeps_rules(tiles, grid)
        assert np.bincount(grid.ravel()).max() < grid.size / 2
        assert (grid[1:] == grid[:-1]).mean() == pytest.approx((grid[:, 1:] == grid[:, :-1]).mean(), abs=0.08)


@pytest.mark.parametrize(("side", "wrap"), [(600, False), (128, True)])
def test_loose_ends_of_rivers_and_walls_cost_little_on_a_large_grid(sample, side, wrap):
    tiles = sample("Castle")
    assert keeps_rules(tiles, solve(tiles, side, side, seed=1, wrap=wrap, budget=200 * side**2), wrap)


def test_a_set_of_1024_tiles_solves_and_one_more_is_refused():
    tiles = {
        f"t{each}": {
            "sockets": {
                "north": each % 8,
                "south": each // 8 % 8,
                "east": each // 64 % 4,
                "west": each // 256,
            }
        }
        for each in range(1024)
    }
    large = load_tileset({"tiles": tiles})
    grid = solve(large, 48, 48, seed=1, pins=[Pin("t1023", 5, 5)], wrap=True)
    assert keeps_rules(large, grid, wrap=True) and grid[5, 5] == 1023 and len(np.unique(grid)) > 800
    with pytest.raises(InvalidOptions, match="1,048,576 squares"):
        solve(large, 1025, 1024, seed=1)
    with pytest.raises(TilesetError, match="limit is 1,024"):
        load_tileset({"tiles": tiles | {"more": {}}})


def test_memory_stays_under_64_bytes_a_square(overworld):
    solve(overworld, 4, 4, seed=0)
    tracemalloc.start()
    solve(overworld, 512, 512, seed=0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 64 * 512**2


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"width": 0}, "width must be a whole number"),
        ({"height": 2.5}, "height must be a whole number"),
        ({"width": 10**9}, "too large"),
        ({"seed": -1}, "seed"),
        ({"tiles": "overworld"}, "load_tileset"),
        ({"budget": 0}, "budget"),
        ({"pins": [Pin("hills", 5, 0)]}, "outside the grid"),
        ({"pins": [Pin("hills", at="nort")]}, "Did you mean 'north'"),
        ({"pins": [("hills", 1, 1)]}, "each item is a Pin"),
        ({"pins": Pin("hills", 1, 1)}, "must be a list"),
        ({"bans": [Pin("hills", 1, 1)]}, "each item is a Ban"),
        ({"constraints": [Connected]}, "each item is a Constraint"),
        ({"weights": np.ones((5, 4, 6))}, r"shape \(4, 5, 6\)"),
        ({"weights": np.full(6, np.nan)}, "finite"),
        ({"weights": [-1] * 6}, "0 or more"),
        ({"weights": {"ocean": 2}}, "numbers"),
        ({"allowed": np.ones(6)}, "booleans"),
    ],
)
def test_a_wrong_argument_is_refused_in_words(overworld, arguments, complaint):
    with pytest.raises(InvalidOptions, match=complaint):
        solve(**{"tiles": overworld, "width": 5, "height": 4, "seed": 1} | arguments)


def test_an_unknown_tile_gets_a_suggestion(overworld):
    with pytest.raises(TilesetError, match="Did you mean 'mountains'"):
        solve(overworld, 5, 5, seed=1, border="montains")
