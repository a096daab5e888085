"""Locations, trees and routes as text."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from locations import Location, Route
from locations.serve.stops import stops
from locations.values import SPOT, duration

_MILE_M, _FOOT_M = 1609.344, 0.3048


def label(location: Location) -> str:
    number = "" if location.number is None or location.kind == "level" else f"{location.number}. "
    marks = [location.kind, *(mark for mark in ("secret", "locked", "edited") if getattr(location, mark))]
    marks += ["map"] if location.representation_type else []
    return f"{number}{location.name} ({', '.join(marks)})"


def line(location: Location) -> str:
    return f"{location.address}  {label(location)}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _children_by_parent(locations: Sequence[Location]) -> dict[int | None, list[Location]]:
    children = defaultdict(list)
    for each in locations:
        children[each.parent_id].append(each)
    return children


def tree_text(root: Location, below: Sequence[Location]) -> str:
    children = _children_by_parent(below)

    def branches(parent: Location, indent: str) -> Iterator[str]:
        for child in children[parent.id]:
            last = child is children[parent.id][-1]
            yield f"{indent}{'└─' if last else '├─'} {child.slug}  {label(child)}"
            yield from branches(child, indent + ("   " if last else "│  "))

    return "\n".join([line(root), *branches(root, "")])


def tree_json(root: Location, below: Sequence[Location]) -> dict[str, Any]:
    children = _children_by_parent(below)

    def nested(location: Location) -> dict[str, Any]:
        return location.as_json() | {"children": [nested(child) for child in children[location.id]]}

    return nested(root)


def distance(metres: float, miles: bool = False) -> str:
    if miles:
        return f"{metres / _MILE_M:.1f} miles" if metres >= _MILE_M / 2 else f"{metres / _FOOT_M:,.0f} ft"
    return f"{metres / 1000:.1f} km" if metres >= 1000 else f"{metres:.0f} m"


def route_totals(route: Route, miles: bool = False) -> str:
    days = f", {route.days:.1f} travel days" if route.days >= 1 else ""
    length = f", {distance(route.distance_m, miles)}" if route.distance_m else ""
    hours = f"{route.hours:.1f} hours"
    if route.hours < 1:
        hours = f"{route.hours:.3f} hours ({duration(route.hours)})"
    return f"{route.start.address} to {route.end.address}: {hours}{length}{days}"


def route_text(route: Route, miles: bool = False) -> str:
    """A line with the route's totals, then a line for each stop and for each border."""
    lines = [route_totals(route, miles)]
    for stop in stops(route):
        kind = "" if stop.location.kind == SPOT else f" ({stop.location.kind})"
        lines.append(f"  {duration(stop.hours):>11}  {stop.by:<10}  {stop.location.name}{kind}")
    for border in route.borders:
        (x, y), steps = border.position.cell, (("leaves", border.leaves), ("enters", border.enters))
        lines.append(f"At {x},{y} it {' and '.join(f'{verb} {realm}' for verb, realm in steps if realm)}.")
    return "\n".join(lines)


def outcome_lines(outcomes: Sequence[Mapping[str, Any]]) -> list[str]:
    return [
        f"  {each['name']} ({each['type']}): {each['status']}, at cell {each['x']},{each['y']}"
        + (f". {each['reason']}" if each["reason"] else "")
        for each in outcomes
    ]
