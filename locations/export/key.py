"""The key to a subtree as plain text: each place with its description, its exits and their times."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from generators.graphs import dijkstra
from locations.directions import bearing, exit_direction, mapped_edge
from locations.render.map_constants import FOOT_M
from locations.render.sites.model.areas import OwnedArea, areas
from locations.values import JUNCTION, Edge, Location, Sheet, duration

_NOTED = {"stairs_up": "Stairs up", "stairs_down": "Stairs down", "secret_door": "Secret doors"}

_Step = tuple[tuple[bool, bool, float, int], tuple[int, int], tuple[Edge, ...]]
"""An entry of the search for exits: its cost, its node and the edges so far.

A junction's node is (its id, 0). Any other place's is (its id, a unique number), so that the search reaches
it once by each edge, and two doors to one room both count as exits.
"""


class _Exit(NamedTuple):
    """The edges from one place to the next, through any junctions."""

    end: Location
    edges: tuple[Edge, ...]


class KeyExit(NamedTuple):
    """A way out of a place, in words."""

    end_id: int
    title: str
    direction: str
    way: str
    time: str
    distance: str


class KeyEntry(NamedTuple):
    """All that the key says of one place. Every string is one line of plain text."""

    location: Location
    level: int
    """The depth of its heading, which is 1 for the root."""
    title: str
    summary: str
    address: str
    paragraphs: list[list[str]]
    """The description, as the lines of each paragraph."""
    attributes: list[tuple[str, str]]
    """Players read locations and edges without their attributes, so their key has none."""
    map_notes: list[str]
    exits: list[KeyExit]


def key_entries(
    locations: Sequence[Location],
    edges: Sequence[Edge],
    outside: Mapping[int, Location],
    sheets: Mapping[int, Sheet],
) -> Iterator[KeyEntry]:
    """The key of a subtree (root first), given the edges that start in it, their other ends and its maps."""
    known = {**outside, **{location.id: location for location in locations}}
    leaving = defaultdict(list)
    for edge in edges:
        if edge.to_location_id in known:
            leaving[edge.from_location_id].append(edge)
    every_area = [(area, sheet) for sheet in sheets.values() for area in areas(sheet)]
    grounds = {area.place.id: (area, sheet) for area, sheet in every_area if area.place}
    for level, location in _outline(locations):
        ground = grounds.get(location.id)
        yield KeyEntry(
            location,
            level,
            _title(location),
            _summary(location, ground),
            _text(location.address),
            list(_paragraphs(location.description)),
            list(_attributes(location.attributes or {})),
            list(_map_notes(sheets[location.id])) if location.id in sheets else [],
            list(_described(_exits(location, leaving, known), location, sheets, known)),
        )


def _outline(locations: Sequence[Location]) -> Iterator[tuple[int, Location]]:
    """Each place with its heading's level. Numbered siblings come in order; bare junctions are left out."""
    children = defaultdict(list)
    for location in locations[1:]:
        children[location.parent_id].append(location)
    waiting = [(1, root) for root in locations[:1]]
    while waiting:
        level, location = waiting.pop()
        below = sorted(children[location.id], key=lambda child: (child.number is None, child.number or 0))
        if location.kind != JUNCTION or below or level == 1:
            yield level, location
        waiting.extend((level + 1, child) for child in reversed(below))


def _title(location: Location) -> str:
    name = _text(location.name)
    numbered = location.number is not None and location.kind != "level"
    return f"{location.number}. {name}" if numbered else name


def _summary(location: Location, ground: tuple[OwnedArea, Sheet] | None) -> str:
    facts = [f"{'secret ' if location.secret else ''}{_text(location.kind)}"]
    if ground:
        *_, width, height = ground[0].box
        facts.append(_extent(width, height, ground[1].view.cell_size_m))
    if location.cell:
        facts.append("at {},{}".format(*location.cell))
    return ", ".join(facts)


def _attributes(attributes: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Names and values as text. A list's items are parted by commas."""
    for name, value in sorted(attributes.items()):
        items = (value or [None]) if isinstance(value, list) else [value]
        yield _text(name), _text(", ".join(map(_words, items)))


def _words(value: Any) -> str:
    """A JSON value in plain words. Objects and nested lists stay JSON."""
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _extent(width: int, height: int, cell_m: float) -> str:
    if cell_m < 2:
        return f"{width * cell_m / FOOT_M:.0f} × {height * cell_m / FOOT_M:.0f} ft"
    if cell_m < 100:
        return f"{width * cell_m:.0f} × {height * cell_m:.0f} m"
    return f"{round(width * cell_m / 1000, 1):g} × {round(height * cell_m / 1000, 1):g} km"


def _map_notes(sheet: Sheet) -> Iterator[str]:
    """The map's size, its parties, and the squares of its stairs, secret doors and unexplored ways."""
    view = sheet.view
    yield f"Map: {view.width} × {view.height} cells, {_extent(view.width, view.height, view.cell_size_m)}"
    parties = [f"{_text(each.name)} at {int(each.x)},{int(each.y)}" for each in sheet.markers]
    onward = [f"{x},{y} {bearing((x, y), (to_x, to_y))}" for (x, y), (to_x, to_y) in sheet.ways_out]
    for label, found_here in (("Parties", parties), ("Ways into the unexplored", onward)):
        if found_here:
            yield f"{label}: {'; '.join(found_here)}"
    noted = {index: entry.name for index, entry in enumerate(view.legend) if entry.name in _NOTED}
    if not noted:
        return
    owners = {cell: ground.place for ground in areas(sheet) if ground.place for cell in ground.cells()}
    found = defaultdict(list)
    for y, row in enumerate(view.grid):
        for x, index in enumerate(row):
            if index in noted:
                found[noted[index]].append(_square(x, y, owners))
    yield from (f"{label}: {'; '.join(found[name])}" for name, label in _NOTED.items() if name in found)


def _square(x: int, y: int, owners: Mapping[tuple[int, int], Location]) -> str:
    reach = ((0, 0), (0, -1), (1, 0), (0, 1), (-1, 0), (0, -2), (2, 0), (0, 2), (-2, 0))
    near = [owners[x + east, y + south] for east, south in reach if (x + east, y + south) in owners]
    titles = dict.fromkeys(map(_title, near[:1] if (x, y) in owners else near))
    return f"{x},{y} ({' and '.join(titles)})" if titles else f"{x},{y}"


def _exits(start: Location, leaving: Mapping[int, list[Edge]], known: Mapping[int, Location]) -> list[_Exit]:
    """Each direct edge, and the best way through junctions to each place beyond, by Dijkstra's algorithm.

    Open ways beat closed ones, known ways beat secret ones, and then the faster wins.
    """
    exits, order, seen = [], count(1), {start.id}

    def is_fork(place: int) -> bool:
        return known[place].kind == JUNCTION and place in leaving

    def onward(step: _Step) -> Iterator[_Step]:
        _, (here, arrival), way = step
        for edge in () if arrival else leaving.get(here, ()):
            longer, end, turn = (*way, edge), edge.to_location_id, next(order)
            cost = (any(e.closed for e in longer), any(e.secret for e in longer), _hours(longer), turn)
            yield cost, (end, 0 if is_fork(end) else turn), longer

    first: _Step = ((False, False, 0, 0), (start.id, 0), ())
    for _, (end, arrival), way in dijkstra([first], onward):
        if arrival and (end not in seen or len(way) == 1):
            exits.append(_Exit(known[end], way))
        seen.add(end)
    return exits


def _hours(edges: Sequence[Edge]) -> float:
    return sum(edge.travel_cost for edge in edges)


def _described(
    exits: Sequence[_Exit],
    start: Location,
    sheets: Mapping[int, Sheet],
    known: Mapping[int, Location],
) -> Iterator[KeyExit]:
    for end, edges in exits:
        title = _title(end)
        if start.parent_id not in (end.id, end.parent_id) and end.parent_id != start.id:
            above = known.get(end.parent_id or 0)
            title += f" ({_text(above.name if above else end.address)})"
        way = ", ".join(dict.fromkeys(_text(edge.kind.replace("_", " ")) for edge in edges))
        if any(edge.secret for edge in edges) and "secret" not in way:
            way += " (secret)"
        if any(edge.closed for edge in edges):
            way += " (closed)"
        way += "".join(f" (needs {_text(key)})" for key in dict.fromkeys(e.requires for e in edges) if key)
        way += "".join(f"; {name}: {value}" for edge in edges for name, value in _attributes(edge.attributes))
        maps = (sheets.get(edge.owner_id or 0) for edge in edges)
        mapped = [mapped_edge(edge, on.view if on else None) for edge, on in zip(edges, maps, strict=True)]
        direction = exit_direction(start, mapped, end, end) or ""
        yield KeyExit(end.id, title, direction, way, duration(_hours(edges)), _distance(edges))


def _distance(edges: Sequence[Edge]) -> str:
    if any(edge.distance_m is None for edge in edges):
        return ""
    metres = sum(edge.distance_m or 0 for edge in edges)
    return f"{metres / 1000:.1f} km" if metres >= 1000 else f"{metres:.0f} m"


def _paragraphs(description: str) -> Iterator[list[str]]:
    for paragraph in re.split(r"\n\s*\n", description):
        if lines := list(filter(None, map(_text, paragraph.splitlines()))):
            yield lines


def _text(text: str) -> str:
    """The text on one line, without control characters."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())
