"""The promises of `world` and `wfc-world` over many seeds, their speed, and a contact sheet.

`--seeds 200` is the full proof. `--sheet FILE.png` draws 24 worlds instead.
"""

import argparse
import io
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from PIL import Image

from benchmarks.measure import peak_bytes, seconds, table
from benchmarks.worldengine import MISSING, worldengine_seconds
from generators import generate
from locations.generation.previews import preview_sheet
from locations.render import render
from tests.oracles.worlds import FEATURES, World, faults, feature_faults, geography_faults, longest_straight

ROUNDS = 5
LARGEST = 256, 256


def prove_world(seeds: int) -> int:
    """Judge every world with the oracle. Returns how many have a fault."""
    rows, faulty = [], 0
    for features in ([], FEATURES):
        for land in (0.25, 0.45, 0.6):
            facts, broken = [], 0
            for seed in range(seeds):
                draft = generate("world", seed=seed, options={"land": land, "features": features})
                world = World.of(draft)
                found = faults(world) + geography_faults(world, land, lakes=bool(features))
                found += feature_faults(world) if features else []
                broken += _report(f"land {land}, {len(features)} features, seed {seed}", found)
                facts.append(_facts(world, land))
            error, mainland, rivers, tributaries, longest, straight = zip(*facts, strict=True)
            extremes = max(rivers), min(tributaries), min(longest), max(straight)
            rows.append((land, len(features), broken, f"{max(error):.1f}", f"{min(mainland):.1%}", *extremes))
            faulty += broken
    columns = "land|features|faulty|land error, points|mainland|rivers|tributaries|longest river|straight run"
    table(f"world: the worst of {seeds} seeds", columns.split("|"), rows)
    return faulty


def _facts(world: World, land: float) -> tuple[float, ...]:
    rivers = world.data["rivers"]
    return (
        abs(world.land_tiles.mean() - land) * 100,
        world.land_masses()[0],
        len(rivers),
        sum(river["ends_in"] == "river" for river in rivers),
        max(len(river["points"]) for river in rivers),
        max(longest_straight(river["points"]) for river in rivers),
    )


def prove_plain(seeds: int) -> int:
    """The land share of plain WFC, as a check on the solver. Returns how many promises are broken."""
    rows, faulty = [], 0
    for weights, low, high in (({}, 0.5, 0.62), ({"ocean": 7}, 0, 0.03)):
        facts, broken = [], 0
        for seed in range(seeds):
            world = World.of(generate("wfc-world", seed=seed, options={"weights": weights}))
            broken += _report(f"wfc-world, weights {weights}, seed {seed}", faults(world))
            facts.append((world.land_tiles.mean(), len(world.ponds()), len(world.land_masses())))
        land, ponds, masses = map(statistics.fmean, zip(*facts, strict=True))
        faulty += broken + (not low <= land <= high)
        rows.append((weights or "given", broken, f"{land:.1%}", f"{ponds:.0f}", f"{masses:.0f}"))
    table(
        f"wfc-world: the mean of {seeds} seeds", ("weights", "faulty", "land", "ponds", "land masses"), rows
    )
    return faulty


def _report(case: str, found: list[str]) -> bool:
    if found:
        print(f"{case}: {'; '.join(found)}", file=sys.stderr)
    return bool(found)


def _largest() -> tuple[float, int]:
    return seconds(lambda seed: generate("world", seed=seed, options={"size": LARGEST}), 3), peak_bytes()


def speed() -> None:
    """CPU time, in turns with WorldEngine. The largest world is made in a process of its own."""
    ours, theirs = [], []
    for turn in range(ROUNDS):
        ours.append(seconds(lambda run, first=20 * turn: generate("world", seed=first + run), 20))
        theirs.append(worldengine_seconds(seed=turn + 1))
    usual = statistics.median(ours)
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        largest, peak = pool.submit(_largest).result()
    per_cell = largest / (LARGEST[0] * LARGEST[1]) / (usual / (60 * 40))
    rows = [
        ("world, 240×160", f"{usual * 1000:.0f} ms", "1"),
        ("world, 1024×1024", f"{largest:.2f} s, {peak / 2**20:.0f} MB", f"{per_cell:.2f} for each cell"),
    ]
    if None in theirs:
        print(MISSING)
    else:
        peer = statistics.median(theirs)
        rows.append(("WorldEngine, 240×160", f"{peer:.2f} s", f"{peer / usual:.0f}"))
    table("Median CPU time, warm", ("work", "time", "ratio"), rows)


def contact_sheet(file: str, style: str | None) -> None:
    """Seeds 0 to 23, four to a row."""
    drafts = (generate("world", seed=seed) for seed in range(24))
    pictures = [
        Image.open(io.BytesIO(render(preview_sheet(each), style=style, width=640))) for each in drafts
    ]
    width, height = pictures[0].size
    sheet = Image.new("RGB", (4 * width, 6 * height))
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % 4 * width, index // 4 * height))
    sheet.save(file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=40, help="0 measures the speed only")
    parser.add_argument("--sheet", metavar="FILE")
    parser.add_argument("--style")
    arguments = parser.parse_args()
    if arguments.sheet:
        contact_sheet(arguments.sheet, arguments.style)
        return
    speed()
    if arguments.seeds and prove_world(arguments.seeds) + prove_plain(arguments.seeds):
        sys.exit("Some promises are broken.")


if __name__ == "__main__":
    main()
