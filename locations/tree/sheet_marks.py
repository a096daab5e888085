"""Reads what a sheet marks on its map: closed ways, parties, and a party's ways into the unexplored."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from generators.compass import STEPS
from generators.map_view import Cells, MapView
from locations.db.sql import Sql
from locations.tree.fog import seen_runs
from locations.tree.roads import known_ways
from locations.tree.seen_cells import SeenCells
from locations.values import ROOM, WORLD_MAP, Cell, Location, Marker

_ANY_CLOSED = "SELECT true FROM {edges} WHERE owner_id = :id AND closed LIMIT 1"
_PARTIES = """
    SELECT p.name, p.x, p.y, l.path
    FROM {parties} p, LATERAL (SELECT path FROM {locations} WHERE id = p.location_id OFFSET 0) l
    WHERE CAST(:id AS bigint) = ANY (l.path)"""


def closed_ways(sql: Sql, frame: Location, seen: SeenCells | None) -> tuple[Cells, ...]:
    """The cells of each closed way, once for both directions. A party gets the stretches that it has seen.

    The ways across a site overlap, so there the ends that an open way shares are left out.
    """
    ways = known_ways(sql, frame) if sql.value(_ANY_CLOSED, id=frame.id) else []
    is_site = frame.representation_type != WORLD_MAP
    shared = {cell for way in ways if is_site and not way.closed for cell in way.cells}
    found = set()
    for line in (way.cells for way in ways if way.closed):
        for cells in [line] if seen is None else [line[run] for run in seen_runs(line, seen)]:
            own = [at for at, cell in enumerate(cells) if cell not in shared]
            stretch = cells[own[0] : own[-1] + 1] if own else cells
            found.add(min(stretch, stretch[::-1]))
    return tuple([list(cell) for cell in line] for line in sorted(found) if line)


def markers(sql: Sql, frame: Location, view: MapView, places: Sequence[Location]) -> tuple[Marker, ...]:
    """The parties on the map or inside a place on it: all for a game master, and its own for a party."""
    if sql.players and not sql.audience.party:
        return ()
    statement = _PARTIES + (" AND p.id = :party" if sql.players else " ORDER BY p.id")
    parties = sql.rows(statement, id=frame.id, party=sql.audience.party)
    spots = {each.id: (each.map_x or 0.0, each.map_y or 0.0) for each in places}
    at_entrance = any(x is None and path[-1] == frame.id for _, x, _, path in parties)
    entrance = _entrance(sql, frame, view) if at_entrance else None
    found = []
    for name, x, y, path in parties:
        if path[-1] == frame.id:
            spot = entrance if x is None else (x, y)
        else:
            spot = next((spots[each] for each in reversed(path) if each in spots), None)
        if spot and view.contains(*spot):
            found.append(Marker(name, *spot))
    return tuple(found)


def _entrance(sql: Sql, frame: Location, view: MapView) -> tuple[float, float] | None:
    """Where somebody stands who is at the location itself: where its own ways set out, or on its stairs."""
    starts = [way.cells[0] for way in known_ways(sql, frame) if way.start == frame.id and way.cells]
    stairs = {index for index, entry in enumerate(view.legend) if entry.name == "stairs_up"}
    starts += [(x, y) for y, row in enumerate(view.grid) for x, index in enumerate(row) if index in stairs]
    return (starts[0][0] + 0.5, starts[0][1] + 0.5) if starts else None


def ways_out(whole: MapView, explored: MapView, seen: SeenCells) -> tuple[Cells, ...]:
    """The steps from a seen cell to an unseen one: along each road or, among rooms, through each opening."""
    if any(area.kind == ROOM for area in whole.areas):
        steps = set(_openings(explored, seen))
    else:
        lines = ([(x, y) for x, y in road.points] for road in whole.roads)
        along = (step for line in lines for way in (line, line[::-1]) for step in pairwise(way))
        steps = {(here, there) for here, there in along if here in seen and there not in seen}
    return tuple([list(here), list(there)] for here, there in sorted(steps))


def _openings(explored: MapView, seen: SeenCells) -> Iterator[tuple[Cell, Cell]]:
    """The middle step of each connected stretch of walkable ground that borders on the unexplored."""
    border: dict[Cell, list[Cell]] = {}
    for x, y in seen:
        if explored.contains(x, y) and explored.terrain_at(x, y).walkable:
            beside = ((x + east, y + south) for east, south in STEPS.values())
            if dark := [cell for cell in beside if cell not in seen and explored.contains(*cell)]:
                border[x, y] = dark
    left = set(border)
    while left:
        stretch = [min(left)]
        left.remove(stretch[0])
        for x, y in stretch:
            touching = left & {(x + east, y + south) for east in (-1, 0, 1) for south in (-1, 0, 1)}
            left -= touching
            stretch += touching
        steps = sorted((here, there) for here in stretch for there in border[here])
        yield steps[len(steps) // 2]
