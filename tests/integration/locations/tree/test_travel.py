import random
from itertools import pairwise
from math import inf

import pytest

from locations import NoRoute
from tests.oracles.tree_model import hours_between

EDGE = (
    "INSERT INTO location_edges (from_location_id, to_location_id, travel_cost, kind, closed, secret)"
    " VALUES (%s, %s, %s, %s, %s, %s)"
)


def grow(raw, dice, size=60):
    """A random forest with edges among relatives and a few anywhere, shaken up by moves."""
    parents = {}
    for number in range(size):
        parent = dice.choice(list(parents)) if number > 1 else None
        (new,) = raw.execute(
            "INSERT INTO locations (parent_id, slug, name, kind, secret)"
            " VALUES (%s, %s, 'N', %s, %s) RETURNING id",
            [parent, f"n{number}", dice.choice(["town", "town", "ford", "junction"]), dice.random() < 0.04],
        ).fetchone()
        parents[new] = parent
    ids = list(parents)
    pairs = [(each, parent) for each, parent in parents.items() if parent and dice.random() < 0.9]
    pairs += [(a, b) for a in ids for b in ids if a < b and parents[a] == parents[b] and dice.random() < 0.4]
    pairs += [dice.sample(ids, 2) for _ in range(dice.randrange(12))]
    for a, b in pairs:
        for ends in [(a, b), (b, a)][: 1 + (dice.random() < 0.9)]:
            flags = dice.random() < 0.05, dice.random() < 0.05
            raw.execute(EDGE, [*ends, dice.uniform(0.01, 9), dice.choice(["road"] * 5 + ["sea"]), *flags])
    for _ in range(dice.randrange(6)):
        raw.execute(
            "UPDATE locations SET parent_id = %(to)s WHERE id = %(id)s"
            " AND NOT (SELECT %(id)s = ANY (path) FROM locations WHERE id = %(to)s)",
            {"id": dice.choice(ids), "to": dice.choice(ids)},
        )
    return ids


SHOWN = """(SELECT l.id FROM locations l
    WHERE NOT EXISTS (SELECT FROM locations s WHERE s.secret AND s.id = ANY (l.path)))"""
VIEWS = {
    "plain": (False, (), "NOT closed"),
    "avoiding": (False, ["Sea"], "NOT closed AND kind <> 'sea'"),
    "players": (
        True,
        (),
        f"NOT closed AND NOT secret AND from_location_id IN {SHOWN} AND to_location_id IN {SHOWN}",
    ),
}


@pytest.mark.parametrize("seed", range(12))
def test_route_and_near_agree_with_scipy(tree, raw, seed):
    dice = random.Random(seed)
    everything = grow(raw, dice)
    junctions = {row[0] for row in raw.execute("SELECT id FROM locations WHERE kind = 'junction'")}
    for players, avoid, where in VIEWS.values():
        view, truth = tree.for_players() if players else tree, hours_between(raw, where)
        ids = [row[0] for row in raw.execute(SHOWN)] if players else everything
        for _ in range(25 * bool(ids)):
            a, b = dice.choice(ids), dice.choice(ids)
            if truth[a][b] == inf:
                with pytest.raises(NoRoute, match="no open way"):
                    view.route(a, b, avoid=avoid)
                continue
            route = view.route(a, b, avoid=avoid)
            assert route.hours == pytest.approx(truth[a][b])
            stops = [a, *(leg.end.id for leg in route.legs)]
            assert [(leg.start.id, leg.end.id) for leg in route.legs] == list(pairwise(stops))
            assert stops[-1] == b
        for a in ids[::12]:
            limit = dice.uniform(0, 25)
            within = {
                b: hours for b, hours in truth[a].items() if hours <= limit and b not in {a, *junctions}
            }
            found = view.near(a, limit, avoid=avoid)
            assert {each.location.id: each.hours for each in found} == pytest.approx(within)
            assert [each.hours for each in found] == sorted(each.hours for each in found)
    assert tree.check() == []


def test_a_route_has_legs_distance_and_days(realm, statements):
    realm.link("aldor/saltmere", "aldor/sunken-crypt", 15, kind="road", distance_m=60_000)
    realm.link("aldor/sunken-crypt", "aldor/sunken-crypt/ossuary", 1, distance_m=50)
    statements.clear()
    route = realm.route("aldor/saltmere", "aldor/sunken-crypt/ossuary")
    assert len(statements) <= 4
    assert (route.hours, route.days, route.distance_m) == (16, 2, 60_050)
    assert [(leg.kind, leg.end.slug) for leg in route.legs] == [("road", "sunken-crypt"), ("path", "ossuary")]
    assert realm.route("aldor", "aldor").legs == ()


def test_closing_or_avoiding_a_bridge_stops_travel_over_it(realm):
    a, b = realm.children("aldor")
    bridge = realm.add("aldor", "Bridge", "bridge")
    realm.link(a, bridge, 1)
    realm.link(bridge, b, 1)
    realm.link(a, b, 9, kind="sea")
    assert realm.route(a, b).hours == 2
    assert realm.route(a, b, avoid=["bridge"]).hours == 9
    assert realm.route(a, bridge, avoid=["bridge"]).hours == 1
    assert len(realm.set_closed(bridge)) == 4
    with pytest.raises(NoRoute, match="that avoids sea"):
        realm.route(a, b, avoid="sea")
    realm.set_closed(bridge, closed=False)
    assert [(each.location.slug, each.hours) for each in realm.near(a, 2, kind="dungeon")] == [(b.slug, 2)]
