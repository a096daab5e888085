"""Connects a new or moved place to the edges of the map on which it stands.

The path is planned before any lock is taken, because the search is slow. `attach` then checks that nothing
has changed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from generators.errors import CannotFit
from generators.map_view import MapView
from locations.db.access import ConcurrentChange
from locations.db.sql import Sql
from locations.errors import InvalidInput
from locations.tree.bulk_inserts import edge_row, insert_edges
from locations.tree.frames import REGION, frame_below, places
from locations.tree.junctions import carries_a_road, stop_on_road
from locations.tree.reads import by_ids
from locations.tree.refs import get
from locations.tree.roads import drawn_map, road_along
from locations.tree.sheets import cell_on
from locations.values import WORLD_MAP, Cell, Location

if TYPE_CHECKING:
    from generators import DraftEdge

_NEW = "new"
_ON_NETWORK = "SELECT DISTINCT from_location_id FROM {edges} WHERE owner_id = :id"
_ON_ROAD = "road:"
"""Starts the key of a cell on a road, as in `road:12,7`. Any other key but `_NEW` is a location's id."""
_ROADS = """
    SELECT from_location_id, to_location_id, geometry, secret OR closed FROM {edges}
    WHERE owner_id = :id AND kind <> 'sea' AND jsonb_typeof(geometry) = 'array'"""


@dataclass(frozen=True)
class Attachment:
    """A position on a frame's map, and the planned edges from it to the other places."""

    frame: Location
    xy: tuple[float, float] | None
    edges: Sequence["DraftEdge"]
    data: dict[str, Any] | None = None
    """The frame's map as it will be drawn with these edges."""


def plan_attachment(
    sql: Sql,
    frame: Location | None,
    kind: str,
    xy: tuple[float, float] | None,
    *,
    seed: int = 0,
    moving: Location | None = None,
    secret: bool = False,
) -> Attachment:
    """Plans the edges for a place at `xy`, or at a cell that suits its kind.

    On a world it joins the nearest road. The path of a `secret` place goes on to the nearest place on that
    road, because a new junction would give the secret away.
    """
    from generators.seeds import derive_seed

    data = drawn_map(sql, frame) if frame else None
    if frame is None or data is None:
        whose = f"{frame.address} has no map" if frame else "no map lies above it"
        raise InvalidInput(f"A position needs a map to lie on, and {whose}.")
    if xy:
        cell = cell_on(frame, MapView(data), xy)
    is_picture = "image" in MapView(data).extra  # Its grid does not say where one can walk.
    if (kind == REGION or is_picture) and xy:
        return Attachment(frame, xy, (), data)

    from generators.terrain.added_places import choose_cell, join

    standing = [each for each in places(sql, frame) if moving is None or each.id != moving.id]
    joined = {row[0] for row in sql.rows(_ON_NETWORK, id=frame.id)}
    hubs = {
        str(each.id): each.cell for each in standing if each.cell and each.id in joined and not each.secret
    }
    is_world = frame.representation_type == WORLD_MAP
    try:
        if not xy:
            cell = choose_cell(
                data, kind, derive_seed(seed, "site"), [each.cell for each in standing if each.cell]
            )
        if is_picture:
            return Attachment(frame, (cell[0] + 0.5, cell[1] + 0.5), (), data)
        if is_world:
            forks = _road_cells(sql, frame, cell, hubs, moving)
            hubs |= {f"{_ON_ROAD}{x},{y}": (x, y) for x, y in (forks & {cell} if secret else forks)}
        edges = join(data, _NEW, cell, hubs) or entrance(frame).edges
    except CannotFit as error:
        raise InvalidInput(f"It cannot stand on the map of {frame.address}: {error}") from None
    if is_world and edges[0].geometry:
        data = data | {
            "roads": [*data.get("roads", ()), road_along(edges[0].kind, edges[0].geometry)._asdict()]
        }
    return Attachment(frame, xy or (cell[0] + 0.5, cell[1] + 0.5), edges, data)


def _road_cells(
    sql: Sql, frame: Location, cell: Cell, hubs: Mapping[str, Cell], moving: Location | None
) -> set[Cell]:
    """Where a place in this cell may join a road: anywhere on an open, public one, or right where it is."""
    public, leaving = {int(key) for key in hubs}, None
    if moving and carries_a_road(sql, frame, moving):
        public.add(moving.id)  # A junction will take over its roads.
    elif moving:
        leaving = moving.id
    cells: set[Cell] = set()
    for start, end, geometry, barred in sql.rows(_ROADS, id=frame.id):
        if leaving not in (start, end):
            is_open = not barred and public >= {start, end}
            cells.update((x, y) for x, y in geometry if is_open or (x, y) == cell)
    return cells


def entrance(frame: Location) -> Attachment:
    """Edges of no length between a place and its frame, for a frame that has no map or no edges."""
    from generators import DraftEdge

    return Attachment(frame, None, DraftEdge(_NEW, str(frame.id), 0.0, "entrance", 0.0).both_ways())


def attach(sql: Sql, attachment: Attachment, place: Location) -> None:
    """Store the planned edges, unless the map or the place that they lead to has changed since."""
    keys = {key for edge in attachment.edges for key in (edge.from_key, edge.to_key)} - {_NEW}
    ids = {key: int(key) for key in keys if not key.startswith(_ON_ROAD)}
    now, planned = get(sql, attachment.frame, "KEY SHARE"), attachment.frame
    if now.filled_at != planned.filled_at or (attachment.data and now.revision != planned.revision):
        raise ConcurrentChange
    frame = frame_below(sql, place.parent_id) or attachment.frame
    if frame.id != attachment.frame.id or len(by_ids(sql, list(ids.values()))) < len(ids):
        raise ConcurrentChange
    for key in keys - ids.keys():
        x, y = map(int, key.removeprefix(_ON_ROAD).split(","))
        ids[key] = stop_on_road(sql, frame, attachment.data or {}, (x, y), place)
    if place.id not in ids.values():
        insert_edges(sql, [edge_row(edge, ids | {_NEW: place.id}, frame.id) for edge in attachment.edges])
