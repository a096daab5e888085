"""Adds the sea, lakes and rivers to a landscape, and fills its depressions."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from generators.contract import Outcome
from generators.errors import CannotFit
from generators.grids.components import rooted
from generators.grids.masks import Cell, Ints, Mask, dilated, marked
from generators.map_view import LAKE_ENTRY
from generators.names import Namer
from generators.terrain.drainage import drain, flow, open_sea
from generators.terrain.lakes import flooded_hollows, stored_lakes
from generators.terrain.landscape import Landscape, Wishes, kept_cell
from generators.terrain.requested_rivers import Course, CoursePlanner, cut_valleys, great_river
from generators.terrain.rivers import RiverTracer, TracedRiver

_LEAST_RUNOFF_FOR_A_LAKE = 0.2


@dataclass(frozen=True, kw_only=True)
class Waters:
    """A landscape with its water."""

    ground: Landscape
    """With filled heights, and lakes in its terrain."""
    sea: Mask
    lakes: Mask
    flow: Ints
    """A river's flow in each of its cells, and 0 elsewhere."""
    stored: dict[str, list[dict[str, Any]]]
    """The map's `rivers` and `lakes`."""
    rivers: dict[str, list[Cell]]
    """Each river's cells, by its name."""
    outcomes: list[Outcome]


def add_water(ground: Landscape, wishes: Wishes, seed: int, namer: Namer) -> Waters:
    """Cuts the requested rivers, turns the deepest depressions into lakes, and traces all rivers."""
    sea = open_sea(ground.heights < 0)
    sinks = sea | ground.outlets
    if not sinks.any():
        raise CannotFit("A world needs a sea: some heights at the edge of the map must be below 0.")
    lakes = (ground.heights < 0) & ~sea
    planner = CoursePlanner(ground.heights, sinks, lakes, _named_lakes(lakes, wishes), seed)
    courses = [planner.plan(wish) for wish in wishes.rivers]
    lakes, tracer, rivers = _run_off(ground, wishes, sinks, courses, seed)
    if max((len(river.points) for river in rivers), default=0) < wishes.great_river:
        with suppress(CannotFit):  # The wished rivers have left it no land.
            great = planner.plan(great_river(ground.heights, sinks, wishes.great_river))
            lakes, tracer, rivers = _run_off(ground, wishes, sinks, [*courses, great], seed)

    rivers = [replace(r, ends_in="edge") if ground.outlets[r.points[-1][::-1]] else r for r in rivers]
    names = [wish.name for wish in wishes.rivers] + [namer.river() for _ in rivers[len(courses) :]]
    flows = np.zeros_like(tracer.heights)
    for river in reversed(rivers):
        flows[tuple(np.array(river.points).T[::-1])] = river.flow
    named = list(zip(names, rivers, strict=True))
    stored_rivers = [
        {"name": name, "points": [list(p) for p in each.points], "ends_in": each.ends_in, "flow": each.flow}
        for name, each in named
    ]
    lake_list = stored_lakes(lakes, tracer.heights, wishes.lake_names, namer)
    return Waters(
        ground=_with_lakes(replace(ground, heights=tracer.heights), lakes),
        sea=sea,
        lakes=lakes,
        flow=flows * (tracer.cells | ground.outlets),
        stored={"rivers": stored_rivers, "lakes": lake_list},
        rivers={name: each.points for name, each in reversed(named)},
        outcomes=[course.outcome for course in courses],
    )


def _run_off(
    ground: Landscape, wishes: Wishes, sea: Mask, courses: list[Course], seed: int
) -> tuple[Mask, RiverTracer, list[TracedRiver]]:
    """All the lakes and rivers of the ground, once these courses are cut into it. Outlets count as `sea`."""
    lakes = (ground.heights < 0) & ~sea
    heights, channels = cut_valleys(ground.heights, lakes, courses)
    drainage = drain(heights, sea, lakes, seed, channels)
    hollows = flooded_hollows(drainage.filled - heights, sea | lakes, _dry(ground, wishes, channels))
    if hollows.any():
        lakes |= hollows
        drainage = drain(heights, sea, lakes, seed, channels)
    if ground.outlets.any():  # The edge is no higher than any cell that drains into it.
        padded = np.pad(np.where(sea, heights.max(), drainage.filled), 1, mode="edge")
        beside = sliding_window_view(padded, sea.shape).min(axis=(0, 1))
        np.minimum(drainage.filled, beside, out=drainage.filled, where=ground.outlets)
    rain = 10 + ground.moisture * 4 // 5
    rain = rain if ground.runoff is None else (rain * ground.runoff).astype(np.int32)
    tracer = RiverTracer(drainage, flow(drainage, rain), sea, lakes)
    return lakes, tracer, tracer.trace([course.points for course in courses])


def _named_lakes(lakes: Mask, wishes: Wishes) -> dict[str, Mask]:
    return {name: rooted(lakes, marked(lakes.shape, [cell])) for cell, name in wishes.lake_names.items()}


def _dry(ground: Landscape, wishes: Wishes, channels: Ints) -> Mask:
    """Where no lake may form: at kept places and requested rivers, in deserts and on `dry` ground."""
    shape, kept = ground.heights.shape, filter(None, map(kept_cell, wishes.kept))
    dry = dilated(marked(shape, kept) | (channels >= 0).reshape(shape))
    if ground.runoff is not None:
        dry |= ground.runoff < _LEAST_RUNOFF_FOR_A_LAKE
    return dry if ground.dry is None else dry | ground.dry


def _with_lakes(ground: Landscape, lakes: Mask) -> Landscape:
    names = [entry["name"] for entry in ground.legend]
    legend = ground.legend if "lake" in names else [*ground.legend, dict(LAKE_ENTRY)]
    terrain = np.where(lakes, [*names, "lake"].index("lake"), ground.terrain)
    moisture, biomes = np.where(lakes, 100, ground.moisture), ground.biomes
    biomes = None if biomes is None else biomes * ~lakes
    return replace(ground, legend=legend, terrain=terrain, moisture=moisture, biomes=biomes)
