"""Finds the places, parties and exits on a map, which an edit must not bury, and those that it cuts off."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from generators.wording import listed
from locations.db.sql import Sql
from locations.map_edits.network import components
from locations.map_edits.ways import Frame, Place, Way
from locations.tree.frames import REGION
from locations.tree.reads import by_ids
from locations.values import JUNCTION, Cell, Location

_PARTIES = """
    SELECT name, location_id, x, y FROM {parties}
    WHERE location_id = ANY (CAST(:ids AS bigint[])) ORDER BY id"""
_SIBLINGS = "SELECT key, id FROM {locations} WHERE owner_id = :owner AND key IS NOT NULL AND id <> :id"
_UNLINKED = "SELECT from_location_id, to_location_id FROM {removals} WHERE owner_id = :id AND key IS NULL"
_LINKS = """
    SELECT from_location_id, to_location_id FROM {edges} WHERE owner_id IS NULL
        AND (from_location_id = ANY (CAST(:ids AS bigint[]))
            OR to_location_id = ANY (CAST(:ids AS bigint[])))"""
MOST_NAMED = 5
"""How many places or cells a message names before it counts the rest."""


def as_places(locations: Iterable[Location]) -> list[Place]:
    return [Place(each.id, each.name, each.kind, each.cell, each.secret) for each in locations if each.cell]


def read_frame(sql: Sql, location: Location, places: Sequence[Place]) -> Frame:
    """A region's position is only that of its label, so it is not among the frame's places."""
    siblings = sql.pairs(_SIBLINGS, owner=location.owner_id, id=location.id)
    unlinked = [(start, end) for start, end in sql.rows(_UNLINKED, id=location.id)]
    return Frame(location.id, [each for each in places if each.kind.lower() != REGION], siblings, unlinked)


def occupants(sql: Sql, frame: Frame, ways: Iterable[Way]) -> dict[Cell, str]:
    """By cell, the name of the place, party or way off the map that is there. A junction may be buried."""
    cells = {each.id: each.cell for each in frame.places}
    exits = {way.course[0]: way.ends[0] for way in ways if way.course and way.ends[0] not in cells}
    outside = by_ids(sql, list(set(exits.values())))
    found = {
        cell: "the way in" if end == frame.id else f"the way to {outside[end].name}"
        for cell, end in exits.items()
        if end in outside
    }
    for name, place, x, y in sql.rows(_PARTIES, ids=[frame.id, *cells]):
        if place != frame.id or x is not None:
            found[(int(x), int(y)) if place == frame.id else cells[place]] = f"the party {name}"
    return found | {each.cell: each.name for each in frame.places if each.kind != JUNCTION}


def cut_off(
    sql: Sql, frame: Frame, before: Iterable[tuple[int, int]], ways: Iterable[Way], is_world: bool
) -> Iterator[str]:
    """A warning if the pairs `before` joined places to the rest, and the ways no longer do.

    On a site, the rest is whatever can be reached from its entrance. On a world it is the largest part.
    """
    ids = [frame.id, *(each.id for each in frame.places)]
    old, new = set(before), {way.ends for way in ways if not way.cut}
    if old <= new:
        return
    links = {(start, end) for start, end in sql.rows(_LINKS, ids=ids)}
    was, now = (components(each | links, {*ids}.union(*old)) for each in (old, new))
    lost, sizes = set[int](), {each: len(part) for part in now.subsets() for each in part}
    for group in was.subsets():
        entrance = frame.id if frame.id in group and not is_world else None
        main = entrance or max(sorted(group), key=sizes.__getitem__)
        lost.update(each for each in group if not now.connected(each, main))
    names: Mapping[int, str] = {each.id: each.name for each in frame.places if each.kind != JUNCTION}
    beyond = by_ids(sql, sorted(lost.intersection(frame.siblings.values())))
    if named := [
        *(names[each] for each in sorted(lost) if each in names),
        *(e.name for e in beyond.values()),
    ]:
        yield f"No way leads to {listed(named, MOST_NAMED)} any more."
