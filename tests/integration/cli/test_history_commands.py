import json
import re

import pytest
from typer.main import get_command

from cli.app import build_app
from locations import NotFound


@pytest.fixture
def inn(tree):
    aldor = tree.add(None, "Aldor", "region")
    tree.add(aldor, "Tower", "place")
    return tree.add(aldor, "Inn", "place")


def test_the_history_reads_like_a_log(cli, inn):
    cli("edit", "aldor/inn", "--name", "Ash", LOGNAME="sam", LOCATIONS_ACTOR="")
    cli("edit", "aldor/inn", "--name", "Birch", LOCATIONS_ACTOR="gm")
    cli("edit", "aldor/inn", "--name", "Cedar", "--actor", "Zoë", LOCATIONS_ACTOR="gm")
    assert "Undid change 6" in cli("undo", 6, "--actor", "gm").stdout
    result = cli("history", "aldor/inn", "--limit", 4)
    assert re.sub(r"  \d{4}-\d\d-\d\d \d\d:\d\d ", "", result.stdout).splitlines() == [
        "7 gm undid change 6, and so renamed Cedar to Birch",
        "6 Zoë renamed Birch to Cedar (undone)",
        "5 gm renamed Ash to Birch",
        "4 sam renamed Inn to Ash",
    ]
    assert "--before 4" in result.stderr
    assert "gm" not in cli("history", "--players").stdout
    assert [each["id"] for each in json.loads(cli("changes", "--since", 5, "--json").stdout)["items"]] == [
        6,
        7,
    ]


def test_a_delete_says_how_to_undo_it(cli, tree, inn):
    assert "undo" not in cli("edit", "aldor/inn", "--name", "Ash").stdout
    (command,) = re.findall("`locations (.*)`", cli("delete", "aldor", "--recursive").stdout)
    assert cli(*command.split()).exit_code == 0
    assert tree.get(inn).name == "Ash"


def test_undo_and_redo_without_an_id_work_like_an_editors_keys(tree, inn):
    gm = tree.acting_as("gm")
    for name in "ABC":
        gm.update(inn, name=name)
    tree.update("aldor/tower", name="Somebody else's")
    names = []
    for step in (gm.undo, gm.undo, gm.redo, gm.undo, gm.undo, gm.redo, gm.redo, gm.redo, gm.undo):
        step()
        names.append(tree.get(inn).name)
    assert names == ["B", "A", "B", "A", "Inn", "A", "B", "C", "B"]
    gm.update(inn, name="D")
    with pytest.raises(NotFound, match="no redo"):
        gm.redo()
    assert [gm.undo().summary.partition(", and so ")[2] for _ in range(3)] == [
        f"renamed {each}" for each in ("D to B", "B to A", "A to Inn")
    ]
    with pytest.raises(NotFound, match="no change by gm"):
        gm.undo()
    assert tree.undo().summary.endswith("renamed Somebody else's to Tower")


def test_prune_takes_an_age(cli, inn):
    assert "Dropped 0 changes" in cli("db", "prune").stdout
    assert cli("db", "prune", "--older-than", "soon").exit_code == 2
    assert "Dropped 3 changes" in cli("db", "prune", "--older-than", "0 Days").stdout
    assert "pruned" in cli("undo", 1).stderr
    assert "Read everything again" in cli("changes", "--since", 1).stderr


def test_every_command_with_players_has_party(cli, tree, inn):
    for name, command in get_command(build_app()).commands.items():
        flags = {flag for each in command.params for flag in each.opts}
        assert "--party" in flags or "--players" not in flags or name == "mcp", name
    tree.add_party("Red Company", inn)
    assert "Tower" in cli("tree", "--players").stdout
    known = cli("tree", "--party", "red company").stdout
    assert "Inn" in known and "Tower" not in known
    assert cli("show", "aldor/inn", "--party", "Red Company").exit_code == 0
    assert "Did you mean" in cli("tree", "--party", "Red Compny").stderr


def test_tokens_are_shown_once(cli, tree, inn):
    tree.add_party("Red", inn)
    secrets = [cli("token", "issue", *each).stdout.strip() for each in (["aldor"], ["--party", "Red"])]
    assert all(re.fullmatch(r"loc_[\w-]{43}", each) for each in secrets)
    assert cli("token", "revoke", 1).exit_code == 0
    assert re.fullmatch(r"2  \S+  aldor  Red \(reads as Red\)\n", cli("token", "list").stdout)
