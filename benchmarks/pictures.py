"""Times PNGs against the release and against a fixed resvg baseline, and weighs a world's SVG."""

import argparse
from collections.abc import Callable
from itertools import product

import resvg_py

from benchmarks.baseline import RELEASE, ROOT, checkout, jobs_on, race_timers
from benchmarks.measure import race, table
from generators import generate
from locations.generation.previews import preview_sheet
from locations.render import render, styles

WIDTH, HEIGHT, SYMBOLS = 1920, 1280, 3000
MOST_TIMES, MOST_BYTES = 4, 3_000_000
SHARE_OF_RELEASE = 0.5


def baseline_svg() -> str:
    """3,000 outlined triangles, spread evenly over a plain sheet."""
    spots = ((each * 0.754878 % 1 * WIDTH, each * 0.569840 % 1 * HEIGHT) for each in range(SYMBOLS))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}">'
        '<defs><path id="peak" d="M-10 8L0-12L10 8z" fill="#8a8" stroke="#222"/></defs>'
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#eee2c0"/>'
        + "".join(f'<use href="#peak" x="{x:.1f}" y="{y:.1f}"/>' for x, y in spots)
        + "</svg>"
    )


def measure(generator: str, seeds: int, runs: int) -> None:
    svg = baseline_svg()
    ratios: dict[str, list[float]] = {}
    sizes: dict[str, list[int]] = {}
    baselines = []
    for seed in range(1, seeds + 1):
        sheet = preview_sheet(generate(generator, seed=seed))
        rivals: dict[str, Callable[[int], object]] = {
            style: lambda _, sheet=sheet, style=style: render(sheet, style=style, width=WIDTH)
            for style in styles(sheet)
        }
        times = race(
            rivals | {"baseline": lambda _: resvg_py.svg_to_bytes(svg, skip_system_fonts=True)}, runs
        )
        baselines.append(times["baseline"])
        for style in rivals:
            ratios.setdefault(style, []).append(times[style] / times["baseline"])
            sizes.setdefault(style, []).append(len(render(sheet, style=style, format="svg")))
    table(
        f"`{generator}`, seeds 1 to {seeds}, {WIDTH} pixels wide, median CPU time of {runs} turns. "
        f"The baseline took {sum(baselines) / seeds:.2f} s.",
        [
            "Style",
            "PNG ÷ baseline, mean",
            f"Worst seed (at most {MOST_TIMES})",
            "Largest SVG (under 3 MB)",
            "Met",
        ],
        [
            (
                style,
                f"{sum(each) / seeds:.2f}",
                f"{max(each):.2f}",
                f"{max(sizes[style]) / 1e6:.2f} MB",
                "yes" if max(each) <= MOST_TIMES and max(sizes[style]) < MOST_BYTES else "no",
            )
            for style, each in ratios.items()
        ],
    )


def against_release(seeds: int, runs: int) -> None:
    """Each side draws the map that it generates itself, so this one also draws biomes, realms and names."""
    times: dict[tuple[str, str], list[tuple[float, float]]] = {}
    for generator, seed in product(("world", "town"), range(1, seeds + 1)):
        job = "benchmarks.picture_jobs", generator, str(seed)
        with jobs_on(checkout(), *job) as old, jobs_on(ROOT, *job) as new:
            for style in ("parchment", "painted"):
                found = race_timers({"old": old, "new": new}, style, runs)
                times.setdefault((generator, style), []).append((found["old"][0], found["new"][0]))
    rows = []
    for (generator, style), pairs in times.items():
        before, now = (sum(each) / seeds for each in zip(*pairs, strict=True))
        worst, met = max(new / old for old, new in pairs), "yes" if now / before <= SHARE_OF_RELEASE else "no"
        figures = f"{before:.2f} s", f"{now:.2f} s", f"{now / before:.2f}", f"{worst:.2f}"
        rows.append((generator, style, *figures, met))
    table(
        f"A PNG of the default size, seeds 1 to {seeds}, median CPU time of {runs} turns.",
        ["Map", "Style", RELEASE, "Now", f"Ratio (at most {SHARE_OF_RELEASE})", "Worst seed", "Met"],
        rows,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    against_release(options.seeds, options.runs)
    for generator in ("world", "wfc-world"):
        measure(generator, options.seeds, options.runs)


if __name__ == "__main__":
    main()
