"""Dungeon levels and battle maps: an independent check of many, and their speed.

`--full` checks 10,000 levels, 10,000 locked dungeons and 1,000 battle maps of each scene,
in place of a tenth as many.
"""

import argparse
import statistics
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count as counting
from math import ceil

from benchmarks.measure import race, table
from benchmarks.worldengine import MISSING, worldengine_seconds
from generators import Context, GenerationError, generate
from generators.catalog.themes import THEMES
from generators.sites.dungeon.layout.level_layout import LevelSpec, lay_out
from generators.wfc import load_tileset, solve
from tests.oracles import dungeons
from tests.oracles.battle_samples import SCENES, battle_faults_of
from tests.oracles.locks import lock_faults

LEVELS_EACH = 5
LARGE = 86
TEXT_ROOMS = 773
"""As many rooms as the sample of Watabou's One Page Dungeon has, in which 739 notes differ."""


def prove_levels(count: int) -> bool:
    rows, sound = [], True
    for theme in THEMES.built_in:
        faults, shapes, refusals = Counter[str](), [], 0
        for seed in range(ceil(count / (len(THEMES.built_in) * LEVELS_EACH))):
            try:
                dungeon = generate("dungeon", seed=seed, options={"theme": theme, "levels": LEVELS_EACH})
            except GenerationError as error:
                refusals += 1
                print(f"{theme} {seed}: {error}")
                continue
            found = list(dungeons.dungeon_faults(dungeon))
            for level in dungeon.children:
                shapes.append(dungeons.shape_of(level))
                found += [
                    *dungeons.level_faults(level),
                    *dungeons.key_faults(level),
                    *dungeons.shape_faults(shapes[-1]),
                ]
            faults.update(f"{theme} {seed}: {fault}" for fault in found)
        print(*faults, sep="\n", end="\n" * bool(faults))
        spreads = [
            _spread([shape[key] for shape in shapes])
            for key in ("rooms", "secret rooms", "loops", "dead ends")
        ]
        largest = f"{max(shape['largest'] for shape in shapes):.1%}"
        rows.append([theme, f"{len(shapes):,}", faults.total(), refusals, *spreads, largest])
        sound &= not (faults or refusals)
    columns = "Theme|Levels|Faults|Refusals|Public rooms|Secret rooms|Loops|Dead ends|Largest room"
    table("Default levels, as median (least to most)", columns.split("|"), rows)
    return sound


def _spread(values: list[int]) -> str:
    return f"{statistics.median(values):g} ({min(values)} to {max(values)})"


def prove_locks(count: int) -> bool:
    """Most have one level of 10×10 tiles and up to 3 locks, and one in 50 has two default ones."""
    totals, themes = {theme: Counter[str]() for theme in THEMES.built_in}, THEMES.built_in
    for seed in range(count):
        theme, turn = themes[seed % len(themes)], seed // len(themes)
        options = {"levels": 1, "size": (10, 10), "locks": 1 + turn % 3}
        if turn % 50 == 49:
            options = {"levels": 2, "locks": 1 + turn // 50 % 12}
        try:
            dungeon = generate("dungeon", seed=seed, options=options | {"theme": theme})
        except GenerationError as error:
            totals[theme]["Refusals"] += 1
            print(f"{theme} {seed}: {error}")
            continue
        faults = [f"{theme} {seed}: {fault}" for fault in lock_faults(dungeon, options["locks"])]
        print(*faults, sep="\n", end="\n" * bool(faults))
        bars = sum(" bar " in str(edge.requires) for level in dungeon.children for edge in level.edges)
        totals[theme].update(Dungeons=1, Locks=options["locks"], Shortcuts=bars, Faults=len(faults))
    columns = ["Dungeons", "Locks", "Shortcuts", "Faults", "Refusals"]
    rows = ([theme, *(f"{each[key]:,}" for key in columns)] for theme, each in totals.items())
    table("Locked dungeons, played on their squares and on their edges", ["Theme", *columns], rows)
    return not any(each["Faults"] or each["Refusals"] for each in totals.values())


def measure_text() -> bool:
    rows, sound = [], True
    for theme in THEMES.built_in:
        texts, repeats, seeds = list[str](), 0, counting()
        while len(texts) < TEXT_ROOMS:
            dungeon = generate("dungeon", seed=next(seeds), options={"theme": theme})
            own = [room.description for level in dungeon.children for room in level.children]
            texts, repeats = texts + own, repeats + len(own) - len(_openings(own))
        different, openings = len(set(texts[:TEXT_ROOMS])), len(_openings(texts[:TEXT_ROOMS]))
        rows.append([theme, different, openings, repeats])
        sound &= different >= 750 and openings >= 500 and not repeats
    columns = ["Theme", "Different texts", "Different openings", "Repeats within a site"]
    table(f"Descriptions of {TEXT_ROOMS} rooms", columns, rows)
    return sound


def _openings(texts: list[str]) -> set[str]:
    return {text.split(". ")[0].rstrip(".") for text in texts}


def measure_locks() -> bool:
    def make(theme: str, locks: int, seed: int) -> object:
        return generate("dungeon", seed=seed, options={"theme": theme, "locks": locks})

    rows, sound = [], True
    for theme in THEMES.built_in:
        times = race({str(locks): partial(make, theme, locks) for locks in (0, 3, 9)}, 21)
        ratios = [times[locks] / times["0"] for locks in ("3", "9")]
        rows.append([theme, f"{times['0'] * 1000:.0f} ms", *(f"{ratio:.2f}×" for ratio in ratios)])
        sound &= max(ratios) <= 1.3
    columns = ["Theme", "No locks", "3 locks", "9 locks"]
    table("A dungeon of three levels (CPU time, median of 21; the target is 1.3×)", columns, rows)
    return sound


def prove_battles(count: int) -> bool:
    rows = []
    for scene in SCENES:
        faults, refusals = [], 0
        for seed in range(count):
            try:
                faults += [f"{scene} {seed}: {fault}" for fault in battle_faults_of(scene, seed)]
            except GenerationError as error:
                refusals += 1
                print(f"{scene} {seed}: {error}")
        print(*faults, sep="\n", end="\n" * bool(faults))
        rows.append([scene, f"{count:,}", len(faults), refusals])
    table("Battle maps, in random buildings and surroundings", ["Scene", "Maps", "Faults", "Refusals"], rows)
    return not any(row[2] or row[3] for row in rows)


def _large_rivals(theme: str) -> dict[str, Callable[[int], object]]:
    tiles, middle = load_tileset(theme), 3 * (LARGE // 2) + 1
    spec = LevelSpec(
        tiles,
        (LARGE, LARGE),
        THEMES[theme],
        {"stairs_up": (middle, 1), "stairs_down": (middle, 4 * middle // 3)},
    )
    return {
        "plain": lambda seed: solve(tiles, LARGE, LARGE, seed=seed),
        "layout": lambda seed: lay_out(spec, seed),
        "whole": lambda seed: generate("level", seed=seed, options={"theme": theme, "size": (LARGE, LARGE)}),
    }


def _large_rows() -> Iterator[list[str]]:
    for theme in ("crypt", "cave"):
        times = race(_large_rivals(theme), 15)
        cells = (
            f"{times[key] * 1000:.1f} ms ({times[key] / times['plain']:.1f}×)" for key in ("layout", "whole")
        )
        yield [theme, f"{times['plain'] * 1000:.1f} ms", *cells]


def measure_speed() -> None:
    columns = ["Tiles", "Unconstrained solve", "Connected layout", "With rooms, furniture, edges and checks"]
    table(f"A level of {LARGE}×{LARGE} tiles (CPU time, median of 15)", columns, _large_rows())
    rivals: dict[str, Callable[[int], object]] = {
        "crypt level": lambda seed: generate("level", seed=seed, options={"theme": "crypt"}),
        "cave level": lambda seed: generate("level", seed=seed, options={"theme": "cave"}),
        "tavern": lambda seed: generate("battle", seed=seed, options={"use": "tavern"}),
        "bridge": lambda seed: generate("battle", seed=seed, context=Context(kind="bridge")),
    }
    times, peer = race(rivals, 60), worldengine_seconds()
    rows = (
        [name, f"{each * 1000:.1f} ms", f"1/{peer / each:.0f}" if peer else "-"]
        for name, each in times.items()
    )
    table(
        "Default maps, warm and in memory (CPU time, median of 60)", ["Map", "Time", "Of WorldEngine's"], rows
    )
    print(f"\nWorldEngine took {peer:.1f} s." if peer else f"\n{MISSING}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="check ten times as many maps")
    parser.add_argument(
        "--only", choices=("levels", "locks", "lock-speed", "text", "battles", "speed"), help="run one part"
    )
    arguments = parser.parse_args()
    scale, sound = 10 if arguments.full else 1, True
    if arguments.only in (None, "levels"):
        sound &= prove_levels(1000 * scale)
    if arguments.only in (None, "locks"):
        sound &= prove_locks(1000 * scale)
    if arguments.only in (None, "lock-speed"):
        sound &= measure_locks()
    if arguments.only in (None, "text"):
        sound &= measure_text()
    if arguments.only in (None, "battles"):
        sound &= prove_battles(100 * scale)
    if arguments.only in (None, "speed"):
        measure_speed()
    raise SystemExit(not sound)


if __name__ == "__main__":
    main()
