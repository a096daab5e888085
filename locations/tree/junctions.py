"""Keeps a map's generated edges whole as places come and go: splits roads, and leaves junctions."""

from collections.abc import Mapping
from typing import Any

from locations.db.access import ConcurrentChange
from locations.db.sql import Sql, compose
from locations.tree.bulk_inserts import as_json
from locations.tree.siblings import insert_location
from locations.values import JUNCTION, Cell, Location

# Row locks would not do: a writer that waited for an edge would miss the half that was split off it.
_LOCK_NETWORK = """
    SELECT pg_advisory_xact_lock(hashtextextended('locations network ' || {edges_oid}, :frame))"""
_OF_FRAME = "owner_id = :frame AND :id IN (from_location_id, to_location_id)"
_NEIGHBOURS = compose(
    "SELECT count(DISTINCT from_location_id + to_location_id) FROM {edges} WHERE {of_frame}",
    of_frame=_OF_FRAME,
)
_HAND_OVER = compose(
    """
    UPDATE {edges} SET
        from_location_id = CASE from_location_id WHEN :id THEN :junction ELSE from_location_id END,
        to_location_id = CASE to_location_id WHEN :id THEN :junction ELSE to_location_id END
    WHERE {of_frame}""",
    of_frame=_OF_FRAME,
)
_NEAR_CELL = """
    SELECT id, from_location_id, to_location_id, geometry, travel_cost, distance_m, as_generated FROM {edges}
    WHERE owner_id = :frame AND kind <> 'sea' AND geometry @> CAST(:cells AS jsonb) ORDER BY id FOR UPDATE"""
_COPY_PART = """
    INSERT INTO {edges} (from_location_id, to_location_id, travel_cost, distance_m, geometry, as_generated,
        kind, secret, closed, attributes, owner_id, requires)
    SELECT :start, :end, :travel_cost, CAST(:distance_m AS float8), CAST(:geometry AS jsonb),
        CAST(:as_generated AS jsonb), kind, secret, closed, attributes, owner_id, requires
    FROM {edges} WHERE id = :id RETURNING id"""
# A party that knew a road knows both its halves. One that had seen it set out needs only the first.
_KNOWN_TOO = """
    INSERT INTO {discoveries} (party_id, location_id, edge_id, visited, secret)
    SELECT party_id, location_id, :half, true, secret FROM {discoveries} WHERE edge_id = :id AND visited"""
_SHORTEN = """
    UPDATE {edges} SET from_location_id = :start, to_location_id = :end, travel_cost = :travel_cost,
        distance_m = :distance_m, geometry = CAST(:geometry AS jsonb),
        as_generated = CAST(:as_generated AS jsonb)
    WHERE id = :id"""


def carries_a_road(sql: Sql, frame: Location, place: Location) -> bool:
    """Whether generated ways lead through the place, and not merely to it."""
    neighbours: int = sql.value(_NEIGHBOURS, frame=frame.id, id=place.id)
    return neighbours > 1


def leave_network(sql: Sql, frame: Location, place: Location) -> None:
    """Drop the place's generated edges on this map. A junction takes over those of a through road."""
    sql.run(_LOCK_NETWORK, frame=frame.id)
    with sql.as_generator():
        if place.cell and carries_a_road(sql, frame, place):
            junction = _new_junction(sql, frame, place.map_x, place.map_y, place.secret)
            sql.run(_HAND_OVER, frame=frame.id, id=place.id, junction=junction)
        else:
            sql.run(
                compose("DELETE FROM {edges} WHERE {of_frame}", of_frame=_OF_FRAME),
                frame=frame.id,
                id=place.id,
            )


def stop_on_road(sql: Sql, frame: Location, data: Mapping[str, Any], cell: Cell, place: Location) -> int:
    """The id of the location at which the place joins the road in this cell.

    It is a stop that is there already, else the place itself if it stands there, else a new junction.
    Every edge that passes through the cell is split at it.
    """
    sql.run(_LOCK_NETWORK, frame=frame.id)
    spot = list(cell)
    rows = sql.rows(_NEAR_CELL, frame=frame.id, cells=as_json([spot]))
    edges = [row for row in rows if spot in row.geometry]
    if not edges:
        raise ConcurrentChange
    for edge in edges:
        if spot in (edge.geometry[0], edge.geometry[-1]):
            return int(edge.from_location_id if spot == edge.geometry[0] else edge.to_location_id)
    with sql.as_generator():
        stop = place.id if place.cell == cell else _new_junction(sql, frame, cell[0] + 0.5, cell[1] + 0.5)
        for edge in edges:
            _split(sql, data, edge, edge.geometry.index(spot), stop)
    return stop


def _new_junction(sql: Sql, frame: Location, x: float | None, y: float | None, secret: bool = False) -> int:
    columns = {"map_x": x, "map_y": y, "secret": secret, "owner_id": frame.id}
    return insert_location(sql, frame, {"name": "Junction", "kind": JUNCTION, **columns}).id


def _split(sql: Sql, data: Mapping[str, Any], edge: Any, index: int, stop: int) -> None:
    """Make two edges of one. Their hours and lengths add up to its own, and both keep its other columns."""
    from generators.terrain.added_places import shares_before

    of_time, of_length = shares_before(data, edge.geometry, index)
    first = _part(edge, edge.geometry[: index + 1], of_time, of_length)
    second = _part(edge, edge.geometry[index:], 1 - of_time, 1 - of_length)
    half = sql.value(_COPY_PART, id=edge.id, start=stop, end=edge.to_location_id, **second)
    sql.run(_KNOWN_TOO, id=edge.id, half=half)
    sql.run(_SHORTEN, id=edge.id, start=edge.from_location_id, end=stop, **first)


def _part(edge: Any, cells: list[list[int]], of_time: float, of_length: float) -> dict[str, Any]:
    shares = {"travel_cost": of_time, "distance_m": of_length}

    def scaled(columns: Mapping[str, Any]) -> dict[str, Any]:
        return {
            name: value * shares[name] if value and name in shares else value
            for name, value in columns.items()
        }

    return scaled({"travel_cost": edge.travel_cost, "distance_m": edge.distance_m}) | {
        "geometry": as_json(cells),
        "as_generated": as_json(scaled(edge.as_generated)) if edge.as_generated else None,
    }
