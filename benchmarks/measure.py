"""How every benchmark times its work and prints its figures."""

import resource
import statistics
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence


def seconds(
    work: Callable[[int], object], runs: int, clock: Callable[[], float] = time.process_time
) -> float:
    """The median time of `work(0)`, `work(1)` and so on, after one call that warms it up."""
    return race({"": work}, runs, clock)[""]


def race(
    rivals: Mapping[str, Callable[[int], object]],
    runs: int,
    clock: Callable[[], float] = time.process_time,
    warm_up: bool = True,
) -> dict[str, float]:
    """Each rival's median time. They take turns, so that a slow spell of the machine hits all alike."""
    times: dict[str, list[float]] = {name: [] for name in rivals}
    for work in rivals.values() if warm_up else ():
        work(0)
    for run in range(runs):
        for name, work in rivals.items():
            start = clock()
            work(run)
            times[name].append(clock() - start)
    return {name: statistics.median(each) for name, each in times.items()}


def peak_bytes() -> int:
    """The most memory that this process has held."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print figures as Markdown, in the form that docs/benchmarks.md holds them."""
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
