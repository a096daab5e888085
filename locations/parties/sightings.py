"""Gathers what a party sees as it stands, walks and enters places, on any number of maps."""

from collections.abc import Sequence

from locations.db.sql import Sql
from locations.directions import line_of
from locations.parties.knowledge import Discoveries, known_as
from locations.parties.scenery import Scenery
from locations.parties.whereabouts import edges_underfoot
from locations.travel.maps import stored_view
from locations.tree.frames import frame_below
from locations.tree.links import ways_back
from locations.tree.reads import by_ids, lineage, no_map
from locations.tree.refs import get
from locations.tree.seen_cells import SeenCells
from locations.values import WORLD_MAP, Cell, Edge, Location, Party, Position

_EXITS = "SELECT id FROM {edges} WHERE from_location_id = ANY (CAST(:ids AS bigint[])) AND NOT secret"
_ENTRANCES = "SELECT geometry FROM {edges} WHERE from_location_id = :id AND owner_id = :id AND NOT secret"


class Sightings:
    """Gathers what a party sees on its way as its discoveries. `sql` is a game master's."""

    def __init__(self, sql: Sql, party: Party) -> None:
        self.sql, self.party, self._discoveries = sql, party, Discoveries()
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

    def required_scenery(self, frame: Location) -> Scenery:
        scenery = self.scenery(frame)
        if scenery is None:
            raise no_map(frame)
        return scenery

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
        self._discoveries.add_edges((each.id for each in edges_underfoot(self.sql, position)), whole=False)

    def learn_ways(self, edge_ids: list[int]) -> None:
        """Learn edges that the party has come along, and the ways back."""
        if edge_ids:
            back = ways_back(self.sql, edge_ids, secret_too=False)
            self._discoveries.add_edges([*edge_ids, *(each.id for each in back)], secret=True)

    def hear_of_ways(self, edges: list[Edge], land: Scenery | None, secret: bool = False) -> None:
        """Learn edges without travelling along them, with their ends and the cells beside them on `land`."""
        ends = [end for edge in edges for end in (edge.from_location_id, edge.to_location_id)]
        known = [each.id for each in by_ids(self.sql, ends).values() if secret or not each.secret]
        self._discoveries.add_edges((edge.id for edge in edges), secret=secret)
        self._discoveries.add_places(known, secret=secret)
        if land:
            cells = [cell for e in edges if e.owner_id == land.frame.id for cell in line_of(e.geometry)]
            self._discoveries.add_cells(land.frame.id, SeenCells.around(cells, 1.5) & land.whole)

    def visit(self, place: Location) -> None:
        """Enter the place, and those around it that the party has not been in yet."""
        if place.id in self._visited:
            return
        self._visited.add(place.id)
        above = lineage(self.sql, place)[:-1]
        visited = known_as(self.sql, self.party, [each.id for each in above], "visited")
        entered = [*(each for each in above if each.id not in visited), place]
        self._discoveries.add_places([place.id], visited=True, secret=True)
        self._discoveries.add_edges(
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
    def discoveries(self) -> Discoveries:
        """All that has been seen so far. More may be added to it."""
        while self._seen:
            scenery, seen = self._seen.popitem()
            scenery.record(self._discoveries, seen)
        return self._discoveries
