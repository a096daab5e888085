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
