"""Where a traveller is after some hours of a route, and the route day by day."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil, dist

from locations.db.sql import Sql
from locations.directions import lies_on
from locations.errors import InvalidInput, NotFound
from locations.travel.ends import position_of
from locations.travel.lines import edge_times, length_in_cells, walking_times
from locations.travel.maps import load_map, stored_view
from locations.tree.fields import check_amount
from locations.tree.reads import lineage
from locations.tree.refs import get
from locations.values import JUNCTION, SPOT, WORLD_MAP, Cell, Day, Leg, Location, Position, Route

MAX_DAYS = 3650
_INSTANT = 1e-9
"""Hours below this are rounding errors."""
_NUDGE = 1e-6


@dataclass
class Progress:
    """A route, cut after some hours."""

    location: Location
    """The end of the last leg that is done, or the start. Its id is 0 if it stands for a point on a map."""
    position: Position | None
    """The exact point on a map, unless the traveller is at a stored location or on an edge without cells."""
    hours: float = 0.0
    distance_m: float = 0.0
    legs: list[Leg] = field(default_factory=list)
    """The legs that are done."""
    cells: dict[int, list[Cell]] = field(default_factory=dict)
    """The cells that have been walked, in their order, by the id of their map."""
    leg: Leg | None = None
    """The leg that is begun and not done."""
    share: float = 0.0
    """The share of its hours that has passed."""
    arrived: bool = False


def cut(sql: Sql, route: Route, hours: float | None) -> Progress:
    """How far a traveller gets in so many hours. None is for the whole route."""
    if not isinstance(route, Route):
        raise InvalidInput(f"This needs a Route, as `route` returns it, not {type(route).__name__}.")
    limit = route.hours if hours is None else check_amount("hours", hours)
    done = Progress(route.start, position_of(route.start))
    for leg in route.legs:
        left = limit - done.hours
        if left < leg.hours - _INSTANT:
            if left > _INSTANT:
                _begin(sql, done, leg, left)
            return done
        done.legs.append(leg)
        done.hours, done.distance_m = done.hours + leg.hours, done.distance_m + (leg.distance_m or 0)
        done.location, done.position = leg.end, position_of(leg.end)
        if leg.map_id:
            done.cells.setdefault(leg.map_id, []).extend(leg.cells)
    done.location, done.position, done.arrived = route.end, position_of(route.end), True
    return done


def _begin(sql: Sql, done: Progress, leg: Leg, hours: float) -> None:
    done.leg, done.share, done.position = leg, hours / leg.hours, None
    done.hours, covered = done.hours + hours, done.share
    if leg.map_id and (times := leg._elapsed or _times(sql, leg, leg.map_id)):
        cells, last = leg.cells, len(times) - 1
        step = min(max(bisect_right(times, hours) - 1, 0), max(last - 1, 0))
        (x, y), (next_x, next_y) = cells[step], cells[following := min(step + 1, last)]
        span = times[following] - times[step]
        part = min(max((hours - times[step]) / span, 0), 1) if span else float(hours > times[step])
        # Exactly halfway gives a whole coordinate, which a `Position` would read as a cell's centre.
        part = 0.5 + _NUDGE if abs(part - 0.5) < _NUDGE else part
        done.position = Position(leg.map_id, x + 0.5 + (next_x - x) * part, y + 0.5 + (next_y - y) * part)
        done.cells.setdefault(leg.map_id, []).extend(cells[: following + (part > 0.5)] or cells[:1])
        if whole := length_in_cells(cells, times):
            ahead = cells[following:]
            covered = (
                1 - (dist(cells[step], ahead[0]) * (1 - part) + sum(map(dist, ahead, ahead[1:]))) / whole
            )
    done.distance_m += covered * (leg.distance_m or 0)


def _times(sql: Sql, leg: Leg, map_id: int) -> Sequence[float]:
    """The hours at which each cell of a whole edge is reached, or none if they do not lie on the map."""
    frame = get(sql, map_id)
    is_world = frame.representation_type == WORLD_MAP
    if sql.has_fog:
        view = load_map(sql, frame).view if frame.representation_type else None
    else:
        view = stored_view(sql, map_id)
    if view is None or not lies_on(view, leg.cells):
        return ()
    return edge_times(
        walking_times(view, is_world, leg.cells, leg.kind),
        leg.hours,
        comes_in=not is_world and leg.start.cell != leg.cells[0],
        goes_out=not is_world and leg.end.cell != leg.cells[-1],
    )


def position_at(sql: Sql, route: Route, hours: float) -> Position:
    done = cut(sql, route, check_amount("hours", hours))
    position = _position(sql, route, done)
    if position is None:
        raise NotFound(
            f"After {hours:g} hours the route is near {done.location.address}, which lies on no map."
        )
    return position


def _position(sql: Sql, route: Route, done: Progress) -> Position | None:
    """An edge without cells is a straight line if its ends share a map. Otherwise the nearer end counts."""
    if done.position:
        return done.position
    if done.leg:
        a, b = _standing(sql, done.leg.start), _standing(sql, done.leg.end)
        if a and b and a.location_id == b.location_id:
            return Position(a.location_id, a.x + (b.x - a.x) * done.share, a.y + (b.y - a.y) * done.share)
        return (a or b) if done.share < 0.5 else (b or a)
    ahead = [(leg, 0) for leg in route.legs[len(done.legs) :][:1]]
    for leg, index in (*ahead, *((leg, -1) for leg in done.legs[-1:])):
        if leg.map_id and (leg.start, leg.end)[index].cell == leg.cells[index]:
            return Position(leg.map_id, leg.cells[index][0] + 0.5, leg.cells[index][1] + 0.5)
    return _standing(sql, done.location)


def _standing(sql: Sql, stop: Location) -> Position | None:
    """Where the location stands on a map, or else the nearest one above it that does."""
    if not stop.id:
        return position_of(stop)
    point = None
    for each in reversed(lineage(sql, stop)):
        if point and each.representation_type:
            return Position(each.id, *point)
        if point is None and each.map_x is not None and each.map_y is not None:
            point = each.map_x, each.map_y
    return None


def itinerary(sql: Sql, route: Route) -> list[Day]:
    """The route in days of its mode's length. Each but the last ends wherever its hours run out."""
    before = cut(sql, route, 0)
    count = max(ceil(route.days - _INSTANT), 1)
    if count > MAX_DAYS:
        raise InvalidInput(f"The route takes {count:,} days, and an itinerary lists at most {MAX_DAYS:,}.")
    days, listed = [], 0
    for number in range(1, count + 1):
        done = cut(sql, route, number * route.mode.hours_a_day if number < count else None)
        passed, ahead = _places(done.legs[listed:]), _places(route.legs[len(done.legs) :])
        towards = None if done.arrived else (*ahead, route.end)[0]
        hours, metres = done.hours - before.hours, round(done.distance_m - before.distance_m, 2)
        days.append(Day(number, hours, metres, passed, _position(sql, route, done), towards))
        before, listed = done, len(done.legs)
    return days


def _places(legs: Sequence[Leg]) -> tuple[Location, ...]:
    return tuple(leg.end for leg in legs if leg.end.kind not in (JUNCTION, SPOT))
