import json
import os
import subprocess
import sys

import pytest


@pytest.fixture
def ask(cli):
    """Run a command with --json, and return the one value that it prints."""

    def run(*words):
        result = cli(*words, "--json")
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return run


@pytest.fixture
def small(ask):
    ask("add", "/", "Aldor", "--kind", "region")
    for parent, name in (("aldor", "A"), ("aldor", "B"), ("aldor/a", "C")):
        ask("add", parent, name)
    ask("link", "aldor/a/c", "aldor/b", "--hours", 12, "--kind", "ferry", "--distance-m", 5000)


pytestmark = pytest.mark.usefixtures("small")


def test_reading(cli, ask):
    assert cli("tree").stdout.splitlines() == [
        "aldor  Aldor (region)",
        "├─ a  A (place)",
        "│  └─ c  C (place)",
        "└─ b  B (place)",
    ]
    assert [each["children"] for each in ask("tree", "aldor", "--depth", 1)["children"]] == [[], []]
    assert {"id", "address", "name", "kind"} <= ask("show", "Aldor/A").keys()
    assert "to aldor/b: 12.0 hours (ferry)" in cli("show", "aldor/a/c").stdout
    assert [each["address"] for each in ask("find", "c")] == ["aldor/a/c"]


@pytest.mark.parametrize("limit", range(1, 7))
def test_a_printed_tree_says_when_it_is_cut_short(cli, ask, limit):
    ask("add", "/", "Second")
    printed = cli("tree", "--limit", limit)
    assert len(printed.stdout.splitlines()) == min(limit, 5)
    assert ("Only the first" in printed.stderr) == (limit < 5)


def test_travel(cli, ask):
    route = ask("route", "aldor/a/c", "aldor/b")
    assert (route["hours"], route["days"], len(route["legs"])) == (12, 1.5, 1)
    assert "12.0 hours, 5.0 km, 1.5 travel days" in cli("route", "aldor/a/c", "aldor/b").stdout
    assert [each["hours"] for each in ask("near", "aldor/b", "--hours", 12)] == [12]
    assert "avoids ferry" in cli("route", "aldor/a/c", "aldor/b", "--avoid", "Ferry").stderr
    ask("close", "aldor/b")
    assert cli("route", "aldor/a/c", "aldor/b").exit_code == 1
    ask("close", "aldor/b", "--reopen")
    assert ask("unlink", "aldor/b", "aldor/a/c", "--one-way") == {"removed": 1}
    assert ask("route", "aldor/a/c", "aldor/b")["hours"] == 12


def test_editing(cli, ask):
    ask("edit", "aldor/a", "--attribute", "loot.gold=5", "--secret")
    edited = ask("edit", "aldor/a", "--attribute", "loot.note=cursed", "--name", "Ä")
    assert (edited["name"], edited["attributes"]) == ("Ä", {"loot": {"gold": 5, "note": "cursed"}})
    assert "Ä" not in cli("tree", "--players").stdout
    assert ask("move", "aldor/a", "/")["address"] == "a"
    assert "To delete all 2" in cli("delete", "a").stderr
    assert ask("delete", "a", "--recursive")["deleted"] == 2


def test_attributes_are_merged_unless_told_otherwise(ask):
    ask("edit", "aldor", "--attribute", "a=1")
    assert ask("edit", "aldor", "--attribute", "b=2")["attributes"] == {"a": 1, "b": 2}
    assert ask("edit", "aldor", "--attribute", "c=3", "--no-merge-attributes")["attributes"] == {"c": 3}


def test_a_name_cannot_steer_the_terminal(cli, raw):
    raw.execute("UPDATE locations SET name = E'[red]x[/red]\\x1b[2J' WHERE slug = 'b'")
    assert "[red]x[/red]\ufffd[2J" in cli("tree").stdout


def test_a_refusal_is_one_json_value_too(cli):
    refused = cli("show", "aldr", "--json")
    assert refused.exit_code == 1 and "Nearest: aldor" in refused.stderr
    assert json.loads(refused.stdout)["error"]["details"]["nearest"][0] == "aldor"


@pytest.mark.parametrize(
    "words",
    [
        "edit aldor",
        "add aldor X --xy north",
        "generate dungeon --at aldor --under aldor",
        "generate world --set land",
        "generate world --set features=[{",
        "regenerate aldor --region 1,2",
        "expand aldor --jobs 2 --queue",
    ],
)
def test_wrong_usage_exits_with_2(cli, words):
    assert cli(*words.split()).exit_code == 2


def test_a_dump_overwrites_nothing_unasked_and_leaves_no_part(cli, ask, tmp_path):
    file = tmp_path / "aldor.json"
    assert ask("dump", "aldor", "--out", file)["locations"] == 4
    assert "--force" in cli("dump", "aldor/a", "--out", file).stderr
    assert list(tmp_path.iterdir()) == [file]
    assert ask("load", file, "--name", "Twin")["address"] == "twin"
    assert "Cannot read" in cli("load", tmp_path / "absent.json").stderr


def test_reading_loads_no_heavy_library(database_url):
    script = f"""
import sys
from typer.testing import CliRunner
from cli.app import build_app
app = build_app()
for words in ("--help", "generators", "generators world", "tree", "find a", "route aldor/b aldor/a/c",
              "near aldor/b", "show aldor", "add aldor D", "move aldor/d aldor/a"):
    result = CliRunner().invoke(app, words.split(), env={{"LOCATIONS_DATABASE_URL": {database_url!r}}})
    assert result.exit_code == 0, words
print(*{{"numpy", "scipy", "numba", "PIL", "resvg_py", "contourpy", "alembic"}} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []


def test_a_terminal_that_lacks_a_letter_gets_its_code(tree, database_url):
    tree.add(None, "Zoë", "world")
    command = [sys.executable, "-m", "cli", "tree", "--database-url", database_url]
    assert rb"Zo\xeb" in subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("party reveal Owls aldor --rect 1,1,2.5,2", "'--rect': write it as X,Y,W,H in whole numbers"),
        ("ground aldor 1", "'X,Y': write it as X,Y in numbers"),
    ],
)
def test_malformed_numbers_are_wrong_usage(cli, words, message):
    refused = cli(*words.split())
    assert refused.exit_code == 2 and message in refused.stderr
