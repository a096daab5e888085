"""Buildings and castles: their soundness over many seeds, the variety of their text, and their speed."""

import argparse
import statistics
from collections.abc import Callable
from itertools import count, islice

from benchmarks.measure import race, table
from generators import Draft, generate
from tests.oracles import buildings

ROOMS = 773
"""As many as in the sample of One Page Dungeon's notes, of which 739 differ."""


def prove(maps: int) -> bool:
    rows, sound = [], True
    for generator, seeds in (("building", maps), ("castle", maps // 5)):
        samples = [buildings.sample(generator, seed) for seed in range(seeds)]
        faults = [(seed, fault) for seed, (_, found) in enumerate(samples) for fault in found]
        floors = sum(len(buildings.floors(draft)) for draft, _ in samples)
        rows.append([f"{generator}, random options", seeds, floors, len(faults)])
        sound &= _report(generator, faults)
    for label, released in (("in a district", False), ("in a district of the first release", True)):
        houses = [
            (s, *each)
            for s in range(maps // 25)
            for each in buildings.district_buildings(s, as_released=released)
        ]
        faults = [(seed, f"{child.key}: {fault}") for seed, child, _, found in houses for fault in found]
        floors = sum(len(buildings.floors(draft)) for _, _, draft, _ in houses)
        rows.append([f"building {label}", len(houses), floors, len(faults)])
        sound &= _report(label, faults)
    table("Buildings and castles", ["Sample", "Sites", "Floors", "Faults"], rows)
    return sound


def _report(label: str, faults: list[tuple[int, str]]) -> bool:
    for seed, fault in faults[:12]:
        print(f"{label}, seed {seed}: {fault}")
    return not faults


def measure_text() -> None:
    def site(seed: int) -> Draft:
        return generate("building", seed=seed, options={"use": buildings.USES[seed % len(buildings.USES)]})

    rooms = (room for seed in count() for floor in buildings.floors(site(seed)) for room in floor.children)
    texts = list(islice((room.description for room in rooms if room.kind == "room"), ROOMS))
    furnished = statistics.mean(buildings.furnished_share(site(seed)) for seed in range(50))
    row = [ROOMS, len(set(texts)), len(set(map(buildings.opening, texts))), f"{furnished:.0%}"]
    table(
        "Rooms of default buildings",
        ["Rooms", "Different texts", "Different openings", "Furnished squares"],
        [row],
    )


def measure_speed() -> None:
    inn = {"use": "inn", "storeys": 3, "cellar": False}
    rivals: dict[str, Callable[[int], object]] = {
        "crypt level": lambda seed: generate("level", seed=seed, options={"theme": "crypt"}),
        "inn of three floors": lambda seed: generate("building", seed=seed, options=inn),
        "castle of five floors": lambda seed: generate("castle", seed=seed),
        "battle map of a tavern": lambda seed: generate("battle", seed=seed, options={"use": "tavern"}),
    }
    times = race(rivals, 30)
    rows = (
        [name, f"{each * 1000:.1f} ms", f"{each / times['crypt level']:.2f}×"] for name, each in times.items()
    )
    table("Warm and in memory (CPU time, median of 30)", ["Map", "Time", "Of a level's"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--maps", type=int, default=500, help="how many buildings to check")
    parser.add_argument("--only", choices=("soundness", "text", "speed"), help="run one part")
    arguments = parser.parse_args()
    sound = arguments.only not in (None, "soundness") or prove(arguments.maps)
    if arguments.only in (None, "text"):
        measure_text()
    if arguments.only in (None, "speed"):
        measure_speed()
    raise SystemExit(not sound)


if __name__ == "__main__":
    main()
