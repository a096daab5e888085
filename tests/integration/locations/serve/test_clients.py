"""What a generated HTTP client and an MCP client rely on."""

import json

import httpx
import pytest
from mcp.shared.exceptions import MCPError

from generators import GenerationError
from locations import LocationsError
from locations.serve.mcp import create_server
from tests.integration.locations.serve.test_mcp import talking_to


@pytest.mark.parametrize("key", ["next", "cursor"])
def test_descendants_go_on_when_the_end_of_a_page_is_deleted(api, open_server, key):
    tree = open_server.tree
    root = branch = tree.add(None, "Paged", "note")
    for name in "ABC":
        branch = tree.add(branch, name, "note")
    last = tree.add(root, "Last", "note")
    page = api.get(f"/locations/{root.id}/descendants", params={"limit": 3}).json()
    tree.delete(f"{root.address}/a", recursive=True)
    following = api.get(f"/locations/{root.id}/descendants", params={"after": page[key]}).json()
    tree.delete(root, recursive=True)
    assert ([each["id"] for each in following["items"]], following["next"]) == ([last.id], None)


def test_an_unknown_query_parameter_gets_a_warning(api):
    answer = api.get("/locations/aldor/children?limt=1")
    (warning,) = answer.json()["warnings"]
    assert "'limt'" in warning and "limit" in warning
    assert json.loads(answer.headers["Locations-Warnings"]) == [warning]
    assert "Locations-Warnings" not in api.get("/locations/aldor/children?limit=1&players=true").headers
    answer = api.get("/locations/aldor/map", params={"é\n": 1})
    assert "warnings" not in answer.json() and "é" in json.loads(answer.headers["Locations-Warnings"])[0]


def test_warnings_come_back_from_a_route_and_from_a_worker_process(api, open_server):
    assert "'see'" in api.get("/route?from=aldor&to=aldor&avoid=see").json()["warnings"][0]
    tree = open_server.tree
    root = tree.add(None, "Linked", "note")
    inside = tree.add(root, "Inside", "note")
    tree.link(root, inside, 1)
    answer = api.get(f"/locations/{inside.id}/dump")
    tree.delete(root, recursive=True)
    assert "2 edges made by hand" in answer.headers["Locations-Warnings"]


def test_needs_map_is_set_over_http_and_mcp(api, open_server):
    made = api.post("/locations", json={"name": "Mine", "kind": "world", "needs_map": False}).json()
    assert api.post(f"/locations/{made['id']}/ensure-map").json() == made
    with talking_to(create_server(open_server.tree)) as model:
        assert "needing no map" in model.refused("generate_map", at=made["id"])
        model("edit_location", location=made["id"], needs_map=True)
    assert open_server.tree.get(made["id"]).needs_map
    open_server.tree.delete(made["id"])


def codes_of(error):
    ours = [
        each for each in error.__subclasses__() if each.__module__.startswith(("locations.", "generators."))
    ]
    return {error.code}.union(*map(codes_of, ours))


def test_the_openapi_file_has_exact_types(open_server):
    document = httpx.get(f"{open_server.url}/openapi.json", trust_env=False).json()
    schemas = document["components"]["schemas"]
    for schema in schemas.values():
        for key, field in schema.get("properties", {}).items():
            if key in ("id", "seed", "next", "parent", "at") or key.endswith("_id"):
                numbers = [each for each in field.get("anyOf", [field]) if each.get("type") == "integer"]
                assert all(each.get("format") == "int64" for each in numbers), (schema["title"], key)
    assert codes_of(LocationsError) | codes_of(GenerationError) < {
        *schemas["Error"]["properties"]["code"]["enum"]
    }
    content = document["paths"]["/api/v1/locations/{ref}/picture"]["get"]["responses"]["200"]["content"]
    assert [each["schema"]["format"] for each in content.values()] == ["binary", "binary"]


def test_an_mcp_picture_of_a_default_world_is_under_a_megabyte(tree):
    with talking_to(create_server(tree)) as model:
        (picture,) = model("preview_map", generator="world", seed=7, view="picture")["shown"]
    assert 100_000 < len(picture.data) < 1_000_000


def test_an_unknown_tool_is_a_protocol_error(tree):
    with talking_to(create_server(tree)) as model, pytest.raises(MCPError, match="get_location") as error:
        model("get_place")
    assert error.value.code == -32602
