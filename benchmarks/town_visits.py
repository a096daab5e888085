"""The job that `benchmarks.towns` times on this checkout and on the release: a town's first visit."""

import sys

from benchmarks.baseline import serve_jobs
from benchmarks.databases import new_database
from locations import connect

SIDES = {"roads": "north,east,west", "sea": "none"}


def main() -> None:
    with connect(new_database(*sys.argv[1:])) as tree:

        def visit(seed: int) -> object:
            """The wall and the waters are fixed, so that both commits build towns of one sort."""
            options = SIDES | {"walls": True, "river": "north,south" if seed % 2 else "none"}
            return tree.generate("town", seed=seed, options=options)

        serve_jobs({"visit": visit})


if __name__ == "__main__":
    main()
