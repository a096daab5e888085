"""The job that `benchmarks.towns` times on this checkout and on the release: a town's first visit."""

import sys

from benchmarks.baseline import serve_jobs
from benchmarks.databases import new_database
from generators.registry import get_generator
from locations import connect

ALIKE: dict[str, object] = {"roads": "north,east,west", "sea": "none", "walls": True}
"""Makes both commits build towns of one sort. The release always gave such a town a keep and a temple."""
if "citadel" in get_generator("town").options.model_fields:
    ALIKE |= {"citadel": True, "temple": True}


def main() -> None:
    with connect(new_database(*sys.argv[1:])) as tree:

        def visit(seed: int) -> object:
            options = ALIKE | {"river": "north,south" if seed % 2 else "none"}
            return tree.generate("town", seed=seed, options=options)

        serve_jobs({"visit": visit})


if __name__ == "__main__":
    main()
