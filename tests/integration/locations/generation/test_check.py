import re

import pytest


def test_a_sound_database_is_silent(cli):
    checked = cli("db", "check")
    assert (checked.exit_code, checked.output) == (0, "")


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("UPDATE locations SET path = ARRAY[id] WHERE slug = 'crypt'", "aldor/crypt .* stale path"),
        ("UPDATE locations SET address = 'x' WHERE slug = 'crypt'", "stale path or address"),
        ("UPDATE locations SET parent_id = id WHERE slug = 'crypt'", "aldor/crypt .* cycle"),
        ("DELETE FROM locations WHERE slug = 'crypt'", "a parent that does not exist"),
        ("UPDATE location_edges SET scope_id = 0 WHERE id = 1", "edge 1 .* stale scope"),
        (
            "UPDATE locations SET representation_data = representation_data #- '{terrain,grid,0}'"
            " WHERE id = 1",
            "aldor .* invalid map: terrain.grid",
        ),
        ("ALTER TABLE locations DISABLE TRIGGER locations_moved", "locations_moved is disabled"),
    ],
)
def test_planted_damage_is_found(cli, raw, damage, fault):
    raw.execute(f"SET session_replication_role = replica; {damage}")
    checked = cli("db", "check")
    assert checked.exit_code == 1 and re.search(fault, checked.stderr)


def test_the_offered_mend_works(tree, raw):
    with raw.transaction():
        raw.execute("SET LOCAL session_replication_role = replica")
        raw.execute("UPDATE locations SET path = ARRAY[id] WHERE slug = 'crypt'")
    raw.execute(tree.check()[0].partition("To mend it: ")[2])
    assert tree.check() == []


CROSSING = """
    DELETE FROM location_edges e USING locations a, locations b
    WHERE (a.id, b.id) = (from_location_id, to_location_id)
        AND (%(id)s = ANY (a.path)) <> (%(id)s = ANY (b.path))"""


@pytest.mark.parametrize("kind", ["town", "level", "room"])
@pytest.mark.parametrize("writer", ["generator", "person"])
def test_a_generated_place_without_a_way_in_is_a_fault_unless_a_person_cut_it_off(tree, raw, kind, writer):
    place = tree.descendants("aldor", kind=kind)[-1]
    raw.execute(f"SET locations.writer = {writer}")
    assert raw.execute(CROSSING, {"id": place.id}).rowcount
    faults = tree.check()
    if writer == "person":
        assert faults == []
    else:
        assert any(f"{place.address} (id {place.id}) was generated, but no edge" in each for each in faults)


@pytest.mark.filterwarnings("ignore::locations.LocationsWarning")
def test_deleting_a_places_only_neighbours_is_no_fault(tree, levels):
    for room in tree.children(levels[1])[1:]:
        tree.delete(room)
    assert tree.check() == []
    tree.delete(levels[1], recursive=True)
    assert tree.check() == []
