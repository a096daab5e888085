"""Runs code in a new process whose catalog has entries added from outside the source."""

import json
import os
import subprocess
import sys
from pathlib import Path


def run_with_catalog(folder, entries, code):
    """`entries` is TOML, and `code` is Python that prints one JSON value, which is returned."""
    file = Path(folder, "catalog.toml")
    file.write_text(entries, "utf-8")
    done = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | {"LOCATIONS_CATALOG": str(file)},
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
