import json
from dataclasses import replace

import pytest

from generators.map_view import MapView
from locations import Conflict
from locations.importing.readers import one_page_dungeon as reader
from locations.notices import collecting_notices
from tests.oracles.import_samples import as_file, one_page_dungeon


def test_rooms_doors_and_notes_arrive(tree):
    tomb = tree.import_file(as_file(one_page_dungeon()))
    hall, vault, hidden = tree.children(tomb)
    assert (tomb.name, tomb.description) == ("Tomb of <Ash>", "Long shut.")
    assert (hall.number, hall.description, hall.attributes) == (
        1,
        "A key in a jar.",
        {"keys": ["key of Tomb of <Ash>"]},
    )
    assert (vault.attributes, vault.secret, hidden.secret) == ({"goal": True}, False, True)
    view, signs = MapView(tree.map(tomb)), {"wall": "#", "floor": ".", "shallows": "~", "secret_door": "$"}
    assert ["".join(signs.get(name := view.legend[i].name, name[0]) for i in row) for row in view.grid] == [
        "##############",
        "##p....##...##",
        "##.....#.....#",
        "#s.....$.....#",
        "##.....#.....#",
        "##.....##...##",
        "####d#########",
        "###...########",
        "###...########",
        "###~..########",
        "##############",
    ]
    assert [(edge.requires, edge.attributes) for edge in tree.edges(vault)] == [
        (hall.attributes["keys"][0], {"passes": ["double door"]})
    ]
    assert tree.route(tomb, hidden).distance_m == pytest.approx(9 * 1.524, abs=0.01)
    assert {each["name"] for each in tree.for_players().map(tomb)["terrain"]["legend"]}.isdisjoint(
        {"secret_door"}
    )
    seen = tree.for_party(tree.add_party("Red", at=hall))
    assert hall.id in (known := [each.id for each in seen.children(tomb)]) and hidden.id not in known
    assert b"&lt;Ash&gt;" in seen.render(tomb, format="svg")
    for format in ("uvtt", "tiled", "geojson", "markdown"):
        assert all(tree.export(tomb, format).values())


def test_a_later_export_updates_in_place_and_keeps_peoples_work(tree, monkeypatch):
    read = reader.read
    monkeypatch.setattr(reader, "read", lambda source: replace(read(source), identity="tomb"))
    document = one_page_dungeon()
    tomb = tree.import_file(as_file(document))
    hall, vault, hidden = tree.children(tomb)
    tree.update(hall, name="Great Hall")
    tree.update(vault, xy=(vault.map_x + 1, vault.map_y))
    door = tree.update_edge(tree.edges(hidden)[0], closed=True)
    chest = tree.add(tomb, "Chest", "place", xy=(hall.map_x + 1, hall.map_y))
    before = [tree.map(tomb), tree.descendants(tomb)]

    document["story"], document["notes"][0]["text"] = "Opened.", "An empty jar."
    document["rects"] += [{"x": 12, "y": 0, "w": 1, "h": 1}, {"x": 13, "y": -1, "w": 3, "h": 3}]
    again = tree.import_file(as_file(document))
    assert (again.id, again.description) == (tomb.id, "Opened.")
    assert (tree.get(hall).name, tree.get(hall).description, tree.get(hall).attributes) == (
        "Great Hall",
        "An empty jar.",
        {},
    )
    assert (tree.get(vault).map_x, tree.get(hidden).edited) == (vault.map_x + 1, False)
    assert door in tree.edges(hidden)
    rooms = tree.descendants(tomb, kind="room")
    assert len(rooms) == 4
    assert all(tree.route(tomb, each).legs for each in (*rooms, chest))
    assert tree.check() == []

    tree.undo(tree.changes().items[-1].id)
    assert tree.map(tomb) == before[0]
    assert [each[:10] for each in tree.descendants(tomb)] == [each[:10] for each in before[1]]
    tree.delete(hidden)
    tree.import_file(as_file(one_page_dungeon()), at=tomb)
    assert len(tree.descendants(tomb, kind="room")) == 2
    assert tree.import_file(as_file(document), name="Another").id != tomb.id


def test_it_stands_on_a_world_or_fills_a_place_there(tree):
    world = tree.generate("world", name="Aldor", seed=7, options={"size": [30, 20]})
    start, site = tree.children(world)[:2]
    for tomb in (
        tree.import_file(as_file(one_page_dungeon()), **given) for given in ({"under": world}, {"at": site})
    ):
        assert tree.route(start, tree.children(tomb)[-1]).legs
    with pytest.raises(Conflict, match="did not come from such a file"):
        tree.import_file(as_file(one_page_dungeon()), at=world)


def test_real_exports_keep_every_note_and_room_within_reach(tree, shared):
    files = sorted((shared / "samples" / "watabou").glob("*.json"))
    assert files
    for file in files:
        with collecting_notices():
            level = tree.import_file(file)
        document, rooms, view = json.loads(file.read_text()), tree.children(level), MapView(tree.map(level))
        notes = {int(note["ref"]): note["text"] for note in document["notes"]}
        assert {room.number: room.description for room in rooms if room.description} == notes
        assert len(rooms) == sum(min(rect["w"], rect["h"]) > 1 for rect in document["rects"])
        assert view.mask("shallows").sum() <= len(document["water"])
        for room in rooms:
            (tree if room.secret else tree.for_players()).route(level, room)
            assert all(view.terrain_at(*cell).walkable for edge in tree.edges(room) for cell in edge.geometry)
