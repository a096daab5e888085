import json

import pytest

from locations import connect


@pytest.fixture(scope="session")
def _sites(new_database):
    with new_database() as url:
        with connect(url) as tree:
            tree.generate("world", name="Aldor", seed=7, options={"size": (30, 20)})
            delve = {"levels": 2, "size": (9, 8), "theme": "mixed"}
            tree.generate("dungeon", under="aldor", name="Crypt", seed=3, options=delve)
        yield url


@pytest.fixture
def database_url(new_database, _sites):
    """Here each test starts with a small world, and a crypt over a cave at aldor/crypt."""
    with new_database(_sites) as url:
        yield url


@pytest.fixture
def levels(tree):
    return tree.children("aldor/crypt")


@pytest.fixture
def export(cli):
    """Run the command, and give the files that it says it wrote."""

    def run(ref, format, out, *flags):
        result = cli("export", ref, "--format", format, "--out", out, "--json", *flags)
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)["files"]

    return run
