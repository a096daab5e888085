"""Lets the sea into a sketch until exactly the land that was asked for is left."""

import heapq

import numpy as np

from generators.errors import CannotFit
from generators.grids.masks import Field, Ints, Mask, dilated, distance_to, grow, marked, pieces, rim, rooted
from generators.grids.noise import blurred, coordinates, noise
from generators.jit import kernel
from generators.terrain.drainage import open_sea
from generators.worlds.allowed_tiles import Demands
from generators.worlds.continents import Outline, level_for, sketch
from generators.worlds.lines import ties
from generators.worlds.options import WorldOptions

LAND_TOLERANCE = 0.02
_OFFSHORE = 0.085
"""The greatest share of the land that lies on islands."""
_GREAT_ISLAND = 0.05
"""An island with more of the land than this is tied to its continent rather than sunk."""
_SINKINGS, _TYINGS = 26, 4
_SQUARE_BITS = 16


def plan_land(
    seed: int, options: WorldOptions, demands: Demands, lakes: Mask, hoped: Mask
) -> tuple[Mask, Field]:
    """Which squares are land, and how far above or below the shore each one lies, in tiles.

    The squares that are `hoped` for shape the land, but are not promised.
    """
    dry_tiles = demands.palette.land
    wanted = round(options.land * lakes.size)
    outline = sketch(seed, options, demands.must(dry_tiles) | lakes, hoped)
    fray = noise(seed, "fray", coordinates(lakes.shape), 5, 2)
    _open_the_sea(demands, outline, lakes, fray)
    hearts = _hearts(outline, demands.can(dry_tiles))
    if not options.archipelago:
        _gather_the_land(demands, outline, hearts, wanted, fray)
    dry, wet = demands.must(dry_tiles), demands.must(~dry_tiles)
    _check_room(options, dry, wet)
    rise = _bent(outline.rise, dry | lakes, wet & ~lakes & ~rim(wet.shape, 2), fray)
    rise = _with_islands(seed, rise - level_for(rise, wanted), wet)
    for sinking in range(_SINKINGS):
        land = _land_left(rise, dry | hearts, wet, wanted)
        strays = _too_many_islands(land, hearts, dry)
        if options.archipelago or not strays.any():
            break
        labels, sizes = pieces(strays)
        if sinking < _TYINGS and (great := sizes[labels] > _GREAT_ISLAND * wanted).any():
            costs = 2 + np.maximum(-rise, 0) + 12 * rim(wet.shape, 5)
            necks = ties(great, rooted(land, hearts), costs, ~wet)
            rise = _bent(rise, necks, np.zeros_like(wet), fray)
            if sinking:  # The sea broke the first neck, so this one is held.
                dry = dry | necks
            continue
        rise -= blurred(np.where(grow(strays), 0.3 + sinking * sinking / 8, 0.0), 1)
    rise -= level_for(np.where(wet, -np.inf, rise), int(land.sum()))
    return land, np.where(dilated(lakes), np.where(lakes, -0.8, 0.5), rise)


def _open_the_sea(demands: Demands, outline: Outline, lakes: Mask, fray: Field) -> None:
    """Part the land masses, and lead an arm of the sea to any water that is pinned inland."""
    water = ~demands.palette.land
    demands.require((outline.straits & demands.can(water), water))
    wet = demands.must(water) & ~lakes
    if (wet & ~open_sea(wet)).any():
        costs = 3 + np.maximum(outline.rise, 0) + 8 * np.abs(fray)
        demands.require((ties(wet, open_sea(wet), costs, demands.can(water)), water))


def _hearts(outline: Outline, possible: Mask) -> Mask:
    """The highest square of each land mass."""
    heights = np.where(possible, np.rint(outline.rise * 100), -np.inf)
    tops = (np.argmax(np.where(outline.owner == each, heights, -np.inf)) for each in np.unique(outline.owner))
    return marked(possible.shape, (divmod(int(top), possible.shape[1])[::-1] for top in tops)) & possible


def _gather_the_land(demands: Demands, outline: Outline, hearts: Mask, wanted: int, fray: Field) -> None:
    """Join whatever must be land to its continent, if there is land enough for that."""
    tiles = demands.palette.land
    dry = demands.must(tiles)
    if dry.any():
        costs = 2 + np.maximum(2 - outline.rise, 0) + 6 * np.abs(fray)
        necks = ties(dry, hearts, costs, demands.can(tiles))
        if np.count_nonzero(dry | necks) <= wanted + LAND_TOLERANCE * dry.size - 1:
            demands.require((necks, tiles))


def _check_room(options: WorldOptions, dry: Mask, wet: Mask) -> None:
    least, most = np.count_nonzero(dry) / dry.size, 1 - np.count_nonzero(wet) / wet.size
    if least > options.land + LAND_TOLERANCE:
        raise CannotFit(
            f"The pins, features and kept places need {least:.0%} of the map as land, and land is "
            f"{options.land:g}. Raise land, or ask for fewer."
        )
    if most < options.land - LAND_TOLERANCE:
        raise CannotFit(
            f"The border of sea, the straits and any pinned water leave {most:.0%} of the map for land, and "
            f"land is {options.land:g}. Lower land, or ask for a larger map."
        )


def _bent(rise: Field, dry: Mask, wet: Mask, fray: Field) -> Field:
    """The sketch with ground around what must be land, and open water around what must be sea."""
    if dry.any():
        rise = np.maximum(rise, 2.2 + 2.2 * fray - distance_to(dry))
    if wet.any():
        rise = np.minimum(rise, 1.5 * distance_to(wet) - 1.6 + 2 * fray)
    return rise


def _with_islands(seed: int, rise: Field, wet: Mask) -> Field:
    """Chains of islands where a winding line of weak crust crosses the sea."""
    at = coordinates(rise.shape)
    offshore = distance_to(rise > 0)
    arcs = 1 - 4 * np.abs(noise(seed, "arcs", at, 26, 1))
    peaks = 3 * noise(seed, "islands", at, 4.2, 2) - 1.3 + 1.1 * np.maximum(arcs, -0.6)
    peaks -= 3 / (0.2 + np.square(offshore)) + 1.5 / (0.2 + np.square(distance_to(wet))) + offshore / 30
    return np.asarray(np.maximum(rise, peaks))


def _land_left(rise: Field, dry: Mask, wet: Mask, wanted: int) -> Mask:
    ranks = np.rint(np.clip(rise, -1e4, 1e4) * 1000).astype(np.int32)
    flooding = int(np.count_nonzero(~wet)) - wanted
    sea = np.flatnonzero(open_sea(wet)).astype(np.int32)
    flooded = _flood(ranks.ravel(), wet.flatten(), (dry | wet).ravel(), sea, wet.shape[1], flooding)
    return ~flooded.reshape(wet.shape)


def _too_many_islands(land: Mask, hearts: Mask, dry: Mask) -> Mask:
    """The largest islands that must shrink for the continents to hold their share."""
    labels, sizes = pieces(land)
    sizes[labels[hearts]] = 0
    excess = int(sizes.sum()) - int(_OFFSHORE * np.count_nonzero(land))
    order = np.argsort(-sizes, kind="stable")
    before = np.cumsum(sizes[order]) - sizes[order]
    return np.isin(labels, order[before < excess]) & land & ~dry


@kernel
def _flood(ranks: Ints, water: Mask, fixed: Mask, sea: Ints, width: int, count: int) -> Mask:
    """Spread the sea over `count` more squares, the lowest beside it first. So it leaves no ponds."""
    frontier = [(-1 << 48) + int(square) for square in sea]
    while frontier and count > 0:
        square = heapq.heappop(frontier) & (1 << _SQUARE_BITS) - 1
        count -= not water[square]
        water[square] = True
        for other in (square - 1, square + 1, square - width, square + width):
            if 0 <= other < len(ranks) and not fixed[other]:
                fixed[other] = True
                heapq.heappush(frontier, (int(ranks[other]) << _SQUARE_BITS) + other)
    return water
