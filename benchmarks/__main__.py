"""Runs every benchmark, or those that are named, each in a process of its own."""

import argparse
import subprocess
import sys

TOPICS = (
    "solver",
    "worlds",
    "settings",
    "dungeons",
    "buildings",
    "towns",
    "tree",
    "travel",
    "parties",
    "journeys",
    "storing",
    "imports",
    "history",
    "pictures",
    "serving",
    "workers",
    "startup",
    "waits",
    "upgrade",
)

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("topics", nargs="*", metavar="TOPIC", help=", ".join(TOPICS))
chosen = parser.parse_args().topics or TOPICS
if unknown := set(chosen) - set(TOPICS):
    parser.error(f"there is no benchmark called {unknown.pop()}")
failed = [each for each in chosen if subprocess.run([sys.executable, "-m", f"benchmarks.{each}"]).returncode]
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
