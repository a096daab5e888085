"""Maps a second for one and two workers, beside a local `expand` of the same worlds."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from benchmarks.databases import new_database, scratch_server
from benchmarks.measure import table
from locations import Location, Tree, connect

ROUNDS = 2


def _command(url: str, *arguments: object) -> list[str]:
    return [sys.executable, "-m", "cli", *map(str, arguments), f"--database-url={url}"]


def local(url: str, tree: Tree, world: Location, jobs: int) -> None:
    subprocess.run(_command(url, "expand", world.id, "--jobs", jobs), check=True, capture_output=True)


def queued(url: str, tree: Tree, world: Location, workers: int) -> None:
    tree.enqueue(world)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with ExitStack() as stack:
        for _ in range(workers):
            stack.enter_context(subprocess.Popen(_command(url, "worker", "--until-idle"), **quiet))
    status = tree.queue_status()
    assert status.idle and not status.failed


def measure(url: str, fill: Callable[[str, Tree, Location], None], **options: str) -> tuple[int, float]:
    """How many maps lie under a new world once it is filled, and the seconds that took."""
    with connect(url) as tree:
        world = tree.generate("world", seed=7, options=options)
        start = time.perf_counter()
        fill(url, tree, world)
        took = time.perf_counter() - start
        return sum(bool(each.representation_type) for each in tree.walk(world)), took


def main() -> None:
    ways = {
        "`expand --jobs 1`": partial(local, jobs=1),
        "`expand --jobs 2`": partial(local, jobs=2),
        "1 worker": partial(queued, workers=1),
        "2 workers": partial(queued, workers=2),
    }
    with scratch_server() as postgres:
        url = new_database(postgres, "workers")
        measure(url, partial(local, jobs=2), size="24x16")  # This compiles whatever has not been.
        rounds = [{name: measure(url, fill) for name, fill in ways.items()} for _ in range(ROUNDS)]
    (maps,) = {count for each in rounds for count, _ in each.values()}
    rates = {name: maps / statistics.median(each[name][1] for each in rounds) for name in ways}
    baseline = next(iter(rates.values()))
    table(
        f"Filling a default world's {maps} maps, with the processes' start: medians of {ROUNDS} rounds",
        ("By", "Maps a second", "÷ `expand --jobs 1`"),
        ([name, f"{rate:.1f}", f"{rate / baseline:.2f}"] for name, rate in rates.items()),
    )


if __name__ == "__main__":
    main()
