"""Finds the cells of a site that closed, locked, secret and avoided edges shut to a walk."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from generators.map_view import MapView
from locations.directions import room_at
from locations.travel.surveys import Survey
from locations.values import Cell

_DOOR = re.compile(r"(?<![a-z])(door|gate|portcullis|postern)(?![a-z])")
_SECRET_DOOR = "secret_door"


class Barriers(NamedTuple):
    shut: set[Cell]
    """No step may enter these cells."""
    passages: set[tuple[Cell, Cell]]
    """Except these steps, which an open edge takes through a door that it shares with a barred one."""


def find_barriers(survey: Survey) -> Barriers:
    """A barred edge shuts its doors. Where it has none, it shuts the opening by which it leaves its room."""
    view, shut, open_lines = survey.land.view, set[Cell](), []
    for state in survey.states:
        line = survey.lines.get(state.id)
        if line and state.unbarred and not state.secret:
            open_lines.append(line.cells)
        # A secret that the players' map has walled off must not show in a door that it shares.
        elif line and not (state.secret and any(not view.terrain_at(*at).walkable for at in line.cells)):
            shut |= _doors(view, line.cells, state.secret) or _opening(view, line.cells)
    if survey.keeps_secrets and any(entry.name == _SECRET_DOOR for entry in view.legend):
        ys, xs = view.mask(_SECRET_DOOR).nonzero()
        shut.update(zip(xs.tolist(), ys.tolist(), strict=True))
    return Barriers(shut, {step for cells in open_lines for step in pairwise(cells) if step[1] in shut})


def _doors(view: MapView, cells: Sequence[Cell], secret: bool) -> set[Cell]:
    def is_door(cell: Cell) -> bool:
        return bool(_DOOR.search(view.terrain_at(*cell).name))

    hidden = {cell for cell in cells if secret and view.terrain_at(*cell).name == _SECRET_DOOR}
    return hidden or _spread(view, filter(is_door, cells), is_door)


def _opening(view: MapView, cells: Sequence[Cell]) -> set[Cell]:
    """The ground just outside the first room where the line leaves it, if it leads to another room."""
    first, last = (room_at(view, cell) for cell in (cells[0], cells[-1]))
    if first is None or last is None or first is last:
        return set()
    floor = set(first.cells())
    rim = {near for cell in floor for near in _around(cell)} - floor
    mouth = [cell for cell in cells if cell in rim][-1:]
    return _spread(view, mouth, lambda cell: cell in rim and view.terrain_at(*cell).walkable)


def _around(cell: Cell) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


def _spread(view: MapView, starts: Iterable[Cell], belongs: Callable[[Cell], bool]) -> set[Cell]:
    """A flood fill through the cells that belong, so that a wide gate is shut as a whole."""
    reached = set(starts)
    frontier = list(reached)
    while frontier:
        for near in _around(frontier.pop()):
            if near not in reached and view.contains(*near) and belongs(near):
                reached.add(near)
                frontier.append(near)
    return reached
