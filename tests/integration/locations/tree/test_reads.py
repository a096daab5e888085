import pytest

from locations import InvalidInput, NotFound


def slugs(locations):
    return [each.slug for each in locations]


def test_a_location_is_named_by_id_address_or_value(realm):
    gull = realm.get("aldor/saltmere/docks/the-gull")
    assert (gull.name, gull.kind, gull.depth) == ("The Gull", "building", 3)
    for ref in (gull.id, str(gull.id), gull, " /Aldor/Saltmere/Docks/The Gull/ "):
        assert realm.get(ref) == gull
    with pytest.raises(AttributeError):
        gull.name = "The Tern"


def test_family(realm):
    assert slugs(realm.roots()) == ["aldor"]
    assert slugs(realm.children("aldor")) == ["saltmere", "sunken-crypt"]
    assert slugs(realm.ancestors("aldor/saltmere/docks/the-gull")) == ["aldor", "saltmere", "docks"]
    assert realm.ancestors("aldor") == realm.children("aldor/sunken-crypt/ossuary") == []
    assert realm.descendants("aldor/sunken-crypt/ossuary") == []
    assert slugs(realm.descendants("aldor/saltmere")) == ["docks", "the-gull", "old-market"]


def test_descendants_by_kind_and_depth(realm):
    assert slugs(realm.descendants("aldor", kind="district")) == ["docks", "old-market"]
    assert slugs(realm.descendants("aldor", depth=1)) == ["saltmere", "sunken-crypt"]
    assert slugs(realm.descendants("aldor", depth=2, kind="room")) == ["ossuary"]
    assert realm.descendants("aldor", depth=0) == []


@pytest.mark.parametrize("read", ["children", "descendants"])
def test_pages_join_up(realm, read):
    pages, after = [], None
    while page := getattr(realm, read)("aldor", limit=1, after=after):
        pages, after = pages + page, page[-1]
    assert pages == getattr(realm, read)("aldor")


def test_a_large_subtree_is_streamed(realm, raw, statements):
    raw.execute(
        "INSERT INTO locations (parent_id, slug, name, kind)"
        " SELECT %s, 'n' || n, 'N', 'hut' FROM generate_series(1, 4500) n",
        [realm.get("aldor").id],
    )
    stream = realm.walk("aldor")
    first = next(stream)
    assert len(statements) < 6
    assert [first, *stream] == realm.descendants("aldor")


def test_find_ignores_case_and_puts_whole_matches_first(realm):
    for name in ("Dock", "ÉCOLE Noire", "100%_done", "ΟΔΟΣ"):
        realm.add("aldor", name, "place")
    assert slugs(realm.find("DOCK")) == ["dock", "docks"]
    assert slugs(realm.find("dock", under="aldor/saltmere")) == slugs(realm.find("dock", kind="district"))
    assert slugs(realm.find("dock", limit=1, offset=1)) == ["docks"]
    assert slugs(realm.find("e\u0301cole")) == ["école-noire"]
    assert [each.name for each in realm.find("οδος")] == ["ΟΔΟΣ"]
    assert slugs(realm.find("%")) == slugs(realm.find("_")) == ["100-done"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("aldor/saltmer", "aldor/saltmere"),
        ("Saltmere", "aldor/saltmere"),
        ("aldr/sunken-crypt", "aldor/sunken-crypt"),
        ("the gul", "aldor/saltmere/docks/the-gull"),
        ("aldor/saltmere/the-gull", "aldor/saltmere/docks/the-gull"),
    ],
)
def test_an_unknown_name_gets_the_nearest_real_ones(realm, typed, meant):
    for read in (realm.get, realm.children, realm.ancestors, realm.descendants, realm.map, realm.edges):
        with pytest.raises(NotFound, match=meant) as refusal:
            read(typed)
        assert refusal.value.details["nearest"][0] == meant


def test_an_ambiguous_name_lists_each_bearer(realm):
    realm.add("aldor/saltmere/old-market", "The Gull", "building")
    with pytest.raises(NotFound) as refusal:
        realm.get("The Gull")
    assert sum(address.endswith("/the-gull") for address in refusal.value.details["nearest"]) == 2


@pytest.mark.parametrize("ref", [0, -1, 2**70, "9" * 40, "", "/", "a\0b", "\udcff", "x" * 100_000, "'; --"])
def test_odd_refs_are_not_found(realm, ref):
    with pytest.raises(NotFound):
        realm.get(ref)


@pytest.mark.parametrize("ref", [None, True, 1.5, b"aldor"])
def test_other_types_are_no_refs(realm, ref):
    with pytest.raises(InvalidInput, match="id or its address"):
        realm.get(ref)


def test_each_read_is_one_query_and_selects_no_map(realm, statements):
    for read in (
        lambda: realm.get("aldor"),
        realm.roots,
        lambda: realm.children("aldor"),
        lambda: realm.ancestors("aldor/saltmere/docks"),
        lambda: realm.descendants("aldor"),
        lambda: realm.descendants("aldor", depth=2, kind="district"),
        lambda: realm.find("o"),
    ):
        statements.clear()
        assert read()
        assert len(statements) == 1
        assert "representation_data" not in statements[0]
