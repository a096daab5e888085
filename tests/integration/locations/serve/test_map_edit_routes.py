"""The HTTP routes that edit maps."""

FLOOR = {"name": "floor", "walkable": True, "opaque": False, "color": "#eeeeee", "speed": 1}
MAP = {
    "format": 1,
    "width": 5,
    "height": 2,
    "cell_size_m": 2,
    "terrain": {"legend": [FLOOR], "grid": [[0] * 5] * 2},
    "ranges": [{"name": "Teeth", "points": [[0, 0]]}],
}


def test_a_map_is_set_painted_and_named(api, open_server):
    tree = open_server.tree
    yard = tree.add(None, "Painted yard", "yard")
    path = f"/locations/{yard.id}"
    assert api.put(f"{path}/map", json=MAP).json()["representation_type"] == "site_map"
    assert "not 3 rows of 5" in api.put(f"{path}/map", json=MAP | {"height": 3}).json()["error"]["message"]
    assert api.put(f"{path}/map", json=[]).status_code == 422
    for name, x in (("Gate", 0), ("Shed", 4)):
        tree.add(yard, name, "place", xy=(x, 0))

    stroke = {"name": "wall", "cells": [[3, 1]], "rects": [[1, 1, 1, 1]], "lines": [[[2, 0], [2, 1]]]}
    assert api.post(f"{path}/paint", json=stroke).json()["warnings"] == ["No way leads to Shed any more."]
    assert api.get(f"{path}/map").json()["terrain"]["grid"] == [[0, 0, 1, 0, 0], [0, 1, 1, 1, 0]]
    refusal = api.post(f"{path}/paint", json={"name": "wall", "cells": [[4, 0]]})
    assert (refusal.status_code, refusal.json()["error"]["details"]) == (409, {"buried": ["Shed"]})
    assert api.post(f"{path}/paint", json=stroke, headers={"If-Match": '"1"'}).is_error

    renamed = api.patch(f"{path}/features", json={"feature": "teeth", "name": "Fangs"}).json()
    assert renamed == {"type": "range", "name": "Fangs", "description": ""}
    assert api.get(f"{path}/features?players=true").json()["items"] == [renamed]
    tree.delete(yard, recursive=True)
