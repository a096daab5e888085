"""Compiles kernels ahead of their first use: `python -m generators.warmup`, as when building an image."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

import numpy as np

from generators import generate, kernel_cache
from generators.errors import GenerationError
from generators.garbage_collection import rare_collections
from generators.grids.cell_graph import CellGraph, search
from generators.grids.field_of_view import shadowcast
from generators.grids.noise import blocks
from generators.terrain.landscape import Landscape
from generators.terrain.pipeline import develop
from generators.wfc import Connected, Count, Separation, load_tileset, solve
from generators.worlds import relief
from generators.worlds.allowed_tiles import TileDomains
from generators.worlds.land_cover import plan_cover
from generators.worlds.options import CELLS_PER_TILE, WorldOptions
from generators.worlds.sea_level import plan_land
from generators.worlds.tile_traits import load_tile_traits


def _solver() -> None:
    solve(load_tileset("overworld"), 2, 2, seed=1)


def _terrain() -> None:
    """A world's stages without the solver: one tile stands for all land, and one for all water."""
    options = WorldOptions()
    traits = load_tile_traits(options)
    domains, nowhere = TileDomains(traits, options.size, []), np.zeros(options.size[::-1], dtype=bool)
    squares, _ = plan_land(1, options, domains, nowhere, nowhere, nowhere)
    plan, cells = plan_cover(1, domains, squares, [], nowhere), blocks(squares, CELLS_PER_TILE)
    grid = np.where(squares, traits.land.argmax(), traits.land.argmin())
    ground = Landscape(
        heights=relief.heightfield(1, traits, plan, grid, cells),
        moisture=relief.moisture(traits, plan, grid, cells),
        terrain=blocks(traits.terrain[grid], CELLS_PER_TILE),
        legend=traits.legend,
    )
    develop(ground, seed=1)


def _levels() -> None:
    for theme in ("crypt", "cave"):
        generate("level", seed=1, options={"theme": theme})


def _constraints() -> None:
    tiles = load_tileset("overworld")
    solve(tiles, 30, 20, seed=1, constraints=[Connected("land"), Separation("mountains", 6)])
    # Only a problem on which the search stalls reaches the kernel that backtracks.
    with suppress(GenerationError):
        solve(tiles, 4, 4, seed=1, constraints=[Count("forest", 9), Separation("forest", 2)], budget=500_000)


def _sight() -> None:
    shadowcast(np.zeros((1, 1), np.uint8), 0, 0, 1.0)


def _routes() -> None:
    """A search with no start, over a graph of one node."""
    ints, floats, table = np.zeros(1, np.int32), np.zeros(1), np.zeros((1, 8), np.int32)
    by_node = np.zeros(1, np.uint8), floats, floats, ints, ints, ints
    graph = CellGraph(np.zeros(2, np.int32), ints, floats, ints, table, table, floats, *by_node)
    search(graph, ints[:0], floats[:0], ints[:0], 0.0, 0.0)


_PARTS: dict[str, Callable[[], object]] = {
    "terrain": _terrain,
    **{name: partial(generate, name, seed=1) for name in ("world", "town", "district", "battle")},
    "level": _levels,
    "constraints": _constraints,
    "sight": _sight,
    "routes": _routes,
}


def warm_up(*parts: str) -> None:
    """Run each of these parts once, or all of them."""
    with rare_collections():
        for part in parts or _PARTS:
            _PARTS[part]()


@contextmanager
def compiling_ahead(*parts: str) -> Iterator[None]:
    """Shares a first compile between two cores: this one takes the solver, and another takes these parts."""

    def start() -> None:
        command, nothing = [sys.executable, "-m", __name__, *parts], subprocess.DEVNULL
        helper = stack.enter_context(subprocess.Popen(command, stdin=nothing, stderr=nothing))
        stack.callback(helper.terminate)

    with ExitStack() as stack:
        if (os.cpu_count() or 1) > 1:
            kernel_cache.before_compiling.append(start)
            stack.callback(kernel_cache.before_compiling.remove, start)
            _solver()
        yield


if __name__ == "__main__":
    warm_up(*sys.argv[1:])
