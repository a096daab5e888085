"""Sets a party down without a journey, and gives a new one its starting knowledge."""

from collections.abc import Iterable

from generators.catalog.kinds import kind_of
from locations.db.sql import Sql
from locations.errors import InvalidInput
from locations.parties import knowledge, roster
from locations.parties.arrivals import require_map
from locations.parties.scenery import Scenery
from locations.parties.sightings import Sightings
from locations.parties.whereabouts import edges_underfoot
from locations.travel.ends import point_of
from locations.travel.routes import near
from locations.tree.frames import places
from locations.tree.locks import lock_roots_shared
from locations.tree.reads import edges_from_subtree, lineage
from locations.tree.refs import get
from locations.tree.roads import without_dead_ends
from locations.tree.seen_cells import SeenCells
from locations.tree.sheets import cell_on
from locations.values import HOURS_A_DAY, JUNCTION, WORLD_MAP, Edge, Location, Party, PartyRef, Position, Ref

STARTING_KNOWLEDGE = ("nothing", "surroundings", "geography")
_CROSS_COUNTRY_M_AN_HOUR = 3000


def add_party(sql: Sql, name: str, at: Ref | Position, keys: Iterable[str], knows: str) -> Party:
    if knows not in STARTING_KNOWLEDGE:
        raise InvalidInput(f"A new party knows one of {', '.join(STARTING_KNOWLEDGE)}, not {knows!r}.")
    party = roster.insert_party(sql, name, _lock_place(sql, at), keys)
    sightings = _put(sql, party, at)
    party = sightings.party
    if knows != "nothing":
        line = lineage(sql, party.location_id)
        world = sightings.scenery(
            next((each for each in line if each.representation_type == WORLD_MAP), None)
        )
        _learn_surroundings(sightings, line, world)
        if knows == "geography" and world:
            _learn_geography(sightings, line, world)
    knowledge.learn(sql, party, sightings.discoveries)
    return party


def update_party(
    sql: Sql, ref: PartyRef, name: str | None, keys: list[str] | None, at: Ref | Position | None
) -> Party:
    if at is not None:
        _lock_place(sql, at)
    party = roster.get_party(sql, ref, lock=True)
    if at is not None:
        sightings = _put(sql, party, at)
        # Setting the name again checks that it is free in the party's new world.
        party, name = sightings.party, party.name if name is None else name
        knowledge.learn(sql, party, sightings.discoveries)
    return roster.update_party(sql, party, name, keys)


def _lock_place(sql: Sql, at: Ref | Position) -> Location:
    ref = at.location_id if isinstance(at, Position) else at
    lock_roots_shared(sql, ref)
    return get(sql, ref, "KEY SHARE")


def _put(sql: Sql, party: Party, at: Ref | Position) -> Sightings:
    """Set the party down. Returns what it sees there, with the party as it is now."""
    place = get(sql, at.location_id if isinstance(at, Position) else at)
    require_map(sql, place)
    position = None
    if isinstance(at, Position):
        cell_on(place, Sightings(sql, party).required_scenery(place).view, (at.x, at.y))
        position = Position(place, *point_of(at))
    sightings = Sightings(sql, roster.place_party(sql, party, position or place))
    sightings.visit(place)
    if position:
        sightings.stand(position)
    return sightings


def _learn_surroundings(sightings: Sightings, line: list[Location], world: Scenery | None) -> None:
    """The places within a day's walk, outside other sites, and the ways and the land between them."""
    sql, party, here = sightings.sql, sightings.party, line[-1]
    start = next((each for each in line if world and each.cell and each.id != world.frame.id), here)
    if world and party.position and here.id == world.frame.id:
        reach = HOURS_A_DAY * _CROSS_COUNTRY_M_AN_HOUR / world.view.cell_size_m
        sightings.see(world, SeenCells.around([party.position.cell], reach) & world.public_cells())
    if any(each.secret for each in line[: line.index(start) + 1]):
        return
    nearby = near(sql.seen_by(players=True), start, HOURS_A_DAY, None, (), None)
    outer = {each.id for each in places(sql, world.frame)} if world else None
    known = {each.location.id for each in nearby if outer is None or each.location.id in outer} | {start.id}
    sightings.discoveries.add_places(known)
    root, edges = (world.frame, list(world.edges)) if world else (line[0], [])
    edges += [each for each in edges_from_subtree(sql, root) if each.owner_id is None]
    forks = {each.id for each in places(sql, root) if each.kind == JUNCTION or each.secret}
    sightings.hear_of_ways(_ways_between(edges, known, known | forks), world)


def _learn_geography(sightings: Sightings, line: list[Location], world: Scenery) -> None:
    """The whole map, its main towns, and the roads that join them and the party, with the places on those.

    `line` is the party's location, after its ancestors.
    """
    standing = places(sightings.sql, world.frame)
    towns = {each.id for each in standing if kind_of(each.kind).roads == "hub" and not each.secret}
    edges = [each for each in world.edges if each.kind != "entrance"]
    sightings.discoveries.add_cells(world.frame.id, world.public_cells())
    sightings.discoveries.add_places(towns)
    start = {each.id for each in line}
    start |= {each.to_location_id for each in edges_underfoot(sightings.sql, sightings.party.position)}
    sightings.hear_of_ways(_ways_between(edges, towns | start, {each.id for each in standing}), None)


def _ways_between(edges: Iterable[Edge], ends: set[int], stops: set[int]) -> list[Edge]:
    """The public edges among the stops, less the dead ends that lead to none of `ends`."""
    ways = [e for e in edges if not e.secret and stops >= {e.from_location_id, e.to_location_id}]
    pairs = [(edge.from_location_id, edge.to_location_id) for edge in ways]
    neighbours = without_dead_ends(pairs, stops, stops - ends)
    return [edge for edge in ways if edge.to_location_id in neighbours[edge.from_location_id]]
