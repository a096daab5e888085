import json

import pytest

from locations.export import uvtt


@pytest.fixture
def inn(tree):
    return tree.generate("building", name="Eel", seed=1, options={"use": "inn", "storeys": 3, "cellar": True})


def test_a_route_climbs_the_stairs_floor_by_floor(tree, inn):
    rooms = tree.descendants(inn, kind="room")
    assert all(0 < tree.for_players().route(inn, room).hours < 0.05 for room in rooms)
    route = tree.route(tree.children("eel/cellar")[-1], tree.children("eel/third-floor")[-1])
    assert [leg.kind for leg in route.legs].count("stairs") == 3


def test_a_changed_floor_survives_a_re_roll_of_the_building(tree, inn):
    room = tree.update(tree.children("eel/second-floor")[-1], name="Haunted Room")
    before = tree.map("eel/second-floor"), tree.map(inn)
    tree.regenerate(inn, seed=2)
    assert tree.map("eel/second-floor") == before[0] and tree.map(inn) != before[1]
    assert tree.route(room, tree.children("eel/third-floor")[0]) and tree.route(room, "eel/cellar")
    tree.regenerate("eel/third-floor", seed=3)
    assert tree.route(inn, tree.children("eel/third-floor")[0]) and tree.check() == []


def test_each_floor_is_exported_as_a_file_of_one_size(tree, inn, monkeypatch):
    monkeypatch.setattr(uvtt, "vtt_picture", lambda *_: b"")
    files = tree.export(inn, "uvtt")
    assert set(files) == {"eel.uvtt", "eel-cellar.uvtt", "eel-floor-2.uvtt", "eel-floor-3.uvtt"}
    assert len({str(json.loads(each)["resolution"]) for each in files.values()}) == 1


def test_a_districts_keep_opens_into_a_castle_and_its_other_houses_into_buildings(tree):
    district = tree.generate("district", seed=1, options={"ward": "keep", "size": "8x8"})
    made = {}
    for each in tree.descendants(district, kind="building"):
        made[each.attributes["use"]] = tree.generation(tree.ensure_map(each))["generator"]
    assert made.pop("keep") == "castle" and set(made.values()) == {"building"}
    assert all(tree.route(district, room) for room in tree.descendants(district, kind="room")[::9])


def test_places_of_a_world_are_filled_by_their_kind(tree):
    kinds = "inn", "temple", "tower", "castle"
    features = [{"type": "place", "kind": kind, "name": kind} for kind in kinds]
    world = tree.generate("world", seed=1, options={"size": "48x48", "features": features})
    made = {}
    for kind in kinds:
        place = tree.ensure_map(f"{world.address}/{kind}")
        made[kind] = tree.generation(place)["generator"], tree.map(place)["extra"]["use"]
        assert tree.route(world, tree.descendants(place, kind="room")[-1]).legs
    assert made == {
        "inn": ("building", "inn"),
        "temple": ("building", "temple"),
        "tower": ("building", "tower"),
        "castle": ("castle", "keep"),
    }
