"""Paging past deleted rows, and the warnings and advice that reads give."""

import re

import pytest

from locations import InvalidInput, LocationsWarning, NotFound
from locations.notices import collecting_notices


@pytest.mark.parametrize("deleted", ["aldor/saltmere/docks/the-gull", "aldor/saltmere/docks"])
def test_descendants_go_on_after_a_deleted_location(realm, deleted):
    whole = realm.descendants("aldor")
    assert whole[2].slug == "the-gull"
    realm.delete(deleted, recursive=True)
    assert realm.descendants("aldor", after=whole[2]) == whole[3:]


def test_children_and_roots_go_on_after_a_deleted_location(realm):
    first, second = realm.children("aldor")
    root, other = realm.get("aldor"), realm.add(None, "Other", "note")
    realm.delete(first, recursive=True)
    assert realm.children(root, after=first.id) == realm.children(root, after=first) == [second]
    realm.delete(root, recursive=True)
    assert realm.roots(after=root.id) == [other]


@pytest.fixture
def ends(realm):
    realm.link("aldor/saltmere", "aldor/sunken-crypt", 1)
    return "aldor/saltmere", "aldor/sunken-crypt"


@pytest.mark.parametrize(
    ("entry", "hint"), [("see", "'see'.*sea"), ("aldor/saltmere", "not names or addresses")]
)
def test_avoid_warns_of_what_is_no_kind(realm, ends, entry, hint):
    with pytest.warns(LocationsWarning, match=hint):
        assert realm.route(*ends, avoid=iter([entry])).hours == 1
    with pytest.warns(LocationsWarning, match=hint):
        assert realm.near(ends[0], 2, avoid=entry)


def test_a_kind_in_use_gets_no_warning_unless_it_is_secret_from_the_caller(realm, ends):
    realm.link(*ends, 0.1, kind="Portal", secret=True)
    with collecting_notices() as warnings:
        assert realm.route(*ends, avoid=["portal", "Room"]).hours == 1
    assert warnings == []
    with pytest.warns(LocationsWarning, match="portal"):
        realm.for_players().route(*ends, avoid=["portal"])


def test_avoiding_a_usual_kind_takes_no_more_statements(realm, ends, statements):
    statements.clear()
    realm.route(*ends)
    plain = len(statements)
    realm.route(*ends, avoid=["sea", "ford"])
    assert len(statements) == 2 * plain


@pytest.mark.parametrize(("kind", "needs_map"), [("shrine", True), ("ruin", True), ("ruin", False)])
def test_the_advice_for_a_missing_map_works(realm, cli, kind, needs_map):
    place = realm.add("aldor", "Spot", kind, needs_map=needs_map)
    with pytest.raises(NotFound) as refusal:
        realm.render(place)
    assert cli(*re.search("`locations (.*?)`", str(refusal.value))[1].split()).exit_code == 0
    assert realm.map(place)


def test_an_avoid_that_is_no_text_is_refused(realm, ends):
    with pytest.raises(InvalidInput, match="must be text"):
        realm.route(*ends, avoid=None)
