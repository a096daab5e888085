"""Builds an outdoor battle map: a bridge, a ford, a ruin or the wilds.

Water, roads and a landmark are fixed first. The solver fills in the rest, with the biome's weights.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from generators.catalog.biomes import BIOMES, BattleGround, biome_of
from generators.compass import STEPS
from generators.contract import Context, Draft, Surroundings
from generators.grids.masks import dilated
from generators.grids.noise import FULL, value_noise
from generators.map_schema import SQUARE_M
from generators.seeds import Stream
from generators.sites.battle import BattleOptions
from generators.sites.battle.battle_grid import BattleGrid
from generators.sites.battle.landmarks import UNBUILT, place_landmark, place_ruin
from generators.sites.battle.terrain_layout import TerrainLayout, plan_terrain
from generators.sites.canvas import Canvas, beside
from generators.sites.legend import CODE, Grid, Mask, code_of
from generators.sites.rerolls import with_old_heights
from generators.sites.stored_map import stored_map
from generators.wfc import stored_wfc

DEFAULT_SIZE = (32, 24)
_STEEPEST = 0.35
_NATURAL = ("tree", "bush", "boulder", "rubble", "log")


def build_outdoors(
    seed: int, layout_seed: int, scene: str, options: BattleOptions, context: Context
) -> Draft:
    size, land = options.size or DEFAULT_SIZE, context.surroundings or Surroundings()
    above = biome_of(land.terrain, walkable=True)
    if above and above.water and scene not in ("bridge", "ford"):
        land = replace(land, sea=tuple(STEPS), river=(), roads=())
    biome = options.biome or (above.name if above and above.battle else Surroundings().terrain)
    country = BIOMES[biome].battle
    assert country is not None
    battle = BattleGrid(options.tiles("wilds"), size, options.pins_on(*size), context)
    layout = plan_terrain(battle.shape, land, scene, layout_seed)
    fixed, landmark = _fixed_terrain(layout, scene, country, layout_seed)
    allowed = _allowed(battle, fixed, country)
    grid, canvas = battle.solve(allowed, seed, _weight_factors(battle, fixed, country, seed))
    if landmark and not options.tileset:  # A landmark may use props for which the tile set has no tile.
        untiled = ~np.isin(fixed, [UNBUILT, *battle.codes]) & canvas.editable & ~canvas.pinned
        canvas.terrain[untiled] = fixed[untiled]
    battle.connect(canvas, country.ground, "boulder")
    data = stored_map(
        canvas.legend,
        canvas.terrain,
        theme="outdoors",
        wfc=stored_wfc(battle.tiles, grid, battle.pins),
        heightfield=with_old_heights(_heights(canvas, land, country, layout_seed), context),
        extra={"scene": scene, "lie": layout_seed, "biome": biome},
    )
    name = scene.capitalize() if scene != "wilds" else landmark.title() if landmark else country.title
    return Draft(name=name, representation_type="battle_map", representation_data=data)


def _fixed_terrain(
    layout: TerrainLayout, scene: str, country: BattleGround, seed: int
) -> tuple[Grid, str | None]:
    """The terrain that the scene fixes on each tile, with `UNBUILT` where the solver is free."""
    random = Stream(seed, "landmark")
    fixed = np.full(layout.wet.shape, UNBUILT)
    road, landmark = layout.road, None
    if scene == "ruin":
        footprint = place_ruin(fixed, ~dilated(layout.wet), seed)
        road = road & ~footprint
        fixed[(fixed == CODE["wall"]) & beside(road)] = CODE["rubble"]
    elif country.landmarks and random.chance(0.8 if scene == "wilds" else 0.3):
        landmark = place_landmark(fixed, ~(layout.wet | layout.shore | road), country.landmarks, random)
    fixed[fixed == CODE["grass"]] = code_of(country.ground)
    pools = (value_noise(seed, "pools", fixed.shape, 4) < country.pools) & (fixed == UNBUILT)
    fixed[pools] = CODE["shallows"]
    fixed[layout.shore & (fixed == UNBUILT)] = CODE["sand"]
    fixed[road] = CODE["street"]
    fixed[layout.wet] = CODE["shallows"]
    ford = layout.crossing if scene == "bridge" else dilated(layout.crossing | layout.road)
    fixed[layout.wet & ~beside(~layout.wet) & ~ford] = CODE["water"]
    if scene == "bridge":
        fixed[layout.crossing] = CODE["bridge"]
    return fixed, landmark


def _allowed(battle: BattleGrid, fixed: Grid, country: BattleGround) -> Mask:
    """The tiles for each cell. Kept children get bare ground, and boulders may stand beside deep water."""
    ground = battle.tiles_of(country.ground)
    wild = ground | battle.tiles_of(*_NATURAL) | battle.custom_tiles()
    allowed: Mask = np.where((fixed == UNBUILT)[..., None], wild, fixed[..., None] == battle.codes)
    allowed[(fixed == UNBUILT) & battle.kept_tiles()] = ground
    allowed[(fixed == CODE["shallows"]) & beside(fixed == CODE["water"])] |= battle.tiles_of("boulder")
    allowed[~allowed.any(axis=2)] = wild
    return allowed


def _weight_factors(battle: BattleGrid, fixed: Grid, country: BattleGround, seed: int) -> NDArray[np.float64]:
    """Weight factors as [y, x, tile]: noise clusters trees and rocks, and bushes favour the waterside."""
    grove, outcrop = (
        (value_noise(seed, label, battle.shape, span) / (FULL / 2))
        for label, span in (("groves", 6), ("outcrops", 4))
    )
    grove, outcrop = grove * grove * grove, outcrop * outcrop * outcrop * outcrop
    waterside = beside(fixed == CODE["shallows"])
    verge = np.where(dilated((fixed != UNBUILT) & (fixed != CODE["shallows"])), 0.15, 1.0)
    factors = {
        "tree": country.tree * grove * verge,
        "bush": country.bush * (0.25 + 0.6 * grove + 1.5 * waterside) * verge,
        "log": country.tree * 0.12 * verge,
        "boulder": np.where(fixed == UNBUILT, country.rock * outcrop * 0.5 * verge, 0.04),
        "rubble": country.rock * outcrop * 0.6,
        country.ground: 1.0 if country.ground == "grass" else 10.0,
    }
    bias = np.ones((*battle.shape, len(battle.codes)))
    for name, factor in factors.items():
        bias[..., battle.tiles_of(name)] = np.asarray(factor)[..., None]
    return bias


def _heights(canvas: Canvas, land: Surroundings, country: BattleGround, seed: int) -> Grid:
    """Heights in whole metres: the slope of the map above, plus noise."""
    shape = canvas.terrain.shape
    rows, columns = np.indices(shape)
    east, south = (round(max(-_STEEPEST, min(_STEEPEST, each)) * SQUARE_M * FULL) for each in land.slope)
    rise = east * (columns - shape[1] // 2) + south * (rows - shape[0] // 2)
    rise += country.relief * (value_noise(seed, "knolls", shape, 8) - FULL // 2)
    heights: Grid = land.height + (rise + FULL // 2) // FULL
    return heights
