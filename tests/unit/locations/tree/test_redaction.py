import pytest

from generators.map_view import MapView
from locations import Location
from locations.tree.redaction import redact

PLAN = ["#######", "#.S...#", "#######"]


@pytest.mark.parametrize("rock", ["wall", "granite"])
def test_what_lies_behind_a_secret_door_becomes_the_maps_own_rock(rock):
    legend = [
        {"name": name, "walkable": name != rock, "opaque": name != "floor", "color": "#000000", "speed": 1}
        for name in (rock, "floor", "secret_door")
    ]
    data = {"terrain": {"legend": legend, "grid": [["#.S".index(each) for each in row] for row in PLAN]}}
    hall = Location(2, 1, "hall", "a/hall", "Hall", "room", map_x=1.5, map_y=1.5)
    seen = redact(MapView(data | {"width": 7, "height": 3, "cell_size_m": 1}), [hall], [])["terrain"]
    assert seen == {"legend": legend[:2], "grid": [[0] * 7, [0, 1, 0, 0, 0, 0, 0], [0] * 7]}
