"""The rivers, lakes, realms and named areas of an Azgaar world, as a map stores them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from scipy import ndimage

from generators.grids.masks import Cell, Ints
from generators.map_view import Lake, NamedArea, RealmEntry, River
from generators.sites.rectangles import rectangles
from locations.errors import InvalidInput
from locations.importing.readers.azgaar import export
from locations.importing.readers.azgaar.ground import Ground
from locations.importing.straight_lines import straight_line

MAX_RIVER_CELLS = 500_000
_GREY = "#999999"
_AREA_TYPES = {"island": "island", "ocean": "sea"}


def realms(ground: Ground, keys: set[str]) -> dict[str, Any]:
    """The states. `keys` are those of the places, among which the capitals are."""
    states = [each for each in ground.export.pack.states if each.i > 0]
    legend = [RealmEntry("", _GREY)]
    for state in states:
        capital = key if (key := f"burg:{state.capital}") in keys else None
        name = state.name or f"State {state.i}"
        entry = RealmEntry(name, state.color or _GREY, capital, state.form.lower(), state.note)
        if state.full_name not in ("", entry.title):
            entry = entry._replace(description=f"In full, {state.full_name}. {state.note}".strip())
        legend.append(entry)
    grid = ground.numbered("state", [each.i for each in states])
    return {"legend": [each._asdict() for each in legend], "grid": grid.tolist()}


def lakes(ground: Ground) -> Iterator[Lake]:
    by_number = ndimage.value_indices(np.where(ground.lakes, ground.features, -2), ignore_value=-2)
    cells = {int(number): found for number, found in by_number.items()}
    for feature in ground.export.pack.features:
        if found := cells.pop(feature.i, None):
            level, points = int(ground.metres(feature.height)), np.column_stack(found[::-1]).tolist()
            yield Lake(feature.name or f"Lake {feature.i}", level, points, feature.note)


def named_areas(ground: Ground) -> Iterator[NamedArea]:
    """The provinces, and the islands and oceans that have been given a name."""
    provinces = [
        each for each in ground.export.pack.provinces if each.i > 0 and (each.full_name or each.name)
    ]
    grid = ground.numbered("province", [each.i for each in provinces])
    yield from _areas(grid, [("province", each.full_name or each.name, each.note) for each in provinces])
    named = [each for each in ground.export.pack.features if each.name and each.type in _AREA_TYPES]
    numbers = {each.i: number for number, each in enumerate(named, 1)}
    grid = np.array([numbers.get(each.f, 0) for each in ground.export.pack.cells], np.int32)[ground.owners]
    yield from _areas(grid, [(_AREA_TYPES[each.type], each.name, each.note) for each in named])


def _areas(grid: Ints, texts: Sequence[tuple[str, str, str]]) -> Iterator[NamedArea]:
    """An area for each number in the grid, from 1. Its label runs level through its deepest cell."""
    borders = ndimage.maximum_filter(grid, 3, mode="constant") != ndimage.minimum_filter(
        grid, 3, mode="constant"
    )
    depths = ndimage.distance_transform_cdt(~borders) + 1
    for number, window in enumerate(ndimage.find_objects(grid), 1):
        if window:
            cells, left, top = grid[window] == number, window[1].start, window[0].start
            y, x = divmod(int((depths[window] * cells).argmax()), cells.shape[1])
            reach = int(depths[window][y, x]) - 1
            label = [[left + x + step, top + y] for step in sorted({-reach, 0, reach})]
            type, name, note = texts[number - 1]
            yield NamedArea(type, name, label, rectangles(cells, (left, top)), note)


def rivers(ground: Ground, burgs: Mapping[int, Cell]) -> Iterator[River]:
    """Each river from its source to the water that takes it. It passes through the `burgs` on its cells."""
    length = 0
    for river in ground.export.pack.rivers:
        bends = _bends(ground, river, burgs)
        length += int(np.abs(np.diff(np.reshape(bends, (-1, 2)), axis=0)).sum())
        if length > MAX_RIVER_CELLS:
            raise InvalidInput(f"The rivers are longer than the limit of {MAX_RIVER_CELLS:,} cells in all.")
        line = bends[:1]
        for bend in bends[1:]:
            line += straight_line(line[-1], bend)[1:]
        dry = [index for index, (x, y) in enumerate(line) if ground.land[y, x]]
        line = list(dict.fromkeys(line[max(dry[0] - 1, 0) : dry[-1] + 2])) if dry else []
        if len(line) < 2:
            continue
        x, y = line[-1]
        at_edge = x in (0, ground.width - 1) or y in (0, ground.height - 1)
        ends_in: Any = (
            "sea" if ground.sea[y, x] else "lake" if ground.lakes[y, x] else "edge" if at_edge else "river"
        )
        flow = np.linspace(1, max(river.discharge, 1), len(line)).astype(np.int64).tolist()
        yield River(
            river.name or f"River {river.i}", [list(each) for each in line], ends_in, flow, river.note
        )


def _bends(ground: Ground, river: export.River, burgs: Mapping[int, Cell]) -> list[Cell]:
    """The cells through which a river runs. Only one that was drawn or edited by hand has its own points."""
    bends: list[Cell] = []
    drawn = river.points if len(river.points) == len(river.cells) else [[]] * len(river.cells)
    for index, point in zip(river.cells, drawn, strict=True):
        if index in burgs:
            bends.append(burgs[index])
        elif point and None not in point[:2]:
            bends.append(ground.cell_at(point[0] or 0, point[1] or 0))
        elif 0 <= index < len(ground.centres):
            bends.append(ground.cell_at(*ground.centres[index]))
        elif bends:  # It leaves the map by the nearest edge.
            x, y = bends[-1]
            exits = (0, y), (ground.width - 1, y), (x, 0), (x, ground.height - 1)
            bends.append(min(exits, key=lambda each: abs(each[0] - x) + abs(each[1] - y)))
    return bends
