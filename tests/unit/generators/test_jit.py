"""The cache of compiled kernels, tried in new processes on two tiny ones."""

import os
import subprocess
import sys

import pytest

INNER = "from generators.jit import inlined\n@inlined\ndef inner():\n    return {}\n"
OUTER = """
import logging
from generators.jit import lean_kernel
from inner import inner
logging.basicConfig(level=logging.INFO)
@lean_kernel
def outer():
    return inner()
print(outer())
"""


@pytest.fixture
def run(tmp_path):
    """Runs the kernels, and gives their result and whether compiling was announced."""
    (tmp_path / "inner.py").write_text(INNER.format(1))
    (tmp_path / "outer.py").write_text(OUTER)
    (tmp_path / "temporary").mkdir()
    places = {"HOME": "home", "XDG_CACHE_HOME": "home/cache", "TMPDIR": "temporary"}
    variables = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    variables |= {key: str(tmp_path / folder) for key, folder in places.items()}

    def run():
        command = [sys.executable, "-B", tmp_path / "outer.py"]
        done = subprocess.run(command, env=variables, capture_output=True, text=True, check=True)
        return int(done.stdout), "Compiling" in done.stderr

    return run


@pytest.mark.slow
def test_the_cache_is_used_until_a_callee_changes_or_it_is_damaged(run, tmp_path):
    assert [run(), run()] == [(1, True), (1, False)]
    (tmp_path / "inner.py").write_text(INNER.format(2))
    assert run() == (2, True)
    for file in (tmp_path / "__pycache__").iterdir():
        file.write_bytes(b"damaged")
    assert [run(), run()] == [(2, True), (2, False)]


@pytest.mark.parametrize(
    "blocked", [pytest.param(["__pycache__"], marks=pytest.mark.slow), ["__pycache__", "home"]]
)
def test_the_cache_works_where_the_install_cannot_be_written(run, tmp_path, blocked):
    for name in blocked:
        (tmp_path / name).touch()  # A file in the way stops root too.
    assert [run(), run()] == [(1, True), (1, False)]
