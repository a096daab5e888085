"""Builds an outdoor battle map: a bridge, a ford, a ruin or the wilds.

Water, roads, a landmark and cliffs are fixed first. The solver fills in the rest, with the biome's weights.
"""

from dataclasses import replace
from string import capwords
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from generators.catalog.biomes import BattleGround, biome_of
from generators.catalog.landmarks import Landmark
from generators.compass import STEPS
from generators.contract import Context, Draft, Surroundings
from generators.grids.masks import dilated
from generators.grids.noise import FULL, value_noise
from generators.map_schema import SQUARE_M
from generators.seeds import Stream
from generators.sites.battle import BattleOptions
from generators.sites.battle.battle_grid import BattleGrid
from generators.sites.battle.cliffs import raise_cliffs
from generators.sites.battle.landmarks import UNBUILT, break_up, place_landmark, place_ruin
from generators.sites.battle.terrain_layout import TerrainLayout, plan_terrain
from generators.sites.canvas import Canvas, beside
from generators.sites.land import GRASS, Land, land_of
from generators.sites.legend import CODE, Grid, Mask, code_of
from generators.sites.rerolls import with_old_heights
from generators.sites.stored_map import stored_map
from generators.wfc import stored_wfc

DEFAULT_SIZE = (32, 24)
_STEEPEST = 0.35
_EXTRA_LANDMARK_CHANCE = 0.5
"""The chance of a cart by the road, and of a landmark beside a bridge or a ford."""
_NATURAL = ("tree", "bush", "boulder", "rubble", "log")


class _Scene(NamedTuple):
    fixed: Grid
    """The terrain of each tile, with `UNBUILT` where the solver is free."""
    landmark: Landmark | None
    rise: Grid
    """The metres that cliffs add to each tile's height."""


def build_outdoors(
    seed: int, layout_seed: int, scene: str, options: BattleOptions, context: Context
) -> Draft:
    size, around = options.size or DEFAULT_SIZE, context.surroundings or Surroundings()
    above = biome_of(around.terrain, walkable=True)
    if above and above.water and scene not in ("bridge", "ford"):
        around = replace(around, sea=tuple(STEPS), river=(), roads=())
    land = land_of(around, options.biome)
    battle = BattleGrid(options.tiles("wilds"), size, options.pins_on(*size), context)
    # The solver lays grass in place of a ground for which it has no tile, such as snow.
    country = (
        land.country if battle.tiles_of(land.country.ground).any() else replace(land.country, ground=GRASS)
    )
    country = replace(country, cliffs=0) if options.tileset else country
    layout = plan_terrain(battle.shape, around, scene, layout_seed)
    fixed, landmark, rise = _fixed_terrain(layout, scene, country, around.slope, layout_seed)
    allowed = _allowed(battle, fixed, country)
    grid, canvas = battle.solve(allowed, seed, _weight_factors(battle, fixed, country, seed))
    free = canvas.editable & ~canvas.pinned
    if not options.tileset:  # Landmarks and cliffs use props for which the tile set has no tile.
        untiled = ~np.isin(fixed, [UNBUILT, *battle.codes]) & free
        canvas.terrain[untiled] = fixed[untiled]
        if not options.weights:
            bare = free & (canvas.terrain == CODE[country.ground])
            break_up(canvas.terrain, bare, country.details, Stream(seed, "details"))
    _cover_ground(canvas, free & (canvas.terrain == CODE[country.ground]), land, layout_seed)
    battle.connect(canvas, land.country.ground, "boulder")
    heights = _heights(canvas, around, country, layout_seed)
    data = stored_map(
        canvas.legend,
        canvas.terrain,
        theme="outdoors",
        wfc=stored_wfc(battle.tiles, grid, battle.pins),
        heightfield=with_old_heights(heights + battle.squares(rise), context),
        extra={"scene": scene, "lie": layout_seed, **land.stored()},
    )
    name = scene.capitalize() if scene != "wilds" else capwords(landmark.name) if landmark else country.title
    description = landmark.description if landmark and not options.tileset else ""
    return Draft(
        name=name, description=description, representation_type="battle_map", representation_data=data
    )


def _fixed_terrain(
    layout: TerrainLayout, scene: str, country: BattleGround, slope: tuple[float, float], seed: int
) -> _Scene:
    random = Stream(seed, "landmark")
    fixed, rise = np.full(layout.wet.shape, UNBUILT), np.zeros(layout.wet.shape, int)
    road, landmark, taken = layout.road, None, layout.wet | layout.shore | layout.road
    if scene == "ruin":
        footprint = place_ruin(fixed, ~dilated(layout.wet), seed)
        road, taken = road & ~footprint, taken | footprint
        fixed[(fixed == CODE["wall"]) & beside(road)] = CODE["rubble"]
    elif country.landmarks and (scene == "wilds" or random.chance(_EXTRA_LANDMARK_CHANCE)):
        landmark = place_landmark(fixed, ~taken, country.landmarks, random)
        if scene == "wilds":
            landmark = landmark or place_landmark(fixed, ~taken, ("waystone",), random)
    if country.landmarks and random.chance(_EXTRA_LANDMARK_CHANCE):
        place_landmark(fixed, ~taken & (fixed == UNBUILT), ("cart",), random, near=road)
    if random.chance(country.cliffs):
        face, ramps, rise = raise_cliffs(taken | (fixed != UNBUILT), slope, seed)
        fixed[face], fixed[ramps] = CODE["cliff"], CODE["scree"]
    fixed[fixed == CODE[GRASS]] = code_of(country.ground)
    pools = (value_noise(seed, "pools", fixed.shape, 4) < country.pools) & (fixed == UNBUILT)
    fixed[pools] = CODE["shallows"]
    fixed[layout.shore & (fixed == UNBUILT)] = CODE["sand"]
    fixed[road] = CODE["street"]
    fixed[layout.wet] = CODE["shallows"]
    ford = layout.crossing if scene == "bridge" else dilated(layout.crossing | layout.road)
    fixed[layout.wet & ~beside(~layout.wet) & ~ford] = CODE["water"]
    if scene == "bridge":
        fixed[layout.crossing] = CODE["bridge"]
    return _Scene(fixed, landmark, rise)


def _cover_ground(canvas: Canvas, ground: Mask, land: Land, seed: int) -> None:
    """Gives the open ground its biome's terrain, with patches of the landscape's. Wet patches are mud."""
    canvas.terrain[ground] = CODE[land.country.ground]
    if (patch := land.landscape.patch) and land.country.ground != "square":
        shape = canvas.terrain.shape
        noise = 3 * value_noise(seed, "patches", shape, 5) + value_noise(seed, "fringes", shape, 2)
        level = np.sort(noise, axis=None)[
            int((noise.size - 1) * min(1, max(0, land.landscape.patchiness)) / 2)
        ]
        canvas.terrain[ground & (noise < level)] = CODE["mud" if patch == "shallows" else patch]


def _allowed(battle: BattleGrid, fixed: Grid, country: BattleGround) -> Mask:
    """The tiles for each cell. Kept children get bare ground, and boulders may stand beside deep water."""
    ground = battle.tiles_of(country.ground)
    wild = ground | battle.tiles_of(*_NATURAL) | battle.custom_tiles()
    allowed: Mask = np.where((fixed == UNBUILT)[..., None], wild, fixed[..., None] == battle.codes)
    allowed[(fixed == UNBUILT) & battle.kept_tiles()] = ground
    allowed[(fixed == CODE["shallows"]) & beside(fixed == CODE["water"])] |= battle.tiles_of("boulder")
    allowed[~allowed.any(axis=2)] = ground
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
