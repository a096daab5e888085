"""The solver: its speed beside a peer's, hard sets, large grids and the first compile.

WFC_PEER names the peer's command; docs/solver.md gives what it must read and write. WFC_SAMPLES names the
folder of the public XML tile sets, by default ../shared/samples/tilesets.
"""

import argparse
import os
import resource
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.measure import race, seconds, table
from generators.wfc import BudgetExceeded, TileSet, load_tileset, solve

PEER = shlex.split(os.environ.get("WFC_PEER", ""))
SAMPLES = Path(os.environ.get("WFC_SAMPLES", Path(__file__).parents[2] / "shared/samples/tilesets"))
SAMPLE_NAMES = ("Knots", "Circuit", "Castle", "Rooms", "Summer")
RACES = (
    ("overworld", 60, 40, 200),
    ("overworld", 256, 256, 20),
    ("overworld", 512, 512, 10),
    ("Knots", 128, 128, 30),
    ("Rooms", 128, 128, 30),
)

_PREAMBLE = "from generators.wfc import *; tiles = load_tileset('overworld'); solve(tiles, 9, 9, seed=0)\n"
_EVERY_KERNEL = """
solve(tiles, 20, 20, seed=0, constraints=[Connected("land"), Separation("hills", 3)])
try:
    solve(load_tileset({"tiles": {"a": {"next_to": "b"}, "b": {}}}), 3, 3, seed=0, wrap=True)
except Unsatisfiable:
    pass
"""
_BYTES_A_TILE = """
import tracemalloc
tracemalloc.start()
solve(tiles, 2048, 2048, seed=0)
print(tracemalloc.get_traced_memory()[1] / 2048**2)
"""

Run = Callable[[int, int, int], tuple[float, int]]
"""Takes a width, a height and a seed, and returns the CPU seconds and attempts that a valid grid took."""


def _tiles(name: str) -> TileSet:
    return load_tileset(SAMPLES / f"{name}.xml" if name in SAMPLE_NAMES else name)


def _check(tiles: TileSet, grid: NDArray[Any]) -> None:
    if not (tiles.horizontal[grid[:, :-1], grid[:, 1:]].all() and tiles.vertical[grid[:-1], grid[1:]].all()):
        sys.exit(f"A grid of {tiles.name} breaks its rules.")


def _timed(tiles: TileSet, width: int, height: int, seed: int) -> float:
    start = time.process_time()
    grid = solve(tiles, width, height, seed=seed)
    took = time.process_time() - start
    _check(tiles, grid)
    return took


@contextmanager
def _peer(tiles: TileSet) -> Iterator[Run]:
    with subprocess.Popen(PEER, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        questions, answers = process.stdin, process.stdout
        assert questions and answers
        for numbers in (np.rint(tiles.weights * 1000), tiles.horizontal, tiles.vertical):
            print(*numbers.astype(int).ravel(), file=questions)

        def run(width: int, height: int, seed: int) -> tuple[float, int]:
            print(width, height, seed, file=questions, flush=True)
            took, attempts, *grid = answers.readline().split()
            _check(tiles, np.array(grid, int).reshape(height, width))
            return float(took), int(attempts)

        yield run


def _race(name: str, width: int, height: int, runs: int) -> list[str]:
    """A table row of mean times, so that failed attempts count. The solvers alternate, after a warm-up."""
    tiles, label = _tiles(name), f"{name} {width}×{height}"
    if not PEER:
        return [label, f"{seconds(lambda seed: solve(tiles, width, height, seed=seed), runs) * 1e3:.2f}"]
    ours, theirs = [], []
    with _peer(tiles) as peer:
        for turn in range(0, runs, 10):
            seeds = [runs, *range(turn, turn + 10)]
            ours += [_timed(tiles, width, height, seed) for seed in seeds][1:]
            theirs += [peer(width, height, seed) for seed in seeds][1:]
    own, (other, attempts) = statistics.mean(ours), np.mean(theirs, axis=0)
    return [label, f"{own * 1e3:.2f}", f"{other * 1e3:.2f}", f"{attempts:.1f}", f"{other / own:.1f}×"]


def _hard_set(name: str, seeds: int) -> list[str]:
    tiles, times = _tiles(name), []
    for seed in range(seeds):
        try:
            times.append(_timed(tiles, 128, 128, seed))
        except BudgetExceeded as error:
            print(f"{name}, seed {seed}: {error}", file=sys.stderr)
    spread = [f"{each(times or [0]) * 1e3:.1f}" for each in (statistics.median, max)]
    return [name, f"{len(times)} of {seeds}", *spread]


def _scaling() -> list[str]:
    tiles = _tiles("overworld")
    times = race(
        {
            "small": lambda run: all(solve(tiles, 256, 256, seed=64 * run + each).size for each in range(64)),
            "large": lambda run: solve(tiles, 2048, 2048, seed=run),
        },
        5,
    )
    small, large = (times[each] / 2048**2 * 1e9 for each in ("small", "large"))
    return [
        f"{small:.0f}",
        f"{large:.0f}",
        f"{large / small:.2f}×",
        f"{float(_python(_BYTES_A_TILE)[0]):.1f}",
    ]


def _python(code: str, **variables: str) -> tuple[str, float]:
    """What a new process prints, and the CPU seconds that it takes."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    printed = subprocess.check_output(
        [sys.executable, "-c", _PREAMBLE + code], env=os.environ | variables, text=True
    )
    return printed, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def _compiling(label: str, code: str) -> list[str]:
    with tempfile.TemporaryDirectory() as cache:
        return [label, *(f"{_python(code, NUMBA_CACHE_DIR=cache)[1]:.1f}" for _ in range(2))]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.solver", description=__doc__)
    parser.add_argument("--seeds", type=int, default=100, help="for each hard set")
    seeds, samples = parser.parse_args().seeds, SAMPLES.is_dir()
    if not PEER:
        print("Set WFC_PEER to a peer's command to compare with it.")
    if not samples:
        print(f"There is no folder {SAMPLES}. Set WFC_SAMPLES to measure {', '.join(SAMPLE_NAMES)}.")
    table(
        "CPU time to a valid grid",
        ["Rules and size", "ms", *(["Peer, ms", "Peer's attempts", "Speed-up"] if PEER else [])],
        (_race(*each) for each in RACES if samples or each[0] not in SAMPLE_NAMES),
    )
    if samples:
        hard = (_hard_set(name, seeds) for name in SAMPLE_NAMES)
        table("Sample sets at 128×128", ["Set", "Solved", "Median, ms", "Slowest, ms"], hard)
    columns = ["256×256, ns a tile", "2048×2048, ns a tile", "Ratio", "Peak bytes a tile at 2048×2048"]
    table("Large grids on the overworld rules", columns, [_scaling()])
    table(
        "CPU seconds of a new process",
        ["Work", "First run", "With the cache"],
        (
            _compiling(*each)
            for each in (("A plain solve", ""), ("Constraints and proofs too", _EVERY_KERNEL))
        ),
    )


if __name__ == "__main__":
    main()
