"""What a game's backend does with the HTTP API."""

import io
import json
import zipfile

import psycopg
import pytest
from PIL import Image

SMALL = {"generator": "wfc-world", "seed": 3, "options": {"size": [16, 12]}}


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def refused(response, status, code):
    error = ok(response, status)["error"]
    assert error["code"] == code
    return error


@pytest.fixture
def manor(api):
    """The address of a new estate with four houses, which have no maps yet."""
    return ok(api.post("/generate", json={"generator": "estate", "name": "Manor", "seed": 5}), 201)["address"]


def test_reads_give_what_the_tree_gives(api, open_server):
    tree = open_server.tree
    a, b = tree.children("aldor")[:2]

    def listed(values):
        return [each.as_json() for each in values]

    assert ok(api.get(f"/locations/{a.id}")) == ok(api.get(f"/locations/{a.address}")) == a.as_json()
    assert ok(api.get(f"/locations/{a.id}/ancestors"))["items"] == listed(tree.ancestors(a))
    assert ok(api.get(f"/locations/{a.id}/edges"))["items"] == listed(tree.edges(a))
    assert ok(api.get(f"/locations/{a.id}/near?hours=30"))["items"] == listed(tree.near(a, 30))
    assert ok(api.get("/route", params={"from": a.id, "to": b.address})) == tree.route(a, b).as_json()
    assert ok(api.get("/find", params={"name": a.name, "under": "aldor"}))["items"][0] == a.as_json()
    assert ok(api.get("/locations/aldor/map")) == tree.map("aldor")
    assert ok(api.get("/locations/aldor/at", params={"x": a.map_x, "y": a.map_y}))["location"] == a.as_json()
    assert ok(api.get("/locations/aldor/at?x=0&y=0")) == {"location": None}
    assert ok(api.get("/locations/aldor/generation"))["seed"] == 7


@pytest.mark.parametrize(
    ("path", "query"),
    [
        ("/locations", {}),
        ("/locations/aldor/children", {}),
        ("/locations/aldor/descendants", {}),
        ("/locations/2/near", {"hours": 1000}),
        ("/find", {"name": "a"}),
    ],
)
def test_pages_add_up_to_the_whole(api, path, query):
    whole, seen, after = ok(api.get(path, params=query | {"limit": 1000}))["items"], [], {}
    while True:
        page = ok(api.get(path, params=query | {"limit": 3} | after))
        assert 1 <= len(page["items"]) <= 3
        seen += page["items"]
        if page["next"] is None:
            break
        after = {"after": page["next"]}
    assert seen == whole


def test_edits(api, manor):
    response = api.post("/locations", json={"parent": manor, "name": "Ice Höuse 冰", "kind": "shed"})
    shed = ok(response, 201)
    assert response.headers["location"] == f"/api/v1/locations/{shed['id']}"
    changed = ok(api.patch(f"/locations/{shed['address']}", json={"attributes": {"cold": True}}))
    assert (changed["name"], changed["attributes"]) == ("Ice Höuse 冰", {"cold": True})
    moved = ok(api.post(f"/locations/{shed['id']}/move", json={"parent": f"{manor}/house-1"}))
    assert moved["address"] == f"{manor}/house-1/{shed['slug']}"
    refused(api.post(f"/locations/{manor}/move", json={"parent": shed["id"]}), 409, "conflict")

    ends = {"from": shed["id"], "to": manor}
    assert len(ok(api.post("/edges", json=ends | {"hours": 2}))["items"]) == 2
    assert ok(api.get("/route", params=ends))["hours"] == 2
    ok(api.patch("/edges", json=ends | {"closed": True}))
    refused(api.get("/route", params=ends), 404, "no_route")
    assert ok(api.delete("/edges", params=ends))["deleted"] == 2

    refused(api.delete(f"/locations/{manor}"), 409, "conflict")
    assert ok(api.delete(f"/locations/{manor}?recursive=true"))["deleted"] == 6
    refused(api.get(f"/locations/{shed['id']}"), 404, "not_found")


def test_attributes_are_replaced_unless_told_otherwise(api, manor):
    def patched(**body):
        return ok(api.patch(f"/locations/{manor}", json=body))["attributes"]

    patched(attributes={"a": 1, "b": 2})
    assert patched(attributes={"a": None, "c": 3}, merge_attributes=True) == {"b": 2, "c": 3}
    assert patched(attributes={"d": 4}) == {"d": 4}


def test_deeply_nested_options_are_refused(api):
    body = '{"generator": "estate", "options": {"a": ' + "[" * 600 + "]" * 600 + "}}"
    refused(api.post("/generate", content=body, headers=JSON), 422, "invalid_input")


def test_a_stale_revision_changes_nothing(api, manor):
    path = f"/locations/{manor}/house-1"
    read = api.get(path)
    etag, revision = read.headers["etag"], read.json()["revision"]
    ok(api.patch(path, json={"name": "First"}, headers={"If-Match": etag}))
    refused(api.patch(path, json={"name": "Second"}, headers={"If-Match": etag}), 412, "stale_revision")
    for late in (
        api.patch(path, json={"name": "Second", "revision": revision}),
        api.post(f"{path}/move", json={"parent": None, "revision": revision}),
        api.delete(path, params={"revision": revision}),
    ):
        assert refused(late, 409, "stale_revision")["details"] == {"revision": revision + 1}
    assert ok(api.get(path))["name"] == "First"


def test_a_maps_etag_holds_until_the_map_changes(api, open_server, manor):
    path = f"/locations/{manor}/map"

    def status_for(etag):
        return api.get(path, headers={"If-None-Match": etag}).status_code

    first = api.get(path).headers["etag"]
    assert [status_for(each) for each in (first, f'"other", W/{first}', '"other"')] == [304, 304, 200]
    ok(api.post(f"/locations/{manor}/regenerate", json={"seed": 6}))
    assert status_for(first) == 200
    second = api.get(path).headers["etag"]
    with psycopg.connect(open_server.database_url) as raw:
        change = "representation_data = jsonb_set(representation_data, '{cell_size_m}', '2')"
        raw.execute(f"UPDATE locations SET {change} WHERE address = %s", [manor])
    assert status_for(second) == 200


def test_a_picture_changes_with_the_names_on_it(api):
    world = ok(api.post("/generate", json=SMALL), 201)
    path = f"/locations/{world['id']}/picture?style=tiles&format=svg"
    held = {"If-None-Match": api.get(path).headers["etag"]}
    assert api.get(path, headers=held).status_code == 304
    place = ok(api.get(f"/locations/{world['id']}/children"))["items"][0]
    ok(api.patch(f"/locations/{place['id']}", json={"name": "Newtown"}))
    assert "Newtown" in api.get(path, headers=held).text
    png = api.get(f"/locations/{world['id']}/picture?style=tiles&width=300")
    assert Image.open(io.BytesIO(png.content)).width == 300


def test_a_preview_stores_nothing_and_shows_what_generate_stores(api):
    before = ok(api.get("/locations"))
    preview = ok(api.post("/preview", json=SMALL))
    picture = api.post("/preview/picture?style=tiles&width=200", json=SMALL)
    assert Image.open(io.BytesIO(picture.content)).width == 200
    assert ok(api.get("/locations")) == before
    world = ok(api.post("/generate", json=SMALL), 201)
    assert ok(api.get(f"/locations/{world['id']}/map")) == preview["map"]
    children = ok(api.get(f"/locations/{world['id']}/children"))["items"]
    assert [each["name"] for each in children] == [each["name"] for each in preview["children"]]


def test_conflicting_pins_are_named(api):
    pins = ["ocean@5,5", "forest@15,15", "mountains@8,5"]
    order = {"generator": "wfc-world", "seed": 1, "options": {"size": "20x20", "pins": pins}}
    error = refused(api.post("/generate", json=order), 422, "unsatisfiable")
    assert [(each["x"], each["y"]) for each in error["details"]["conflict"]] == [(5, 5), (8, 5)]


def test_only_a_post_generates(api, manor):
    house = f"/locations/{manor}/house-1"
    refused(api.get(f"{house}/map"), 404, "not_found")
    assert ok(api.post(f"{house}/ensure-map")) == ok(api.post(f"{house}/ensure-map"))
    assert ok(api.get(f"{house}/map"))["width"] == 8
    assert ok(api.post(f"/locations/{manor}/expand", json={"depth": 1})) == {"filled": 3}
    assert ok(api.post(f"/locations/{manor}/expand")) == {"filled": 8}


def test_a_backend_can_feed_the_workers(api):
    lodge = ok(api.post("/locations", json={"name": "Lodge", "kind": "house"}), 201)
    assert ok(api.post(f"/locations/{lodge['id']}/enqueue"), 202) == {"queued": 1}
    assert ok(api.get("/queue"))["waiting"] == 1


def test_exports_and_dumps(api, open_server, manor):
    geojson = api.get("/locations/aldor/export?format=geojson")
    assert {"aldor.geojson": geojson.content} == open_server.tree.export("aldor", "geojson")
    assert geojson.headers["content-disposition"] == 'attachment; filename="aldor.geojson"'
    degrees = api.get("/locations/aldor/export?format=geojson&degrees=true")
    assert {"aldor.geojson": degrees.content} == open_server.tree.export("aldor", "geojson", degrees=True)
    assert "cell_size_degrees" in degrees.json()
    pdf = api.get(f"/locations/{manor}/export?format=pdf&paper=letter&layout=booklet&style=parchment")
    files = open_server.tree.export(manor, "pdf", paper="letter", layout="booklet", style="parchment")
    assert ([pdf.content], pdf.headers["content-type"]) == (list(files.values()), "application/pdf")
    tiled = zipfile.ZipFile(io.BytesIO(api.get("/locations/aldor/export?format=tiled").content))
    assert json.loads(tiled.read("aldor.tmj"))["tilesets"][0]["image"] in tiled.namelist()

    copy = ok(api.post("/load?name=Copy", content=api.get(f"/locations/{manor}/dump").content), 201)
    assert ok(api.get(f"/locations/{copy['id']}/map")) == ok(api.get(f"/locations/{manor}/map"))


def test_a_slug_may_be_spelt_like_a_route(api, manor):
    ok(api.post("/locations", json={"parent": manor, "name": "Map", "kind": "room"}), 201)
    assert ok(api.get(f"/locations/{manor}%2Fmap"))["name"] == "Map"
    assert ok(api.get(f"/locations/{manor}/map"))["width"] == 8


def test_the_catalog(api):
    assert {"world", "estate"} <= {each["name"] for each in ok(api.get("/generators"))["items"]}
    assert "pins" in ok(api.get("/generators/world"))["options"]["properties"]
    assert ok(api.get("/tilesets/overworld"))["tiles"][0]["name"] == "ocean"


JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    ("method", "path", "content", "status", "words"),
    [
        ("GET", "/locations/aldorr", None, 404, "Nearest: aldor"),
        ("GET", f"/locations/{10**30}/children", None, 404, "no location"),
        ("GET", "/locations/a%00b", None, 404, "no location"),
        ("GET", "/nowhere", None, 404, "/openapi.json"),
        ("PUT", "/locations", None, 405, "method"),
        ("GET", "/route?from=aldor", None, 422, "to: Field required"),
        ("GET", "/locations?limit=1001", None, 422, "1000"),
        ("GET", "/locations/2/near?hours=nan", None, 422, "hours"),
        ("GET", "/locations/aldor/at?x=inf&y=1", None, 422, "number"),
        ("GET", "/find?name=%00", None, 422, "NUL"),
        ("GET", "/locations/aldor/picture?style=oil", None, 422, "parchment"),
        ("GET", "/locations/aldor/picture?from=2", None, 422, "both"),
        ("GET", "/generators/wrld", None, 404, "'world'"),
        ("GET", "/tilesets/overwrld", None, 404, "'overworld'"),
        ("POST", "/locations", "{", 422, "not JSON"),
        ("POST", "/locations", b"\xff", 422, "UTF-8"),
        pytest.param("POST", "/locations", "[" * 100_000, 422, "nested", id="deep"),
        ("POST", "/locations", '{"name": "a", "kind": "b", "parnet": 1}', 422, "parnet: unknown key"),
        ("POST", "/locations", '{"name": "a", "kind": "b", "slug": "\\ud800"}', 422, "slug"),
        ("POST", "/locations", '{"name": "a", "kind": "b", "attributes": {"a": NaN}}', 422, "attributes"),
        ("POST", "/edges", '{"from": 1, "to": 2, "hours": -1}', 422, "hours"),
        ("POST", "/generate", '{"generator": "world", "seed": 9007199254740992}', 422, "seed"),
        ("POST", "/generate", '{"generator": "world", "options": {"sise": 1}}', 422, "sise"),
        ("POST", "/generate", '{"generator": "\\ud800"}', 422, "generator"),
        ("POST", "/generate", '{"generator": "world", "at": "aldor"}', 409, "already"),
        ("POST", "/load", "[]", 422, "dump"),
    ],
)
def test_bad_input_is_refused_in_one_shape(api, method, path, content, status, words):
    error = ok(api.request(method, path, content=content, headers=JSON), status)["error"]
    assert words in error["message"]
