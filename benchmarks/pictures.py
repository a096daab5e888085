"""A default world's PNG in each style against a fixed resvg baseline, and the size of its SVG."""

import argparse
from collections.abc import Callable

import resvg_py

from benchmarks.measure import race, table
from generators import generate
from locations.generation.previews import preview_sheet
from locations.render import render, styles

WIDTH, HEIGHT, SYMBOLS = 1920, 1280, 3000
MOST_TIMES, MOST_BYTES = 4, 3_000_000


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    for generator in ("world", "wfc-world"):
        measure(generator, options.seeds, options.runs)


if __name__ == "__main__":
    main()
