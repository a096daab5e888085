"""Nothing that players or a party do not know shows in a route, an exit or a cell."""

import random
from itertools import product

import pytest
from psycopg.types.json import Jsonb

from locations import LocationsError, NoRoute, NotFound, Position
from locations.travel.maps import load_map
from tests.integration.locations.parties.test_leaks import scramble

LEVEL = "aldor/crypt/level-1"


def answer(call, *arguments, **options):
    try:
        return call(*arguments, **options)
    except LocationsError as error:
        return str(error)


def cells_of(view, ref, wanted):
    land = view.sheet(ref).view
    return [at for at in product(range(land.width), range(land.height)) if wanted(land.terrain_at(*at))]


def test_a_secret_room_is_rock_to_players_and_to_a_party_until_it_is_told(tree):
    room = next(each for each in tree.descendants("aldor/crypt", kind="room") if each.secret)
    level = room.parent_id
    edge = next(each for each in tree.edges(room) if not tree.get(each.to_location_id).secret)
    outside = tree.get(edge.to_location_id)
    door = next(tuple(at) for at in edge.geometry if tree.ground(level, *at).terrain == "secret_door")
    party = tree.add_party("Red", at=outside)
    tree.reveal(party, "aldor/crypt", recursive=True)
    assert room in [each.to for each in tree.exits(outside)]
    assert door in tree.path(level, outside.cell, room.cell).cells
    for view in (tree.for_players(), tree.for_party(party)):
        assert view.ground(level, *door).terrain == "wall"
        assert view.ground(level, *room.cell).location is None
        assert view.visible(level, room.cell) <= {*product(*(range(n - 1, n + 2) for n in room.cell))}
        assert len(view.exits(outside)) == len(tree.exits(outside)) - 1
        with pytest.raises(NoRoute):
            view.path(level, outside.cell, room.cell)
        with pytest.raises(NoRoute):
            view.route(outside, Position(level, *room.cell), off_road=True)
    tree.reveal(party, room, visited=True)
    for each in (edge, *(back for back in tree.edges(outside) if back.to_location_id == room.id)):
        tree.reveal(party, each)
    assert view.ground(level, *door).terrain == "door"
    assert view.route(outside, room).hours == tree.route(outside, room).hours


def test_a_secret_place_with_its_trail_and_portal_changes_nothing_for_players(tree, places):
    players, chance = tree.for_players(), random.Random(1)
    land = cells_of(tree, "aldor", lambda each: each.walkable)
    hideout, *starts = chance.sample(land, 5)

    def ask():
        ways = [
            answer(players.route, Position("aldor", *cell), place, off_road=off_road, mode=mode)
            for cell, place, off_road, mode in product(
                (hideout, *starts[:2]), places[:2], (False, True), ("foot", "horse")
            )
        ]
        ways += [answer(players.path, "aldor", hideout, cell) for cell in starts]
        exits = [[(way.to, way.direction) for way in players.exits(each)] for each in places]
        return [getattr(each, "hours", None) for each in ways], (players.ground("aldor", *hideout), exits)

    hours, rest = ask()
    secret = tree.add("aldor", "Hideout", "lair", xy=hideout, secret=True)
    tree.link(secret, places[0], 0.01, kind="portal")
    tree.link(places[0], places[1], 0.01, kind="portal", secret=True)
    assert ask() == (pytest.approx(hours, abs=1e-4), rest)
    assert tree.route(Position("aldor", *hideout), places[1], off_road=True).hours == pytest.approx(0.02)


def test_unseen_land_changes_nothing_in_a_partys_journeys(tree, raw, places):
    home = places[0]
    party = tree.add_party("Red", at=home)
    view = tree.for_party(party)
    road = max((tree.route(home, each, avoid=["path"]) for each in places[1:4]), key=lambda way: way.hours)
    for leg in road.legs:
        tree.reveal(party, next(each for each in tree.edges(leg.start) if each.id == leg.edge_id))
    line = [cell for leg in road.legs for cell in leg.cells]
    tree.forget(party, "aldor", cells=line[len(line) // 2 : -3])
    seen = cells_of(view, "aldor", lambda each: each.name != "unexplored")
    ends = [road.end, *(Position("aldor", *at) for at in (seen[0], seen[-1], road.legs[-1].cells[1], (0, 0)))]

    def ask():
        for end, mode, off_road in product(ends, ("foot", "cart", "ship", "fly"), (False, True)):
            yield (way := answer(view.route, home, end, mode=mode, off_road=off_road))
            if not isinstance(way, str):
                yield view.position_at(way, way.hours * 0.7), view.itinerary(way)
        yield view.near(home, 50, off_road=True), view.exits(home), view.visible("aldor", home.cell)
        yield answer(view.path, "aldor", home.cell, road.end.cell), view.ground("aldor", 0, 0)

    before = list(ask())
    assert before[0].hours == road.hours
    data = tree.map("aldor")
    scramble(data, set(seen), random.Random(1))
    raw.execute("UPDATE locations SET representation_data = %s WHERE slug = 'aldor'", [Jsonb(data)])
    assert list(ask()) == before


def test_a_party_keeps_to_the_land_that_it_has_seen(tree, places):
    home = places[0]
    view = tree.for_party(tree.add_party("Red", at=home))
    far = max(places, key=lambda each: abs(each.map_x - home.map_x))
    ground = view.ground("aldor", *far.cell)
    assert (ground.terrain, ground.biome, ground.height, ground.realm) == ("unexplored", None, None, None)
    assert ground.location is None
    with pytest.raises(NoRoute):
        view.route(home, Position("aldor", *far.cell), mode="fly")
    assert any((way.to, way.hours, way.edge.geometry) == (None, None, None) for way in view.exits(home))
    with pytest.raises(NotFound):
        view.ground(LEVEL, 1, 1)


def test_an_audiences_cached_map_is_never_stale(tree, raw):
    room = next(each for each in tree.children(LEVEL) if not each.secret)
    players, party = tree.for_players(), tree.add_party("Red", at=room)
    view, cells = tree.for_party(party), list(product(range(tree.map(LEVEL)["width"]), [room.cell[1]]))
    for change in (
        lambda: None,
        lambda: tree.reveal(party, LEVEL, recursive=True),
        lambda: tree.forget(party, LEVEL, cells=cells[: room.cell[0] - 1]),
        lambda: raw.execute("UPDATE locations SET secret = true WHERE slug = 'level-2'"),
        lambda: raw.execute("UPDATE location_edges SET secret = false"),
        lambda: raw.execute("UPDATE locations SET secret = false WHERE secret"),
    ):
        change()
        for audience in (players, view):
            assert audience._access.snapshot(load_map, LEVEL).view.data == audience.map(LEVEL)


def test_a_party_has_only_its_own_keys(tree):
    first, second = (tree.add("aldor", name, "vault") for name in ("Hall", "Vault"))
    edge, _ = tree.link(first, second, 0.1, requires="iron key")
    party = tree.add_party("Red", at=first)
    tree.reveal(party, edge)
    with pytest.raises(NoRoute, match="keys at hand"):
        tree.for_party(party).route(first, second, keys=["iron key"])
    tree.update_party(party, keys=["Iron Key"])
    assert tree.for_party(party).route(first, second).hours == 0.1


def test_a_campaign_reads_no_cell_of_another_world(tree):
    campaign = tree.within(tree.add(None, "Faerie", "world"))
    tree.ground("aldor", 1, 1)
    for call, *arguments in (
        (campaign.ground, 1, 1),
        (campaign.visible, (1, 1)),
        (campaign.path, (1, 1), (2, 2)),
        (campaign.exits,),
    ):
        with pytest.raises(NotFound):
            call("aldor", *arguments)
