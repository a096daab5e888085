"""The writes that benchmarks/history.py times, on this checkout and on the release that had no history."""

import sys
from collections.abc import Callable
from importlib.util import find_spec

from benchmarks.baseline import serve_jobs
from benchmarks.databases import new_database
from locations import Location, Tree, connect


def world_storer(tree: Tree) -> Callable[[int], Location]:
    """Stores a default world that is generated only once."""
    if find_spec("locations.building"):
        from locations.building import filling

        founding = filling.plan(tree._access, filling.Request("world", seed=7))
        made = founding.order.make()
        return lambda _: tree._access.write(filling.found, founding, made)
    from locations.generation import fill

    plan = fill.plan(tree._access, fill.GenerateArguments("world", seed=7))
    draft = plan.call.make()
    return lambda _: tree._access.change("generate", fill.create, plan, draft)


def main() -> None:
    with connect(new_database(*sys.argv[1:])) as tree:
        store = world_storer(tree)
        town = tree.descendants(store(0), kind="town")[0]
        serve_jobs({"store": store, "update": lambda number: tree.update(town, name=f"Town {number}")})


if __name__ == "__main__":
    main()
