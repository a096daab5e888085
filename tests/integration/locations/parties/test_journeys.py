"""Parties on the move: travel, camps and look."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from locations import Conflict, Forbidden, InvalidInput, NoRoute, NotFound, Position

LEVEL = "aldor/crypt/level-1"


@pytest.fixture
def towns(tree):
    """The two towns that lie farthest apart by road."""
    every = [each for each in tree.children("aldor") if each.kind in ("town", "village", "city", "port")]
    pairs = [(tree.route(every[0], each), each) for each in every[1:]]
    by_land = [(route.hours, each) for route, each in pairs if all(leg.kind != "sea" for leg in route.legs)]
    chosen = every[0], max(by_land)[1]
    for each in every:
        tree.update(each, needs_map=False)
    return chosen


@pytest.fixture
def ferry(tree):
    """Three places by hand: a ferry of four hours, and then a locked gate."""
    root = tree.add(None, "Isles", "isles")
    quay, isle, vault = (tree.add(root, name, "place") for name in ("Quay", "Isle", "Vault"))
    tree.link(quay, isle, 4, kind="ferry")
    tree.link(isle, vault, 1, kind="gate", requires="iron key")
    return quay, isle, vault


def explore(tree, party):
    """Search the crypt depth first, by the exits that the party sees. Returns the places visited."""
    view, visited, trail = tree.for_party(party), set(), []
    for _ in range(300):
        look = view.look(party)
        visited.add(look.location.id)
        new = [way for way in look.exits if way.to is None or way.to.id not in visited]
        if new and look.location.kind == "room":
            trail.append(look.location)
            assert tree.travel(party, new[0]).arrived
        elif trail:
            assert tree.travel(party, trail.pop()).arrived
        else:
            return visited
    raise AssertionError("The exploration does not end.")


def test_a_journey_in_days_takes_as_long_as_its_route(tree, towns):
    start, goal = towns
    party = tree.add_party("Owls", at=start, knows="geography")
    tree.reveal(party, "aldor", recursive=True)
    for mode in ("foot", "horse"):
        party = tree.update_party(party, at=start)
        route, steps = tree.route(start, goal, mode=mode), []
        while not (steps and steps[-1].arrived):
            steps.append(tree.travel(party, goal, hours=3, mode=mode))
            if (position := steps[-1].party.position) and len(steps) < 4:
                expected = tree.position_at(route, 3 * len(steps))
                assert (position.x, position.y) == pytest.approx((expected.x, expected.y), abs=1e-3)
        assert [each.hours for each in steps[:-1]] == pytest.approx([3] * (len(steps) - 1))
        assert sum(each.hours for each in steps) == pytest.approx(route.hours)
        assert (steps[-1].party.location_id, steps[-1].party.position) == (goal.id, None)


def test_a_party_finds_an_unknown_town_only_by_exits_or_across_country(tree, towns):
    start, goal = towns
    party = tree.add_party("Owls", at=start)
    with pytest.raises(NoRoute, match="Owls knows no open way"):
        tree.travel(party, goal)
    assert tree.party(party) == party
    step = tree.travel(party, goal, off_road=True)
    assert step.arrived and goal.id in {each.id for each in step.discovered}
    assert tree.for_party(party).get(goal.id).description == goal.description


def test_an_exit_can_be_begun_continued_and_taken_back(tree, towns):
    start, _ = towns
    party = tree.add_party("Owls", at=start)
    way = next(each for each in tree.look(party).exits if each.to is None and each.edge.kind != "sea")
    assert way.hours is None and way.direction
    step = tree.travel(party, way, hours=0.5)
    assert not step.arrived and step.party.position.location_id == tree.get("aldor").id
    look = tree.look(party)
    assert look.ground.walkable and start.id in {each.location.id for each in look.sees}
    assert way.edge.id in {each.edge.id for each in look.exits}
    back = tree.travel(party, start)
    assert back.arrived and back.hours == pytest.approx(0.5, rel=0.5)
    tree.travel(party, way, hours=0.5)
    assert tree.travel(party, way).arrived
    known = tree.for_party(party)
    assert known.route(tree.party(party).location_id, start).legs


def test_exploring_by_exits_visits_every_public_room_and_no_secret_one(tree):
    rooms = [each for each in tree.descendants("aldor/crypt") if each.kind == "room"]
    party = tree.add_party("Owls", at=next(each for each in rooms if each.number == 1))
    visited, players = explore(tree, party), tree.for_players()
    public = {each.id for each in players.descendants("aldor/crypt") if each.kind == "room"}
    assert {each.id for each in rooms} & visited == public
    known = tree.for_party(party)
    assert all(known.get(each).description == tree.get(each).description for each in public)


def test_a_secret_door_is_for_the_game_master_until_it_is_revealed(tree):
    door = next(
        edge
        for room in tree.for_players().descendants("aldor/crypt")
        for edge in tree.edges(room.id)
        if edge.secret and room.kind == "room"
    )
    party = tree.add_party("Owls", at=door.from_location_id)
    look = tree.look(party)
    assert door.id in {each.edge.id for each in look.hidden.exits} - {each.edge.id for each in look.exits}
    own = tree.for_party(party).look(party)
    assert own.hidden is None and (own.exits, own.sees, own.location) == (
        look.exits,
        look.sees,
        look.location,
    )
    with pytest.raises(NotFound, match="has found no exit"):
        tree.travel(party, door)
    tree.reveal(party, door)
    assert tree.travel(party, door).party.location_id == door.to_location_id
    assert tree.travel(party, door.from_location_id).arrived


def test_a_party_sees_by_line_of_sight_and_walks_only_one_step_into_the_dark(tree):
    first, *others = tree.for_players().children(LEVEL)
    party = tree.add_party("Owls", at=first)
    view = tree.for_party(party).sheet(LEVEL).view
    seen = {(x, y) for y in range(view.height) for x in range(view.width)}
    seen = {cell for cell in seen if view.terrain_at(*cell).name != "unexplored"}
    assert tree.visible(LEVEL, first.cell) <= seen and len(seen) < view.width * view.height / 3
    x, y = max((cell for cell in seen if view.terrain_at(*cell).walkable), key=sum)
    step = tree.travel(party, Position(LEVEL, x, y))
    assert step.arrived and step.party.position.cell == (x, y) and 0 < step.hours < 0.1
    assert tree.look(party).exits
    farthest = max(others, key=lambda each: tree.route(first, each.id).hours)
    with pytest.raises(NoRoute):
        tree.travel(party, Position(LEVEL, *farthest.cell))


def test_arriving_fills_the_town_and_leads_to_a_tavern_that_is_found_by_its_use(tree):
    town = tree.near("aldor/crypt", 500, kind="town")[0].location
    party = tree.add_party("Owls", at="aldor/crypt", knows="geography")
    step = tree.travel(party, town, off_road=True)
    districts = [each for each in tree.children(town) if each.kind == "district"]
    assert districts and {each.id for each in districts} <= {each.id for each in step.discovered}
    assert {each.id for each in districts} <= {each.location.id for each in tree.look(party).sees}
    tree.expand(town, depth=1)
    (tavern, *_) = taverns = tree.find(use=" Tavern", under=town)
    assert all(each.attributes["use"] == "tavern" for each in taverns)
    assert tree.for_party(party).find(use="tavern") == []
    assert tree.travel(party, tavern).party.location_id == tavern.id
    assert tavern.id in {each.id for each in tree.for_party(party).find(use="tavern")}
    assert tree.get(tavern).filled_at


def test_a_crossing_without_cells_can_be_paused_and_turned_back_on(tree, ferry):
    quay, isle, _ = ferry
    party = tree.add_party("Owls", at=quay)
    assert tree.travel(party, isle, hours=1).party.edge_share == pytest.approx(0.25)
    assert tree.travel(party, isle, hours=2).party.edge_share == pytest.approx(0.75)
    onward, back = tree.look(party).exits
    assert (onward.to, back.to.id, back.hours) == (None, quay.id, pytest.approx(3))
    assert not tree.travel(party, back, hours=1).arrived
    step = tree.travel(party, isle)
    assert (step.hours, step.party.edge_id, step.discovered) == (pytest.approx(2), None, (tree.get(isle),))


def test_a_lock_needs_the_partys_own_key(tree, ferry):
    _, isle, vault = ferry
    party = tree.add_party("Owls", at=isle)
    gate = next(each for each in tree.look(party).exits if each.edge.kind == "gate")
    with pytest.raises(NoRoute, match="does not hold: iron key"):
        tree.travel(party, gate)
    with pytest.raises(NoRoute, match="A locked gate on the fastest way needs: iron key"):
        tree.travel(party, vault)
    tree.update_party(party, keys=["Iron Key"])
    assert tree.travel(party, gate).party.location_id == vault.id


def test_the_game_master_sees_a_lock_that_the_party_does_not_know_of(tree, ferry):
    party = tree.add_party("Owls", at=ferry[1])
    (gate,) = tree.look(party).hidden.exits
    assert gate.edge.requires == "iron key"
    assert {each.edge.requires for each in tree.for_party(party).look(party).exits} == {None}
    tree.reveal(party, gate.edge)
    assert tree.look(party).hidden.exits == ()


def test_calls_at_once_each_set_out_from_where_the_last_has_stopped(tree, ferry):
    quay, isle, _ = ferry
    party = tree.add_party("Owls", at=quay)
    with ThreadPoolExecutor(6) as pool:
        steps = list(pool.map(lambda _: tree.travel(party, isle, hours=0.5), range(6)))
    assert sorted(each.party.edge_share for each in steps) == pytest.approx([n / 8 for n in range(1, 7)])


def test_a_camp_is_a_battle_map_of_the_spot_and_the_journey_goes_on_from_it(tree, towns):
    start, goal = towns
    party = tree.add_party("Owls", at=start)
    tree.reveal(party, "aldor", recursive=True)
    with pytest.raises(InvalidInput, match="Camp on the road"):
        tree.camp(party)
    hours = tree.route(start, goal).hours
    stopped = tree.travel(party, goal, hours=2).party
    camp = tree.camp(party)
    assert (camp.cell, camp.representation_type) == (stopped.position.cell, "battle_map")
    assert tree.camp(party).id == camp.id and tree.look(party).location.id == camp.id
    assert "unexplored" not in {each.name for each in tree.for_party(party).sheet(camp).view.legend}
    assert tree.travel(party, goal).hours == pytest.approx(hours - 2, rel=0.01)
    assert tree.check() == []


def test_a_journey_is_one_change_that_can_be_undone(tree, towns, raw):
    start, goal = towns
    party = tree.add_party("Owls", at=start)
    knowledge = "SELECT * FROM location_discoveries ORDER BY id"
    before = raw.execute(knowledge).fetchall()
    tree.travel(party, goal, off_road=True)
    change = tree.changes("aldor").items[-1]
    assert (change.action, change.summary) == ("travel", f"moved Owls to {goal.name}")
    tree.undo(change.id)
    assert (tree.party(party), raw.execute(knowledge).fetchall()) == (party, before)


def test_a_wandering_party_always_has_a_way_on_and_learns_no_secret(tree, towns):
    start, _ = towns
    chance, party = random.Random(1), tree.add_party("Owls", at=start)
    secret = {each.id for each in tree.children("aldor") if each.kind != "junction"} - {start.id}
    secret = set(chance.sample(sorted(secret), len(secret) // 3))
    for each in tree.children("aldor"):
        tree.update(each, secret=each.id in secret, needs_map=False)
    for _ in range(40):
        ways = tree.look(party).exits
        way = chance.choice([each for each in ways if each.to is None] or ways)
        step = tree.travel(party, way, hours=chance.choice([None, 1, 5]))
        assert secret.isdisjoint([step.party.location_id, *(each.id for each in step.discovered)])
    assert secret.isdisjoint(each.id for each in tree.for_party(party).children("aldor"))


def test_only_a_game_master_moves_a_party_and_only_its_own_view_looks(tree, ferry):
    party, other = (tree.add_party(name, at=ferry[0]) for name in ("Owls", "Cats"))
    with pytest.raises(Forbidden):
        tree.for_party(party).travel(party, ferry[1])
    for view in (tree.for_players(), tree.for_party(other), tree.within("aldor")):
        with pytest.raises(NotFound):
            view.look(party)
    with pytest.raises(InvalidInput, match="hours"):
        tree.travel(party, ferry[1], hours=-1)


def test_short_steps_down_a_stair_add_up_to_its_hours(tree):
    stair = next(edge for room in tree.children(LEVEL) for edge in tree.edges(room) if edge.kind == "stairs")
    party, below = tree.add_party("Owls", at=stair.from_location_id), tree.get(stair.to_location_id)
    steps = [tree.travel(party, below, hours=stair.travel_cost / 4) for _ in range(4)]
    assert [each.party.edge_share for each in steps] == pytest.approx([0.25, 0.5, 0.75, 0])
    assert [each.party.location_id == below.id for each in steps] == [False, False, False, True]
    assert tree.get(tree.travel(party, below).party.location_id).parent_id == below.id


def test_travelling_to_a_level_ends_in_its_first_room(tree):
    unmade = tree.generate("dungeon", name="Pit", seed=1, options={"levels": 1, "size": "14x12"})
    for name, level in (("Owls", tree.get(LEVEL)), ("Cats", tree.children(unmade)[0])):
        party = tree.add_party(name, at=level.parent_id)
        steps = [tree.travel(party, level, hours=0.0005) for _ in range(20)]
        entrance = next(each for each in tree.edges(level) if each.owner_id == level.id)
        assert steps[-1].arrived and steps[-1].party.location_id == entrance.to_location_id
    tree.update_edge(entrance, closed=True)
    assert tree.travel(tree.add_party("Bats", at=unmade), level).party.location_id == level.id


def test_a_failed_route_speaks_of_keys_only_if_a_lock_is_the_cause(tree, ferry):
    quay, isle, vault = ferry
    party = tree.add_party("Owls", at=quay)
    tree.reveal(party, "isles", recursive=True)
    tree.set_closed(quay, isle)
    for start, is_locked in ((isle, True), (quay, False)):
        with pytest.raises(NoRoute) as refusal:
            tree.for_party(party).route(start, vault)
        assert ("keys at hand" in str(refusal.value)) == is_locked


def test_a_party_still_knows_where_it_stands_once_that_is_hidden_or_moved(tree, ferry):
    quay, isle, vault = ferry
    party, other = tree.add_party("Owls", at=quay), tree.add_party("Cats", at=isle)
    tree.reveal(other, quay)
    tree.update(quay, secret=True)
    assert tree.look(party).location.id == quay.id
    with pytest.raises(NotFound):
        tree.for_party(other).get(quay)
    tree.move(quay, vault)
    assert tree.look(party).location.address == "isles/vault/quay"
    assert tree.undo().summary.endswith("moved Quay to Isles")
    assert tree.travel(party, isle).arrived


def test_a_party_still_knows_where_it_stands_once_an_undo_hides_that(tree, ferry):
    quay, isle, _ = ferry
    tree.update(isle, secret=True)
    tree.update(isle, secret=False)
    made_public = tree.history(isle)[0]
    party = tree.add_party("Owls", at=quay)
    tree.reveal(party, tree.edges(quay)[0])
    assert tree.travel(party, isle).arrived
    tree.undo(made_public.id)
    assert tree.get(isle).secret and tree.look(party).location.id == isle.id


def test_look_names_the_cure_when_plain_sql_has_hidden_the_place_of_a_party(tree, ferry, raw):
    quay, _, _ = ferry
    party = tree.add_party("Owls", at=quay)
    raw.execute("UPDATE locations SET secret = true WHERE id = %s", [quay.id])
    with pytest.raises(Conflict, match="Reveal that place"):
        tree.look(party)
    tree.reveal(party, quay)
    assert tree.look(party).location.id == quay.id


def test_revealing_a_way_leaves_a_secret_one_beside_it_hidden(tree, ferry):
    quay, isle, _ = ferry
    tree.update_edge(tree.link(quay, isle, 1, kind="skiff", secret=True)[0], kind="ferry", both_ways=True)
    party = tree.add_party("Owls", at=quay)
    tree.reveal(party, next(each for each in tree.edges(quay) if not each.secret))
    view = tree.for_party(party)
    assert view.route(quay, isle).hours == view.route(isle, quay).hours == 4


def test_a_party_cannot_be_set_down_in_a_world_that_has_its_namesake(tree, ferry):
    party, _ = (tree.add_party("Owls", at=each) for each in (ferry[0], "aldor/crypt"))
    with pytest.raises(Conflict, match="called Owls already"):
        tree.update_party(party, at="aldor/crypt")
    assert tree.update_party(party, at="aldor/crypt", name="Cats").name == "Cats"
