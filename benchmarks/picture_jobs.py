"""The pictures that `benchmarks.pictures` times, on the release or on this checkout. A job is a style."""

import sys
import time
from dataclasses import replace
from functools import partial

from benchmarks.baseline import serve_jobs
from generators import generate
from locations.render import render, styles

try:
    from locations.building.previews import preview_sheet
except ImportError:  # Only the release has that package.
    from locations.generation.previews import preview_sheet


def main() -> None:
    generator, seed = sys.argv[1:]
    sheet = preview_sheet(generate(generator, seed=int(seed)))

    def draw(style: str, _: int) -> bytes:
        return render(replace(sheet), style=style)  # A new sheet has nothing cached.

    serve_jobs({style: partial(draw, style) for style in styles(sheet)}, time.process_time)


if __name__ == "__main__":
    main()
