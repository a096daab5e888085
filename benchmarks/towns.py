"""Towns and districts: an independent check of many, and their speed.

`--full` checks 1,000 towns, all the districts of 180 of them, 1,000 districts that have no town and the
settlements of ten worlds, in place of a tenth as many.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from benchmarks.baseline import RELEASE, ROOT, checkout, jobs_on, race_timers
from benchmarks.databases import scratch_server
from benchmarks.measure import race, table
from benchmarks.worldengine import MISSING, worldengine_seconds
from generators import Context, Draft, GenerationError, generate
from tests.oracles import town_samples

VISITS, DISTRICTS = 30, 773

Trial = Callable[[], tuple[int, Sequence[str]]]
"""Makes some maps, and gives their number and their faults."""


def _tally(name: str, trials: Iterable[tuple[str, Trial]]) -> tuple[str, str, int, int]:
    maps = faults = refusals = 0
    for label, trial in trials:
        try:
            count, found = trial()
        except GenerationError as error:
            refusals += 1
            print(f"{label}: {error}", flush=True)
            continue
        maps, faults = maps + count, faults + len(found)
        for fault in found:
            print(f"{label}: {fault}", flush=True)
    return name, f"{maps:,}", faults, refusals


def _town(seed: int) -> tuple[int, list[str]]:
    return 1, town_samples.settlement_faults(*town_samples.settlement(seed))


def _districts(seed: int) -> tuple[int, list[str]]:
    town, _ = town_samples.settlement(seed)
    return len(town.children), town_samples.filled_faults(town)


def _ordered(seed: int) -> tuple[int, list[str]]:
    return 1, town_samples.ordered_faults(seed)


def _lone_district(seed: int) -> tuple[int, list[str]]:
    return 1, town_samples.lone_district_faults(seed)


def _world(seed: int) -> tuple[int, list[str]]:
    found = list(town_samples.settlements_of(generate("world", seed=seed)))
    faults = [
        f"{town.name}: {fault}"
        for town, sides in found
        for fault in (*town_samples.settlement_faults(town, sides), *town_samples.filled_faults(town))
    ]
    return sum(1 + len(town.children) for town, _ in found), faults


PROOFS = {
    "towns": ("Villages, towns, ports and cities", _town, 100),
    "districts": ("Districts of such towns, with their borders", _districts, 18),
    "options": ("Settlements that are told their population and what to have", _ordered, 60),
    "alone": ("Districts with no town, of every ward", _lone_district, 100),
    "worlds": ("Settlements of default worlds, and their districts", _world, 1),
}


def prove(parts: Iterable[str], scale: int) -> bool:
    rows = [
        _tally(name, ((f"{part} {seed}", partial(trial, seed)) for seed in range(count * scale)))
        for part in parts
        for name, trial, count in [PROOFS[part]]
    ]
    table("Maps that an independent oracle has checked", ["What", "Maps", "Faults", "Refusals"], rows)
    return not any(faults or refusals for _, _, faults, refusals in rows)


def _speed_rows(peer: float | None) -> Iterator[list[str]]:
    children = [child for seed in range(12) for child in generate("town", seed=seed).children]
    districts: dict[str, Callable[[int], object]] = {
        "default district": lambda seed: generate("district", seed=seed),
        "district of a default town": lambda run: town_samples.district_of(children[run % len(children)]),
    }
    towns: dict[str, Callable[[int], object]] = {
        kind: partial(_settle, kind) for kind in ("village", "town", "port", "city")
    }
    for name, each in (race(districts, 60) | race(towns, 15)).items():
        yield [name, f"{each * 1000:.1f} ms", f"1/{peer / each:.0f}" if peer else "-"]


def _settle(kind: str, seed: int) -> object:
    return generate("town", seed=seed, context=Context(kind=kind))


def measure_speed() -> None:
    peer = worldengine_seconds()
    title = "Default maps, warm and in memory (CPU time, median of 60 districts and of 15 towns)"
    table(title, ["Map", "Time", "Of WorldEngine's"], _speed_rows(peer))
    print(f"\nWorldEngine took {peer:.1f} s." if peer else f"\n{MISSING}")


def measure_variety() -> None:
    towns: list[Draft] = []
    while sum(len(town.children) for town in towns) < DISTRICTS:
        towns.append(generate("town", seed=len(towns)))
    columns = ("Districts", "Names", "Descriptions", "First sentences")
    table(
        f"Different texts among the districts of {len(towns)} towns", columns, [town_samples.variety(towns)]
    )
    drawings = [town.representation_data["extra"]["drawing"] for town in towns]
    walled = sum(
        any(layer["tier"] == "gates" and layer["width"] > 0.6 for layer in d["layers"]) for d in drawings
    )
    keeps = sum(any(house.get("landmark") == "keep" for house in d["houses"]) for d in drawings)
    print(f"\n{walled} of them have a wall, and {keeps} a keep.")


def measure_first_visit() -> None:
    with (
        scratch_server() as server,
        jobs_on(checkout(), "benchmarks.town_visits", server, "release") as before,
        jobs_on(ROOT, "benchmarks.town_visits", server, "current") as now,
    ):
        old, new = race_timers({"before": before, "now": now}, "visit", VISITS).values()
    table(
        f"A walled town's first visit: generating and storing it (wall time, {VISITS} towns)",
        ("Time", RELEASE, "Now", "Ratio"),
        [
            (label, f"{then * 1e3:.0f} ms", f"{today * 1e3:.0f} ms", f"{today / then:.2f}×")
            for label, then, today in zip(("Median", "Best"), old, new, strict=True)
        ],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="check ten times as many maps")
    measures = {"variety": measure_variety, "speed": measure_speed, "visit": measure_first_visit}
    parser.add_argument("--only", choices=(*PROOFS, *measures), help="run one part")
    arguments = parser.parse_args()
    parts = [part for part in PROOFS if arguments.only in (None, part)]
    sound = not parts or prove(parts, 10 if arguments.full else 1)
    for name, measure in measures.items():
        if arguments.only in (None, name):
            measure()
    raise SystemExit(not sound)


if __name__ == "__main__":
    main()
