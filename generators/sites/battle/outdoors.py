"""A scene in the open: a bridge, a ford, a ruin or the wilds, in the country that lies around it."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from generators.compass import STEPS
from generators.contract import Context, Draft, Surroundings
from generators.grids.masks import dilated
from generators.grids.noise import FULL, value_noise
from generators.map_schema import SQUARE_M
from generators.seeds import Stream
from generators.sites.battle import BattleOptions
from generators.sites.battle.battle_grid import Board
from generators.sites.battle.landmarks import UNBUILT, place_landmark, place_ruin
from generators.sites.battle.terrain_layout import Lie, plan_lie
from generators.sites.canvas import Canvas, beside
from generators.sites.legend import CODE, Grid, Mask
from generators.sites.rerolls import with_old_heights
from generators.sites.stored_map import stored_map
from generators.wfc import stored_wfc

DEFAULT_SIZE = (32, 24)
_STEEPEST = 0.35


@dataclass(frozen=True)
class _Country:
    """How a biome scales the weights of what grows or lies in it."""

    title: str
    words: tuple[str, ...]
    """Parts of the names of terrains that are this biome."""
    tree: float
    bush: float
    rock: float
    relief: int
    """Metres from hollow to knoll."""
    ground: str = "grass"
    pools: int = 0
    """The ground lower than this, of `FULL`, lies under water."""


_COUNTRIES = {
    "forest": _Country("Forest", ("forest", "wood", "jungle", "taiga", "tree"), 3.2, 1.3, 0.06, 1),
    "hills": _Country("Hillside", ("hill", "moor", "highland", "tundra"), 0.4, 0.7, 0.9, 4),
    "mountains": _Country("Mountainside", ("mount", "peak", "rock", "volcan", "crag"), 0.14, 0.15, 2.2, 7),
    "swamp": _Country("Marsh", ("swamp", "marsh", "fen", "bog", "mire"), 0.6, 1.5, 0, 0, pools=104),
    "desert": _Country("Desert", ("desert", "dune", "sand", "waste"), 0, 0.12, 0.35, 2, "sand"),
    "town": _Country("Street", ("street", "square", "dock", "gate"), 0.05, 0, 0, 0, "square"),
    "plains": _Country("Open Country", (), 0.3, 0.8, 0.12, 1),
}
_NATURAL = ("tree", "bush", "boulder", "rubble", "log")


def build_outdoors(seed: int, lie_seed: int, scene: str, options: BattleOptions, context: Context) -> Draft:
    size, land = options.size or DEFAULT_SIZE, context.surroundings or Surroundings()
    if land.terrain in ("ocean", "coast", "lake") and scene not in ("bridge", "ford"):
        land = replace(land, sea=tuple(STEPS), river=(), roads=())
    biome: str = options.biome or next(
        name for name, each in _COUNTRIES.items() if not each.words or _names(each, land.terrain)
    )
    country = _COUNTRIES[biome]
    board = Board(options.tiles("wilds"), size, options.pins_on(*size), context)
    lie = plan_lie(board.shape, land, scene, lie_seed)
    settled, landmark = _settle(lie, scene, biome, lie_seed)
    allowed = _allowed(board, settled, country)
    grid, canvas = board.solve(allowed, seed, _leaning(board, settled, country, seed))
    board.make_whole(canvas, country.ground, "boulder")
    data = stored_map(
        canvas.legend,
        canvas.terrain,
        theme="outdoors",
        wfc=stored_wfc(board.tiles, grid, board.pins),
        heightfield=with_old_heights(_heights(canvas, land, country, lie_seed), context),
        extra={"scene": scene, "lie": lie_seed, "biome": biome},
    )
    name = scene.capitalize() if scene != "wilds" else landmark.title() if landmark else country.title
    return Draft(name=name, representation_type="battle_map", representation_data=data)


def _names(country: _Country, terrain: str) -> bool:
    return any(word in terrain.lower() for word in country.words)


def _settle(lie: Lie, scene: str, biome: str, seed: int) -> tuple[Grid, str | None]:
    """The terrain that the scene fixes on each tile, with `UNBUILT` where the solver is free."""
    random, country = Stream(seed, "landmark"), _COUNTRIES[biome]
    settled = np.full(lie.wet.shape, UNBUILT)
    road, landmark = lie.road, None
    if scene == "ruin":
        footprint = place_ruin(settled, ~dilated(lie.wet), seed)
        road = road & ~footprint
        settled[(settled == CODE["wall"]) & beside(road)] = CODE["rubble"]
    elif random.chance(0.8 if scene == "wilds" else 0.3):
        landmark = place_landmark(settled, ~(lie.wet | lie.shore | road), biome, random)
    settled[settled == CODE["grass"]] = CODE[country.ground]
    pools = (value_noise(seed, "pools", settled.shape, 4) < country.pools) & (settled == UNBUILT)
    settled[pools] = CODE["shallows"]
    settled[lie.shore & (settled == UNBUILT)] = CODE["sand"]
    settled[road] = CODE["street"]
    settled[lie.wet] = CODE["shallows"]
    ford = lie.crossing if scene == "bridge" else dilated(lie.crossing | lie.road)
    settled[lie.wet & ~beside(~lie.wet) & ~ford] = CODE["water"]
    if scene == "bridge":
        settled[lie.crossing] = CODE["bridge"]
    return settled, landmark


def _allowed(board: Board, settled: Grid, country: _Country) -> Mask:
    """Growth keeps off the kept children. Rocks may stand in a river, but not in its ford."""
    ground = board.showing(country.ground)
    wild = ground | board.showing(*_NATURAL) | board.unknown()
    allowed: Mask = np.where((settled == UNBUILT)[..., None], wild, settled[..., None] == board.codes)
    allowed[(settled == UNBUILT) & board.kept_tiles()] = ground
    allowed[(settled == CODE["shallows"]) & beside(settled == CODE["water"])] |= board.showing("boulder")
    allowed[~allowed.any(axis=2)] = wild
    return allowed


def _leaning(board: Board, settled: Grid, country: _Country, seed: int) -> NDArray[np.float64]:
    """Trees stand in groves and rocks in outcrops. Bushes like a grove's edge and the waterside."""
    grove, outcrop = (
        (value_noise(seed, label, board.shape, span) / (FULL / 2))
        for label, span in (("groves", 6), ("outcrops", 4))
    )
    grove, outcrop = grove * grove * grove, outcrop * outcrop * outcrop * outcrop
    waterside = beside(settled == CODE["shallows"])
    verge = np.where(dilated((settled != UNBUILT) & (settled != CODE["shallows"])), 0.15, 1.0)
    factors = {
        "tree": country.tree * grove * verge,
        "bush": country.bush * (0.25 + 0.6 * grove + 1.5 * waterside) * verge,
        "log": country.tree * 0.12 * verge,
        "boulder": np.where(settled == UNBUILT, country.rock * outcrop * 0.5 * verge, 0.04),
        "rubble": country.rock * outcrop * 0.6,
        country.ground: 1.0 if country.ground == "grass" else 10.0,
    }
    leaning = np.ones((*board.shape, len(board.codes)))
    for name, factor in factors.items():
        leaning[..., board.showing(name)] = np.asarray(factor)[..., None]
    return leaning


def _heights(canvas: Canvas, land: Surroundings, country: _Country, seed: int) -> Grid:
    """Whole metres: the slope of the map above, with knolls."""
    shape = canvas.terrain.shape
    rows, columns = np.indices(shape)
    east, south = (round(max(-_STEEPEST, min(_STEEPEST, each)) * SQUARE_M * FULL) for each in land.slope)
    rise = east * (columns - shape[1] // 2) + south * (rows - shape[0] // 2)
    rise += country.relief * (value_noise(seed, "knolls", shape, 8) - FULL // 2)
    heights: Grid = land.height + (rise + FULL // 2) // FULL
    return heights
