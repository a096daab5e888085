"""What a party sees from where it stands or walks.

On a world it sees to the horizon. A site without rooms, such as a town, lies in plain view as a whole. Among
rooms it sees by line of sight, and sees all of each room that it enters.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from generators.map_view import Area, MapView
from locations.db.sql import Sql
from locations.parties.knowledge import Lesson
from locations.parties.whereabouts import edges_underfoot
from locations.travel.lines import line_of
from locations.travel.maps import stored_view
from locations.tree.frames import frame_below, places
from locations.tree.reads import lineage
from locations.tree.redaction import redact
from locations.tree.refs import get
from locations.tree.seen_cells import SeenCells
from locations.values import ROOM, WORLD_MAP, Cell, Location, Party, Position

HORIZON_M = 5000
"""About the distance to the horizon for somebody who stands on level ground."""
_LEAST_HORIZON_CELLS = 2
_LARGEST_SQUARE_M, _SQUARES_SEEN_ON_A_PICTURE = 3.1, 6

# An edge whose first cell lies outside the box of the seen cells cannot be wholly in view.
_EDGES = """SELECT id, from_location_id, to_location_id, geometry FROM {edges}
    WHERE owner_id = :id AND NOT secret AND (geometry -> 0 IS NULL
        OR geometry -> 0 -> 0 BETWEEN to_jsonb(0 + :left) AND to_jsonb(0 + :right)
            AND geometry -> 0 -> 1 BETWEEN to_jsonb(0 + :top) AND to_jsonb(0 + :bottom))"""
_EXITS = "SELECT id FROM {edges} WHERE from_location_id = ANY (CAST(:ids AS bigint[])) AND NOT secret"
_ONWARD = """SELECT e.id FROM {edges} e JOIN {locations} l ON l.id = e.from_location_id
    WHERE l.id = ANY (CAST(:ids AS bigint[])) AND NOT e.secret
        AND (l.kind IN ('junction', 'level') OR l.secret AND l.kind <> 'room')"""
_ENTRANCES = "SELECT geometry FROM {edges} WHERE from_location_id = :id AND owner_id = :id AND NOT secret"
_WAYS_BACK = """
    SELECT back.id FROM {edges} e JOIN {edges} back ON back.kind = e.kind AND back.secret <= e.secret
        AND (back.from_location_id, back.to_location_id) = (e.to_location_id, e.from_location_id)
    WHERE e.id = ANY (CAST(:ids AS bigint[]))"""
_KNOWN = """SELECT location_id, CASE WHEN :secret THEN secret ELSE visited END FROM {discoveries}
    WHERE party_id = :party AND location_id = ANY (CAST(:ids AS bigint[])) AND edge_id IS NULL"""


class Scenery:
    """One map as it really is, and what a party can see of it."""

    def __init__(self, sql: Sql, party: Party, frame: Location, view: MapView) -> None:
        self.sql, self.party, self.frame, self.view = sql, party, frame, view
        self.has_rooms = any(area.kind == ROOM for area in view.areas)
        self.is_world = frame.representation_type == WORLD_MAP

    @cached_property
    def _places(self) -> tuple[list[Location], list[Location]]:
        """The places that the party can notice, and those that are secret to it."""
        every = places(self.sql, self.frame)
        secret = [each.id for each in every if each.secret]
        told = self.sql.pairs(_KNOWN, party=self.party.id, ids=secret, secret=True) if secret else {}
        hidden = [each for each in every if each.secret and not told.get(each.id)]
        return [each for each in every if each not in hidden], hidden

    def seen_from(self, cells: Iterable[Cell]) -> SeenCells:
        if self.is_world:
            reach = max(_LEAST_HORIZON_CELLS, HORIZON_M / self.view.cell_size_m)
            return SeenCells.around(cells, reach) & self._whole
        if "image" in self.view.extra and self.view.cell_size_m < _LARGEST_SQUARE_M:
            return SeenCells.around(cells, _SQUARES_SEEN_ON_A_PICTURE) & self._whole  # Its walls are unknown.
        if not self.has_rooms:
            return self._whole
        from locations.travel.sight import visible_cells

        viewpoints = set(cells)
        unfound = [room for room in self._secret_rooms if not any(map(room.holds, viewpoints))]
        opaque = {cell: True for room in unfound for cell in room.cells()}
        return SeenCells.of(
            {cell for at in viewpoints for cell in visible_cells(self.view, at, None, opaque)}
        )

    @property
    def hidden_places(self) -> list[Location]:
        """The places on the map that are secret to the party."""
        return self._places[1]

    def rooms_entered(self, cells: Sequence[Cell]) -> list[Location]:
        """The rooms in which any of these cells lie, secret or not."""
        areas = [area for area in self.view.areas if area.kind == ROOM and any(map(area.holds, cells))]
        rooms = [each for part in self._places for each in part if each.kind == ROOM] if areas else []
        return [each for each in rooms if any(area.holds(each.cell) for area in areas)]

    def room_of(self, place: Location) -> SeenCells:
        """The cells of a room with its walls, or none for another place."""
        areas = [area for area in self.view.areas if area.kind == place.kind and area.holds(place.cell)]
        floor = [cell for area in areas for cell in area.cells()] if self.has_rooms else []
        return SeenCells.around(floor, 1.5) & self._whole

    def public_cells(self) -> SeenCells:
        """The whole map, but among rooms only the ground that players can reach, with its walls."""
        if not self.has_rooms:
            return self._whole
        public = MapView(redact(self.view, *self._places))
        solid = [entry.opaque and not entry.walkable for entry in public.legend]
        ground = [
            (x, y) for y, row in enumerate(public.grid) for x, index in enumerate(row) if not solid[index]
        ]
        return SeenCells.around(ground, 1.5) & self._whole

    def teach(self, lesson: Lesson, seen: SeenCells) -> None:
        """Add these cells to the lesson, with the places and the whole edges that lie among them."""
        noticed, hidden = self._places
        in_view = {each.id for each in noticed if each.cell and each.cell in seen}
        lesson.add_cells(self.frame.id, seen)
        lesson.add_places(in_view)
        ends = set()
        for edge, start, end, geometry in (
            self.sql.rows(_EDGES, id=self.frame.id, **seen.box()) if seen else ()
        ):
            if (
                all((x, y) in seen for x, y in geometry)
                if geometry
                else {start, end} <= {*in_view, self.frame.id}
            ):
                lesson.add_edges([edge])
                lesson.add_places({start, end} - {each.id for each in hidden})
                ends.add(end)
        if ends:  # Whoever sees a fork or a stair sees that the way goes on from there.
            lesson.add_edges((row[0] for row in self.sql.rows(_ONWARD, ids=list(ends))), whole=False)

    @cached_property
    def _whole(self) -> SeenCells:
        return SeenCells.whole(self.view.width, self.view.height)

    @cached_property
    def _secret_rooms(self) -> list[Area]:
        rooms = [each.cell for each in self.hidden_places if each.kind == ROOM]
        return [area for area in self.view.areas if area.kind == ROOM and any(map(area.holds, rooms))]


class Sightings:
    """Gathers what a party sees on its way into one lesson. `sql` is a game master's."""

    def __init__(self, sql: Sql, party: Party) -> None:
        self.sql, self.party, self._lesson = sql, party, Lesson()
        self._sceneries: dict[int, Scenery | None] = {}
        self._seen: dict[Scenery, SeenCells] = {}
        self._visited: set[int] = set()

    def scenery(self, frame: Location | None) -> Scenery | None:
        """None for a location that has no map."""
        if frame is None:
            return None
        if frame.id not in self._sceneries:
            view = stored_view(self.sql, frame.id) if frame.representation_type else None
            self._sceneries[frame.id] = Scenery(self.sql, self.party, frame, view) if view else None
        return self._sceneries[frame.id]

    def see(self, scenery: Scenery, cells: SeenCells) -> None:
        self._seen[scenery] = self._seen.get(scenery, SeenCells({})) | cells

    def walk(self, frame: Location, cells: Sequence[Cell]) -> None:
        if scenery := self.scenery(frame):
            self.see(scenery, scenery.seen_from(cells))
            for room in scenery.rooms_entered(cells):
                self.visit(room)

    def stand(self, position: Position) -> None:
        """Look around from a cell, and notice the roads that pass through it."""
        self.walk(get(self.sql, position.location_id), [position.cell])
        self._lesson.add_edges((each.id for each in edges_underfoot(self.sql, position)), whole=False)

    def learn_ways(self, edge_ids: list[int]) -> None:
        """Learn edges that the party has come along, and the ways back."""
        if edge_ids:
            self._lesson.add_edges(edge_ids, secret=True)
            self._lesson.add_edges((row[0] for row in self.sql.rows(_WAYS_BACK, ids=edge_ids)), secret=True)

    def visit(self, place: Location) -> None:
        """Enter the place, and those around it that the party has not been in yet."""
        if place.id in self._visited:
            return
        self._visited.add(place.id)
        above = lineage(self.sql, place)[:-1]
        visited = self.sql.pairs(_KNOWN, party=self.party.id, ids=[each.id for each in above], secret=False)
        entered = [*(each for each in above if not visited.get(each.id)), place]
        self._lesson.add_places([place.id], visited=True, secret=True)
        self._lesson.add_edges(
            (row[0] for row in self.sql.rows(_EXITS, ids=[e.id for e in entered])), whole=False
        )
        for each in entered:
            if each.cell and (outside := self.scenery(frame_below(self.sql, each.parent_id))):
                self.see(outside, outside.seen_from([each.cell]) | outside.room_of(each))
            if each.representation_type != WORLD_MAP and (inside := self.scenery(each)):
                self.see(inside, inside.seen_from(self._doorways(inside) if each is place else []))

    def _doorways(self, scenery: Scenery) -> list[Cell]:
        """The cells at which one comes in among a site's rooms."""
        rows = self.sql.rows(_ENTRANCES, id=scenery.frame.id) if scenery.has_rooms else ()
        return [cell for (geometry,) in rows for cell in line_of(geometry)[:1]]

    @property
    def lesson(self) -> Lesson:
        """All that has been seen so far. More may be added to it."""
        while self._seen:
            scenery, seen = self._seen.popitem()
            scenery.teach(self._lesson, seen)
        return self._lesson
