"""Moves a party along a route, and records what it discovers on the way."""

from contextlib import suppress

from locations.db.sql import Sql
from locations.errors import NoRoute
from locations.parties import knowledge, roster
from locations.parties.arrivals import require_map
from locations.parties.courses import Goal, Navigator
from locations.parties.sightings import Sightings
from locations.parties.values import Step
from locations.parties.whereabouts import edges_of_crossing
from locations.travel.ends import Where, find_ends
from locations.travel.modes import in_mode, resolve_mode
from locations.travel.progress import Progress, cut
from locations.tree.fields import check_amount
from locations.tree.frames import frame_below
from locations.tree.locks import lock_roots_shared
from locations.tree.reads import by_ids, lineage
from locations.tree.refs import get
from locations.values import LEVEL, ROOM, Edge, Exit, Leg, Location, ModeRef, Party, PartyRef, Position, Route

_FIRST_ROOM = """
    SELECT {location} FROM {edges} e JOIN {locations} l ON l.id = e.to_location_id
    WHERE e.from_location_id = :id AND e.owner_id = :id AND e.kind = 'entrance' ORDER BY e.id LIMIT 1"""


def travel(
    sql: Sql, ref: PartyRef, to: Where | Edge | Exit, hours: float | None, mode: ModeRef, off_road: bool
) -> Step:
    """Move a party towards a goal. It is locked first, so calls that come at once take turns."""
    lock_roots_shared(sql, roster.get_party(sql, ref).location_id)
    party, goal = roster.get_party(sql, ref, lock=True), _goal(sql, to)
    limit = None if hours is None else check_amount("hours", hours)
    spent, news, own_mode, stages = 0.0, list[int](), resolve_mode(mode), set[int]()
    while True:
        route, is_last = _next_stage(Navigator(sql, party, own_mode, off_road), goal, stages)
        done = cut(sql, route, None if limit is None else max(limit - spent, 0))
        party, learned = _advance(sql, party, done, is_goal=is_last and not isinstance(goal, Edge))
        spent, news = spent + done.hours, news + learned
        if is_last or not done.arrived:
            return Step(party, spent, done.arrived, tuple(knowledge.known_places(sql, news, party)))


def _goal(sql: Sql, to: Where | Edge | Exit) -> Goal:
    if isinstance(to, Edge | Exit):
        return to.edge if isinstance(to, Exit) else to
    (end,) = find_ends(sql, to)
    return Position(end.place.id, *end.point) if end.point else end.place


def _next_stage(navigator: Navigator, goal: Goal, stages: set[int]) -> tuple[Route, bool]:
    """The route to the goal, or else to an ancestor of it, and whether the route is the last.

    To find a tavern in a town that is new to it, a party first goes to the town. `stages` gathers the
    ancestors that were tried. A route to a level ends in its first room, if the party can enter that.
    """
    sql, party = navigator.sql, navigator.party
    if isinstance(goal, Location) and goal.kind == LEVEL:
        for room in sql.locations(_FIRST_ROOM, id=goal.id):
            with suppress(NoRoute):
                return navigator.course(room), True
    try:
        return navigator.course(goal), True
    except NoRoute:
        if isinstance(goal, Edge):
            raise
    line = lineage(sql, goal.location_id if isinstance(goal, Position) else goal)
    stages.update(each.id for each in lineage(sql, party.location_id))
    for place in reversed(line if isinstance(goal, Position) else line[:-1]):
        if place.id in stages or place.parent_id is None:
            break
        with suppress(NoRoute):
            route = navigator.course(place)
            stages.add(place.id)
            return route, False
    where = line[-1].address + ("@{},{}".format(*goal.cell) if isinstance(goal, Position) else "")
    raise NoRoute(
        f"{party.name} knows no open way to {where}{in_mode(navigator.mode)}.{navigator.lock_in_words(goal)}"
        " Let it take one of the exits that `look` lists or go off road, or reveal the way to it."
    )


def _advance(sql: Sql, party: Party, done: Progress, *, is_goal: bool) -> tuple[Party, list[int]]:
    """Put the party where the route was cut. Also returns the ids of the locations that are new to it."""
    if not done.legs and not done.leg and not done.arrived:
        return party, []
    stops = [leg.end for leg in done.legs if leg.end.id] or [done.location] * bool(done.arrived)
    unseen = _unnoticed(sql, party, [each for each in stops if each.id])
    if is_goal and done.arrived:
        unseen.discard(done.location.id)
    position = None if done.leg and _changes_maps(done.leg) else done.position
    if not (position or done.leg) and done.location.id in unseen:
        frame = frame_below(sql, done.location.parent_id)
        position = frame and Position(frame, done.location.map_x or 0, done.location.map_y or 0)
    if position:
        moved = roster.place_party(sql, party, position)
    elif done.leg:
        moved = _onto_crossing(sql, party, done)
    else:
        require_map(sql, done.location)
        moved = roster.place_party(sql, party, done.location)
    sightings = Sightings(sql, moved)
    for frame_id, cells in done.cells.items():
        sightings.walk(get(sql, frame_id), cells)
    for place in stops:
        if place.id and place.id not in unseen:
            sightings.visit(place)
    if position:
        sightings.stand(position)
    sightings.discoveries.add_edges((edge.id for edge, _ in edges_of_crossing(sql, moved)), whole=False)
    sightings.learn_ways(_whole_edges(done))
    return moved, knowledge.learn(sql, moved, sightings.discoveries)


def _changes_maps(leg: Leg) -> bool:
    """Whether it is a whole edge that leaves its map, as stairs do. A stop on it has no position."""
    ends = (leg.start.cell, leg.end.cell)
    return bool(leg.edge_id and leg.start.id and leg.end.id) and ends != (*leg.cells[:1], *leg.cells[-1:])


def _unnoticed(sql: Sql, party: Party, stops: list[Location]) -> set[int]:
    """The secret places that a road passes without the party's noticing. A room is always noticed."""
    secret = [each.id for each in stops if each.secret and each.cell and each.kind != ROOM]
    return set(secret) - by_ids(sql.seen_by(players=True, party=party.id), secret).keys() if secret else set()


def _whole_edges(done: Progress) -> list[int]:
    """The edges that the party has followed to their end."""
    return [leg.edge_id for leg in done.legs if leg.edge_id and leg.end.id]


def _onto_crossing(sql: Sql, party: Party, done: Progress) -> Party:
    """Stop on an edge without cells. A first leg may be only the rest of the edge on which the party was."""
    leg = done.leg
    assert leg is not None
    left = {} if done.legs else {edge.id: share for edge, share in edges_of_crossing(sql, party)}
    share = 1 - left.get(leg.edge_id or 0, 1) * (1 - done.share)
    return roster.place_party(sql, party, leg.start, leg.edge_id, share)
