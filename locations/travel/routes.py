"""Exact routes and reach. Only those that cross the cells of a map load numpy."""

from collections.abc import Iterable
from typing import Any

from locations.db.sql import Sql
from locations.errors import NoRoute
from locations.travel.ends import End, Where, find_ends
from locations.travel.legs import Stretch, build_route
from locations.travel.rules import Rules, make_rules
from locations.travel.scopes import edges_around, edges_between, edges_in, scopes_of, unpack
from locations.travel.search import EdgeGraph
from locations.travel.surveys import Survey, surveys
from locations.tree.fields import check_amount, check_count
from locations.tree.reads import by_ids
from locations.values import JUNCTION, Nearby, Route


def route(sql: Sql, /, a: Where, b: Where, avoid: Iterable[str] | str = (), **options: Any) -> Route:
    """The fastest way. `options` are the keywords of `make_rules`."""
    start, end = find_ends(sql, a, b)
    rules = make_rules(sql, (start, end), avoid, **options)
    maps: dict[int, Survey] = {}
    if rules.off_road or start.point or end.point:
        stretches, maps = _over_maps(sql, rules, start, end)
    else:
        stretches = _along_edges(edges_between(sql, rules), start.place.id, end.place.id)
    if stretches is None:
        ends = f"from {start.location.address} to {end.location.address}"
        causes = (maps[e.place.id].obstacle_in_words(rules.mode, e.cell) for e in (start, end) if e.cell)
        raise NoRoute(f"There is no open way {ends}{rules.in_words()}.{''.join(causes)}")
    return build_route(sql, rules, start, end, stretches)


def _along_edges(packed: bytes, start: int, goal: int) -> list[Stretch] | None:
    network = EdgeGraph()
    network.add(unpack(packed))
    hours, came_by = network.search(start, goal=goal)
    if goal not in hours:
        return None
    stretches, here = [], goal
    while here != start:
        here, edge = came_by[here]
        stretches.append(Stretch(edge))
    return stretches[::-1]


def _over_maps(
    sql: Sql, rules: Rules, start: End, end: End
) -> tuple[list[Stretch] | None, dict[int, Survey]]:
    """The stretches, and the maps that were searched.

    A walk reaches places that no edge does, so their scopes are loaded too, until no new one turns up.
    """
    from locations.travel.cell_routes import fastest

    inside = {each.place.id for each in (start, end) if each.point}
    maps: dict[int, Survey] = {}
    while True:
        loaded = edges_around(sql, rules, inside)
        maps |= surveys(sql, rules, (start, end), loaded.worlds, known=maps)
        holders = {parent for each in maps.values() for parent in each.parents}
        if holders <= {*loaded.scopes, *inside}:
            break
        inside |= holders
    if not maps:
        return _along_edges(loaded.packed, start.place.id, end.place.id), maps
    return fastest(rules, loaded.packed, list(maps.values()), start, end), maps


def near(
    sql: Sql,
    /,
    ref: Where,
    within: float,
    kind: str | None,
    avoid: Iterable[str] | str,
    limit: int | None,
    **options: Any,
) -> list[Nearby]:
    """Search, load the scopes of what was reached, and search again until it leads into no new one."""
    (start,) = find_ends(sql, ref)
    rules, within = make_rules(sql, (start,), avoid, **options), check_amount("hours", within)
    network, hours, packed = EdgeGraph(), {start.place.id: 0.0}, b""
    maps: dict[int, Survey] = {}
    done: set[int] = set()
    while scopes := scopes_of(sql, hours.keys() - done) - done:
        loaded = edges_in(sql, rules, scopes)
        done, packed = done | scopes, packed + loaded.packed
        maps |= surveys(sql, rules, (start,), loaded.worlds, known=maps)
        if maps:
            from locations.travel.cell_routes import reach

            hours = reach(rules, packed, list(maps.values()), start, within)
        else:
            network.add(unpack(loaded.packed))
            hours, _ = network.search(start.place.id, within=within)
    reached = by_ids(sql, list(hours.keys() - {start.place.id})).values()
    found = [
        Nearby(each, hours[each.id])
        for each in reached
        if each.kind != JUNCTION and kind in (None, each.kind)
    ]
    return sorted(found, key=lambda each: (each.hours, each.location.id))[: check_count("limit", limit)]
