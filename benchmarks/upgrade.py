"""Upgrades a million locations that the first release stored, then backs them up, restores and downgrades."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from benchmarks.baseline import RELEASE, ROOT, checkout
from benchmarks.databases import empty_database, scratch_server
from benchmarks.measure import table
from locations.db.engines import open_database
from locations.db.migrations import downgrade, upgrade

LOCATIONS = 1_000_000
_PLANT = "import sys; from benchmarks.forests import plant; plant(sys.argv[1], int(sys.argv[2]))"
_DIGEST = "SELECT count(*), sum(hashtextextended(CAST(({columns}) AS text), 0)) FROM {table}"
_COLUMNS = """SELECT table_name, string_agg(quote_ident(column_name), ', ' ORDER BY ordinal_position)
    FROM information_schema.columns WHERE table_name IN ('locations', 'location_edges') GROUP BY 1"""


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _digests(url: str, columns: dict[str, str]) -> list[object]:
    with psycopg.connect(url) as raw:
        return [raw.execute(_DIGEST.format(table=t, columns=each)).fetchall() for t, each in columns.items()]


def main() -> None:
    with scratch_server() as server, TemporaryDirectory() as folder:
        url, restored, backup = (
            empty_database(server, "old"),
            empty_database(server, "copy"),
            Path(folder, "dump"),
        )
        old = {"cwd": checkout(), "env": os.environ | {"PYTHONPATH": str(ROOT)}, "check": True}
        subprocess.run([sys.executable, "-m", "cli", "db", "upgrade", "--database-url", url], **old)
        subprocess.run([sys.executable, "-c", _PLANT, url, str(LOCATIONS)], **old)
        with psycopg.connect(url) as raw:
            columns = dict(raw.execute(_COLUMNS).fetchall())
            scan = _seconds(lambda: raw.execute("SELECT sum(revision) FROM locations").fetchall())
        before, engine = _digests(url, columns), open_database(url, check=False).engine
        steps = {
            "Upgrade, during which the tables are locked": (lambda: upgrade(engine), url),
            "`pg_dump`": (
                lambda: subprocess.run(["pg_dump", "-Fc", "-Z1", "-f", backup, url], check=True),
                None,
            ),
            "`pg_restore`": (
                lambda: subprocess.run(["pg_restore", "-d", restored, backup], check=True),
                restored,
            ),
            "Downgrade": (lambda: downgrade(engine, None, "0001", force=True), url),
        }
        rows = []
        for name, (step, result) in steps.items():
            took = _seconds(step)
            if result and _digests(result, columns) != before:
                raise SystemExit(f"Rows differ after this step: {name}")
            rows.append((name, f"{took:.1f} s", f"{took / scan:.1f}×"))
        engine.dispose()
    table(
        f"{LOCATIONS:,} locations that {RELEASE} stored", ("Step", "Time", "Time to one scan of them"), rows
    )


if __name__ == "__main__":
    main()
