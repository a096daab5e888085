"""The cells along an edge, and the direction in which it leads. `exits` and printed keys share these."""

from collections.abc import Sequence
from math import atan2, pi
from typing import Any, NamedTuple

from generators.compass import WORDS
from generators.map_view import Area, MapView
from locations.values import ROOM, Cell, Edge, Location

_COMPASS = [word for word, step in WORDS.items() if any(step)]
_FIRST_STEPS = 5
_STAIRS = {"stairs_up": ("up", "down"), "stairs_down": ("down", "up")}
"""The direction of an edge that ends on this terrain, and of one that starts on it."""


class MappedEdge(NamedTuple):
    """An edge with its map, and with its cells as far as they are known."""

    edge: Edge
    view: MapView | None = None
    cells: tuple[Cell, ...] = ()
    is_whole: bool = True

    @property
    def doorway(self) -> Cell | None:
        """The first cell that lies outside the room in which the edge starts."""
        room = room_at(self.view, self.cells[0]) if self.view and self.cells else None
        return next((cell for cell in self.cells if room and not room.holds(cell)), None)


def mapped_edge(edge: Edge, view: MapView | None) -> MappedEdge:
    """The edge on its owner's map. It has no cells if its geometry does not lie on that map."""
    cells = line_of(edge.geometry) if edge.owner_id else ()
    return MappedEdge(edge, view, cells) if view is None or lies_on(view, cells) else MappedEdge(edge)


def exit_direction(
    start: Location, edges: Sequence[MappedEdge], next_place: Location, end: Location | None
) -> str | None:
    """A compass word, `up`, `down`, `in` or `out` for a way from `start` through `next_place` to `end`.

    A way with cells points to where it leaves its room, or else to where it is after a few steps.
    A way without cells points to its end, if that is known.
    """
    first = edges[0]
    for mapped in edges:
        edge, view, cells, is_whole = mapped
        if view and cells and edge.kind in ("stairs", "entrance"):
            starts_here = mapped is first and start.cell == cells[0]
            for cell, index in [(cells[-1], 0)] * is_whole + [(cells[0], 1)] * (not starts_here):
                if words := _STAIRS.get(view.terrain_at(*cell).name):
                    return words[index]
    if len(first.cells) > 1 and first.edge.owner_id != start.id:
        return bearing(first.cells[0], first.doorway or first.cells[: _FIRST_STEPS + 1][-1])
    if first.edge.kind == "entrance":
        return "in" if start.id in (first.edge.owner_id, next_place.parent_id) else "out"
    if end and end.parent_id == start.parent_id:
        return start.cell and end.cell and bearing(start.cell, end.cell)
    return None


def bearing(a: Cell, b: Cell) -> str | None:
    """The compass word for the direction from one cell to another."""
    return None if a == b else _COMPASS[round(atan2(b[0] - a[0], a[1] - b[1]) / pi * 4) % 8]


def line_of(geometry: Any) -> tuple[Cell, ...]:
    """An edge's `geometry` as cells. It is empty if plain SQL has stored something other than pairs."""
    try:
        return tuple([(int(x), int(y)) for x, y in geometry or ()])
    except (TypeError, ValueError):
        return ()


def lies_on(view: MapView, cells: Sequence[Cell]) -> bool:
    return bool(cells) and all(view.contains(x, y) for x, y in cells)


def room_at(view: MapView, cell: Cell, kind: str = ROOM) -> Area | None:
    return next((area for area in view.areas if area.kind == kind and area.holds(cell)), None)
