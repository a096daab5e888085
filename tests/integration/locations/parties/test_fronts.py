"""A short game through the commands, and another through the MCP tools."""

import json

from locations.serve.mcp import create_server
from tests.integration.locations.serve.test_mcp import READING, talking_to


def test_a_game_at_the_command_line(cli, tree):
    def party(*words, code=0):
        result = cli("party", *words)
        assert result.exit_code == code, result.stderr
        return result.stdout + result.stderr

    assert "There are no parties" in party("list")
    assert "Owls at aldor/crypt, with a, b" in party("add", "Owls", "aldor/crypt", "--key", "a", "--key", "b")
    assert "with b, c" in party("edit", "owls", "--key", "c", "--drop-key", "A")
    exits = json.loads(party("look", "Owls", "--json"))["exits"]
    inwards = next(each["edge"]["id"] for each in exits if each["direction"] in ("in", "down"))
    assert f"exit {inwards}" in party("look", "Owls")
    assert "has arrived at aldor/crypt/level-1/" in party("travel", "Owls", "--exit", inwards)
    assert "either" in party("travel", "Owls", code=1)
    assert "A camp needs" in party("camp", "Owls", code=1)

    door = next(e for room in tree.children("aldor/crypt/level-1") for e in tree.edges(room) if e.secret)
    party("edit", "Owls", "--at", door.from_location_id)
    assert f"exit {door.id}" in party("look", "Owls").partition("Hidden:")[2]
    assert f"exit {door.id}" not in party("look", "Owls", "--players")
    party("reveal", "Owls", "--edge", door.id)
    assert party("reveal", "Owls", "--edge", door.id).startswith("Revealed.\n")
    assert f"exit {door.id}" in party("look", "Owls", "--players")
    assert "locations undo" in party("forget", "Owls", "--edge", door.id)

    party("reveal", "Owls", "aldor", "--rect", "0,0,3,3")
    assert tree.for_party("Owls").ground("aldor", 2, 2) == tree.ground("aldor", 2, 2)
    x, y = tree.get("aldor/crypt").cell
    assert f"aldor@{x + 1},{y}" in party("edit", "Owls", "--at", f"aldor@{x + 1},{y}")
    assert "(camp, map)" in party("camp", "Owls")
    assert "Deleted" in party("delete", "Owls") and tree.parties() == []


def test_a_model_runs_a_game_and_a_narrator_sees_only_the_partys_side(tree):
    tree.add(None, "Elsewhere", "world")
    tree.update("aldor/crypt", attributes={"plot": "The abbot did it."})
    with talking_to(create_server(tree.within("aldor"))) as model:
        assert len(model.tools()) <= 22
        assert "set_party" in model.refused("look")
        start = model("set_party", name="Owls", at="aldor/crypt")
        assert start["hidden"]["attributes"] == {"plot": "The abbot did it."}
        road = next(each for each in start["exits"] if each["direction"] not in ("in", "down"))
        step = model("travel", exit=road["exit"], hours=0.6, camp=True)
        assert step["status"] == "on the way" and tree.get(step["camp"]).representation_type
        assert model("undo")["undone"] and model("undo")["undone"].startswith("moved Owls")
        assert model("look") == start
        town = tree.near("aldor/crypt", 500, kind="town")[-1].location
        assert model("reveal", location=town.address)["discovered"] == [town.address]
        model("reveal", location=town.address, forget=True)

        model("paint_map", location="aldor", name="forest", rects=[[0, 0, 2, 2]])
        assert (tree.ground("aldor", 1, 1).terrain, tree.history("aldor")[0].actor) == ("forest", "mcp")
        tree.update("aldor", locked=True)
        assert "is locked" in model.refused("undo") and "is locked" in model.refused(
            "paint_map", location="aldor", name="hills", cells=[[1, 1]]
        )
        model.refused("get_location", location="elsewhere")
    with talking_to(create_server(tree, party="Owls")) as narrator:
        assert {each.name for each in narrator.tools()} == READING | {"look"}
        assert narrator("look") == {key: value for key, value in start.items() if key != "hidden"}
        narrator.refused("get_location", location=town.id)
        assert "abbot" not in narrator.heard
