"""What a user of the commands waits for, by the clock, as a share of the first release's time."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.baseline import RELEASE, ROOT, checkout
from benchmarks.databases import empty_database, scratch_server
from benchmarks.measure import race, table

WAITS = {
    "`locations generate world`": (("generate", "world", "--seed", "{run}"), False, 9),
    "The first world after an install": (("generate", "world", "--seed", "{run}"), True, 2),
    "The first demo": (("demo", "--seed", "{run}", "--out", "{folder}"), True, 1),
}
"""The words of each command, whether it has to compile, and its number of runs."""


def _command(product: Path, url: str, words: tuple[str, ...], cold: bool) -> Callable[[int], None]:
    def run(number: int) -> None:
        with tempfile.TemporaryDirectory() as folder:
            variables = (
                os.environ | {"LOCATIONS_DATABASE_URL": url} | ({"NUMBA_CACHE_DIR": folder} if cold else {})
            )
            variables.pop("PYTHONDONTWRITEBYTECODE", None)
            filled = [each.format(run=7 + number, folder=folder) for each in words]
            command = [sys.executable, "-m", "cli", *filled]  # `-m` puts the product first on the path.
            subprocess.run(command, cwd=product, env=variables, check=True, capture_output=True)

    return run


def main() -> None:
    rows = []
    with scratch_server() as server:
        products = {"old": checkout(), "new": ROOT}
        urls = {name: empty_database(server, name) for name in products}
        for name, product in products.items():
            _command(product, urls[name], ("db", "upgrade"), False)(0)
        for wait, (words, cold, runs) in WAITS.items():
            rivals = {name: _command(product, urls[name], words, cold) for name, product in products.items()}
            times = race(rivals, runs, time.perf_counter, warm_up=not cold)
            rows.append(
                (wait, f"{times['new']:.1f} s", f"{times['old']:.1f} s", f"{times['new'] / times['old']:.2f}")
            )
    table("Waits", ("For", "Now", f"At {RELEASE}", "Share"), rows)


if __name__ == "__main__":
    main()
