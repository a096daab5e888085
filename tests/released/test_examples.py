"""The code in each release's manual still runs. The files of examples never change."""

import json
from pathlib import Path

import pytest

from tests.examples import run_steps

EXAMPLES = {
    f"{file.stem} {page}": steps
    for file in sorted(Path(__file__).parent.glob("examples-*.json"))
    for page, steps in json.loads(file.read_bytes()).items()
}


@pytest.mark.slow
@pytest.mark.parametrize("page", EXAMPLES)
def test_a_released_pages_code_runs(page, cli, database_url, tmp_path, monkeypatch):
    run_steps(EXAMPLES[page], cli, database_url, tmp_path, monkeypatch)
