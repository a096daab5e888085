"""A setting through each front, and the places of its realms."""

import json
from pathlib import Path

import pytest

from locations import InvalidInput, NotFound
from tests.integration.locations.serve.test_mcp import model  # noqa: F401
from tests.oracles.world_layers import SETTING, cells_of, realms, setting_faults
from tests.oracles.worlds import World

EXAMPLE = Path(__file__).parents[4] / "examples/two_kingdoms.toml"


def stored(tree, raw, address):
    """The world with its places under their keys, as the realms' `capital` names them."""
    world = World.stored(raw, tree.get(address).id)
    keys = dict(raw.execute("SELECT id, key FROM locations").fetchall())
    return World(world.data, {keys[id]: place for id, place in world.places.items()}, [])


def test_one_options_file_makes_the_setting_and_its_realms_can_be_queried(cli, tree, raw):
    assert cli("generate", "world", "--name", "Varn", "--seed", "7", "--options", str(EXAMPLE)).exit_code == 0
    world = stored(tree, raw, "varn")
    assert setting_faults(world) == []
    owners, isle = realms(world), cells_of(world, world.named("named_areas", "Cinder Isle"))
    for name, cells in (("westmark", owners == "Westmark"), ("Cinder Isle", isle)):
        expected = {each for each, kind, x, y in world.places.values() if cells[y, x] and kind != "junction"}
        assert {each.name for each in tree.places_in("varn", name)} == expected != set()
    listed = json.loads(cli("places", "varn", "Sarrakh", "--kind", "city", "--json").stdout)
    assert "Zar Amun" in [each["name"] for each in listed] and {each["kind"] for each in listed} == {"city"}

    cellar = tree.add("varn/highgarth", "Cellar", "room")
    assert "in the realm Westmark" in cli("show", cellar.address).stdout
    tree.update_feature("varn", "Westmark", name="Norland")
    assert json.loads(cli("show", "varn/highgarth", "--json").stdout)["realm"] == "Norland"
    tree.update("varn/highgarth", secret=True)
    assert "Highgarth" not in [each.name for each in tree.for_players().places_in("varn", "Norland")]
    with pytest.raises(NotFound, match="Did you mean 'Sarrakh'"):
        tree.places_in("varn", "Sarakh")
    with pytest.raises(InvalidInput, match="Aln is a river"):
        tree.places_in("varn", "Aln")
    inside = tree.places_in("varn", "Norland")
    tree.update_feature("varn", "Aln", name="Norland")
    assert [each.id for each in tree.places_in("varn", "Norland")] == [each.id for each in inside]


def test_descriptions_follow_a_new_name_and_a_moved_border(tree, raw):
    def texts():
        return {each.name: each.description for each in tree.children("varn")}

    tree.generate("world", name="Varn", seed=7, options=SETTING)
    mine, locked = (each.name for each in tree.places_in("varn", "Westmark", kind="village")[:2])
    tree.update(f"varn/{mine.lower()}", description="Mine, in Westmark.")
    tree.update(f"varn/{locked.lower()}", locked=True)
    first = texts()
    tree.update_feature("varn", "Westmark", name="Norland")
    renamed = {name: text.replace("of Westmark", "of Norland") for name, text in first.items()}
    assert (
        texts() == renamed | {locked: first[locked]}
        and "capital of the Kingdom of Norland" in texts()["Highgarth"]
    )
    assert raw.execute("SELECT edited FROM locations WHERE name = 'Highgarth'").fetchone() == (False,)

    tree.paint("varn", {tree.get("varn/highgarth").cell: "Sarrakh"}, layer="realms")
    assert texts()["Highgarth"] == first["Highgarth"].replace("is the capital of", "lies in").replace(
        "Westmark", "Sarrakh"
    )
    tree.undo()
    tree.regenerate("varn", options={"realms": 2})
    assert texts() == renamed | {locked: first[locked]}
    tree.undo()
    tree.undo()
    assert texts() == first


def test_a_replay_keeps_the_setting(tree, raw):
    root = tree.generate("world", name="Varn", seed=7, options=SETTING)
    tree.update("varn/highgarth", description="Mine.")
    before = stored(tree, raw, "varn")
    tree.regenerate(root)
    assert stored(tree, raw, "varn") == before
    tree.regenerate(root, seed=8)
    after = stored(tree, raw, "varn")
    assert after.place("Highgarth") == before.place("Highgarth") and after.data != before.data
    assert "Highgarth" in [each.name for each in tree.places_in("varn", "Westmark")]


def test_one_mcp_call_makes_the_setting(model, tree, raw):  # noqa: F811
    model("generate_map", generator="world", name="Varn", seed=7, options=SETTING)
    assert setting_faults(stored(tree, raw, "varn")) == []
    assert [each["name"] for each in model("view_map", location="varn")["map"]["realms"]] == [
        "Westmark",
        "Sarrakh",
    ]
    assert model("get_location", location="varn/zar-amun")["realm"] == "Sarrakh"
    found = model("find_locations", under="varn", area="Cinder Isle", name="ÉMBERS")["locations"]
    assert [each["address"] for each in found] == ["varn/house-of-embers"]


def test_http_lists_the_places_of_a_realm(api, open_server):
    realm = open_server.tree.map("aldor")["realms"]["legend"][1]["name"]
    found = api.get("/locations/aldor/places", params={"name": realm}).json()["items"]
    assert (
        [each["id"] for each in found]
        == [each.id for each in open_server.tree.places_in("aldor", realm)]
        != []
    )
    assert api.get("/locations/aldor/places", params={"name": "Nowhere"}).status_code == 404
