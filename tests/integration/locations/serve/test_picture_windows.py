"""Windows and layers of a world's picture, over HTTP."""

import pytest

from tests.oracles.svg_reader import Picture

WORLD = {"generator": "wfc-world", "seed": 3, "options": {"size": [40, 8]}}


def test_a_drawings_matrix_finds_the_places_of_its_window(api):
    path = f"/locations/{api.post('/generate', json=WORLD).json()['id']}"
    asked = {"style": "political", "window": "40,4,100,24", "hide": "key,labels"}
    answer = api.get(f"{path}/drawing", params=asked)
    drawing = answer.json()
    found, (a, b, c, d, e, f) = Picture(drawing["svg"]), drawing["frame"]["matrix"]
    named = [each for each in drawing["places"] if each["kind"] not in ("junction", "bridge", "ford")]
    inside = [each for each in named if 40 <= each["map_x"] < 140 and 4 <= each["map_y"] < 28]
    assert inside and not (found.find("key") or found.find("labels"))
    assert {each["id"] for each in named if each["id"] in found.markers()} == {each["id"] for each in inside}
    for each in inside:
        x, y = each["map_x"], each["map_y"]
        assert found.markers()[each["id"]] == pytest.approx((a * x + c * y + e, b * x + d * y + f), abs=0.1)

    held = {"If-None-Match": answer.headers["etag"]}
    assert api.get(f"{path}/drawing", params=asked, headers=held).status_code == 304
    assert api.get(f"{path}/drawing", params=asked | {"hide": "key"}, headers=held).status_code == 200
    for wrong in ({"window": "1,2,3"}, {"window": "900,0,5,5"}, {"hide": "rods"}):
        assert api.get(f"{path}/picture", params=wrong).status_code == 422
