"""Starts a party, and lets a game master add to what it knows or take some away."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from generators.catalog.kinds import kind_of
from locations.db.sql import Sql
from locations.errors import InvalidInput, NotFound
from locations.parties import knowledge, roster
from locations.parties.arrivals import require_map
from locations.parties.sightings import Scenery, Sightings
from locations.parties.whereabouts import edges_underfoot
from locations.travel.routes import near
from locations.tree.fields import check_flag
from locations.tree.frames import frame_below, places
from locations.tree.locks import lock_roots_shared
from locations.tree.reads import by_ids, descendants, edges_from_subtree, lineage, no_map
from locations.tree.refs import get
from locations.tree.seen_cells import SeenCells
from locations.tree.sheets import cell_on
from locations.values import (
    HOURS_A_DAY,
    JUNCTION,
    WORLD_MAP,
    Cell,
    Edge,
    Location,
    Party,
    PartyRef,
    Position,
    Ref,
)

Subject = Ref | Edge | Position
STARTING_KNOWLEDGE = ("nothing", "surroundings", "geography")

_BOTH_WAYS = """
    SELECT {edge} FROM {edges} given, {edges} e
    WHERE given.id = :id AND e.kind = given.kind AND {edge_shown}
        AND e.from_location_id IN (given.from_location_id, given.to_location_id)
        AND e.to_location_id IN (given.from_location_id, given.to_location_id)"""
_OF_MAP = "SELECT {edge} FROM {edges} e WHERE owner_id = :id"


def add_party(sql: Sql, name: str, at: Ref | Position, keys: Iterable[str], knows: str) -> Party:
    if knows not in STARTING_KNOWLEDGE:
        raise InvalidInput(f"A new party knows one of {', '.join(STARTING_KNOWLEDGE)}, not {knows!r}.")
    party = roster.insert_party(sql, name, _lock_place(sql, at), keys)
    party, sightings = put(sql, party, at)
    if knows != "nothing":
        line = lineage(sql, party.location_id)
        world = sightings.scenery(
            next((each for each in line if each.representation_type == WORLD_MAP), None)
        )
        _learn_surroundings(sightings, party, line[-1], world)
        if knows == "geography" and world:
            _learn_geography(sightings, party, line, world)
    knowledge.learn(sql, party, sightings.lesson)
    return party


def update_party(sql: Sql, ref: PartyRef, fields: Mapping[str, Any]) -> Party:
    if fields["at"] is not None:
        _lock_place(sql, fields["at"])
    party = roster.get_party(sql, ref, lock=True)
    if fields["at"] is not None:
        party, sightings = put(sql, party, fields["at"])
        knowledge.learn(sql, party, sightings.lesson)
    roster.update_party(sql, party, fields)
    return roster.get_party(sql, party)


def _lock_place(sql: Sql, at: Ref | Position) -> Location:
    ref = at.location_id if isinstance(at, Position) else at
    lock_roots_shared(sql, ref)
    return get(sql, ref, "KEY SHARE")


def put(sql: Sql, party: Party, at: Ref | Position) -> tuple[Party, Sightings]:
    """Set the party down, with no journey. Returns it, and what it sees there."""
    sightings = Sightings(sql, party)
    place = get(sql, at.location_id if isinstance(at, Position) else at)
    require_map(sql, place)
    sightings.visit(place)
    if not isinstance(at, Position):
        return roster.place_party(sql, party, place), sightings
    x, y = cell_on(place, _scenery(sightings, place).view, (at.x, at.y))
    sightings.stand(Position(place, x, y))
    exact = [given + 0.5 if given == whole else given for given, whole in ((at.x, x), (at.y, y))]
    return roster.place_party(sql, party, Position(place.id, *exact)), sightings


def _learn_surroundings(sightings: Sightings, party: Party, here: Location, world: Scenery | None) -> None:
    """The places within a day's walk, outside other sites, and the ways and the land between them."""
    sql = sightings.sql
    line = {each.id: each for each in lineage(sql, here)}
    start = next((each for each in line.values() if world and each.cell and each.id != world.frame.id), here)
    if world and party.position and here.id == world.frame.id:
        reach = HOURS_A_DAY * 3000 / world.view.cell_size_m
        sightings.see(world, SeenCells.around([party.position.cell], reach) & world.public_cells())
    if any(each.secret for each in lineage(sql, start)):
        return
    nearby = near(sql.seen_by(players=True), start, HOURS_A_DAY, None, (), None)
    outer = {each.id for each in places(sql, world.frame)} if world else None
    known = {each.location.id for each in nearby if outer is None or each.location.id in outer} | {start.id}
    sightings.lesson.add_places(known)
    root = world.frame if world else next(iter(line.values()))
    edges = sql.edges(_OF_MAP, id=root.id) if world else []
    edges += [each for each in edges_from_subtree(sql, root) if each.owner_id is None]
    forks = {each.id for each in places(sql, root) if each.kind == JUNCTION or each.secret}
    _learn_ways(sightings, world, _ways_between(edges, known, known | forks))


def _learn_geography(sightings: Sightings, party: Party, line: list[Location], world: Scenery) -> None:
    """The whole map, its main towns, and the roads that join them and the party, with the places on those.

    `line` is the party's location and all around it.
    """
    standing = places(sightings.sql, world.frame)
    towns = {each.id for each in standing if kind_of(each.kind).roads == "hub" and not each.secret}
    edges = [each for each in sightings.sql.edges(_OF_MAP, id=world.frame.id) if each.kind != "entrance"]
    sightings.lesson.add_cells(world.frame.id, world.public_cells())
    sightings.lesson.add_places(towns)
    start = {each.id for each in line}
    start |= {each.to_location_id for each in edges_underfoot(sightings.sql, party.position)}
    _learn_ways(sightings, None, _ways_between(edges, towns | start, {each.id for each in standing}))


def _ways_between(edges: Iterable[Edge], ends: set[int], stops: set[int]) -> list[Edge]:
    """The public edges among the stops, less the dead ends that lead to none of `ends`."""
    ways = [e for e in edges if not e.secret and stops >= {e.from_location_id, e.to_location_id}]
    neighbours: defaultdict[int, set[int]] = defaultdict(set)
    for edge in ways:
        neighbours[edge.from_location_id].add(edge.to_location_id)
        neighbours[edge.to_location_id].add(edge.from_location_id)
    suspects = list(neighbours)
    while suspects:
        stop = suspects.pop()
        if stop not in ends and len(neighbours[stop]) == 1:
            suspects.append(neighbours[stop].pop())
            neighbours[suspects[-1]].discard(stop)
    return [edge for edge in ways if edge.to_location_id in neighbours[edge.from_location_id]]


def _learn_ways(sightings: Sightings, land: Scenery | None, edges: list[Edge], secret: bool = False) -> None:
    """The edges and their ends, and on the map `land` what can be seen from them."""
    ends = [end for edge in edges for end in (edge.from_location_id, edge.to_location_id)]
    known = [each.id for each in by_ids(sightings.sql, ends).values() if secret or not each.secret]
    sightings.lesson.add_edges((edge.id for edge in edges), secret=secret)
    sightings.lesson.add_places(known, secret=secret)
    if land:
        cells = [(x, y) for edge in edges if edge.owner_id == land.frame.id for x, y in edge.geometry or ()]
        sightings.lesson.add_cells(
            land.frame.id, SeenCells.around(cells, 1.5) & SeenCells.whole(land.view.width, land.view.height)
        )


def reveal(
    sql: Sql, ref: PartyRef, subject: Subject, recursive: bool, visited: bool, cells: Iterable[Cell] | None
) -> list[Location]:
    """Returns the locations that the party did not know, or had not visited."""
    party = roster.get_party(sql, ref, lock=True)
    sightings, visited = Sightings(sql, party), check_flag("visited", visited)
    if isinstance(subject, Edge):
        edges = _both_ways(sql, subject)
        owner = get(sql, edges[0].owner_id) if edges[0].owner_id else None
        _learn_ways(sightings, sightings.scenery(owner), edges, secret=True)
    elif isinstance(subject, Position):
        scenery = _scenery(sightings, get(sql, subject.location_id))
        door = _cells_on(scenery, [(subject.x, subject.y)])
        sightings.lesson.add_places([scenery.frame.id], secret=True)
        sightings.lesson.add_cells(scenery.frame.id, door)
        sightings.lesson.add_edges(_secret_ways_through(scenery, door), whole=False, secret=True)
    else:
        place = get(sql, subject)
        sightings.lesson.add_places([place.id], visited=visited, secret=True)
        if cells is not None:
            scenery = _scenery(sightings, place)
            sightings.see(scenery, _cells_on(scenery, cells) & scenery.public_cells())
        elif place.cell and (outside := sightings.scenery(frame_below(sql, place.parent_id))):
            sightings.lesson.add_cells(outside.frame.id, outside.room_of(place))
        if check_flag("recursive", recursive):
            _learn_subtree(sightings, place)
    return known_places(sql, knowledge.learn(sql, party, sightings.lesson), party)


def known_places(sql: Sql, ids: list[int], party: Party) -> list[Location]:
    """Those of these locations that show to the party, without forks in the road, in the order of ids."""
    shown = by_ids(sql.seen_by(players=True, party=party.id), ids)
    return [each for _, each in sorted(by_ids(sql, list(shown)).items()) if each.kind != JUNCTION]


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
    lesson = sightings.lesson
    lesson.add_places(public, visited=True)
    lesson.add_edges(edge.id for edge in edges if edge.to_location_id in stops)
    for each in public.values():
        # A scenery of its own for each map keeps only one of them in memory.
        if scenery := Sightings(sightings.sql, sightings.party).scenery(each):
            lesson.add_cells(each.id, scenery.public_cells())


def forget(sql: Sql, ref: PartyRef, subject: Subject, cells: Iterable[Cell] | None) -> None:
    party = roster.get_party(sql, ref, lock=True)
    sightings = Sightings(sql, party)
    if isinstance(subject, Edge):
        knowledge.forget_edges(sql, party, [edge.id for edge in _both_ways(sql, subject)])
    elif isinstance(subject, Position):
        scenery = _scenery(sightings, get(sql, subject.location_id))
        cell = _cells_on(scenery, [(subject.x, subject.y)])
        if ways := _secret_ways_through(scenery, cell):
            knowledge.forget_edges(sql, party, ways)
        else:
            knowledge.forget_cells(sql, party, scenery.frame.id, cell)
    elif cells is not None:
        scenery = _scenery(sightings, get(sql, subject))
        knowledge.forget_cells(sql, party, scenery.frame.id, _cells_on(scenery, cells))
    else:
        place = get(sql, subject)
        knowledge.forget_subtree(sql, party, place.id)
        if place.cell and (outside := sightings.scenery(frame_below(sql, place.parent_id))):
            knowledge.forget_cells(sql, party, outside.frame.id, outside.room_of(place))
        if place in lineage(sql, party.location_id):  # It cannot help seeing where it stands.
            sightings.visit(get(sql, party.location_id))
            if party.position:
                sightings.stand(party.position)
            knowledge.learn(sql, party, sightings.lesson)


def _both_ways(sql: Sql, edge: Edge) -> list[Edge]:
    edges = sql.edges(_BOTH_WAYS, id=edge.id)
    if not edges:
        raise NotFound(f"There is no edge with the id {edge.id}.")
    return edges


def _secret_ways_through(scenery: Scenery, cells: SeenCells) -> list[int]:
    """The secret edges through a secret door among these cells."""
    doors = [list(cell) for cell in cells if scenery.view.terrain_at(*cell).name == "secret_door"]
    edges = scenery.sql.edges(_OF_MAP, id=scenery.frame.id) if doors else []
    return [edge.id for edge in edges if any(door in (edge.geometry or ()) for door in doors)]


def _scenery(sightings: Sightings, location: Location) -> Scenery:
    scenery = sightings.scenery(location)
    if scenery is None:
        raise no_map(location)
    return scenery


def _cells_on(scenery: Scenery, cells: Iterable[tuple[float, float]]) -> SeenCells:
    if isinstance(cells, str) or not isinstance(cells, Iterable):
        raise InvalidInput(f"The cells must be a list of pairs of x and y, not {cells!r}.")
    return SeenCells.of(cell_on(scenery.frame, scenery.view, cell) for cell in cells)
