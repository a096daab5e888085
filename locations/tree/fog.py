"""A party's copy of a map: the cells that it has seen, and nothing that depends on any other.

Only the keys that are named here are copied, so a key that is added to the format stays private until it is
handled. Lists are sorted by what is left in them, since the stored order would hint at the rest.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from generators.map_view import Area, Cells, LegendEntry, MapView, Rows
from locations.tree.redaction import WALL, openly_painted
from locations.tree.seen_cells import SeenCells
from locations.values import ROOM, Cell

Json = dict[str, Any]

UNEXPLORED = LegendEntry("unexplored", walkable=False, opaque=True, color="#1b1a17", speed=0)
_COPIED = ("format", "width", "height", "cell_size_m", "theme")
_LAYERS = {
    "biomes": ("color", "symbol", "cover", "scatter", "pools", "climate"),
    "realms": ("color", "form"),
}
"""What is copied of a legend entry, besides its texts. A realm's capital may be a place that is unknown."""


def explored_part(view: MapView, seen: SeenCells) -> Json:
    """`view` is the map as `drawn_map` gives it for the party."""
    seen &= SeenCells.whole(view.width, view.height)
    data = _picked(view.data, _COPIED) | {"terrain": _terrain(view, seen)}
    for key, grid in (("heightfield", view.heights), ("moisture", view.moisture)):
        if grid:
            data[key] = _masked(grid, seen, 0)
    for key, facts in _LAYERS.items():
        if view.data.get(key):
            data[key] = _layer(view.data[key], facts, seen)
    for key, parts in _FEATURES.items():
        # An empty list is left out, or it would show that there are some elsewhere.
        if found := {repr(part): part for each in view.data.get(key, ()) for part in parts(each, seen)}:
            data[key] = [found[text] for text in sorted(found)]
    grounds = [_ground(view, area.kind, area.cells(), seen) for area in view.areas]
    areas = [{"kind": a.kind, "rects": _rects(g)} for a, g in zip(view.areas, grounds, strict=True) if g]
    extra = _extra(view, seen, grounds) | _picked(view.extra, ("landscape",))
    if areas:  # A district's houses are listed in the order of its areas.
        data["areas"] = areas if "drawing" in extra else sorted(areas, key=repr)
    return data | ({"extra": extra} if extra else {})


def seen_runs(line: Sequence[Sequence[int]], seen: SeenCells) -> Iterator[slice]:
    """Each unbroken stretch of the line that has been seen."""
    start = 0
    for is_seen, cells in groupby((x, y) in seen for x, y in line):
        stop = start + len(list(cells))
        if is_seen:
            yield slice(start, stop)
        start = stop


def _picked(record: Mapping[str, Any], keys: Iterable[str]) -> Json:
    return {key: record[key] for key in keys if key in record}


def _texts(feature: Json, cells: Iterable[Sequence[int]], seen: SeenCells) -> Json:
    """Its name. Its description too once all its cells are seen, since that covers the whole."""
    is_told = feature.get("description") and all((x, y) in seen for x, y in cells)
    return _picked(feature, ("name", "description") if is_told else ("name",))


def _masked(grid: Rows, seen: SeenCells, blank: int) -> Rows:
    return [
        [value if bits >> x & 1 else blank for x, value in enumerate(row)]
        if (bits := seen.rows.get(y, 0))
        else [blank] * len(row)
        for y, row in enumerate(grid)
    ]


def _renumbered(grid: Rows, entries: Mapping[int, Json], first: Sequence[Json] = ()) -> Json:
    """A layer whose legend has `first`, and then the other entries in the order of their names."""
    others = {repr(sorted(each.items())): each for each in entries.values() if each not in first}
    legend = [*first, *(others[text] for text in sorted(others, key=lambda t: (others[t]["name"], t)))]
    number = {old: legend.index(entry) for old, entry in entries.items()}
    return {"legend": legend, "grid": [[number[old] for old in row] for row in grid]}


def _layer(layer: Json, facts: Sequence[str], seen: SeenCells) -> Json:
    """Unseen cells get the entry 0, which stands for nothing."""
    whole, grid = layer["grid"], _masked(layer["grid"], seen, 0)
    entries = {}
    for index in {0}.union(*grid):
        entry = layer["legend"][index]
        cells = ((x, y) for y, row in enumerate(whole) for x, each in enumerate(row) if each == index)
        entries[index] = _texts(entry, cells, seen) | _picked(entry, facts)
    return _renumbered(grid, entries, [entries[0]])


def _terrain(view: MapView, seen: SeenCells) -> Json:
    """A secret door looks like the wall that the party has seen, whatever a plugin may call that."""
    legend = [*view.legend, UNEXPLORED]
    grid = _masked(view.grid, seen, len(view.legend))
    counts = Counter(index for row in grid for index in row)
    solids = [i for i in counts if i < len(view.legend) and legend[i].opaque and not legend[i].walkable]
    solids.sort(key=lambda i: (legend[i].name != "wall", -counts[i], legend[i].name))
    has_own_wall = solids and (legend[solids[0]].name == "wall" or legend[solids[0]].cover in (None, "full"))
    wall = legend[solids[0]] if has_own_wall else WALL
    shown = {i: wall if legend[i].name == "secret_door" else legend[i] for i in counts}
    return _renumbered(grid, {index: entry.as_json() for index, entry in shown.items()})


def _lines(points: Cells, seen: SeenCells) -> Iterator[slice]:
    return (run for run in seen_runs(points, seen) if run.stop - run.start > 1)


def _river(river: Json, seen: SeenCells) -> Iterator[Json]:
    """The seen stretches. One that runs out of sight has `river` as its `ends_in`.

    The flow counts the land upstream, so it is rounded down to a power of two: about what its width shows.
    """
    points = river["points"]
    for run in _lines(points, seen):
        end = river["ends_in"] if run.stop == len(points) else "river"
        flow = [1 << each.bit_length() >> 1 for each in (river.get("flow") or ())[run]]
        stretch = _texts(river, points, seen) | {"points": points[run], "ends_in": end}
        yield stretch | ({"flow": flow} if flow else {})


def _lake(lake: Json, seen: SeenCells) -> Iterator[Json]:
    if cells := sorted([x, y] for x, y in lake["cells"] if (x, y) in seen):
        yield _texts(lake, lake["cells"], seen) | {"level": lake["level"], "cells": cells}


def _line(line: Json, seen: SeenCells) -> Iterator[Json]:
    for run in _lines(line["points"], seen):
        points = line["points"][run]
        stretch = _texts(line, line["points"], seen) | _picked(line, ("kind",))
        yield stretch | {"points": min(points, points[::-1])}


def _crossing(crossing: Json, seen: SeenCells) -> Iterator[Json]:
    if (crossing["x"], crossing["y"]) in seen:
        yield _picked(crossing, ("kind", "x", "y"))


def _named_area(area: Json, seen: SeenCells) -> Iterator[Json]:
    """Where only a part has been seen, the name is written along the row through the middle of that part."""
    whole = Area(area["type"], area["rects"]).cells()
    cells = [cell for cell in whole if cell in seen]
    if not cells:
        return
    label, rects = area["label"], _rects(cells)
    if len(cells) < len(whole):
        east, south = (sum(each) / len(cells) for each in zip(*cells, strict=True))
        _, x, y = min(((x - east) ** 2 + (y - south) ** 2, x, y) for x, y in cells)
        left, _, width, _ = next(rect for rect in rects if Area("", [rect]).holds((x, y)))
        label = [[each, y] for each in range(left, left + width)]
    yield _texts(area, whole, seen) | {"type": area["type"], "label": label, "rects": rects}


_FEATURES = {
    "rivers": _river,
    "lakes": _lake,
    "ranges": _line,
    "roads": _line,
    "crossings": _crossing,
    "named_areas": _named_area,
}


def _ground(view: MapView, kind: str, cells: Iterable[Cell], seen: SeenCells) -> list[Cell]:
    """The seen cells of an area. A room of which only walls and secret doors were seen has none."""
    names = {cell: view.terrain_at(*cell).name for cell in cells if cell in seen}
    if kind == ROOM and {"wall", "secret_door"}.issuperset(names.values()):
        return []
    return [cell for cell, name in names.items() if name != "secret_door"]


def _rects(cells: Iterable[Cell]) -> list[list[int]]:
    """Rectangles that cover the cells: each run in a row, joined with equal runs in the rows below."""
    rects: list[list[int]] = []
    growing: dict[tuple[int, int, int], list[int]] = {}
    in_rows = enumerate(sorted({(y, x) for x, y in cells}))
    for (y, _), members in groupby(in_rows, lambda each: (each[1][0], each[1][1] - each[0])):
        xs = [x for _, (_, x) in members]
        rect = growing.pop((xs[0], y, len(xs)), None)
        if rect is None:
            rects.append(rect := [xs[0], y, len(xs), 0])
        rect[3] += 1
        growing[xs[0], y + 1, len(xs)] = rect
    return rects


def _extra(view: MapView, seen: SeenCells, grounds: Sequence[Sequence[Cell]]) -> Json:
    if view.theme not in ("town", "district"):
        return {}
    extra = _picked(view.extra, ("drawing", "origin"))
    if "drawing" in extra and SeenCells.whole(view.width, view.height) - seen:
        from locations.tree.fog_outlines import seen_outlines

        housed = [bool(each) for each in grounds] if view.theme == "district" else None
        extra["drawing"] = seen_outlines(extra["drawing"], _rects(seen), housed)
    if painted := [[x, y] for x, y in openly_painted(view) if (x, y) in seen]:
        extra["painted"] = painted
    return extra
