"""Reads what a walk over one map depends on: its cells, its places, and the lines of its edges."""

from collections.abc import Container, Hashable, Iterable, Sequence
from functools import cached_property
from struct import iter_unpack
from typing import NamedTuple

from generators.map_view import MapView
from locations.db.access import ConcurrentChange
from locations.db.sql import Sql, compose
from locations.directions import lies_on, line_of
from locations.travel.cache import CACHE, row_version
from locations.travel.ends import End
from locations.travel.lines import walking_times
from locations.travel.maps import MAP_VERSION, LoadedMap, place_ids, shown_map, stored_view
from locations.travel.modes import terrain_pace
from locations.travel.rules import Rules
from locations.tree.reads import by_ids
from locations.tree.seen_cells import SeenCells
from locations.tree.sheets import cell_on
from locations.values import WORLD_MAP, Cell, Location, Mode

_LINES_VERSION = f"""(SELECT encode(sha256(convert_to(string_agg({row_version("e")}, ','), 'UTF8')), 'hex')
    FROM {{edges}} e WHERE e.owner_id = :id)"""
_LINES = f"""
    SELECT {_LINES_VERSION}, id, kind, geometry FROM {{edges}} WHERE owner_id = :id ORDER BY id"""
# A party is not stopped by a lock of which it cannot know, since that would give the lock away.
_STATES = """
    SELECT string_agg(int8send(e.id) || boolsend(:keeps_secrets AND NOT ({edge_noticed}))
        || boolsend({unbarred}), '' ORDER BY e.id)
    FROM {edges} e WHERE e.owner_id = :id AND (CAST(:party AS bigint) IS NULL OR NOT ({edge_noticed})
        OR EXISTS (SELECT FROM {discoveries} d WHERE d.edge_id = e.id AND d.party_id = :party))"""
_SURVEY = compose(
    """
    SELECT {map_version}, {lines_version}, CASE WHEN l.representation_type <> '{world}' THEN ({states}) END,
        EXISTS (SELECT FROM {edges} WHERE from_location_id = :id AND scope_id = :id), places.*, {location}
    FROM {locations} l, (
        SELECT string_agg(int8send(l.id) || float8send(l.map_x) || float8send(l.map_y), '' ORDER BY l.id),
            array_agg(DISTINCT l.parent_id),
            jsonb_agg(jsonb_build_array(l.kind, floor(l.map_x), floor(l.map_y))) FILTER (WHERE {avoided})
        FROM {locations} l WHERE l.id = ANY ({members}) AND {shown}) places
    WHERE l.id = :id""",
    map_version=MAP_VERSION,
    lines_version=_LINES_VERSION,
    world=WORLD_MAP,
    states=_STATES,
    members=place_ids("CAST(:id AS bigint)", "map_x IS NOT NULL"),
)
_BYTES_A_POINT = 150


class Line(NamedTuple):
    """The cells of an edge, and the hours at which a walker reaches each."""

    kind: str
    cells: tuple[Cell, ...]
    walking: list[float]


class EdgeState(NamedTuple):
    id: int
    secret: bool
    """Whether the audience does not know of it."""
    unbarred: bool


class Survey:
    """One map as one query may cross it. Surveys with the same `key` are the same, apart from `limit`."""

    def __init__(self, sql: Sql, rules: Rules, frame_id: int) -> None:
        party = sql.audience.party
        self.keeps_secrets = bool(sql.players or party)
        values = {"keeps_secrets": self.keeps_secrets, "party": party if sql.players else None}
        rows = sql.rows(rules.statement(_SURVEY), id=frame_id, **values, **rules.values)
        if not rows:
            raise ConcurrentChange
        version, lines_version, self._states, has_entrance, self._places, parents, avoided, *frame = rows[0]
        self.land: LoadedMap = shown_map(sql, Location._make(frame), version)
        self.lines = _lines(sql, self.land, lines_version)
        self.has_entrance: bool = has_entrance
        """Whether an edge leads from the map's own location to something inside it."""
        self.parents: list[int] = parents or []
        self.avoided: list[tuple[str, Cell]] = [(kind, (int(x), int(y))) for kind, x, y in avoided or ()]
        """The kind and the cell of each place that may not be entered."""
        self.players = sql.players
        self.limit: SeenCells | None = rules.cells(self.land.frame) if rules.cells else None
        self.key: Hashable = (
            self.land.key,
            lines_version,
            self._states,
            self._places,
            tuple(self.avoided),
            self.keeps_secrets,
        )

    @cached_property
    def places(self) -> dict[int, Cell]:
        """The cell of each place that the audience may see."""
        every = iter_unpack(">qdd", self._places or b"")
        return {place: (int(x), int(y)) for place, x, y in every if self.land.view.contains(x, y)}

    @property
    def states(self) -> list[EdgeState]:
        """A world has none, since nothing keeps a walker from passing beside a closed road."""
        return [EdgeState(*each) for each in iter_unpack(">q??", self._states or b"")]

    def obstacle_in_words(self, mode: Mode, cell: Cell) -> str:
        """A sentence for an error, if the mode cannot enter the cell's terrain."""
        terrain = self.land.view.terrain_at(*cell)
        if terrain_pace(mode, terrain, self.land.is_world):
            return ""
        return f" The cell {cell[0]},{cell[1]} is {terrain.name}."


def surveys(
    sql: Sql, rules: Rules, ends: Sequence[End], worlds: Iterable[int], known: Container[int] = ()
) -> dict[int, Survey]:
    """The maps on which an end lies and, for a route off the roads, the worlds. `known` ones are left out."""
    frames = [each.place.id for each in ends if each.point]
    if rules.off_road and sql.has_fog:  # It may know a world and none of its map.
        frames += [each.id for each in by_ids(sql, list(worlds)).values() if each.representation_type]
    elif rules.off_road:
        frames += worlds
    found = {frame: Survey(sql, rules, frame) for frame in sorted(set(frames)) if frame not in known}
    for end in ends:
        if end.cell and end.place.id in found:
            cell_on(end.place, found[end.place.id].land.view, end.cell)
    return found


def _lines(sql: Sql, land: LoadedMap, version: str | None) -> dict[int, Line]:
    """The edges of the map that have cells, whoever may know of them.

    A party's times come from its own copy of the map, since they would tell of slopes that it has not seen.
    """
    lines: dict[int, Line] | None = CACHE.get(
        key := ("lines", land.key if sql.has_fog else land.version, version)
    )
    if lines is None:
        view: MapView = (
            land.view if sql.has_fog else stored_view(sql, land.frame.id, land.version) or land.view
        )
        rows = sql.rows(_LINES, id=land.frame.id)
        if (rows[0][0] if rows else None) != version:
            raise ConcurrentChange
        lines = {
            edge: Line(kind, cells, walking_times(view, land.is_world, cells, kind))
            for _, edge, kind, geometry in rows
            if lies_on(view, cells := line_of(geometry))
        }
        CACHE.put(key, lines, _BYTES_A_POINT * sum(len(each.cells) for each in lines.values()))
    return lines
