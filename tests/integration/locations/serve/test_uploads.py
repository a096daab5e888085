"""Imports, copies and changed edges over HTTP."""

from tests.oracles.import_samples import PLACES, picture


def test_an_upload_is_stored_copied_and_changed(api):
    assert api.post("/import?dry_run=true", content=PLACES).json()["id"] == 0
    large = picture() + bytes(3 * 2**20)
    made = api.post("/import", params={"scale": "30km", "name": "Scan"}, content=large)
    assert made.status_code == 201
    top = made.json()["address"]
    assert "data:image/jpeg" in api.get(f"/locations/{top}/drawing").json()["svg"]
    assert api.post("/import", params={"under": top}, content=PLACES).json()["address"] == f"{top}/vale"
    assert "cut off" in api.post("/import", content='{"rects": [').json()["error"]["message"]

    twin = api.post(f"/locations/{top}/vale/copy", json={"under": top, "name": "Twin"}).json()["address"]
    dump = api.get(f"/locations/{twin}/dump").content
    assert api.post("/load", params={"under": top}, content=dump).json()["address"] == f"{twin}-2"
    edge = api.get(f"/locations/{twin}/kell/edges").json()["items"][0]
    changed = api.patch(f"/edges/{edge['id']}", json={"requires": "toll", "both_ways": True}).json()
    assert changed == edge | {"requires": "toll"}
    assert api.patch(f"/edges/{edge['id']}", json={"requires": None}).json() == edge
    assert api.patch("/edges/0", json={"hours": 1}).status_code == 404
