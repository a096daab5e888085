"""The direction of an exit in a key. The rules are those of `locations.travel.exits`, so the two agree."""

from collections.abc import Mapping, Sequence
from math import atan2, pi

from generators.compass import WORDS
from generators.map_view import MapView
from locations.values import Cell, Edge, Location, Sheet

_COMPASS = [word for word, step in WORDS.items() if any(step)]
_FIRST_STEPS = 5
_ONTO_STAIRS = {"stairs_up": "up", "stairs_down": "down"}
_OFF_STAIRS = {"stairs_up": "down", "stairs_down": "up"}


def exit_direction(start: Location, end: Location, edges: Sequence[Edge], sheets: Mapping[int, Sheet]) -> str:
    """A compass word, `up`, `down`, `in` or `out` for the way along these edges, or "" if there is none.

    A way with cells points to where it leaves its room, or else to where it is after a few steps.
    A way without cells points to its end.
    """
    first = edges[0]
    view = sheets[first.owner_id].view if first.owner_id and first.owner_id in sheets else None
    cells = _cells(first, view)
    if view and cells and first.kind in ("stairs", "entrance"):
        if word := _ONTO_STAIRS.get(view.terrain_at(*cells[-1]).name):
            return word
        if cells[0] != start.cell and (word := _OFF_STAIRS.get(view.terrain_at(*cells[0]).name)):
            return word
    if len(cells) > 1 and first.owner_id != start.id:
        return bearing(cells[0], (view and _doorway(view, cells)) or cells[: _FIRST_STEPS + 1][-1])
    if first.kind == "entrance":
        return "in" if start.id in (first.owner_id, end.parent_id) else "out"
    return (
        bearing(start.cell, end.cell) if start.cell and end.cell and start.parent_id == end.parent_id else ""
    )


def bearing(a: Cell, b: Cell) -> str:
    """The compass word for the direction from one cell to another, or "" if they are the same."""
    return "" if a == b else _COMPASS[round(atan2(b[0] - a[0], a[1] - b[1]) / pi * 4) % 8]


def _cells(edge: Edge, view: MapView | None) -> list[Cell]:
    """The cells of an edge's geometry, or none if it holds something other than cells of its owner's map."""
    try:
        cells = [(int(x), int(y)) for x, y in edge.geometry or ()]
    except (TypeError, ValueError):
        return []
    return cells if edge.owner_id and (not view or all(view.contains(*cell) for cell in cells)) else []


def _doorway(view: MapView, cells: Sequence[Cell]) -> Cell | None:
    """The first of the cells that lies outside the room in which they start."""
    room = next((area for area in view.areas if area.kind == "room" and area.holds(cells[0])), None)
    return next((cell for cell in cells if room and not room.holds(cell)), None)
