"""Plugins are really installed, into a folder of their own, and used through the command."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).resolve().parents[4] / "examples" / "plugin"
FAULTY = """
from generators import Draft, DraftEdge, Generator, Options

def declare(name, build):
    return Generator(name=name, version=1, summary="Faulty.", kind=name, fills=(name,), options=Options,
                     build=build)

RAISES = declare("raises", lambda *_: 1 / 0)
INVALID = declare("invalid", lambda *_: Draft(edges=[DraftEdge("", "nobody", 1)]))
LATE = declare("late", lambda *_: Draft(children=[Draft(key="a", name="A", kind="raises", eager=True)]))
"""
ENTRY_POINTS = """[locations.generators]
absent = no_such_module:X
raises = faulty:RAISES
invalid = faulty:INVALID
late = faulty:LATE
dungeon = faulty:RAISES
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    flags = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--target", folder]
    subprocess.run([sys.executable, "-m", "pip", "install", *flags, EXAMPLE], check=True)
    (folder / "faulty.py").write_text(FAULTY)
    (folder / "faulty-1.dist-info").mkdir()
    (folder / "faulty-1.dist-info" / "METADATA").write_text("Name: faulty\nVersion: 1\n")
    (folder / "faulty-1.dist-info" / "entry_points.txt").write_text(ENTRY_POINTS)
    return folder


@pytest.fixture
def python(site, database_url):
    variables = os.environ | {"PYTHONPATH": str(site), "LOCATIONS_DATABASE_URL": database_url}
    return lambda *words: subprocess.run(
        [sys.executable, *map(str, words)], env=variables, capture_output=True, text=True
    )


@pytest.fixture
def run(python):
    return lambda *words: python("-m", "cli", *words)


def test_the_example_generates_stores_routes_and_draws(run, tree, tmp_path):

    made = run("generate", "grove", "--under", "aldor", "--name", "Holt", "--set", "side=16", "--json")
    assert json.loads(made.stdout)["address"] == "aldor/holt"
    assert tree.map("aldor/holt")["width"] == 16
    assert tree.route(tree.find("Shrine of", under="aldor/holt")[0], "aldor/crypt").hours > 0
    assert run("render", "aldor/holt", "--out", tmp_path / "holt.png").returncode == 0
    assert (tmp_path / "holt.png").read_bytes().startswith(b"\x89PNG")
    assert "side = 24  (integer, 12 to 100)" in run("generators", "grove").stdout
    # This process has no such plugin, and needs none to draw what is stored.
    assert tree.render("aldor/holt") == (tmp_path / "holt.png").read_bytes()


def test_the_example_passes_the_published_checks(python):
    checked = python("-c", "from generators.testing import check_generator; check_generator('grove')")
    assert (checked.returncode, checked.stderr) == (0, "")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent", "failed to import from no_such_module:X"),
        ("raises", "crashed: ZeroDivisionError"),
        ("invalid", "invalid draft: the edge from '' to 'nobody' names a key that no child has"),
        ("late", "'raises' crashed"),
    ],
)
def test_a_faulty_plugin_is_named_and_stores_nothing(run, tree, name, cause):
    refused = run("generate", name)
    assert refused.returncode == 1 and cause in refused.stderr and "Traceback" not in refused.stderr
    assert len(tree.roots()) == 1


def test_a_faulty_plugin_affects_no_other_generator(run, tree):
    listed = {each["name"]: each for each in json.loads(run("generators", "--json").stdout)}
    assert [name for name, each in listed.items() if "error" in each] == ["absent"]
    land = tree.add(None, "Land", "region")
    for kind in ("raises", "dungeon", "grove"):
        tree.add(land, kind, kind)
    expanded = run("expand", "land")
    assert expanded.returncode == 1 and "land/raises: The generator 'raises' crashed" in expanded.stderr
    assert [bool(each.filled_at) for each in tree.children(land)] == [False, True, True]
