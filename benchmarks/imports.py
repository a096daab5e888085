"""Importing an Azgaar world, beside `json.load` of the same file.

Name real Full JSON exports as arguments. Without any, it makes a world of 1,000 burgs.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.databases import new_database, scratch_server
from benchmarks.measure import peak_bytes, race, table
from locations import connect
from locations.notices import collecting_notices
from tests.oracles.azgaar_samples import azgaar_world

RUNS = 5


def _row(url: str, path: Path) -> list[str]:
    """The times are those on the clock, so they include PostgreSQL's work and the commit."""
    names = (f"World {number}" for number in range(10**6))

    def load(_: int) -> None:
        with path.open(encoding="utf-8") as file:
            json.load(file)

    with connect(url) as tree, collecting_notices():
        world = tree.import_file(path, name=path.stem)
        burgs = sum("population" in each.attributes for each in tree.children(world))
        rivals = {
            "load": load,
            "new": lambda _: tree.import_file(path, name=f"{path.stem} {next(names)}"),
            "again": lambda _: tree.import_file(path, at=world),
        }
        times = race(rivals, RUNS, time.perf_counter)
    ours = [f"{times[each]:.2f} s, {times[each] / times['load']:.1f}×" for each in ("new", "again")]
    size, peak = (f"{each / 1e6:.0f} MB" for each in (path.stat().st_size, peak_bytes()))
    return [path.stem, size, f"{burgs:,}", f"{times['load']:.2f} s", *ours, peak]


def main() -> None:
    with scratch_server() as server, tempfile.TemporaryDirectory() as folder:
        url, paths = new_database(server, "imports"), [Path(each) for each in sys.argv[1:]]
        if not paths:
            paths = [Path(folder, "made-up.json")]
            paths[0].write_text(json.dumps(azgaar_world(1, 122, 82, 1000), separators=(",", ":")))
        table(
            "Importing an Azgaar world. The aim is at most 15 times `json.load`, and under 1 GB",
            ("File", "Size", "Burgs", "`json.load`", "Import", "Import again", "Peak memory"),
            (_row(url, each) for each in paths),
        )


if __name__ == "__main__":
    main()
