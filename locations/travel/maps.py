"""Decoded maps from the cache: as they are stored, or as an audience may see them.

Callers share these views, so they must neither change one nor hand its lists to a user.
"""

import json
from collections.abc import Hashable
from typing import NamedTuple

from generators.map_view import MapView
from locations.db.access import ConcurrentChange
from locations.db.sql import Sql, compose
from locations.travel.cache import CACHE, row_version
from locations.tree.frames import member_ids
from locations.tree.reads import no_map
from locations.tree.refs import bound, get, ref_key
from locations.tree.sheets import missing_map, sheet
from locations.values import WORLD_MAP, Location, Ref

MAP_VERSION = f"concat_ws(' ', pg_postmaster_start_time(), l.id, l.updated_at, {row_version('l')})"
"""SQL for the version of the map of `l`. The times tell servers apart, and a restored one from its past."""


def place_ids(frame: str, wanted: str = "true") -> str:
    """`member_ids` for the places on a map. A constant list of kinds is faster than a bound one."""
    return member_ids(frame, wanted).replace(":mapped", "ARRAY['']")


_BYTES_A_CHARACTER = 8
_BYTES_A_CELL = 100
_FRAME = f"SELECT {MAP_VERSION}, {{location}} FROM {{locations}} l WHERE l.id = {{ref}} AND {{shown}}"
_VERSION = f"SELECT {MAP_VERSION} FROM {{locations}} l WHERE l.id = :id"
_DATA = f"SELECT {MAP_VERSION}, CAST(representation_data AS text) FROM {{locations}} l WHERE l.id = :id"
# Besides the stored map, an audience's copy depends on its edges, on its places and the ends of those edges
# with all above them, and on what the party knows of each. Reading versions is cheaper than filtering.
_SHOWN_VERSION = compose(
    """
    WITH ways AS MATERIALIZED (
        SELECT string_agg({way}, ',') AS versions, array_agg(e.id) AS edge_ids,
            array_agg(DISTINCT e.from_location_id) || array_agg(DISTINCT e.to_location_id) AS ends
        FROM {edges} e WHERE e.owner_id = :id),
    places AS MATERIALIZED (SELECT ARRAY(
        SELECT DISTINCT unnest(path) FROM {locations}
        WHERE id = ANY (CAST(:id AS bigint) || {members} || (SELECT ends FROM ways))) AS ids)
    SELECT encode(sha256(convert_to(concat_ws(';', versions,
        (SELECT string_agg({place}, ',') FROM {locations} l WHERE l.id = ANY (ids)),
        (SELECT string_agg({fact}, ',') FROM {discoveries} d
         WHERE d.party_id = :party AND d.location_id = ANY (ids) AND d.edge_id IS NULL),
        (SELECT string_agg({fact}, ',') FROM {discoveries} d
         WHERE d.party_id = :party AND d.edge_id = ANY (edge_ids))), 'UTF8')), 'hex')
    FROM ways, places""",
    members=place_ids("CAST(:id AS bigint)"),
    place=row_version("l"),
    way=row_version("e"),
    fact=row_version("d"),
)


class LoadedMap(NamedTuple):
    frame: Location
    view: MapView
    version: str
    """The `MAP_VERSION` of the stored map."""
    key: Hashable
    """It differs whenever the view may, so it can be a part of the key of anything derived from the view."""

    @property
    def is_world(self) -> bool:
        return self.frame.representation_type == WORLD_MAP


def stored_view(sql: Sql, frame_id: int, version: str | None = None) -> MapView | None:
    """The map as it is stored, secrets and all. A caller that has read its `MAP_VERSION` saves a query."""
    view: MapView | None = CACHE.get(version or sql.value(_VERSION, id=frame_id))
    if view is None:
        for current, text in sql.rows(_DATA, id=frame_id):
            if text and (data := json.loads(text)):
                CACHE.put(current, view := MapView(data), _BYTES_A_CHARACTER * len(text))
    return view


def load_map(sql: Sql, ref: Ref) -> LoadedMap:
    """The location's map as the audience may see it."""
    rows = sql.rows(_FRAME, **bound(ref_key(ref)))
    if not rows:
        get(sql, ref)
        raise ConcurrentChange
    return shown_map(sql, Location._make(rows[0][1:]), rows[0][0])


def shown_map(sql: Sql, frame: Location, version: str) -> LoadedMap:
    """`load_map`, for a caller that has read the location and its `MAP_VERSION`."""
    if not frame.representation_type:
        raise missing_map(sql, frame)
    if sql.players:
        return _players_map(sql, frame, version)
    view = stored_view(sql, frame.id, version)
    if view is None:
        raise no_map(frame)
    if CACHE.get(version) is not view and sql.value(_VERSION, id=frame.id) != version:
        raise ConcurrentChange
    return LoadedMap(frame, view, version, version)


def _players_map(sql: Sql, frame: Location, version: str) -> LoadedMap:
    def current_key() -> Hashable:
        digest = sql.value(_SHOWN_VERSION, id=frame.id, party=sql.audience.party)
        return version, sql.audience, digest

    key = current_key()
    view: MapView | None = CACHE.get(key)
    if view is None:
        view = sheet(sql, frame).view
        if current_key() != key:
            raise ConcurrentChange
        CACHE.put(key, view, _BYTES_A_CELL * view.width * view.height)
    return LoadedMap(frame, view, version, key)
