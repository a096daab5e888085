"""Locations, trees and routes as text."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from locations import Leg, Location, Route
from locations.values import JUNCTION, duration


def label(location: Location) -> str:
    number = "" if location.number is None or location.kind == "level" else f"{location.number}. "
    marks = [location.kind, *(mark for mark in ("secret", "locked", "edited") if getattr(location, mark))]
    marks += ["map"] if location.representation_type else []
    return f"{number}{location.name} ({', '.join(marks)})"


def line(location: Location) -> str:
    return f"{location.address}  {label(location)}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _families(locations: Sequence[Location]) -> dict[int | None, list[Location]]:
    families = defaultdict(list)
    for each in locations:
        families[each.parent_id].append(each)
    return families


def tree_text(root: Location, below: Sequence[Location]) -> str:
    families = _families(below)

    def branches(parent: Location, indent: str) -> Iterator[str]:
        for child in families[parent.id]:
            last = child is families[parent.id][-1]
            yield f"{indent}{'└─' if last else '├─'} {child.slug}  {label(child)}"
            yield from branches(child, indent + ("   " if last else "│  "))

    return "\n".join([line(root), *branches(root, "")])


def tree_json(root: Location, below: Sequence[Location]) -> dict[str, Any]:
    families = _families(below)

    def nested(location: Location) -> dict[str, Any]:
        return location.as_json() | {"children": [nested(child) for child in families[location.id]]}

    return nested(root)


def _distance(metres: float) -> str:
    return f"{metres / 1000:.1f} km" if metres >= 1000 else f"{metres:.0f} m"


def route_text(route: Route) -> str:
    """The total, then a line for each stop. Legs that meet at a junction are told as one."""
    days = f", {route.days:.1f} travel days" if route.days >= 1 else ""
    length = f", {_distance(route.distance_m)}" if route.distance_m else ""
    hours = (
        f"{route.hours:.1f} hours"
        if route.hours >= 1
        else f"{route.hours:.3f} hours ({duration(route.hours)})"
    )
    lines = [f"{route.start.address} to {route.end.address}: {hours}{length}{days}"]
    stretch: list[Leg] = []
    for leg in route.legs:
        stretch.append(leg)
        if leg.end.kind != JUNCTION or leg is route.legs[-1]:
            by = "/".join(dict.fromkeys(each.kind for each in stretch))
            time = duration(sum(each.hours for each in stretch))
            lines.append(f"  {time:>11}  {by:<10}  {leg.end.name} ({leg.end.kind})")
            stretch = []
    return "\n".join(lines)


def outcome_lines(outcomes: Sequence[Mapping[str, Any]]) -> list[str]:
    return [
        f"  {each['name']} ({each['type']}): {each['status']}, at cell {each['x']},{each['y']}"
        + (f". {each['reason']}" if each["reason"] else "")
        for each in outcomes
    ]
