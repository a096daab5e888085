"""Answers `look`: where a party is, what it sees, and the ways on.

All but the hidden part is worked out from the party's own view, so it cannot give anything away.
"""

from math import dist

from locations.db.sql import Sql
from locations.directions import bearing
from locations.errors import Conflict
from locations.parties import roster
from locations.parties.scenery import Scenery
from locations.parties.sightings import Sightings
from locations.parties.values import Hidden, Look, Sight
from locations.parties.whereabouts import edges_of_crossing, edges_underfoot
from locations.travel.exits import exits_from_cell, exits_of
from locations.travel.ground import ground_on
from locations.travel.maps import LoadedMap, load_map
from locations.tree.frames import frame_below, places
from locations.tree.reads import by_ids, children
from locations.tree.refs import get
from locations.values import JUNCTION, ROOM, WORLD_MAP, Cell, Edge, Exit, Location, Party, PartyRef, Position


def look(sql: Sql, ref: PartyRef) -> Look:
    party = roster.get_party(sql, ref)
    sql.without_jit()
    known = sql.seen_by(players=True, party=party.id)
    if not (here := by_ids(known, [party.location_id]).get(party.location_id)):
        raise Conflict(f"The place where {party.name} stands is hidden from it. Reveal that place to it.")
    point = None if party.edge_id else party.position or _position_of(known, here)
    land = load_map(known, point.location_id) if point else None
    underfoot = ground_on(known, land, (point.x, point.y)) if land and point else None
    ways = _ways_on_crossing(known, party) if party.edge_id else []
    if party.position and underfoot:
        place = underfoot.location
        # A district or a building covers the ground around it too, so only a room counts as entered.
        if place and (place.kind == ROOM or place.cell == party.position.cell):
            here = place
        if here.id == party.location_id or here.kind == JUNCTION:
            ways = exits_from_cell(known, party.position.cell, edges_underfoot(known, party.position))
    if not (ways or party.edge_id or (party.position and here.id == party.location_id)):
        ways = exits_of(known, here)
    sees = [
        *(_in_view(known, party, land, point.cell, here) if land and point else []),
        *([] if party.position or party.edge_id else _inside(known, here)),
    ]
    hidden = None if sql.players else _hidden(sql, party, here, point, ways)
    return Look(party, here, underfoot, tuple(sees), tuple(ways), hidden)


def _position_of(known: Sql, place: Location) -> Position | None:
    """Where the location stands, if the party has seen the map around it."""
    frame = frame_below(known.unmasked(), place.parent_id) if place.cell else None
    if frame and place.cell and get(known, frame.id).representation_type:
        return Position(frame, *place.cell)
    return None


def _ways_on_crossing(known: Sql, party: Party) -> list[Exit]:
    ways = []
    for edge, share in edges_of_crossing(known, party):
        end = by_ids(known, [edge.to_location_id]).get(edge.to_location_id)
        shown = Edge(edge.id, party.location_id if edge.id == party.edge_id else 0, 0, 0.0, edge.kind)
        direction = "onward" if edge.id == party.edge_id else "back"
        ways.append(Exit(shown, end, direction, edge.travel_cost * share if end else None))
    return ways


def _in_view(known: Sql, party: Party, land: LoadedMap, cell: Cell, here: Location) -> list[Sight]:
    scenery = Scenery(known, party, land.frame, land.view)
    cells = scenery.seen_from([cell])
    sights = [
        Sight(each, bearing(cell, each.cell), round(dist(cell, each.cell) * land.view.cell_size_m))
        for each in scenery.noticed_places
        if each.cell and each.cell in cells and each.kind != JUNCTION and each.id != here.id
    ]
    return sorted(sights, key=lambda each: (each.distance_m, each.location.id))


def _inside(known: Sql, place: Location) -> list[Sight]:
    """The parts of a town or another site without rooms, which lies in plain view as a whole."""
    if place.representation_type in (None, WORLD_MAP):
        return []
    return [Sight(each) for each in places(known, place) if each.kind not in (JUNCTION, ROOM)]


def _hidden(sql: Sql, party: Party, here: Location, point: Position | None, ways: list[Exit]) -> Hidden:
    place, found = get(sql, here.id), {(each.edge.id, each.edge.requires) for each in ways}
    is_in_it = not party.edge_id and not (party.position and place.id == party.location_id)
    secret = [each for each in children(sql, place) if each.secret] if is_in_it else []
    scenery = Sightings(sql, party).scenery(get(sql, point.location_id)) if point else None
    if scenery and point:
        cells = scenery.seen_from([point.cell])
        secret += [each for each in scenery.hidden_places if each.cell and each.cell in cells]
    told = by_ids(sql.seen_by(players=True, party=party.id), [each.id for each in secret]) if secret else {}
    every = exits_of(sql, place) if is_in_it else ()
    return Hidden(
        tuple(each for each in every if (each.edge.id, each.edge.requires) not in found),
        tuple(each for each in secret if each.id not in told),
        place.attributes if is_in_it else {},
    )
