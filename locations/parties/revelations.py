"""`reveal` and `forget`: a game master adds to what a party knows, or takes some of it away."""

from collections.abc import Iterable

from locations.db.sql import Sql
from locations.errors import InvalidInput
from locations.parties import knowledge, roster
from locations.parties.scenery import Scenery
from locations.parties.sightings import Sightings
from locations.tree.fields import check_flag
from locations.tree.frames import frame_below
from locations.tree.links import get_edge, ways_back
from locations.tree.reads import descendants, edges_from_subtree, lineage
from locations.tree.refs import get
from locations.tree.seen_cells import SeenCells
from locations.tree.sheets import cell_on
from locations.values import (
    Cell,
    Edge,
    Location,
    PartyRef,
    Position,
    Ref,
)

Subject = Ref | Edge | Position


def reveal(
    sql: Sql, ref: PartyRef, subject: Subject, recursive: bool, visited: bool, cells: Iterable[Cell] | None
) -> list[Location]:
    """Returns the locations that the party did not know, or had not visited."""
    party = roster.get_party(sql, ref, lock=True)
    sightings, visited = Sightings(sql, party), check_flag("visited", visited)
    if isinstance(subject, Edge):
        edges = _both_ways(sql, subject)
        owner = get(sql, edges[0].owner_id) if edges[0].owner_id else None
        sightings.hear_of_ways(edges, sightings.scenery(owner), secret=True)
    elif isinstance(subject, Position):
        scenery = sightings.required_scenery(get(sql, subject.location_id))
        door = _cells_on(scenery, [(subject.x, subject.y)])
        sightings.discoveries.add_places([scenery.frame.id], secret=True)
        sightings.discoveries.add_cells(scenery.frame.id, door)
        sightings.discoveries.add_edges(_secret_ways_through(scenery, door), whole=False, secret=True)
    else:
        place = get(sql, subject)
        sightings.discoveries.add_places([place.id], visited=visited, secret=True)
        if cells is not None:
            scenery = sightings.required_scenery(place)
            sightings.see(scenery, _cells_on(scenery, cells) & scenery.public_cells())
        elif place.cell and (outside := sightings.scenery(frame_below(sql, place.parent_id))):
            sightings.discoveries.add_cells(outside.frame.id, outside.room_of(place))
        if check_flag("recursive", recursive):
            _learn_subtree(sightings, place)
    return knowledge.known_places(sql, knowledge.learn(sql, party, sightings.discoveries), party)


def _learn_subtree(sightings: Sightings, top: Location) -> None:
    """All that lies below the location and is not secret, with its descriptions, maps and edges."""
    public, hidden = {top.id: top}, set()
    for each in descendants(sightings.sql, top):
        if each.parent_id in public and not each.secret:
            public[each.id] = each
        elif each.parent_id in public:
            hidden.add(each.id)
    stops = public.keys() | hidden
    edges = [
        e for e in edges_from_subtree(sightings.sql, top) if not e.secret and e.from_location_id in stops
    ]
    discoveries = sightings.discoveries
    discoveries.add_places(public, visited=True)
    discoveries.add_edges(edge.id for edge in edges if edge.to_location_id in stops)
    for each in public.values():
        # `Sightings` caches its maps, so a new one for each keeps only one map in memory.
        if scenery := Sightings(sightings.sql, sightings.party).scenery(each):
            discoveries.add_cells(each.id, scenery.public_cells())


def forget(sql: Sql, ref: PartyRef, subject: Subject, cells: Iterable[Cell] | None) -> None:
    party = roster.get_party(sql, ref, lock=True)
    sightings = Sightings(sql, party)
    if isinstance(subject, Edge):
        knowledge.forget_edges(sql, party, [edge.id for edge in _both_ways(sql, subject)])
    elif isinstance(subject, Position):
        scenery = sightings.required_scenery(get(sql, subject.location_id))
        cell = _cells_on(scenery, [(subject.x, subject.y)])
        if ways := _secret_ways_through(scenery, cell):
            knowledge.forget_edges(sql, party, ways)
        else:
            knowledge.forget_cells(sql, party, scenery.frame.id, cell)
    elif cells is not None:
        scenery = sightings.required_scenery(get(sql, subject))
        knowledge.forget_cells(sql, party, scenery.frame.id, _cells_on(scenery, cells))
    else:
        place = get(sql, subject)
        knowledge.forget_subtree(sql, party, place.id)
        if place.cell and (outside := sightings.scenery(frame_below(sql, place.parent_id))):
            knowledge.forget_cells(sql, party, outside.frame.id, outside.room_of(place))
        if place in lineage(sql, party.location_id):  # It always knows where it stands.
            sightings.visit(get(sql, party.location_id))
            if party.position:
                sightings.stand(party.position)
            knowledge.learn(sql, party, sightings.discoveries)


def _both_ways(sql: Sql, edge: Edge) -> list[Edge]:
    return [get_edge(sql, edge), *ways_back(sql, [edge.id])]


def _secret_ways_through(scenery: Scenery, cells: SeenCells) -> list[int]:
    """The secret edges through a secret door among these cells."""
    doors = [list(cell) for cell in cells if scenery.view.terrain_at(*cell).name == "secret_door"]
    edges = scenery.edges if doors else []
    return [edge.id for edge in edges if any(door in (edge.geometry or ()) for door in doors)]


def _cells_on(scenery: Scenery, cells: Iterable[tuple[float, float]]) -> SeenCells:
    if isinstance(cells, str) or not isinstance(cells, Iterable):
        raise InvalidInput(f"The cells must be a list of pairs of x and y, not {cells!r}.")
    return SeenCells.of(cell_on(scenery.frame, scenery.view, cell) for cell in cells)
