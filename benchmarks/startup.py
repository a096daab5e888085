"""How long a command takes as a whole process, beside importing the libraries that it cannot do without."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.databases import new_database, scratch_server
from benchmarks.measure import race, table
from locations import connect

RUNS = 15


def _process(*words: str) -> Callable[[int], object]:
    return lambda _: subprocess.run(words, check=True, capture_output=True)


def main() -> None:
    command, rows = str(Path(sys.executable).with_name("locations")), []
    with scratch_server() as server:
        url = new_database(server, "startup")
        with connect(url) as tree:
            tree.generate("world", seed=7)
        for name, words, baseline in (
            ("--help", ["--help"], "import typer, rich.console"),
            ("tree", ["tree", "--database-url", url], "import sqlalchemy.orm, psycopg"),
        ):
            rivals = {"ours": _process(command, *words), "base": _process(sys.executable, "-c", baseline)}
            times = race(rivals, RUNS, time.perf_counter)
            ratio = times["ours"] / times["base"]
            rows.append(
                (f"`locations {name}`", f"{times['ours'] * 1e3:.0f} ms", f"`{baseline}`", f"{ratio:.2f}×")
            )
    table("Start-up", ("Command", "Time", "Baseline", "Time to baseline"), rows)


if __name__ == "__main__":
    main()
