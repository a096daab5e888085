"""Runs the same jobs on an earlier commit and on this checkout, each in a process of its own.

A module of jobs calls `serve_jobs`. It is always this checkout's, and imports the product of either.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

RELEASE = "6454a3a"
ROOT = Path(__file__).resolve().parents[1]
_PRODUCT = ("alembic", "cli", "generators", "locations", "pyproject.toml")

Timer = Callable[[str], float]
"""Runs the job of this name once, and returns its seconds."""


def checkout(commit: str = RELEASE) -> Path:
    """The commit's product, from git. It stays in the virtual environment, with its compiled solver."""
    folder = Path(sys.prefix, "baselines", commit)
    if folder.exists():
        return folder
    archive = subprocess.run(["git", "archive", commit, *_PRODUCT], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"This benchmark needs the commit {commit}. In a shallow clone, run git fetch --unshallow.")
    folder.parent.mkdir(exist_ok=True)
    unfinished = Path(tempfile.mkdtemp(dir=folder.parent))
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=unfinished, check=True)
    _declare_entry_points(unfinished)
    _lend_typeface(unfinished)
    return unfinished.rename(folder)


def _declare_entry_points(folder: Path) -> None:
    """Shadow the installed package's metadata, so that the commit finds its own generators."""
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    listing = folder / f"locations_tree-{project['version']}.dist-info"
    listing.mkdir()
    (listing / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    groups = (
        "\n".join([f"[{group}]", *(f"{name} = {target}" for name, target in points.items())])
        for group, points in project["entry-points"].items()
    )
    (listing / "entry_points.txt").write_text("\n".join(groups))


def _lend_typeface(folder: Path) -> None:
    """The release took its typeface from a package, in whose place it gets this checkout's files."""
    shutil.copytree(ROOT / "locations/render/typeface", folder / "font_source_serif_pro/files")
    (folder / "font_source_serif_pro/__init__.py").touch()


@contextmanager
def jobs_on(product: Path, module: str, *arguments: str) -> Iterator[Timer]:
    """Start a module of jobs on the product in this folder, which is `ROOT` or a `checkout`."""
    path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    with subprocess.Popen(
        [sys.executable, "-m", module, *arguments],
        cwd=product,  # `-m` puts it first on the path.
        env=os.environ | {"PYTHONPATH": path},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def run(job: str) -> float:
            print(job, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield run


def serve_jobs(
    jobs: Mapping[str, Callable[[int], object]], clock: Callable[[], float] = time.perf_counter
) -> None:
    """Time each job that standard input names. A job gets a number that differs from call to call."""
    for number, line in enumerate(sys.stdin):
        start = clock()
        jobs[line.strip()](number)
        print(clock() - start, flush=True)


def race_timers(timers: Mapping[str, Timer], job: str, runs: int) -> dict[str, tuple[float, float]]:
    """Each rival's median and best time, after a run that warms it up. They take turns."""
    rounds = [[timer(job) for timer in timers.values()] for _ in range(runs + 1)][1:]
    return {
        name: (statistics.median(times), min(times))
        for name, times in zip(timers, zip(*rounds, strict=True), strict=True)
    }
