"""Finds and names a world's seas, bays, islands, passes and large stretches of one biome."""

from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from generators.catalog.biomes import zones
from generators.grids.components import pieces
from generators.grids.distances import distance_to, steps_to
from generators.grids.masks import Cell, Ints, Mask, around, grow, marked
from generators.grids.noise import blocks
from generators.map_view import NamedArea
from generators.names import Namer
from generators.terrain.landscape import AreaWish
from generators.terrain.realms import Realms
from generators.terrain.roads import Segment
from generators.terrain.spread import spread
from generators.terrain.waters import Waters
from generators.wording import capitalised, with_article

_USUAL_CELLS = 240 * 160
_COARSE = 2
"""The sea is divided on a grid of blocks of this many cells."""
_BAY_MOUTH = 5
"""In blocks: a disc of this radius fits in open sea, and not in a bay."""
_SMALLEST_ISLAND, _SMALLEST_BAY, _SMALLEST_STRETCH, _SMALLEST_SEA = 24, 110, 130, 500
_ONE_SHORE = 0.75
"""Narrow water is a bay if one land mass has this share of its shore, and otherwise a strait."""
_MOST_ISLAND_SHARE = 0.3
_HIGHEST_STRETCH_M = 1000
"""Higher ground goes by the name of its range."""
_CREST_FOR_A_PASS = 9
_POINTS = ("pass", "volcano")


class _Found(NamedTuple):
    """An area before it is named. `cells` covers only the part of the map from `corner` on."""

    type: str
    cells: Mask
    corner: Cell = 0, 0
    biome: str = ""


def named_areas(
    waters: Waters,
    asked: Sequence[AreaWish],
    ranges: Sequence[Mapping[str, Any]],
    segments: Sequence[Segment],
    realms: Realms,
    namer: Namer,
) -> list[dict[str, Any]]:
    """The map's `named_areas`: those that were asked for, and then the largest of each type that remain."""
    ground, areas = waters.ground, []
    assert ground.biomes is not None
    scale = sqrt(waters.sea.size / _USUAL_CELLS)

    def taken(*types: str) -> Mask:
        chosen = [wish.cells for wish in asked if (wish.type in types if types else wish.biome)]
        return np.logical_or.reduce(chosen) if chosen else np.zeros_like(waters.sea)

    def add(found: _Found, name: str = "", description: str = "", at: Cell | None = None) -> None:
        label = [list(at)] if at else _label(found)
        own = namer.speaking(realms.language_at(label[len(label) // 2]))
        area = NamedArea(found.type, name or own.area(found.type), label, _rects(found))
        areas.append(area._replace(description=description or _described(area, found, waters))._asdict())

    for wish in asked:
        add(_Found(wish.type, wish.cells, biome=wish.biome), wish.name, wish.description, wish.point)
    for found in (
        *_seas_and_bays(waters.sea, taken("bay"), scale),
        *_islands(waters.sea, taken("island"), scale),
        *_stretches(ground.biomes * (~taken() & (ground.heights < _HIGHEST_STRETCH_M)), scale),
        *_passes(ground.heights, ranges, segments),
    ):
        add(found)
    return areas


def _largest(type: str, labels: Ints, sizes: Ints, least: float, most: int) -> Iterator[_Found]:
    """The `most` largest pieces of at least `least` cells."""
    chosen = [at for at in np.argsort(-sizes, kind="stable")[:most].tolist() if sizes[at] >= least]
    for at in chosen:
        cells = labels == at
        ys, xs = np.flatnonzero(cells.any(axis=1)), np.flatnonzero(cells.any(axis=0))
        yield _Found(type, cells[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1], (int(xs[0]), int(ys[0])))


def _islands(sea: Mask, taken: Mask, scale: float) -> Iterator[_Found]:
    labels, sizes = pieces(~sea)
    sizes[sizes > _MOST_ISLAND_SHARE * sizes.sum()] = 0
    for edge in (labels[taken], labels[[0, -1]], labels[:, [0, -1]]):
        sizes[edge] = 0
    return _largest("island", labels, sizes, _SMALLEST_ISLAND, round(5 * scale) + 1)


def _stretches(biomes: Ints, scale: float) -> Iterator[_Found]:
    counts, least = (
        np.bincount(biomes.ravel(), minlength=len(zones()) + 1),
        _SMALLEST_STRETCH * max(scale, 0.5),
    )
    for index, (name, zone) in enumerate(zones().items(), 1):
        if zone.area and counts[index] >= least / 3:
            # The commoner a biome is, the larger a stretch must be to stand out, and the more do.
            share = counts[index] / counts[1:].sum()
            most = round((1 + 5 * min(share, 0.3)) * scale) or 1
            found = _largest(zone.area, *pieces(biomes == index), least * min(0.35 + 9 * share, 2), most)
            yield from (each._replace(biome=name) for each in found)


def _seas_and_bays(sea: Mask, taken: Mask, scale: float) -> Iterator[_Found]:
    """Bays are what a morphological opening cuts off the sea. The rest is shared among its widest parts."""
    if not sea.any():
        return
    coarse = sea[::_COARSE, ::_COARSE]
    offshore = distance_to(~coarse)
    wide = offshore > _BAY_MOUTH
    inner = coarse & (distance_to(wide) > _BAY_MOUTH + 0.5) & wide.any()
    (labels, sizes), (lands, _) = pieces(inner), pieces(~coarse)
    sizes[labels[taken[::_COARSE, ::_COARSE]]] = 0
    free, room = sea & ~taken, {"bay": round(3 * scale) + 1, "strait": round(scale)}
    for found in _largest("bay", labels, sizes, _SMALLEST_BAY / _COARSE**2, round(8 * scale) + 2):
        (left, top), (rows, columns) = found.corner, found.cells.shape
        window = slice(max(top - 1, 0), top + rows + 1), slice(max(left - 1, 0), left + columns + 1)
        own = grow(labels[window] == labels[top, left + int(found.cells[0].argmax())])
        shores = np.bincount(lands[window][own], minlength=2)[1:]
        type = "bay" if shores.max() >= _ONE_SHORE * shores.sum() else "strait"
        corner = window[1].start * _COARSE, window[0].start * _COARSE
        part = free[corner[1] :, corner[0] :][: len(own) * _COARSE, : own.shape[1] * _COARSE]
        if room[type] and (cells := blocks(own, _COARSE)[: part.shape[0], : part.shape[1]] & part).any():
            part &= ~cells
            room[type] -= 1
            yield _Found(type, cells, corner)
    owners = blocks(_sea_owners(coarse, offshore, round(2.4 * sqrt(scale)) + 1), _COARSE)
    owners = owners[: sea.shape[0], : sea.shape[1]] * free
    sizes = np.bincount(owners.ravel()).astype(np.int32) * (np.arange(owners.max() + 1) > 0)
    yield from _largest("sea", owners, sizes, min(_SMALLEST_SEA, max(sizes.max(), 1)), len(sizes))


def _sea_owners(sea: Mask, offshore: np.ndarray, most: int) -> Ints:
    """Divides the sea among up to `most` centres, each as far as can be from land, edges and the others."""
    rows, columns = np.ogrid[: sea.shape[0], : sea.shape[1]]
    inset = np.minimum(np.minimum(rows, rows[::-1]), np.minimum(columns, columns[:, ::-1]))
    room, owners = np.minimum(offshore, inset + 1), np.zeros(sea.shape, dtype=np.int32)
    for number in range(1, most + 1):
        y, x = divmod(int(np.argmax(room)), sea.shape[1])
        if room[y, x] < (1 if number == 1 else _BAY_MOUTH):
            break
        owners[y, x] = number
        room[around((x, y), max(sea.shape) * 2 // (most + 2))] = 0
    return spread(owners, sea.astype(np.int32))[0]


def _passes(
    heights: Ints, ranges: Sequence[Mapping[str, Any]], segments: Sequence[Segment]
) -> Iterator[_Found]:
    """One for each stretch of a crest: where a road crosses it, or else its lowest point."""
    roads = (
        marked(heights.shape, (cell for each in segments for cell in each.points[1::2])) if ranges else None
    )
    for chain in ranges:
        inner = chain["points"][2:-2]
        parts = (len(inner) + 4) // _CREST_FOR_A_PASS // 2 + (len(inner) + 4 >= _CREST_FOR_A_PASS)
        for part in range(parts):
            stretch = inner[len(inner) * part // parts + bool(part) * 2 : len(inner) * (part + 1) // parts]
            assert roads is not None
            x, y = min(stretch, key=lambda at: (not roads[around(at, 2)].any(), heights[at[1], at[0]]))
            rows, columns = around((x, y), 2)
            yield _Found("pass", heights[rows, columns] >= 0, (columns.start, rows.start))


def _label(found: _Found) -> list[list[int]]:
    """A line through the area's deepest cell, which follows its middle east and west while it stays wide."""
    stride = 1 if found.cells.size < 2500 else 2
    stride = stride if found.cells[::stride, ::stride].any() else 1
    cells = found.cells[::stride, ::stride]
    padded = np.zeros((cells.shape[0] + 2, cells.shape[1] + 2), dtype=bool)
    padded[1:-1, 1:-1] = cells
    depth = steps_to(~padded)[1:-1, 1:-1]
    y, x = divmod(int(depth.argmax()), depth.shape[1])
    line, deepest = [(x, y)], depth.item(y, x)
    step = max(deepest * 2 // 3, 3)
    for way in () if found.type in _POINTS else (-1, 1):
        at = y
        for column in range(x + way * step, x + way * step * 5, way * step):
            top = max(at - step // 2, 0)
            depths = depth[top : at + step // 2 + 1, column].tolist() if 0 <= column < depth.shape[1] else [0]
            if max(depths) < max(0.4 * deepest, 1):
                break
            line.append((column, at := top + depths.index(max(depths))))
    return [[found.corner[0] + x * stride, found.corner[1] + y * stride] for x, y in sorted(line)]


def _rects(found: _Found) -> list[list[int]]:
    """The runs of each row, merged with equal ones in the rows below."""
    padded = np.zeros((found.cells.shape[0], found.cells.shape[1] + 2), dtype=bool)
    padded[:, 1:-1] = found.cells
    ys, xs = np.divmod(np.flatnonzero(padded[:, 1:] != padded[:, :-1]), padded.shape[1] - 1)
    runs = np.sort(
        xs[::2] << 24 | xs[1::2] - xs[::2] << 12 | ys[::2]
    )  # Each is x, width and y in one number.
    starts = np.flatnonzero(np.diff(runs, prepend=-2) != 1)
    tops, heights = runs[starts], np.diff(starts, append=len(runs))
    left, top = found.corner
    return list(
        np.column_stack([(tops >> 24) + left, (tops & 4095) + top, tops >> 12 & 4095, heights]).tolist()
    )


def _described(area: NamedArea, found: _Found, waters: Waters) -> str:
    if area.type in _POINTS:
        x, y = area.label[0]
        height = round(waters.ground.heights.item(y, x), -1)
        return capitalised(f"{with_article(area.type)}, {height:,} m above the sea.")
    size = float(f"{int(np.count_nonzero(found.cells)) * (waters.ground.cell_size_m / 1000) ** 2:.2g}")
    what = f"stretch of {found.biome}" if found.biome else area.type
    return capitalised(f"{with_article(what)}, of about {int(size) if size >= 10 else size:,} km².")
