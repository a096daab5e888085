"""Makes a map's generated edges agree with its cells again after these have changed.

First each edge near a changed cell is timed again, diverted, cut or brought back. Then a search finds the
new ways: those through opened cells, and those that reconnect places. Nothing here touches the database.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import inf

import numpy as np

from generators.graphs import DisjointSet, dijkstra
from generators.grids.masks import Ints, Mask, dilated
from generators.sites.walks import Ground
from locations.map_edits.surface import Course, Surface
from locations.map_edits.ways import DEFAULTS, INDOOR_KINDS, Frame, Row, Way
from locations.tree.frames import REGION
from locations.tree.roads import as_cells
from locations.values import ROOM, Cell

_ROAD_MARGIN = 2
"""A road leaves its old course this many cells before an obstacle. A walk on a site is planned anew."""
_LONGEST_DETOUR = 3
"""A road is cut if its detour would be this many times as long, beyond `_FREE_DETOUR` cells."""
_FREE_DETOUR = 12
_WADING = 0.3
_GAIN = 0.98
"""A new way is worth having if it takes at most this share of the time."""


def follow(frame: Frame, ways: Sequence[Way], before: Surface, after: Surface) -> list[Way]:
    """The ways of the changed map, including the cut ones. The given ways are changed in place."""
    return _Network(frame, ways, before, after).follow()


def components(pairs: Iterable[tuple[int, int]], ids: Iterable[int] = ()) -> DisjointSet[int]:
    """The sets of locations that these pairs join, directly or not."""
    joined = DisjointSet(ids)
    for pair in pairs:
        for end in pair:
            joined.add(end)
        joined.merge(*pair)
    return joined


class _Network:
    def __init__(self, frame: Frame, ways: Sequence[Way], before: Surface, after: Surface) -> None:
        self.frame, self.ways, self.before, self.after = frame, list(ways), before, after
        self.changed, self.opened = after.changes_since(before)
        self.ids = {frame.id, *(each.id for each in frame.places), *(end for way in ways for end in way.ends)}
        self.unlinked = {pair for a, b in frame.unlinked for pair in ((a, b), (b, a))}
        self._detours: dict[tuple[Course, bool], Course | None] = {}

    def follow(self) -> list[Way]:
        if not self.changed.any():
            return self.ways
        once_joined = {free: components(self._pairs(self.ways, free), self.ids) for free in (True, False)}
        standing = set(self._standing())
        gates, hubs = self._gates(), self._hubs()
        self.ways = [way for way in self.ways if self._adjust(way, gates)]
        if set(self._standing()) - standing:
            self._drop_stopgaps()
        if self.opened.any() or standing - set(self._standing()):
            for free in (True, False):
                self._add_ways(hubs, once_joined[free], free)
        return self.ways

    def _standing(self) -> list[Way]:
        return [way for way in self.ways if not way.cut]

    def _pairs(self, ways: Iterable[Way], free: bool) -> Iterator[tuple[int, int]]:
        """The ends of the ways, or with `free` only of those that are not secret, closed or locked."""
        yield from (way.ends for way in ways if not (free and way.restrictions))
        yield from self.unlinked  # People took these away, so nothing is to stand in for them.

    # The edges that exist

    def _adjust(self, way: Way, gates: dict[Cell, Row]) -> bool:
        """Bring one way up to date. Returns False if it is gone for good."""
        before, after, afloat = self.before, self.after, way.afloat
        original = way.original or way.course
        if not way.cut:
            on_map = [before.view.contains(*cell) for cell in way.course]
            nearby = (self.changed[y, x] for x, y in way.course + way.original if before.view.contains(x, y))
            if not (all(on_map) and any(nearby)):
                return True
        old = way.cut or before.measure(way.course, afloat)
        if not (way.cut or way.original):
            way.tolerated = before.obstacles(original, afloat)

        def blocks(course: Course, surface: Surface = after) -> set[Cell]:
            return {
                c
                for c in surface.obstacles(course, afloat)
                if c not in way.tolerated or not surface.view.contains(*c)
            }

        stays = not (way.cut or blocks(way.course))
        is_shortcut = stays and not blocks(original, before)
        if not blocks(original) and not is_shortcut:
            course: Course | None = original
        else:
            course = way.course if stays else self._detour(way, original, blocks(original), gates)
        # A way that only paint had opened goes when that paint does.
        transient = not (after.is_world or way.cut or way.original or way.edits) and before.dug & set(
            original
        )
        if not stays and (transient or way.stopgap) and not way.edits:
            if not course or (transient and after.dug.isdisjoint(course)):
                return False
            way.course = course
        if course:
            way.take(course, old, after)
        else:
            way.cut = old
        return True

    def _detour(self, way: Way, course: Course, blocked: set[Cell], gates: dict[Cell, Row]) -> Course | None:
        """A course round the blocked cells, or None. Both directions of an edge get the same one."""
        after, forward = self.after, course <= course[::-1]
        key = (course if forward else course[::-1], bool(way.restrictions))
        if key not in self._detours:
            is_road = after.is_world and not way.afloat
            margin = _ROAD_MARGIN if after.is_world else len(course)
            barred = after.rivers if is_road else self._foreign_ground(way, course, gates)
            found = after.detour(key[0], blocked, barred, way.afloat, margin)
            too_long = is_road and len(found or ()) > _LONGEST_DETOUR * len(course) + _FREE_DETOUR
            self._detours[key] = None if too_long else found
        found = self._detours[key]
        return found if forward or not found else found[::-1]

    def _foreign_ground(self, way: Way, course: Course, gates: dict[Cell, Row]) -> Mask:
        """What a detour on a site must avoid: other rooms, restricted doors, and those of parallel edges."""
        after, own = self.after, self.after.mask(course)
        twins = (each for each in self._standing() if each is not way and each.ends == way.ends)
        doors = after.mask([*gates, *(cell for each in twins for cell in after.doors_on(each.course))])
        rooms = (self._zones > 0) & ~np.isin(self._zones, self._zones[own])
        barred: Mask = rooms | (after.doors if way.restrictions else doors)
        return barred

    def _gates(self) -> dict[Cell, Row]:
        """The doors that are secret, closed or locked: each has the restrictions that all its edges share."""
        through: defaultdict[Cell, list[Row]] = defaultdict(list)
        for way in self._standing() if self.after.doors.any() else ():
            for door in self.after.doors_on(way.course):
                through[door].append(way.restrictions)
        gates = {(x, y): {"secret": True} for y, x in np.argwhere(self.after.secret_doors).tolist()}
        for door, (first, *others) in through.items():
            gates[door] = {key: value for key, value in first.items() if all(key in each for each in others)}
        return {door: restrictions for door, restrictions in gates.items() if restrictions}

    def _drop_stopgaps(self) -> None:
        """Remove the stopgaps that are no longer needed to keep places joined, or to keep them public."""
        spare = [way for way in self._standing() if way.stopgap and not way.edits]
        needed = set(self._standing()).difference(spare)
        for free in (True, False):
            joined = components(self._pairs(needed, free), self.ids)
            usable = [way for way in spare if not (free and way.restrictions)]
            pairs = {frozenset(way.ends) for way in usable if joined.merge(*way.ends)}
            needed.update(way for way in usable if frozenset(way.ends) in pairs)
        self.ways = [way for way in self.ways if way.cut or way in needed]

    # New edges

    @cached_property
    def _rooms(self) -> list[tuple[int, list[Cell]]]:
        """Each room's id and cells."""
        rooms = [
            each for each in self.frame.places if each.kind == ROOM and self.after.is_passable(each.cell)
        ]
        areas = [area for area in self.after.view.areas if area.kind == ROOM]
        owners = (next((each.id for each in rooms if area.holds(each.cell)), None) for area in areas)
        return [(owner, area.cells()) for owner, area in zip(owners, areas, strict=True) if owner]

    @cached_property
    def _zones(self) -> Ints:
        """The rooms' cells, numbered from 1."""
        zones = np.zeros(self.after.shape, np.int32)
        for number, (_, cells) in enumerate(self._rooms, 1):
            zones[self.after.mask(cells)] = number
        return zones

    def _hubs(self) -> dict[int, Cell]:
        """Where each location is entered: its cell, else the end of its edges, as for stairs."""
        ends = [(way.ends[i], way.course[i]) for way in self.ways if way.course for i in (0, -1)]
        ends += [(each.id, each.cell) for each in self.frame.places if each.kind != REGION]
        return {end: cell for end, cell in ends if self.after.is_passable(cell)}

    def _add_ways(self, hubs: dict[int, Cell], once_joined: DisjointSet[int], free: bool) -> None:
        """Add the ways that are missing. With `free`, those that need no secret, key or closed door."""
        after, gates = self.after, self._gates()
        secrets = {each.id for each in self.frame.places if each.secret}
        if not (free or gates or secrets):
            return
        speeds = after.speeds * np.where(after.rivers, _WADING, 1) * ~after.mask(gates if free else ())
        ground = Ground(speeds, aimed=not self._rooms)
        hubs = {each: (x, y) for each, (x, y) in hubs.items() if speeds[y, x]}
        joined = components(self._pairs(self._standing(), free), self.ids)

        def consider(a: int, b: int, course: Course, shortcuts: bool) -> None:
            is_new = any(self.opened[y, x] for x, y in course)
            reconnects = not joined.connected(a, b) and (is_new or once_joined.connected(a, b))
            if (a, b) in self.unlinked or not (reconnects or (is_new and shortcuts)):
                return
            if self._improve_twins(a, b, course, is_new):
                return
            has_new_door = any(self.opened[y, x] for x, y in after.doors_on(course))
            hours = after.measure(course, False).hours
            if reconnects or has_new_door or hours < _GAIN * self._hours_between(a, b, free):
                self._add(a, b, course, gates, stopgap=not is_new)
                joined.merge(a, b)

        if rooms := [each for each, _ in self._rooms if each in hubs]:
            walks = ground.between_zones(self._zones, [hubs[each] for each in rooms])
            for (a, b), walk in sorted(walks.items(), key=lambda pair: pair[1].hours):
                consider(rooms[a], rooms[b], as_cells(walk.cells), shortcuts=True)
        shortcuts = not (rooms or after.is_world) and bool(self.opened.any())
        public = {str(each): cell for each, cell in hubs.items() if not (free and each in secrets)}
        if shortcuts or len({joined[int(each)] for each in public}) > 1:
            for edge in sorted(ground.network(public, "")[::2], key=lambda edge: edge.hours):
                consider(int(edge.from_key), int(edge.to_key), as_cells(edge.geometry or ()), shortcuts)

    def _improve_twins(self, a: int, b: int, course: Course, is_new: bool) -> bool:
        """Whether an edge already joins these ends by the same doors. It takes this course if faster."""
        after, found = self.after, False
        for way in self._standing():
            if set(way.ends) != {a, b} or way.afloat or after.doors_on(way.course) != after.doors_on(course):
                continue
            if way.restrictions and not after.is_world:
                beside = dilated(after.mask(way.course), 2)
                if not (after.doors_on(course) or all(beside[y, x] for x, y in course)):
                    continue
            found, ahead = True, course if way.ends == (a, b) else course[::-1]
            if is_new and way.course and not after.is_world and not after.obstacles(way.course, False):
                old = after.measure(way.course, False)
                if after.measure(ahead, False).hours < _GAIN * old.hours:
                    way.take(ahead, old, after)
        return found

    def _hours_between(self, start: int, goal: int, free: bool) -> float:
        """The time of the fastest route over the map's own edges, by Dijkstra's algorithm."""
        onward = defaultdict(list)
        for way in self._standing():
            if not (free and way.restrictions):
                onward[way.ends[0]].append((way.row["travel_cost"], way.ends[1]))
        steps = dijkstra(
            [(0.0, start, None)], lambda step: [(step[0] + cost, to, None) for cost, to in onward[step[1]]]
        )
        return next((hours for hours, here, _ in steps if here == goal), inf)

    def _add(self, a: int, b: int, course: Course, gates: dict[Cell, Row], stopgap: bool) -> None:
        restrictions = {key: value for cell in course for key, value in gates.get(cell, {}).items()}
        kind = self._kind(a, b, course)
        for start, end, cells in ((a, b, course), (b, a, course[::-1])):
            measure = self.after.measure(cells, False)
            row = DEFAULTS | restrictions | {"kind": kind, "geometry": [list(cell) for cell in cells]}
            row |= {"from_location_id": start, "to_location_id": end, "owner_id": self.frame.id}
            row |= {"travel_cost": measure.hours, "distance_m": measure.metres}
            self.ways.append(Way(row, course=cells, stopgap=stopgap))

    def _kind(self, a: int, b: int, course: Course) -> str:
        """The kind of the other edges at stairs or an entrance, else the usual one for this map."""
        off_map = {a, b} - {each.id for each in self.frame.places}
        kinds = [way.row["kind"] for way in self.ways if way.course and off_map.intersection(way.ends)]
        if not kinds and self._rooms:
            return INDOOR_KINDS[bool(self.after.doors_on(course))]
        if not kinds and self.after.is_world:
            return "trail"
        kinds = kinds or [way.row["kind"] for way in self.ways if way.course and not way.afloat]
        return str(Counter(kinds).most_common(1)[0][0]) if kinds else "path"
