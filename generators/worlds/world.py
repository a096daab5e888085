"""`world`: plans the land, its ranges and its rain, and has the solver lay the tiles to that plan."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import sqrt
from typing import Any

import numpy as np

from generators.contract import Context, Draft, Kept
from generators.errors import CannotFit
from generators.grids.distances import distance_to
from generators.grids.masks import Ints, Mask, grow
from generators.grids.noise import blocks, coordinates, noise
from generators.names import Namer
from generators.terrain.landscape import Landscape
from generators.terrain.pipeline import develop
from generators.wfc import BudgetExceeded, Unsatisfiable, stored_wfc
from generators.worlds import relief
from generators.worlds.allowed_tiles import TileDomains
from generators.worlds.briefs import with_briefs
from generators.worlds.cell_tiles import cell_tiles, shoreline
from generators.worlds.features import kind_warnings, new_capitals
from generators.worlds.fixed_places import kept_cells, reserve_cells
from generators.worlds.land_cover import TerrainPlan, plan_cover, suited_squares, tile_weights
from generators.worlds.options import CELLS_PER_TILE, WorldOptions
from generators.worlds.positions import middle_cell
from generators.worlds.ranges import Spine, pinned_spines
from generators.worlds.requests import FeaturePlanner
from generators.worlds.rerolls import around_kept
from generators.worlds.sea_level import LAND_TOLERANCE, plan_land
from generators.worlds.tile_traits import Band, load_tile_traits


def build(seed: int, options: WorldOptions, context: Context) -> Draft:
    world = with_briefs(around_kept(partial(_make, seed, options), context.kept), context.kept)
    return replace(world, warnings=[*world.warnings, *kind_warnings(options.features)])


def _make(seed: int, options: WorldOptions, grounded: Sequence[Kept], kept: Sequence[Kept]) -> Draft:
    """Runs every stage. The land is shaped for `grounded`, and the roads serve `kept`."""
    traits, namer = load_tile_traits(options), Namer(seed, options.language)
    capitals = [realm.capital for realm in new_capitals(options.features)]
    for name in [each.name for each in kept] + [each.name for each in options.features] + capitals:
        namer.reserve(name)
    domains = TileDomains(
        traits, options.size, [pin.on_grid(*options.size) for pin in options.pins], options.coasts
    )
    pinned_peaks = domains.must(traits.bands == Band.PEAK)
    fixed_cells = reserve_cells(domains, kept_cells(grounded))
    planner = FeaturePlanner(options.features, domains, seed, namer)
    planner.fix_tiles()
    fixed_cells |= reserve_cells(domains, planner.needed_cells())
    spines = planner.spines + _ranges_between(seed, options, domains, pinned_peaks)

    landforms = planner.landforms
    lowland = planner.river_land() | landforms.areas
    land, rise = plan_land(seed, options, domains, planner.lakes, lowland, landforms.islands)
    plan = plan_cover(seed, domains, land, spines, lowland | landforms.volcanoes)
    grid = _solve_tiles(seed, domains, plan, suited_squares(seed, traits, land, options.climates))

    land = shoreline(seed, traits.land[grid], rise, fixed_cells)
    terrain = traits.terrain[cell_tiles(seed, traits, grid, land, fixed_cells.dry)]
    landscape = Landscape(
        heights=landforms.with_cones(relief.heightfield(seed, traits, plan, grid, land)),
        moisture=relief.moisture(traits, plan, grid, land),
        terrain=terrain,
        legend=traits.legend,
        cell_size_m=options.scale,
        dry=fixed_cells.dry | blocks(_pinned(domains) | (traits.bands[grid] == Band.PEAK), CELLS_PER_TILE),
        pinned=_pinned_cells(domains, grid, terrain),
        coasts=options.coasts,
    )
    parts = {
        "wfc": stored_wfc(traits.tiles, grid, domains.pins, CELLS_PER_TILE),
        "ranges": _stored_ranges(plan.spines, traits.bands[grid] == Band.PEAK, namer),
    }
    wishes = replace(
        planner.wishes(landscape.heights),
        places=options.places,
        kept=kept,
        great_river=_great_river(options),
        climate=options.climates,
        realm_count=options.realms,
        language=options.language,
    )
    draft = develop(landscape, seed, wishes, namer=namer, parts=parts)
    return replace(draft, outcomes=planner.outcomes(draft.outcomes))


def _great_river(options: WorldOptions) -> int:
    """The minimum length of the longest river in cells: a third of a lone continent's width, or else 0."""
    if options.archipelago or options.continents > 1:
        return 0
    return min(int(0.33 * CELLS_PER_TILE * sqrt(options.land * options.size[0] * options.size[1])), 64)


def _ranges_between(seed: int, options: WorldOptions, domains: TileDomains, peaks: Mask) -> list[Spine]:
    """Pinned mountains are joined across a lone continent, and otherwise only if one mass can hold both."""
    masses = 12 if options.archipelago else options.continents
    reach = sum(options.size) if masses == 1 else sqrt(peaks.size / masses) * 0.8
    return pinned_spines(seed, domains, peaks, reach, int(options.land * peaks.size * 0.9))


def _solve_tiles(seed: int, domains: TileDomains, plan: TerrainPlan, suited: Mask) -> Ints:
    """Solves with land and water as planned. If the rules forbid that, lets the shore move two squares."""
    traits = domains.traits
    weights = tile_weights(seed, traits, plan, suited)
    choosy = np.array([bool(tile.climate) for tile in traits.tiles.tiles])
    suited = suited | domains.must(choosy)[..., None]
    as_planned = (plan.land[..., None] == traits.land) & suited
    try:
        return domains.solve(seed, weights, as_planned)
    except (Unsatisfiable, BudgetExceeded):
        near_shore = grow(plan.land, 2) & grow(~plan.land, 2)
    refusal = CannotFit(
        f"The rules of the tile set {traits.tiles.name!r} cannot follow a planned shore. "
        "Let a land tile and a water tile touch each other and themselves, or use wfc-world."
    )
    try:
        grid = domains.solve(seed, weights, as_planned | near_shore[..., None] & suited)
    except Unsatisfiable:
        raise refusal from None
    if abs(np.count_nonzero(traits.land[grid]) - np.count_nonzero(plan.land)) > LAND_TOLERANCE * grid.size:
        raise refusal
    return grid


def _pinned(domains: TileDomains) -> Mask:
    squares = np.zeros(domains.shape, dtype=bool)
    for x, y, width, height in (pin.area(*domains.shape[::-1]) for pin in domains.pins):
        squares[y : y + height, x : x + width] = True
    return squares


def _pinned_cells(domains: TileDomains, grid: Ints, terrain: Ints) -> Mask | None:
    """The cells that show a pinned tile, with those that it spreads to, so that the patch is no rectangle."""
    if not domains.pins:
        return None
    squares = _pinned(domains)
    own = blocks(np.where(squares, domains.traits.terrain[grid], -1), CELLS_PER_TILE)
    cells = np.zeros(own.shape, dtype=bool)
    for index in np.unique(own[own >= 0]).tolist():
        ragged = distance_to(own == index) <= 1.5 + 2.5 * noise(index, "pins", coordinates(own.shape), 5, 2)
        cells |= (terrain == index) & (ragged | (own == index))
    return cells


def _stored_ranges(spines: list[Spine], peaks: Mask, namer: Namer) -> list[dict[str, Any]]:
    """Each range's crest, as one cell for each of its mountain tiles."""
    crests = [(spine.name, [middle_cell((x, y)) for x, y in spine.line if peaks[y, x]]) for spine in spines]
    return [
        {"name": name or namer.range(), "points": [list(cell) for cell in crest]}
        for name, crest in crests
        if len(crest) > 1
    ]
