"""The yardstick for speed: WorldEngine, which is installed apart from this project."""

import os
import resource
import shlex
import subprocess
import tempfile

MISSING = "Set WORLDENGINE to the `worldengine` command of an environment of its own to compare with it."


def worldengine_seconds(width: int = 240, height: int = 160, seed: int = 7) -> float | None:
    """The CPU time in which WorldEngine makes one world, less its start-up. None without WORLDENGINE."""
    command = shlex.split(os.environ.get("WORLDENGINE", ""))
    if not command:
        return None
    with tempfile.TemporaryDirectory() as folder:
        world = ["world", "-s", str(seed), "-x", str(width), "-y", str(height), "-o", folder]
        return _cpu_seconds([*command, *world]) - _cpu_seconds([*command, "--help"])


def _cpu_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
