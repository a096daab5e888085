"""Joins a place to its map's travel network, and takes it off without cutting the roads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from generators.errors import CannotFit
from locations.db.access import Overtaken
from locations.db.sql import Sql
from locations.errors import InvalidInput
from locations.tree.frames import REGION, frame_below, places, stored_map
from locations.tree.reads import by_ids
from locations.tree.refs import get
from locations.tree.rows import edge_row, insert_edges
from locations.tree.sheets import cell_on
from locations.tree.siblings import insert_location
from locations.values import JUNCTION, Location

if TYPE_CHECKING:
    from generators import DraftEdge

_NEW = "new"
_ON_NETWORK = "SELECT DISTINCT from_location_id FROM {edges} WHERE owner_id = :id"
_OF_FRAME = "owner_id = :frame AND :id IN (from_location_id, to_location_id)"
_NEIGHBOURS = f"SELECT count(DISTINCT from_location_id + to_location_id) FROM {{edges}} WHERE {_OF_FRAME}"
_HAND_OVER = f"""
    UPDATE {{edges}} SET
        from_location_id = CASE from_location_id WHEN :id THEN :junction ELSE from_location_id END,
        to_location_id = CASE to_location_id WHEN :id THEN :junction ELSE to_location_id END
    WHERE {_OF_FRAME}"""


@dataclass(frozen=True)
class Footing:
    """A position and the walk from it to the network. It is planned before any lock is taken."""

    frame: Location
    xy: tuple[float, float] | None
    edges: Sequence["DraftEdge"]
    data: dict[str, Any] | None = None


def plan_footing(
    sql: Sql,
    frame: Location | None,
    kind: str,
    xy: tuple[float, float] | None,
    *,
    seed: int = 0,
    moving: Location | None = None,
) -> Footing:
    """Stand a place at `xy`, or at a cell that suits its kind."""
    from generators.seeds import derive_seed

    data = stored_map(sql, frame) if frame else None
    if frame is None or data is None:
        whose = f"{frame.address} has no map" if frame else "no map lies above it"
        raise InvalidInput(f"A position needs a map to lie on, and {whose}.")
    if xy:
        cell = cell_on(frame, data, xy)
    if kind == REGION and xy:
        return Footing(frame, xy, (), data)

    from generators.terrain.joining import choose_cell, join

    standing = [each for each in places(sql, frame) if moving is None or each.id != moving.id]
    joined = {row[0] for row in sql.rows(_ON_NETWORK, id=frame.id)}
    hubs = {
        str(each.id): each.cell for each in standing if each.cell and each.id in joined and not each.secret
    }
    try:
        if not xy:
            cell = choose_cell(
                data, kind, derive_seed(seed, "site"), [each.cell for each in standing if each.cell]
            )
        edges = join(data, _NEW, cell, hubs) or entrance(frame).edges
    except CannotFit as error:
        raise InvalidInput(f"It cannot stand on the map of {frame.address}: {error}") from None
    return Footing(frame, xy or (cell[0] + 0.5, cell[1] + 0.5), edges, data)


def entrance(frame: Location) -> Footing:
    """A way in that takes no time, for a place whose frame has no map or no network."""
    from generators import DraftEdge

    return Footing(frame, None, DraftEdge(_NEW, str(frame.id), 0.0, "entrance", 0.0).both_ways())


def lay_footing(sql: Sql, footing: Footing, place: Location) -> None:
    """Store the planned edges, unless the map or the place that they lead to has changed since."""
    ids = {key: int(key) for edge in footing.edges for key in (edge.from_key, edge.to_key) if key != _NEW}
    if get(sql, footing.frame, "KEY SHARE").filled_at != footing.frame.filled_at:
        raise Overtaken
    frame = frame_below(sql, place.parent_id) or footing.frame
    if frame.id != footing.frame.id or len(by_ids(sql, list(ids.values()))) < len(ids):
        raise Overtaken
    insert_edges(sql, [edge_row(edge, ids | {_NEW: place.id}, footing.frame.id) for edge in footing.edges])


def carries_a_road(sql: Sql, frame: Location, place: Location) -> bool:
    """Whether generated ways lead through the place, and not merely to it."""
    neighbours: int = sql.value(_NEIGHBOURS, frame=frame.id, id=place.id)
    return neighbours > 1


def leave_network(sql: Sql, frame: Location, place: Location) -> None:
    """Drop the place's generated edges on this map. A junction takes over those of a through road."""
    with sql.as_generator():
        if place.cell and carries_a_road(sql, frame, place):
            spot = {"map_x": place.map_x, "map_y": place.map_y, "secret": place.secret, "owner_id": frame.id}
            junction = insert_location(sql, frame, {"name": "Junction", "kind": JUNCTION, **spot})
            sql.run(_HAND_OVER, frame=frame.id, id=place.id, junction=junction.id)
        else:
            sql.run(f"DELETE FROM {{edges}} WHERE {_OF_FRAME}", frame=frame.id, id=place.id)
