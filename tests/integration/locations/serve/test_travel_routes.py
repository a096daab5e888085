"""Each route about travel answers as the library does, and as /openapi.json promises."""

import json

import pytest

from locations import Position


@pytest.fixture
def ends(open_server):
    return [each for each in open_server.tree.children("aldor") if each.kind != "junction"][:2]


def test_routes_take_the_options_of_the_library(api, open_server, ends):
    tree, (a, b) = open_server.tree, ends
    cell, edge, mode = Position("aldor", *b.cell), tree.edges(a)[0].id, {"base": "horse", "hours_a_day": 0.5}
    route = tree.route(a, cell, mode=mode, off_road=True, keys=[], avoid_edges=[edge])
    query = {"from": a.address, "to": "aldor@{},{}".format(*b.cell), "mode": json.dumps(mode)}
    query |= {"off_road": True, "keys": "", "avoid_edges": edge}
    assert api.get("/route", params=query).json() == route.as_json()
    days = api.get("/route/itinerary", params=query).json()["items"]
    assert days == [each.as_json() for each in tree.itinerary(route)]
    reached = api.get("/route/position", params=query | {"hours": 0.2}).json()
    assert reached == tree.position_at(route, 0.2).as_json()
    near = api.get(f"/locations/{a.id}/near", params={"hours": 1, "mode": "fly"}).json()["items"]
    assert near == [each.as_json() for each in tree.near(a, 1, mode="fly")] != []


def test_cells_exits_and_batches(api, open_server, ends):
    tree, (a, b) = open_server.tree, ends
    at = dict(zip(("x", "y", "to_x", "to_y"), (*a.cell, *b.cell), strict=True))
    here = {"x": at["x"], "y": at["y"]}
    assert api.get("/locations/aldor/ground", params=here).json()["location"]["id"] == a.id
    path = api.get("/locations/aldor/path", params=at | {"mode": "fly"}).json()
    assert path == tree.path("aldor", a.cell, b.cell, mode="fly").as_json()
    cells = api.get("/locations/aldor/visible", params=here | {"radius": 2}).json()["cells"]
    assert set(map(tuple, cells)) == tree.visible("aldor", a.cell, 2)
    assert api.get(f"/locations/{a.id}/exits").json()["items"] == [each.as_json() for each in tree.exits(a)]
    assert api.get("/lookup", params={"ref": [b.address, a.id]}).json()["items"] == [b.as_json(), a.as_json()]


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/route?from=aldor&to=aldor@1,1&mode=hrose", "horse"),
        ("/route?from=aldor&to=aldor&mode=mule.toml", "no mode"),
        ("/route?from=aldor&to=aldor@999,1", "outside the map"),
        ("/route?from=aldor&to=aldor&avoid_edges=bridge", "by its id"),
        ("/locations/aldor/ground?x=999&y=1", "outside the map"),
        ("/locations/aldor/visible?x=1&y=1&radius=-1", "radius"),
    ],
)
def test_bad_input_is_named(api, path, words):
    answer = api.get(path)
    assert answer.status_code in (400, 422)
    assert words in answer.text
