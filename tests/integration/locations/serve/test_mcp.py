"""The MCP tools, called through the SDK's client."""

import base64
import io
import json
import os
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.shared.exceptions import MCPError
from PIL import Image

import generators
from locations.serve.mcp import create_server

LONGEST_ANSWER = 12_000
READING = {"get_location", "find_locations", "view_map", "find_route", "find_nearby"}


class Model:
    """Calls tools as a language model would. `heard` is all the text that it has been told."""

    def __init__(self, portal, client):
        self._portal, self._client, self.heard = portal, client, ""

    def tools(self):
        return self._portal.call(self._client.list_tools).tools

    def _call(self, tool, arguments):
        result = self._portal.call(self._client.call_tool, tool, arguments)
        text = "\n".join(each.text for each in result.content if each.type == "text")
        assert len(text) < LONGEST_ANSWER
        self.heard += text
        return result, text

    def __call__(self, tool, /, **arguments):
        """The answer's facts, and under `shown` whatever followed them."""
        result, text = self._call(tool, arguments)
        assert not result.is_error, text
        return json.loads(result.content[0].text) | {"shown": result.content[1:]}

    def refused(self, tool, /, **arguments):
        result, text = self._call(tool, arguments)
        assert result.is_error, text
        return text


@contextmanager
def talking_to(server):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:
        yield Model(portal, client)


def on_stdio(database_url, *flags):
    environment = os.environ | {"LOCATIONS_DATABASE_URL": database_url}
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "cli", "mcp", *flags], env=environment
    )
    return talking_to(command)


@pytest.fixture
def model(tree):
    with talking_to(create_server(tree)) as made:
        yield made


@pytest.fixture
def vale(tree):
    """Vale holds a keep with a vault in it, and a mill."""
    root = tree.add(None, "Vale", "realm")
    keep, mill = tree.add(root, "Keep", "castle"), tree.add(root, "Mill", "mill")
    tree.link(keep, mill, 2)
    tree.link(keep, tree.add(keep, "Vault", "hoard"), 0.1)
    return root


def test_a_whole_job_on_stdio(database_url, tree):
    features = [
        {"type": "range", "name": "Frostfangs", "from": "north-west", "to": "north-east"},
        {"type": "river", "name": "Silverrun", "from": "Frostfangs", "to": "south"},
        {"type": "place", "kind": "port", "name": "Saltmere", "at": "Silverrun"},
    ]
    order = {"generator": "world", "name": "Aldor", "seed": 7}
    with on_stdio(database_url) as model:
        assert "world" in [each["name"] for each in model("list_generators")["generators"]]
        assert "features" in model("list_generators", name="world")["options"]["properties"]
        rules = {each["name"]: each["may_touch"] for each in model("list_tiles")["tiles"]}
        assert rules["mountains"] == ["hills", "mountains"]

        clashing = {"features": features, "pins": ["mountains@20,20", "forest@40,22", "ocean@22,20"]}
        refusal = model.refused("preview_map", **order, options=clashing)
        assert [each in refusal for each in ("20,20", "22,20", "40,22", "4 ")] == [True, True, False, True]
        options = {"features": features, "pins": ["mountains@20,20", "forest@40,22", "ocean@8,32"]}
        tried = model("preview_map", **order, options=options)
        assert model("get_location")["count"] == 0

        made = model("generate_map", **order, options=options)
        assert [each["name"] for each in made["outcomes"]] == ["Frostfangs", "Silverrun", "Saltmere"]
        seen = model("view_map", location="aldor")
        assert (seen["map"], seen["shown"]) == (tried["map"], tried["shown"])
        river = next(each for each in seen["map"]["rivers"] if each["name"] == "Silverrun")
        chain = next(each for each in seen["map"]["ranges"] if each["name"] == "Frostfangs")
        assert river["ends_in"] == "sea"
        assert max(chain["from"][1], chain["to"][1]) < seen["map"]["cells"][1] / 2

        model("generate_map", generator="dungeon", under="aldor", name="Crypt", options={"levels": 2})
        level = model("find_locations", kind="level", under="aldor/crypt")["locations"][-1]["address"]
        assert level in model.refused("view_map", location="aldor/crypt")
        (picture,) = model("view_map", location=level, view="picture")["shown"]
        assert max(Image.open(io.BytesIO(base64.b64decode(picture.data))).size) <= 2000
        room = model("find_locations", kind="room", under=level)["locations"][0]
        assert model("get_location", location=level, xy=room["xy"])["address"] == room["address"]
        route = model("find_route", start=room["address"], end="aldor/saltmere")
    assert route["hours"] == round(tree.route(room["address"], "aldor/saltmere").hours, 2)
    assert route["stops"][-1]["name"] == "Saltmere"
    assert tree.get("aldor/saltmere").kind == "port"


def test_a_narrator_only_reads_and_sees_no_secret(database_url, tree):
    world = tree.generate("wfc-world", name="Aldor", seed=3, options={"size": (16, 12)})
    known, hidden = tree.children(world)[:2]
    tree.update(known, attributes={"plot": "Shibboleth"})
    tree.update(hidden, name="Shibboleth", secret=True)
    tree.link(known, hidden, 0.1)
    with on_stdio(database_url, "--players") as model:
        assert {each.name for each in model.tools()} == READING
        with pytest.raises(MCPError, match="no tool"):
            model("edit_location", location=known.id, name="Mine")
        assert "seed" not in model("get_location", location="aldor")
        model("get_location", location=known.id)
        model("view_map", location="aldor")
        model("find_nearby", location=known.id, hours=1000)
        assert model("find_locations", name="shibbolet")["count"] == 0
        model.refused("get_location", location="aldor", xy=hidden.cell)
        model.refused("find_route", start=known.id, end=hidden.id)
        assert "Shibboleth" not in model.heard
        assert hidden.slug not in model.heard


def test_every_tool_and_argument_is_described(model):
    for tool in model.tools():
        assert len(tool.description) > 40
        assert all(each.get("description") for each in tool.input_schema["properties"].values()), tool.name
        assert tool.annotations.read_only_hint == (
            tool.name in READING or tool.name[:4] in ("list", "prev", "look")
        )


def test_edits(model, tree, vale):
    well = model("add_location", name="Old Well", kind="well", under="vale", attributes={"a": 1, "b": 2})
    model("edit_location", location=well["address"], name="Deep Well", attributes={"a": None, "c": 3})
    assert model("get_location", location=well["address"])["attributes"] == {"b": 2, "c": 3}
    address = model("move_location", location=well["address"], under="vale/mill")["address"]
    model("link_locations", start=address, end="vale/mill", hours=0.5)
    assert model("find_route", start=address, end="vale/keep")["hours"] == 2.5
    assert [each["hours"] for each in model("find_nearby", location=address, hours=1)["locations"]] == [0.5]
    model("edit_link", start="vale/keep", end="vale/mill", action="close")
    model.refused("find_route", start=address, end="vale/keep")
    assert "recursive=true" in model.refused("delete_location", location="vale/mill")
    assert model("delete_location", location="vale/mill", recursive=True)["deleted"] == 2
    assert tree.check() == []


def test_attributes_are_merged_unless_told_otherwise(model, tree, vale):
    tree.update(vale, attributes={"a": 1})
    model("edit_location", location="vale", attributes={"b": 2})
    assert tree.get(vale).attributes == {"a": 1, "b": 2}
    model("edit_location", location="vale", attributes={"c": 3}, merge_attributes=False)
    assert tree.get(vale).attributes == {"c": 3}
    model("edit_location", location="vale", attributes={}, merge_attributes=False)
    assert tree.get(vale).attributes == {}


def test_long_lists_and_texts_come_in_parts(model, tree, vale):
    for number in range(58):
        tree.add(vale, f"Hut {number}", "hut")
    tree.update(vale, description="long " * 10_000)
    first = model("get_location", location="vale")
    rest = model("get_location", location="vale", offset=first["next_offset"])
    assert (len(first["children"]), len(rest["children"]), "next_offset" in rest) == (50, 10, False)


def test_nothing_changes_what_is_locked(model, tree, vale, raw):
    def stored():
        tables = ("locations", "location_edges")
        return [raw.execute(f"SELECT * FROM {table} ORDER BY id").fetchall() for table in tables]

    keep, vault, mill = "vale/keep", "vale/keep/vault", "vale/mill"
    tree.update(keep, locked=True)
    before = stored()
    for tool, arguments in [
        ("edit_location", {"location": keep, "name": "Mine"}),
        ("edit_location", {"location": vault, "name": "Mine"}),
        ("edit_location", {"location": "vale", "secret": True}),
        ("edit_location", {"location": keep, "locked": False}),
        ("add_location", {"name": "Hut", "kind": "hut", "under": keep}),
        ("move_location", {"location": vault, "under": mill}),
        ("move_location", {"location": mill, "under": keep}),
        ("delete_location", {"location": vault}),
        ("delete_location", {"location": "vale", "recursive": True}),
        ("link_locations", {"start": mill, "end": keep, "hours": 1}),
        ("edit_link", {"start": mill, "end": keep, "action": "remove"}),
        ("generate_map", {"generator": "world", "at": keep}),
        ("generate_map", {"generator": "world", "under": vault}),
        ("regenerate_map", {"location": keep, "seed": 1}),
    ]:
        assert "locked" in model.refused(tool, **arguments), tool
    assert stored() == before


@pytest.mark.parametrize(
    ("tool", "arguments"), [("delete_location", {}), ("move_location", {"under": "vale/mill"})]
)
def test_an_undo_puts_nothing_back_into_what_has_been_locked(model, tree, vale, tool, arguments):
    model(tool, location=tree.add("vale/keep", "Shed", "hut").id, **arguments)
    tree.update("vale/keep", locked=True)
    assert "vale/keep is locked" in model.refused("undo")
    assert not tree.find("Shed", under="vale/keep")
    tree.update("vale/keep", locked=False)
    model("undo")
    assert tree.find("Shed", under="vale/keep")


def test_an_undo_does_not_move_what_holds_a_locked_place(model, tree, vale):
    model("move_location", location="vale/keep", under="vale/mill")
    tree.update("vale/mill/keep/vault", locked=True)
    assert "holds vale/mill/keep/vault, which is locked" in model.refused("undo")


def test_a_journey_is_reported_although_its_camp_fails(model, tree, vale, monkeypatch):
    def fail(*_):
        raise generators.GenerationError("No map fits.")

    monkeypatch.setattr(type(tree), "camp", fail)
    model("set_party", name="Owls", at="vale/mill", knows="surroundings")
    step = model("travel", to="vale/keep", hours=1, camp=True)
    assert (step["hours"], step["no_camp"]) == (1, "No map fits.")


def test_a_re_roll_keeps_a_locked_place(model, tree):
    world = tree.generate("wfc-world", name="Aldor", seed=3, options={"size": (16, 12)})
    locked = tree.update(tree.children(world)[0], locked=True)
    assert "unchanged" in model("regenerate_map", location="aldor")
    assert [each["address"] for each in model("regenerate_map", location="aldor", seed=4)["kept"]] == [
        locked.address
    ]
    assert tree.get(locked) == locked


def test_a_refusal_says_how_the_next_call_can_succeed(model, tree, vale, tmp_path):
    file = tmp_path / "fen.toml"
    file.write_text('extends = "overworld"')
    for words, tool, arguments in [
        ("vale/keep", "get_location", {"location": "vale/kepe"}),
        ("vale/keep/vault", "find_route", {"start": "Vault", "end": "vale/mill"}),
        ("'world'", "generate_map", {"generator": "wrld"}),
        ("'mountains'", "preview_map", {"generator": "world", "options": {"pins": ["mountain@north"]}}),
        ("Did you mean 'under'", "generate_map", {"generator": "world", "undr": "vale"}),
        ("inside `options`", "generate_map", {"generator": "world", "pins": []}),
        ("Give `generator`", "generate_map", {"at": "vale/mill"}),
        ("end: Field required", "find_route", {"start": "vale"}),
        ("NUL", "add_location", {"name": "a\0", "kind": "hut", "under": None}),
        ("files cannot be read", "list_tiles", {"tileset": str(file)}),
        ("files cannot be read", "preview_map", {"generator": "world", "options": {"tileset": str(file)}}),
    ]:
        assert words in model.refused(tool, **arguments)
    assert model("find_locations", name="Kepe")["nearest"] == ["vale/keep"]
    assert tree.roots() == [vale]


def test_a_hung_generator_is_stopped_and_files_stay_out_of_reach(database_url, machine, monkeypatch):
    for name, value in machine.environment(database_url).items():
        monkeypatch.setenv(name, value)
    with machine.holding("estate"), on_stdio(database_url, "--time-limit", "3") as model:
        assert "stopped after 3 s" in model.refused("generate_map", generator="estate")
        assert model("generate_map", generator="cellar", name="Pit")["address"] == "pit"
        options = {"tileset": str(Path(generators.__file__).with_name("tilesets") / "overworld.toml")}
        assert "file" in model.refused("preview_map", generator="wfc-world", options=options)
