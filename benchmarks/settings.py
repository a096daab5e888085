"""The promises of climates, coasts and the example setting over many seeds, and what the layers cost.

`--seeds 200` is the full proof. `--release FOLDER` names a checkout of the first release, whose worlds are
compared with today's and timed in turns with them. AZGAAR names the peer for continents.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.azgaar import MISSING, azgaar
from benchmarks.measure import table
from generators import generate
from tests.oracles.world_layers import (
    SETTING,
    SETTLEMENTS,
    TYPICAL,
    climate_faults,
    coast_faults,
    layer_faults,
    setting_faults,
)
from tests.oracles.worlds import FEATURES, SIDES, World, faults

CONTINENT = {"places": 1360, "climate": "cold,tropical"}
"""With one of the `CONTINENT_SIZES`, at least 1,000 of these places are settlements."""
CONTINENT_SIZES = (96, 64), (128, 80), (200, 130)
_CONTINENT_WIDTH_M = 3_000_000
_ROUNDS, _CONTINENT_ROUNDS = 15, 9
_OWN_KINDS = [{"type": "place", "kind": kind} for kind in ("castle", "tower", "mine", "temple", "inn")]
_TAIGA = {"extends": "overworld", "tiles": {"taiga": {"weight": 3, "next_to": ["taiga", "plains", "forest"]}}}
_RELEASED_CALLS: list[tuple[str, dict[str, Any]]] = [
    ("world", {}),
    ("world", {"features": FEATURES + _OWN_KINDS, "land": 0.6}),
    ("world", {"archipelago": True, "land": 0.3, "places": 90}),
    ("world", {"continents": 3, "pins": ["mountains@15,12", "ocean@centre"], "tileset": _TAIGA}),
    ("wfc-world", {}),
]
# Runs in either checkout. For each line of input it prints the CPU time, and a digest of what must stay.
_WORKER = """
import hashlib, json, sys, time
from generators import generate
for line in sys.stdin:
    name, options, seeds = json.loads(line)
    spent, digest = 0, hashlib.sha256()
    for seed in seeds:
        start = time.process_time()
        world = generate(name, seed=seed, options=options)
        spent += time.process_time() - start
        layers = "biomes", "realms", "named_areas"
        data = {key: part for key, part in world.representation_data.items() if key not in layers}
        places = [(c.key, c.name, c.kind, c.map_x, c.map_y) for c in world.children]
        edges = [(e.from_key, e.to_key, e.hours, e.kind, e.geometry) for e in world.edges]
        digest.update(json.dumps([world.name, data, places, edges], sort_keys=True).encode())
    print(json.dumps([spent / len(seeds), digest.hexdigest()]), flush=True)
"""


def prove(seeds: int) -> int:
    """Judges every world with the oracles. Returns how many have a fault."""
    cases: list[tuple[str, dict[str, Any], int, Callable[[World], list[str]]]] = [
        *((name, {"climate": name}, seeds, partial(climate_faults, climate=name)) for name in TYPICAL),
        *(
            (f"coasts {each or 'none'}", {"coasts": each}, seeds // 8, partial(coast_faults, coasts=each))
            for each in ([], ["west"], ["north", "east"])
        ),
        ("two kingdoms", SETTING, seeds // 4, setting_faults),
    ]
    rows = []
    for name, options, count, judge in cases:
        facts, broken = [], 0
        for seed in range(count):
            world = World.of(generate("world", seed=seed, options=options))
            if (
                found := faults(world, coasts=options.get("coasts", SIDES))
                + layer_faults(world)
                + judge(world)
            ):
                print(f"{name}, seed {seed}: {'; '.join(found)}", file=sys.stderr)
            broken += bool(found)
            layers = (len(world.data[key]["legend"]) - 1 for key in ("biomes", "realms"))
            homes = sum(place[1] in SETTLEMENTS for place in world.places.values())
            facts.append((*layers, len(world.data["named_areas"]), len(world.data["rivers"]), homes))
        rows.append(
            (name, count, broken, *(f"{statistics.fmean(each):.1f}" for each in zip(*facts, strict=True)))
        )
    table(
        "Settings, with mean counts",
        ["world", "seeds", "faulty", "biomes", "realms", "areas", "rivers", "settlements"],
        rows,
    )
    return sum(row[2] for row in rows)


def compare(release: Path) -> int:
    """Runs released calls in both checkouts. Returns how many batches differ."""
    folders = release, Path(__file__).parents[1]
    start = partial(
        subprocess.Popen,
        [sys.executable, "-c", _WORKER],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    with start(cwd=folders[0]) as old, start(cwd=folders[1]) as new:

        def both(name: str, options: dict[str, Any], seeds: range) -> list[list[Any]]:
            answers = []
            for worker in (old, new):
                print(json.dumps([name, options, list(seeds)]), file=worker.stdin, flush=True)
                answers.append(json.loads(worker.stdout.readline()))
            return answers

        runs = [both(name, options, range(100, 108)) for name, options in _RELEASED_CALLS]
        timed = [both("world", {}, range(6 * turn, 6 * turn + 6)) for turn in range(_ROUNDS)]
    before, after = (statistics.median(run[side][0] for run in timed) for side in (0, 1))
    ratio = statistics.median(now[0] / then[0] for then, now in timed)
    differing = sum(then[1] != now[1] for then, now in runs + timed)
    row = (
        f"{before * 1000:.0f} ms",
        f"{after * 1000:.0f} ms",
        f"{ratio:.2f}",
        8 * len(runs) + 6 * _ROUNDS,
        differing,
    )
    table(
        "A default world, CPU time",
        ("release", "now", "ratio", "worlds compared", "batches that differ"),
        [row],
    )
    return differing


def continents() -> None:
    """CPU time, in turns with Azgaar's generator. The first turn warms both up."""
    ours: dict[tuple[int, int], list[tuple[float, int]]] = {size: [] for size in CONTINENT_SIZES}
    theirs = []
    with azgaar() as peer:
        for seed in range(_CONTINENT_ROUNDS + 1):
            theirs += [peer(seed)] if peer else []
            for size, runs in ours.items():
                options = CONTINENT | {"size": size, "scale": _CONTINENT_WIDTH_M // (4 * size[0])}
                start = time.process_time()
                kinds = [child.kind for child in generate("world", seed=seed, options=options).children]
                runs.append((time.process_time() - start, sum(kind in SETTLEMENTS for kind in kinds)))
    rows, yardstick = [], None
    if theirs:
        yardstick, logged, settlements = map(statistics.median, zip(*theirs[1:], strict=True))
        rows.append((f"Azgaar's, which logs {logged:.2f} s", settlements, f"{yardstick:.2f} s", "1"))
    else:
        print(MISSING)
    for (width, height), runs in ours.items():
        spent, settlements = map(statistics.median, zip(*runs[1:], strict=True))
        ratio = f"{spent / yardstick:.2f}" if yardstick else ""
        rows.append((f"world, {4 * width}×{4 * height} cells", settlements, f"{spent:.2f} s", ratio))
    table("A continent, median CPU time", ("work", "settlements", "time", "ratio"), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=16, help="0 measures the speed only")
    parser.add_argument("--release", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    continents()
    broken = compare(arguments.release) if arguments.release else 0
    if broken + (prove(arguments.seeds) if arguments.seeds else 0):
        sys.exit("Some promises are broken.")


if __name__ == "__main__":
    main()
