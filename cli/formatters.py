"""Locations, trees and routes as text."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from locations import Location, Route
from locations.serve.stops import stops
from locations.values import duration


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


def _distance(metres: float) -> str:
    return f"{metres / 1000:.1f} km" if metres >= 1000 else f"{metres:.0f} m"


def route_text(route: Route) -> str:
    """A line with the route's totals, then a line for each stop."""
    days = f", {route.days:.1f} travel days" if route.days >= 1 else ""
    length = f", {_distance(route.distance_m)}" if route.distance_m else ""
    hours = f"{route.hours:.1f} hours"
    if route.hours < 1:
        hours = f"{route.hours:.3f} hours ({duration(route.hours)})"
    lines = [f"{route.start.address} to {route.end.address}: {hours}{length}{days}"]
    for stop in stops(route):
        lines.append(
            f"  {duration(stop.hours):>11}  {stop.by:<10}  {stop.location.name} ({stop.location.kind})"
        )
    return "\n".join(lines)


def outcome_lines(outcomes: Sequence[Mapping[str, Any]]) -> list[str]:
    return [
        f"  {each['name']} ({each['type']}): {each['status']}, at cell {each['x']},{each['y']}"
        + (f". {each['reason']}" if each["reason"] else "")
        for each in outcomes
    ]
