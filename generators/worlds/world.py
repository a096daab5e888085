"""`world`: plans the land, its ranges and its rain, and has the solver lay the tiles to that plan."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import sqrt
from typing import Any

import numpy as np

from generators.contract import Context, Draft, Kept
from generators.errors import CannotFit
from generators.grids.masks import Ints, Mask, grow
from generators.grids.noise import blocks
from generators.names import Namer
from generators.terrain.landscape import Landscape
from generators.terrain.pipeline import develop
from generators.wfc import BudgetExceeded, Unsatisfiable, stored_wfc
from generators.worlds import relief
from generators.worlds.allowed_tiles import Demands
from generators.worlds.briefs import with_briefs
from generators.worlds.cell_tiles import cell_tiles, shoreline
from generators.worlds.features import kind_warnings
from generators.worlds.fixed_places import kept_cells, secure
from generators.worlds.land_cover import Plan, plan_cover, tile_weights
from generators.worlds.options import CELLS_PER_TILE, WorldOptions
from generators.worlds.ranges import Spine, pinned_spines
from generators.worlds.requests import Requests, middle_cell
from generators.worlds.rerolls import around_kept
from generators.worlds.sea_level import LAND_TOLERANCE, plan_land
from generators.worlds.tile_traits import Band, palette_for


def build(seed: int, options: WorldOptions, context: Context) -> Draft:
    """The world of this seed."""
    world = with_briefs(around_kept(partial(_make, seed, options), context.kept))
    return replace(world, warnings=[*world.warnings, *kind_warnings(options.features)])


def _make(seed: int, options: WorldOptions, grounded: Sequence[Kept], kept: Sequence[Kept]) -> Draft:
    """Pins come first, then kept places, then features, and the plan bends to all."""
    palette, namer = palette_for(options), Namer(seed)
    for name in [each.name for each in kept] + [each.name for each in options.features]:
        namer.reserve(name)
    demands = Demands(palette, options.size, [pin.on_grid(*options.size) for pin in options.pins])
    pinned_peaks = demands.must(palette.bands == Band.PEAK)
    footholds = secure(demands, kept_cells(grounded))
    requests = Requests(options.features, demands, seed, namer)
    requests.fix_ranges_and_lakes()
    footholds |= secure(demands, requests.needed_cells())
    spines = requests.spines + _ranges_between(seed, options, demands, pinned_peaks)

    vales = requests.river_lands()
    land, rise = plan_land(seed, options, demands, requests.lakes, vales)
    plan = plan_cover(seed, demands, land, spines, vales)
    grid = _lay_tiles(seed, demands, plan)

    land = shoreline(seed, palette.land[grid], rise, footholds)
    landscape = Landscape(
        heights=relief.heightfield(seed, palette, plan, grid, land),
        moisture=relief.moisture(palette, plan, grid, land),
        terrain=palette.terrain[cell_tiles(seed, palette, grid, land, footholds.dry)],
        legend=palette.legend,
        cell_size_m=options.scale,
        dry=footholds.dry | blocks(_pinned(demands) | (palette.bands[grid] == Band.PEAK), CELLS_PER_TILE),
    )
    parts = {
        "wfc": stored_wfc(palette.tiles, grid, demands.pins, CELLS_PER_TILE),
        "ranges": _stored_ranges(plan.spines, palette.bands[grid] == Band.PEAK, namer),
    }
    wishes = replace(requests.wishes(), places=options.places, kept=kept, great_river=_great_river(options))
    draft = develop(landscape, seed, wishes, namer=namer, parts=parts)
    return replace(draft, outcomes=requests.outcomes(draft.outcomes))


def _great_river(options: WorldOptions) -> int:
    """A lone continent has a river about a third as long as the side of a square of its area."""
    if options.archipelago or options.continents > 1:
        return 0
    return min(int(0.33 * CELLS_PER_TILE * sqrt(options.land * options.size[0] * options.size[1])), 64)


def _ranges_between(seed: int, options: WorldOptions, demands: Demands, peaks: Mask) -> list[Spine]:
    """Pinned mountains are joined across a lone continent, and otherwise only if one mass can hold both."""
    masses = 12 if options.archipelago else options.continents
    reach = sum(options.size) if masses == 1 else sqrt(peaks.size / masses) * 0.8
    return pinned_spines(seed, demands, peaks, reach, int(options.land * peaks.size * 0.9))


def _lay_tiles(seed: int, demands: Demands, plan: Plan) -> Ints:
    """The shore is binding, unless a tile set's rules cannot follow it. Then it may shift a little."""
    palette = demands.palette
    weights = tile_weights(seed, palette, plan)
    as_planned = plan.land[..., None] == palette.land
    try:
        return demands.solve(seed, weights, as_planned)
    except (Unsatisfiable, BudgetExceeded):
        near_shore = grow(plan.land, 2) & grow(~plan.land, 2)
    refusal = CannotFit(
        f"The rules of the tile set {palette.tiles.name!r} cannot follow a planned shore. "
        "Let a land tile and a water tile touch each other and themselves, or use wfc-world."
    )
    try:
        grid = demands.solve(seed, weights, as_planned | near_shore[..., None])
    except Unsatisfiable:
        raise refusal from None
    if abs(np.count_nonzero(palette.land[grid]) - np.count_nonzero(plan.land)) > LAND_TOLERANCE * grid.size:
        raise refusal
    return grid


def _pinned(demands: Demands) -> Mask:
    squares = np.zeros(demands.shape, dtype=bool)
    for x, y, width, height in (pin.area(*demands.shape[::-1]) for pin in demands.pins):
        squares[y : y + height, x : x + width] = True
    return squares


def _stored_ranges(spines: list[Spine], peaks: Mask, namer: Namer) -> list[dict[str, Any]]:
    """Each range's crest, as one cell for each of its mountain tiles."""
    crests = [(spine.name, [middle_cell((x, y)) for x, y in spine.line if peaks[y, x]]) for spine in spines]
    return [
        {"name": name or namer.range(), "points": [list(cell) for cell in crest]}
        for name, crest in crests
        if len(crest) > 1
    ]
