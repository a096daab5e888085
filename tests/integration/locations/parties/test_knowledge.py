import pytest

from locations import Conflict, Forbidden, InvalidInput, NoRoute, NotFound, Position
from tests.oracles.snapshots import differing, snapshot

LEVEL = "aldor/crypt/level-1"


def rooms(tree):
    return [each for each in tree.children(LEVEL) if each.kind == "room"]


def terrain(view, ref):
    data = view.map(ref)["terrain"]
    names = [entry["name"] for entry in data["legend"]]
    return {(x, y): names[index] for y, row in enumerate(data["grid"]) for x, index in enumerate(row)}


def explored(view, ref):
    return {cell for cell, name in terrain(view, ref).items() if name != "unexplored"}


@pytest.fixture
def party(tree):
    return tree.add_party("Red Company", at=rooms(tree)[0], keys=["iron key"])


def test_a_new_party_knows_where_it_stands_and_little_else(tree, party):
    view, first = tree.for_party(party), rooms(tree)[0]
    assert (party.location_id, party.position, party.keys) == (first.id, None, ("iron key",))
    assert view.get(first).description == first.description
    assert first.id in [each.id for each in view.children(LEVEL)]
    assert len(view.children(LEVEL)) < len(rooms(tree)) / 2
    assert len(view.children("aldor")) < len(tree.children("aldor")) / 2
    assert first.cell in explored(view, LEVEL)
    assert all(
        terrain(tree, LEVEL)[cell] in (name, "secret_door")
        for cell, name in terrain(view, LEVEL).items()
        if name != "unexplored"
    )
    for read in (view.get, view.children, view.map):
        with pytest.raises(NotFound):
            read(rooms(tree)[-1])
    with pytest.raises(Forbidden):
        view.reveal(party, "aldor")


def test_each_party_has_its_own_knowledge(tree, party):
    other, last = tree.add_party("Blue Company", at="aldor/crypt"), rooms(tree)[-1]
    assert tree.reveal(party, last) == [last]
    assert tree.for_party(party).get(last).description == ""
    assert last.cell in explored(tree.for_party(party), LEVEL)
    tree.reveal(party, last, visited=True)
    assert tree.for_party(party).get(last).description == last.description
    assert tree.for_party(other).find(last.name) == []
    assert tree.for_party(other).parties() == [other]
    assert tree.for_players().parties() == []
    with pytest.raises(NotFound):
        tree.for_party(other).for_party(party)
    tree.forget(party, last)
    assert last.cell not in explored(tree.for_party(party), LEVEL)
    with pytest.raises(NotFound):
        tree.for_party(party).get(last)


def test_a_secret_shows_only_to_a_party_that_was_told_of_it(tree, party):
    other, last = tree.add_party("Blue Company", at="aldor/crypt"), rooms(tree)[-1]
    last = tree.update(last, secret=False)
    tree.reveal(other, last)
    tree.update(last, secret=True)
    tree.reveal(party, last)
    assert tree.for_party(party).get(last).id == last.id
    for view in (tree.for_party(other), tree.for_players()):
        with pytest.raises(NotFound):
            view.get(last)


def test_a_revealed_subtree_is_what_players_see(tree, party):
    tree.reveal(party, "aldor/crypt", recursive=True)
    view, players = tree.for_party(party), tree.for_players()
    known = view.descendants("aldor/crypt")
    assert [(e.id, e.description) for e in known] == [
        (e.id, e.description) for e in players.descendants("aldor/crypt")
    ]
    assert view.route(known[1], known[-1]).hours == players.route(known[1], known[-1]).hours
    ground = {cell for cell, name in terrain(players, LEVEL).items() if name == "floor"}
    assert ground <= explored(view, LEVEL)
    tree.forget(party, "aldor/crypt")
    assert view.get(party.location_id)
    assert len(view.descendants("aldor/crypt")) < len(known) / 2


def test_an_edge_is_revealed_and_forgotten_both_ways(tree, party):
    town = tree.descendants("aldor", kind="town")[0]
    portal, _ = tree.link(party.location_id, town, 0.5, kind="portal", secret=True)
    view = tree.for_party(party)
    tree.reveal(party, portal)
    assert view.route(town, party.location_id).hours == view.route(party.location_id, town).hours == 0.5
    tree.forget(party, portal)
    with pytest.raises(NoRoute):
        view.route(town, party.location_id)


def test_a_secret_door_is_a_wall_until_it_is_revealed(tree, party):
    levels = [each.address for each in tree.children("aldor/crypt")]
    level, door = next(
        (e, c) for e in levels for c, name in terrain(tree, e).items() if name == "secret_door"
    )
    view = tree.for_party(party)
    tree.reveal(party, level, recursive=True)
    assert terrain(view, level)[door] == "wall"
    tree.reveal(party, Position(level, *door))
    assert terrain(view, level)[door] == "door"
    assert terrain(tree.for_players(), level)[door] == "wall"
    tree.forget(party, Position(level, *door))
    assert terrain(view, level)[door] == "wall"


def test_a_stretch_of_map_is_revealed_with_the_places_on_it(tree, party):
    town, view = tree.descendants("aldor", kind="city")[0], tree.for_party(party)
    before = explored(view, "aldor")
    stretch = {(town.cell[0] + dx, town.cell[1]) for dx in (-1, 0, 1)}
    assert town in tree.reveal(party, "aldor", cells=stretch)
    assert explored(view, "aldor") == before | stretch
    tree.forget(party, "aldor", cells=stretch)
    assert explored(view, "aldor") == before - stretch
    with pytest.raises(InvalidInput, match="outside the map"):
        tree.reveal(party, "aldor", cells=[(5000, 1)])


def test_starting_knowledge_grows_from_nothing_to_the_geography(tree):
    town = tree.descendants("aldor", kind="town")[0]
    views = [
        tree.for_party(tree.add_party(each, at=town, knows=each))
        for each in ("nothing", "surroundings", "geography")
    ]
    nothing, surroundings, geography = ({each.id for each in view.children("aldor")} for view in views)
    assert nothing < surroundings < geography
    assert tree.get(town).filled_at
    assert len(views[0].children(town)) == len(tree.children(town))
    assert "unexplored" not in terrain(views[2], "aldor").values()
    for near in tree.near(town, 8):
        if near.location.parent_id == town.parent_id:
            assert views[1].route(town, near.location).hours == pytest.approx(near.hours)
    city = tree.descendants("aldor", kind="city")[0]
    assert views[2].route(town, city).hours == pytest.approx(tree.route(town, city).hours)
    assert not [each for each in views[2].children("aldor") if each.kind == "ruin"]


def test_the_geography_includes_the_way_from_a_remote_start_to_the_towns(tree):
    city = tree.descendants("aldor", kind="city")[0]
    remote = [each for each in tree.children("aldor") if each.kind in ("ruin", "dungeon")]
    last_legs = [tree.route(city, each).legs[-1] for each in remote]
    on_trails = [Position("aldor", *leg.cells[-2]) for leg in last_legs if len(leg.cells) > 2]
    assert on_trails
    for each in remote:
        tree.update(each, needs_map=False)
    for number, start in enumerate([*remote, *on_trails]):
        view = tree.for_party(tree.add_party(f"Party {number}", at=start, knows="geography"))
        assert view.route(start, city).hours == pytest.approx(tree.route(start, city).hours)


def test_a_party_that_starts_at_a_cell_knows_the_land_around_it(tree):
    start = Position("aldor", *tree.get("aldor/crypt").cell)
    nothing, surroundings = (
        explored(tree.for_party(tree.add_party(each, at=start, knows=each)), "aldor")
        for each in ("nothing", "surroundings")
    )
    assert nothing < surroundings


def test_a_known_road_stays_known_when_a_new_place_splits_it(tree):
    town, city = (tree.descendants("aldor", kind=kind)[0] for kind in ("town", "city"))
    view = tree.for_party(tree.add_party("Guides", at=town, knows="geography"))
    route = view.route(town, city)
    edges = [edge for leg in route.legs for edge in tree.edges(leg.start) if edge.id == leg.edge_id]
    line = max((edge.geometry for edge in edges if edge.kind != "sea"), key=len)
    tree.add("aldor", "Toll House", "house", xy=line[len(line) // 2])
    assert view.route(town, city).hours == pytest.approx(route.hours)
    assert "Toll" not in str(view.route(town, city).as_json())


def test_parties_are_named_renamed_moved_and_refused(tree, party):
    assert tree.party(" red company ") == tree.party(party.id) == party
    cell = tree.get("aldor/crypt").cell
    moved = tree.update_party(party, name="Reds", keys=[], at=Position("aldor", *cell))
    assert (moved.name, moved.keys) == ("Reds", ())
    assert moved.position == Position(tree.get("aldor"), cell[0] + 0.5, cell[1] + 0.5)
    with pytest.raises(NotFound, match="Reds"):
        tree.party("Redz")
    with pytest.raises(Conflict, match="already"):
        tree.add_party("REDS", at="aldor")
    for wrong in ({"name": "12"}, {"keys": [3]}, {"knows": "all"}, {"at": Position("aldor", -1, 2)}):
        with pytest.raises(InvalidInput):
            tree.add_party(**{"name": "Other", "at": "aldor"} | wrong)
    tree.delete_party("Reds")
    assert tree.parties() == []


def test_the_place_where_a_party_stands_is_kept(tree):
    ruin = tree.descendants("aldor", kind="ruin")[0]
    party = tree.add_party("Diggers", at=ruin)
    assert ruin.id in [each.id for each in tree.regenerate("aldor", seed=8).kept]
    with pytest.raises(Conflict, match="Diggers"):
        tree.delete(ruin, recursive=True)
    assert tree.party(party) == party


def test_parties_are_in_the_history_and_come_back_with_their_world(tree, raw):
    start, states = tree.changes(since="now").cursor, [snapshot(raw)]
    first, last = rooms(tree)[0], rooms(tree)[-1]
    for step in (
        lambda: tree.add_party("Reds", at=first),
        lambda: tree.reveal("Reds", last),
        lambda: tree.update_party("Reds", at=last),
        lambda: tree.forget("Reds", first),
        lambda: tree.delete("aldor", recursive=True),
    ):
        step()
        states.append(snapshot(raw))
    changes = tree.changes(since=start).items
    assert [each.summary for each in changes[:4]] == [
        f"added the party Reds at {first.name}",
        f"revealed {last.name} to a party",
        f"moved Reds to {last.name}",
        f"made a party forget {first.name}",
    ]
    for change, state in zip(reversed(changes), reversed(states[:-1]), strict=True):
        tree.undo(change.id)
        assert not differing(state, snapshot(raw))


def test_a_partys_feed_has_only_what_it_knows(tree, party):
    view, (first, *_, last) = tree.for_party(party), rooms(tree)
    last = tree.update(last, secret=False)
    cursor = view.changes(since="now").cursor

    def news():
        nonlocal cursor
        page = view.changes(since=cursor)
        cursor = page.cursor
        return [(each.action, each.location_id) for each in page.items]

    tree.update(last, name="Vault")
    tree.update(first, attributes={"trap": True})
    tree.add_party("Blue Company", at=first)
    assert news() == []
    tree.update(first, description="Burnt out.")
    assert news() == [("update", first.id)]
    tree.reveal(party, last)
    assert last.id in view.history(limit=1)[0].added
    assert news()
    tree.update(last, description="Gold.")
    assert news() == []
    tree.update(last, secret=True)
    assert news() == [("delete", last.id)]
    tree.update(last, secret=False)
    assert news() == [("add", last.id)]
    tree.delete(last)
    assert news() == [("delete", last.id)]
    tree.update_party(party, at="aldor/crypt")
    assert news() == [("travel", tree.get("aldor/crypt").id)]
