import psycopg
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from locations import Conflict, InvalidInput, NotFound, StaleRevision
from tests.oracles.tree_model import stale_rows


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("King's  Rest", "kings-rest"),
        ("Zoe\u0308", "zoë"),
        ("東京", "東京"),
        ("दिल्ली", "दिल्ली"),
        ("42", "hut-42"),
        ("???", "hut"),
        ("a/b", "a-b"),
        ("Robert'); DROP TABLE locations;--", "robert-drop-table-locations"),
        ("Saltmere", "saltmere-2"),
    ],
)
def test_a_slug_comes_from_the_name(realm, name, slug):
    added = realm.add("aldor", name, "hut")
    assert (added.name, added.slug) == (name, slug)
    assert realm.get(f"aldor/{slug}") == added


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(st.text(min_size=1, max_size=200))
def test_any_line_is_a_name_with_an_address_that_works(tree, name):
    try:
        added = tree.add(None, name, "world")
    except InvalidInput as refusal:
        assert "name" in str(refusal)
    else:
        assert added.name == name.strip()
        assert tree.get(added.address) == added


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"slug": "Docks"}, "lower-case"),
        ({"slug": "12"}, "not all digits"),
        ({"name": " "}, "not empty"),
        ({"name": "x" * 201}, "limit is 200"),
        ({"description": "a\0b"}, "NUL"),
        ({"attributes": {"a": float("nan")}}, "nan"),
        ({"attributes": [1]}, "JSON object"),
        ({"secret": "yes"}, "true or false"),
        ({"nmae": "x"}, "Did you mean 'name'"),
        ({"parent_id": 1}, "Use move"),
        ({"map_x": 1}, "both map_x and map_y"),
        ({"xy": (1, 2)}, "aldor has no map"),
    ],
)
def test_a_bad_field_is_refused_with_its_cause(realm, fields, cause):
    before = realm.get("aldor/saltmere")
    with pytest.raises(InvalidInput, match=cause):
        realm.update(before, **fields)
    assert realm.get(before) == before


def test_a_rename_keeps_the_address_and_a_new_slug_moves_the_subtree(realm, raw):
    renamed = realm.update("aldor/saltmere", name="Brinehaven", attributes={"tax": 0.1})
    assert (renamed.address, renamed.revision, renamed.edited) == ("aldor/saltmere", 2, True)
    assert renamed.attributes == {"tax": 0.1}
    realm.update(renamed, slug="brinehaven")
    assert realm.get("aldor/brinehaven/docks/the-gull").revision == 1
    with pytest.raises(Conflict, match="aldor/sunken-crypt exists already"):
        realm.update(renamed, slug="sunken-crypt")
    with pytest.raises(Conflict, match="aldor exists already"):
        realm.add(None, "Other", "world", slug="aldor")
    assert stale_rows(raw) == []


def test_every_write_honours_an_expected_revision(realm):
    docks = realm.update("aldor/saltmere/docks", description="Wet.", revision=1)
    realm.link(docks, "aldor", 1)
    for write in (
        lambda: realm.update(docks, name="Quays", revision=1),
        lambda: realm.move(docks, "aldor", revision=1),
        lambda: realm.delete(docks, recursive=True, revision=1),
        lambda: realm.link(docks, "aldor", 2, revision=1),
        lambda: realm.unlink(docks, "aldor", revision=1),
    ):
        with pytest.raises(StaleRevision, match="at revision 2, not 1"):
            write()
    assert realm.get(docks) == docks


def test_raw_sql_marks_an_edit_and_locking_is_none(realm, raw):
    assert not realm.update("aldor", locked=True).edited
    raw.execute("UPDATE locations SET description = 'Damp.' WHERE slug = 'ossuary'")
    ossuary = realm.get("aldor/sunken-crypt/ossuary")
    assert (ossuary.edited, ossuary.revision) == (True, 2)


def test_a_move_carries_the_subtree_and_numbers_a_clashing_slug(realm, raw):
    realm.add("aldor", "Docks", "place")
    moved = realm.move("aldor/saltmere/docks", "aldor")
    assert [each.address for each in realm.descendants(moved)] == ["aldor/docks-2/the-gull"]
    assert stale_rows(raw) == []


def test_a_move_under_its_own_child_names_both(realm, raw):
    both = "aldor/saltmere cannot move under aldor/saltmere/docks"
    with pytest.raises(Conflict, match=both):
        realm.move("aldor/saltmere", "aldor/saltmere/docks")
    with pytest.raises(psycopg.errors.CheckViolation, match=both):
        raw.execute(
            "UPDATE locations SET parent_id = %s WHERE slug = 'saltmere'",
            [realm.get("aldor/saltmere/docks").id],
        )
    with pytest.raises(psycopg.errors.CheckViolation, match="inside itself"):
        raw.execute("UPDATE locations SET parent_id = id WHERE slug = 'docks'")


def test_one_update_that_swaps_parents(realm, raw):
    a, b = (each.id for each in realm.children("aldor"))
    swap = "UPDATE locations SET parent_id = CASE id WHEN %s THEN %s ELSE %s END WHERE id IN (%s, %s)"
    with pytest.raises(psycopg.errors.CheckViolation, match="inside itself"):
        raw.execute(swap, [a, b, a, a, b])
    docks = realm.get("aldor/saltmere/docks").id
    raw.execute(swap, [a, docks, realm.get("aldor").id, a, docks])
    assert realm.get("aldor/docks/saltmere/old-market")
    assert stale_rows(raw) == []


def test_a_root_gets_a_parent_and_a_child_becomes_a_root(realm, raw):
    assert realm.move("aldor/saltmere", None).address == "saltmere"
    assert realm.move("aldor", "saltmere/docks").address == "saltmere/docks/aldor"
    raw.execute("UPDATE locations SET parent_id = NULL WHERE slug = 'aldor'")
    raw.execute("UPDATE locations SET parent_id = %s WHERE slug = 'saltmere'", [realm.get("aldor").id])
    assert [each.slug for each in realm.roots()] == ["aldor"]
    assert stale_rows(raw) == []


def test_a_subtree_goes_only_when_asked(realm, raw):
    realm.link("aldor/saltmere/docks", "aldor/sunken-crypt", 1)
    with pytest.raises(Conflict, match="To delete all 4, use --recursive"):
        realm.delete("aldor/saltmere")
    assert realm.delete("aldor/saltmere", recursive=True) == 4
    assert realm.delete("aldor/sunken-crypt/ossuary") == 1
    assert [each.slug for each in realm.descendants("aldor")] == ["sunken-crypt"]
    assert realm.edges("aldor/sunken-crypt") == []


def test_a_delete_respects_a_hosts_foreign_keys(realm, raw):
    gull = realm.get("aldor/saltmere/docks/the-gull")
    raw.execute('CREATE TABLE "odd: {parties}" (at bigint REFERENCES locations)')
    raw.execute("CREATE TABLE notes (at bigint REFERENCES locations ON DELETE CASCADE)")
    raw.execute('INSERT INTO "odd: {parties}" VALUES (%s)', [gull.id])
    raw.execute("INSERT INTO notes VALUES (%s)", [gull.id])
    with pytest.raises(Conflict, match=r"parties.*the-gull"):
        realm.delete("aldor", recursive=True)
    raw.execute('DELETE FROM "odd: {parties}"')
    assert realm.delete("aldor", recursive=True) == 7


def test_depth_is_limited_to_64(realm, raw):
    deepest = realm.add(None, "0", "step")
    for _ in range(63):
        deepest = realm.add(deepest, "x" * 200, "step")
    assert len(realm.ancestors(deepest.address)) == 63
    with pytest.raises(InvalidInput, match="limit is 64"):
        realm.add(deepest, "Too far", "step")
    with pytest.raises(InvalidInput, match="limit is 64"):
        realm.move("aldor/saltmere", deepest.parent_id)
    with pytest.raises(psycopg.errors.CheckViolation, match="limit is 64"):
        raw.execute(
            "INSERT INTO locations (parent_id, slug, name, kind) VALUES (%s, 'a', 'A', 'b')", [deepest.id]
        )


def test_links(realm):
    a, b = realm.children("aldor")
    there, back = realm.link(a, b, 2, kind="portal")
    assert (there.to_location_id, back.to_location_id, there.owner_id) == (b.id, a.id, None)
    assert [edge.id for edge in realm.link(a, b, 3, kind="portal", one_way=True)] == [there.id]
    assert [edge.travel_cost for edge in realm.edges(a) + realm.edges(b)] == [3, 2]
    assert realm.unlink(a, b, one_way=True) == realm.unlink(a, b) == 1
    with pytest.raises(NotFound, match="No edge leads"):
        realm.unlink(a, b)
    for hours in (-1, float("nan"), float("inf"), "2"):
        with pytest.raises(InvalidInput, match="hours"):
            realm.link(a, b, hours)
    with pytest.raises(InvalidInput, match="two different ends"):
        realm.link(a, a, 1)


@pytest.mark.parametrize("cost", ["-1", "'NaN'", "'Infinity'"])
def test_the_database_refuses_a_bad_travel_cost(realm, raw, cost):
    with pytest.raises(psycopg.errors.CheckViolation):
        raw.execute(
            f"INSERT INTO location_edges (from_location_id, to_location_id, travel_cost)"
            f" VALUES (1, 2, {cost})"
        )


def test_attributes_are_replaced_or_merged(tree):
    place = tree.add(None, "Inn", "building", attributes={"beds": 4, "owner": "Ann", "rumour": None})
    merged = tree.update(place, attributes={"beds": 5, "owner": None, "ale": True}, merge_attributes=True)
    assert merged.attributes == {"beds": 5, "rumour": None, "ale": True}
    assert tree.update(place, attributes={"beds": None}).attributes == {"beds": None}
