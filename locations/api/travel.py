"""The methods of `Tree` for routes, reach, and moving over the cells of a map."""

from collections.abc import Iterable
from contextlib import suppress

from locations.api.base import XY, Operations
from locations.db.access import ConcurrentChange
from locations.travel import exits, ground, maps, progress, routes
from locations.travel.rules import as_list, explaining_locks
from locations.tree import avoided_kinds
from locations.tree.fields import check_amount
from locations.tree.sheets import cell_on
from locations.values import (
    Cell,
    Day,
    Edge,
    Exit,
    Ground,
    Location,
    ModeRef,
    Nearby,
    Path,
    Position,
    Ref,
    Route,
)


class Travel(Operations):
    def route(
        self,
        a: Ref | Position,
        b: Ref | Position,
        *,
        avoid: Iterable[str] = (),
        mode: ModeRef = "foot",
        off_road: bool = False,
        keys: Iterable[str] | None = None,
        avoid_edges: Iterable[Edge | int] = (),
        avoid_places: Iterable[Ref] = (),
    ) -> Route:
        """The fastest way over open edges. `avoid` names kinds of edge, or of place, not to pass.

        With `off_road` it leaves a world's roads wherever that is faster. Without `keys`, locks are ignored.
        A party always uses its own keys.
        """
        kinds = as_list(avoid)
        options = _options(mode, off_road, keys, avoid_edges, avoid_places)
        route = self._access.snapshot(explaining_locks, routes.route, a, b, kinds, **options)
        avoided_kinds.warn_of_unknown(self._access, kinds)
        return route

    def near(
        self,
        ref: Ref | Position,
        hours: float,
        *,
        kind: str | None = None,
        avoid: Iterable[str] = (),
        limit: int | None = None,
        mode: ModeRef = "foot",
        off_road: bool = False,
        keys: Iterable[str] | None = None,
        avoid_edges: Iterable[Edge | int] = (),
        avoid_places: Iterable[Ref] = (),
    ) -> list[Nearby]:
        """What can be reached within so many hours, nearest first, under the same rules as a `route`."""
        kinds = as_list(avoid)
        options = _options(mode, off_road, keys, avoid_edges, avoid_places)
        nearby = self._access.snapshot(routes.near, ref, hours, kind, kinds, limit, **options)
        avoided_kinds.warn_of_unknown(self._access, kinds)
        return nearby

    def position_at(self, route: Route, hours: float) -> Position:
        """The point that a traveller has reached after so many hours of the route. Past its end, its end."""
        return self._access.snapshot(progress.position_at, route, hours)

    def itinerary(self, route: Route) -> list[Day]:
        """The route day by day, with the places passed and each night's stop."""
        return self._access.snapshot(progress.itinerary, route)

    def exits(self, ref: Ref) -> list[Exit]:
        """The open ways on from a place, each followed past junctions and levels to the next real place."""
        return self._access.snapshot(exits.exits, ref)

    def ground(self, ref: Ref, x: float, y: float) -> Ground:
        """The terrain, biome, height, realm and place in one cell of the location's map."""
        if not self._access.audience.players:
            with suppress(ConcurrentChange):
                return self._access.read(ground.ground, ref, x, y)
        return self._access.snapshot(ground.ground, ref, x, y)

    def at(self, ref: Ref, x: float, y: float) -> Location | None:
        """The place at a cell of the location's map, or whose room, building or district covers the cell."""
        return self.ground(ref, x, y).location

    def path(
        self, ref: Ref, start: XY, end: XY, *, mode: ModeRef = "foot", keys: Iterable[str] | None = None
    ) -> Path:
        """The fastest way between two cells that stays on the location's map."""
        from locations.travel import paths

        held = None if keys is None else as_list(keys)
        return self._access.snapshot(explaining_locks, paths.path, ref, start, end, mode=mode, keys=held)

    def visible(self, ref: Ref, xy: XY, radius: float | None = None) -> set[Cell]:
        """The cells in sight of one on the location's map, with the walls that bound them."""
        from locations.travel.sight import visible_cells

        reach = None if radius is None else check_amount("radius", radius)
        land = self._access.snapshot(maps.load_map, ref)
        return visible_cells(land.view, cell_on(land.frame, land.view, xy), reach)


def _options(mode: ModeRef, off_road: bool, keys: object, edges: object, places: object) -> dict[str, object]:
    """The keywords of `make_rules`. A read may be tried again, so iterators become lists."""
    lists = {"keys": None if keys is None else as_list(keys), "avoid_edges": as_list(edges)}
    return {"mode": mode, "off_road": off_road, "avoid_places": as_list(places), **lists}
