"""Floods the height map from its border until the land share is the requested one.

A priority flood takes the lowest shore square first, so it leaves no ponds. While too much land is on
islands, large ones are joined to a continent by an isthmus, the others are lowered, and the flood is run
again.
"""

import heapq
from dataclasses import replace

import numpy as np

from generators.errors import CannotFit
from generators.grids.components import pieces, rooted
from generators.grids.distances import distance_to
from generators.grids.masks import Field, Ints, Mask, dilated, grow, marked, rim
from generators.grids.noise import blurred, coordinates, noise
from generators.jit import kernel
from generators.terrain.drainage import open_sea
from generators.worlds.allowed_tiles import TileDomains
from generators.worlds.continents import LandSketch, nth_highest, sketch
from generators.worlds.lines import connections
from generators.worlds.options import WorldOptions

LAND_TOLERANCE = 0.02
_OFFSHORE = 0.085
"""The greatest share of the land that lies on islands."""
_GREAT_ISLAND = 0.05
"""An island with more of the land than this is tied to its continent rather than sunk."""
_FLOOD_ROUNDS, _ISTHMUS_ROUNDS = 26, 4
_SQUARE_BITS = 16


def plan_land(
    seed: int, options: WorldOptions, domains: TileDomains, lakes: Mask, hoped: Mask, islands: Mask
) -> tuple[Mask, Field]:
    """Which squares are land, and how far above or below the shore each one lies, in tiles.

    The squares that are `hoped` for shape the land, but are not promised. The land keeps clear of `islands`.
    """
    dry_tiles = domains.traits.land
    wanted = round(options.land * lakes.size)
    if not options.coasts:
        return domains.can(dry_tiles), np.where(domains.can(dry_tiles), 0.5, -0.8)
    outline = sketch(seed, options, domains.must(dry_tiles) & ~islands | lakes, hoped & ~dilated(islands, 4))
    fray = noise(seed, "fray", coordinates(lakes.shape), 5, 2)
    if islands.any():
        outline = replace(outline, rise=np.minimum(outline.rise, distance_to(islands) - 7 + 2.5 * fray))
    _open_the_sea(domains, outline, lakes, fray)
    centres = _centres(outline, domains.can(dry_tiles))
    if not options.archipelago:
        _connect_land(domains, outline, centres, wanted, fray)
    dry, wet = domains.must(dry_tiles), domains.must(~dry_tiles)
    _check_room(options, dry, wet)
    rise = _bent(outline.rise, dry & ~islands | lakes, wet & ~lakes & ~rim(wet.shape, 2), fray)
    rise = _with_islands(seed, rise - nth_highest(rise, wanted), wet)
    for attempt in range(_FLOOD_ROUNDS):
        land = _land_left(rise, dry | centres, wet, wanted)
        strays = _too_many_islands(land & ~islands, centres, dry)
        if options.archipelago or not strays.any():
            break
        labels, sizes = pieces(strays)
        if attempt < _ISTHMUS_ROUNDS and (great := sizes[labels] > _GREAT_ISLAND * wanted).any():
            costs = 2 + np.maximum(-rise, 0) + 12 * rim(wet.shape, 5)
            necks = connections(great, rooted(land, centres), costs, ~wet)
            rise = _bent(rise, necks, np.zeros_like(wet), fray)
            if attempt:  # The sea broke the first neck, so this one is held.
                dry = dry | necks
            continue
        rise -= blurred(np.where(grow(strays), 0.3 + attempt * attempt / 8, 0.0), 1)
    rise -= nth_highest(np.where(wet, -np.inf, rise), int(land.sum()))
    rise[dilated(islands)] = 0  # A gentle shore is the one that noise frays most.
    return land, np.where(dilated(lakes), np.where(lakes, -0.8, 0.5), rise)


def _open_the_sea(domains: TileDomains, outline: LandSketch, lakes: Mask, fray: Field) -> None:
    """Requires water in the straits, and a channel from the sea to any water that is pinned inland."""
    water = ~domains.traits.land
    domains.require((outline.straits & domains.can(water), water))
    wet = domains.must(water) & ~lakes
    if (wet & ~open_sea(wet)).any():
        costs = 3 + np.maximum(outline.rise, 0) + 8 * np.abs(fray)
        domains.require((connections(wet, open_sea(wet), costs, domains.can(water)), water))


def _centres(outline: LandSketch, possible: Mask) -> Mask:
    """The highest square of each land mass."""
    heights = np.where(possible, np.rint(outline.rise * 100), -np.inf)
    tops = (np.argmax(np.where(outline.owner == each, heights, -np.inf)) for each in np.unique(outline.owner))
    return marked(possible.shape, (divmod(int(top), possible.shape[1])[::-1] for top in tops)) & possible


def _connect_land(domains: TileDomains, outline: LandSketch, centres: Mask, wanted: int, fray: Field) -> None:
    """Requires an isthmus from all required land to a continent, if the land share allows it."""
    tiles = domains.traits.land
    dry = domains.must(tiles)
    if dry.any():
        costs = 2 + np.maximum(2 - outline.rise, 0) + 6 * np.abs(fray)
        necks = connections(dry, centres, costs, domains.can(tiles))
        if np.count_nonzero(dry | necks) <= wanted + LAND_TOLERANCE * dry.size - 1:
            domains.require((necks, tiles))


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
    """The field raised around `dry` and lowered around `wet`."""
    if dry.any():
        rise = np.maximum(rise, 2.2 + 2.2 * fray - distance_to(dry))
    if wet.any():
        rise = np.minimum(rise, 1.5 * distance_to(wet) - 1.6 + 2 * fray)
    return rise


def _with_islands(seed: int, rise: Field, wet: Mask) -> Field:
    """The field with chains of islands added offshore, along the zero lines of a noise field."""
    at = coordinates(rise.shape)
    offshore = distance_to(rise > 0)
    arcs = 1 - 4 * np.abs(noise(seed, "arcs", at, 26, 1))
    peaks = 3 * noise(seed, "islands", at, 4.2, 2) - 1.3 + 1.1 * np.maximum(arcs, -0.6)
    peaks -= 3 / (0.2 + np.square(offshore)) + 1.5 / (0.2 + np.square(distance_to(wet))) + offshore / 30
    return np.asarray(np.maximum(rise, peaks))


def _land_left(rise: Field, dry: Mask, wet: Mask, wanted: int) -> Mask:
    """The land mask after flooding from `wet`, but never `dry`, until `wanted` squares are left."""
    ranks = np.rint(np.clip(rise, -1e4, 1e4) * 1000).astype(np.int32)
    flooding = int(np.count_nonzero(~wet)) - wanted
    sea = np.flatnonzero(open_sea(wet)).astype(np.int32)
    flooded = _flood(ranks.ravel(), wet.flatten(), (dry | wet).ravel(), sea, wet.shape[1], flooding)
    return ~flooded.reshape(wet.shape)


def _too_many_islands(land: Mask, centres: Mask, dry: Mask) -> Mask:
    """The largest islands that must shrink for the continents to hold their share."""
    labels, sizes = pieces(land)
    sizes[labels[centres]] = 0
    excess = int(sizes.sum()) - int(_OFFSHORE * np.count_nonzero(land))
    order = np.argsort(-sizes, kind="stable")
    before = np.cumsum(sizes[order]) - sizes[order]
    return np.isin(labels, order[before < excess]) & land & ~dry


@kernel
def _flood(ranks: Ints, water: Mask, fixed: Mask, sea: Ints, width: int, count: int) -> Mask:
    """Adds `count` squares to the flat mask `water`, always the lowest one beside the sea."""
    frontier = [(-1 << 48) + int(square) for square in sea]
    while frontier and count > 0:
        square = heapq.heappop(frontier) & (1 << _SQUARE_BITS) - 1
        count -= not water[square]
        water[square] = True
        for other in (square - 1, square + 1, square - width, square + width):
            wraps = abs(other % width - square % width) > 1
            if 0 <= other < len(ranks) and not wraps and not fixed[other]:
                fixed[other] = True
                heapq.heappush(frontier, (int(ranks[other]) << _SQUARE_BITS) + other)
    return water
