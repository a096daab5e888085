"""Works out which cells, places and edges of one map a party can see from given cells.

On a world it sees to the horizon. A site without rooms, such as a town, lies in plain view as a whole. Among
rooms it sees by line of sight, and sees all of each room that it enters.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from generators.map_view import Area, MapView
from locations.db.sql import Sql
from locations.parties.knowledge import Discoveries, known_as
from locations.render.map_constants import LARGEST_SQUARE_M
from locations.tree.frames import places
from locations.tree.redaction import redact
from locations.tree.seen_cells import SeenCells
from locations.values import ROOM, WORLD_MAP, Cell, Edge, Location, Party

HORIZON_M = 5000
"""About the distance to the horizon for somebody who stands on level ground."""
_LEAST_HORIZON_CELLS = 2
_SQUARES_SEEN_ON_A_PICTURE = 6

# An edge whose first cell lies outside the box of the seen cells cannot be wholly in view.
_EDGES = """SELECT id, from_location_id, to_location_id, geometry FROM {edges}
    WHERE owner_id = :id AND NOT secret AND (geometry -> 0 IS NULL
        OR geometry -> 0 -> 0 BETWEEN to_jsonb(0 + :left) AND to_jsonb(0 + :right)
            AND geometry -> 0 -> 1 BETWEEN to_jsonb(0 + :top) AND to_jsonb(0 + :bottom))"""
_ONWARD = """SELECT e.id FROM {edges} e JOIN {locations} l ON l.id = e.from_location_id
    WHERE l.id = ANY (CAST(:ids AS bigint[])) AND NOT e.secret
        AND (l.kind IN ('junction', 'level') OR l.secret AND l.kind <> 'room')"""


class Scenery:
    """One map, and what a party can see of it."""

    def __init__(self, sql: Sql, party: Party, frame: Location, view: MapView) -> None:
        self.sql, self.party, self.frame, self.view = sql, party, frame, view
        self.has_rooms = any(area.kind == ROOM for area in view.areas)
        self.is_world = frame.representation_type == WORLD_MAP

    @cached_property
    def _places(self) -> tuple[list[Location], list[Location]]:
        """The places that the party can notice, and those that are secret to it."""
        every = places(self.sql, self.frame)
        secret = [each.id for each in every if each.secret]
        told = known_as(self.sql, self.party, secret, "secret")
        hidden = [each for each in every if each.secret and each.id not in told]
        return [each for each in every if each not in hidden], hidden

    def seen_from(self, cells: Iterable[Cell]) -> SeenCells:
        if self.is_world:
            reach = max(_LEAST_HORIZON_CELLS, HORIZON_M / self.view.cell_size_m)
            return SeenCells.around(cells, reach) & self.whole
        if "image" in self.view.extra and self.view.cell_size_m < LARGEST_SQUARE_M:
            return SeenCells.around(cells, _SQUARES_SEEN_ON_A_PICTURE) & self.whole  # Its walls are unknown.
        if not self.has_rooms:
            return self.whole
        from locations.travel.sight import visible_cells

        viewpoints = set(cells)
        unfound = [room for room in self._secret_rooms if not any(map(room.holds, viewpoints))]
        opaque = {cell: True for room in unfound for cell in room.cells()}
        return SeenCells.of(
            {cell for at in viewpoints for cell in visible_cells(self.view, at, None, opaque)}
        )

    @property
    def noticed_places(self) -> list[Location]:
        """The places on the map that are no secret to the party."""
        return self._places[0]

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
        return SeenCells.around(floor, 1.5) & self.whole

    def public_cells(self) -> SeenCells:
        """The whole map, but among rooms only the ground that players can reach, with its walls."""
        if not self.has_rooms:
            return self.whole
        public = MapView(redact(self.view, *self._places))
        solid = [entry.opaque and not entry.walkable for entry in public.legend]
        ground = [
            (x, y) for y, row in enumerate(public.grid) for x, index in enumerate(row) if not solid[index]
        ]
        return SeenCells.around(ground, 1.5) & self.whole

    def record(self, discoveries: Discoveries, seen: SeenCells) -> None:
        """Add these cells to the discoveries, with the places and the whole edges that lie among them."""
        noticed, hidden = self._places
        in_view = {each.id for each in noticed if each.cell and each.cell in seen}
        discoveries.add_cells(self.frame.id, seen)
        discoveries.add_places(in_view)
        ends = set()
        nearby = self.sql.rows(_EDGES, id=self.frame.id, **seen.box()) if seen else ()
        for edge, start, end, cells in nearby:
            if all((x, y) in seen for x, y in cells) if cells else {start, end} <= {*in_view, self.frame.id}:
                discoveries.add_edges([edge])
                discoveries.add_places({start, end} - {each.id for each in hidden})
                ends.add(end)
        if ends:  # At a fork or a stair in view, the party also sees where the next edges start.
            discoveries.add_edges((row[0] for row in self.sql.rows(_ONWARD, ids=list(ends))), whole=False)

    @cached_property
    def edges(self) -> list[Edge]:
        """The edges that belong to the map, secret or not."""
        return self.sql.edges("SELECT {edge} FROM {edges} e WHERE owner_id = :id", id=self.frame.id)

    @cached_property
    def whole(self) -> SeenCells:
        return SeenCells.whole(self.view.width, self.view.height)

    @cached_property
    def _secret_rooms(self) -> list[Area]:
        rooms = [each.cell for each in self.hidden_places if each.kind == ROOM]
        return [area for area in self.view.areas if area.kind == ROOM and any(map(area.holds, rooms))]
