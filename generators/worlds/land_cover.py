"""Plans each square's height and rain, and turns that plan into the solver's weights."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from generators.grids.distances import distance_to
from generators.grids.masks import Field, Ints, Mask, dilated, grow, marked, rim
from generators.grids.noise import blurred, coordinates, noise
from generators.seeds import Stream
from generators.terrain.climate import in_climates, latitudes
from generators.terrain.drainage import open_sea
from generators.terrain.landscape import edges, inland_sides
from generators.worlds.allowed_tiles import TileDomains
from generators.worlds.basins import basins
from generators.worlds.continents import nth_highest
from generators.worlds.rainfall import rainfall
from generators.worlds.ranges import Spine, natural_spines, saddles, uplift
from generators.worlds.tile_traits import Band, TileTraits

_PEAKS_FOR_WEIGHT, _HILLS_FOR_WEIGHT = 0.52, 0.95
"""A band's share of the land, for each share of the land tiles' weight that its tiles have."""
_RANGE_WIDTH = 1.9
_USUAL_LAND = 1100
"""In tiles. On more land than this, ranges are broader as well as longer."""
_UNPLANNED = 1e-5


@dataclass(frozen=True)
class TerrainPlan:
    """The intended terrain of each square, which the solver follows as far as the tile rules allow."""

    land: Mask
    bands: Ints
    heights: Field
    moisture: Field
    spines: list[Spine]
    passes: Field


def plan_cover(
    seed: int, domains: TileDomains, land: Mask, given: list[Spine], low_land: Mask
) -> TerrainPlan:
    """Plans ranges, hills, sea depths, heights and rain for this land. New ranges avoid `low_land`."""
    traits, at = domains.traits, coordinates(land.shape)
    peak_tiles = traits.bands == Band.PEAK
    peaks = round(_share(traits, Band.PEAK) * _PEAKS_FOR_WEIGHT * np.count_nonzero(land))
    hills = round(_share(traits, Band.HILL) * _HILLS_FOR_WEIGHT * np.count_nonzero(land))
    pinned, room = domains.must(peak_tiles), ~grow(~land, 2) & domains.can(peak_tiles)
    breadth = max(sqrt(sqrt(np.count_nonzero(land) / _USUAL_LAND)), 1)
    length = round(peaks / _RANGE_WIDTH / breadth)
    free = room & ~grow(low_land, 2) & ~rim(land.shape)  # Else a range that meets an edge runs along it.
    spines = [*given, *natural_spines(seed, free, given, pinned, length, breadth)]
    passes = saddles(seed, spines, land.shape)
    lift = uplift(seed, spines, pinned, breadth, inland=bool(inland_sides(domains.coasts))) * (
        1 - 0.45 * passes
    )
    crests = marked(land.shape, (square for spine in spines for square in spine.line))
    high = pinned | crests | _top(lift, room & (lift > 0.7), peaks)
    rolling = lift + 0.4 * noise(seed, "uplands", at, 7, 3, 0.6)
    hilly = grow(high) | _top(rolling, ~grow(~land), peaks + hills)

    sea, offshore = open_sea(~land), distance_to(land)
    depth = offshore / np.clip(1.3 + 1.6 * noise(seed, "shelf", at, 10, 2), 0.6, 3)
    deep = sea & ~dilated(land) & (depth > 1)
    bands = np.select([high, hilly, land, deep], [Band.PEAK, Band.HILL, Band.LOW, Band.DEEP], Band.SHALLOW)
    upland = 400 * blurred(hilly * (0.6 + np.maximum(rolling, 0)), 1) + 1600 * high * lift * lift
    lowland, valleys = basins(
        seed, sea | _gates(seed, domains, land & ~hilly), ~land & ~sea, blurred(lift, 2) + hilly / 4
    )
    heights = np.where(sea, -np.minimum(70 * depth * depth, 900 + 20 * depth), lowland + upland)
    return TerrainPlan(
        land, bands.astype(np.int32), heights, rainfall(seed, land, heights, valleys), spines, passes
    )


def _gates(seed: int, domains: TileDomains, lowland: Mask) -> Mask:
    """The squares on inland edges to which the land slopes: one, or two on a map with no sea."""
    random, shape = Stream(seed, "gates"), lowland.shape
    gates = []
    for side in random.shuffled(inland_sides(domains.coasts))[: 1 if domains.coasts else 2]:
        edge = edges(shape, [side])
        squares = np.argwhere(edge & lowland if (edge & lowland).any() else edge).tolist()
        gates.append(squares[int(len(squares) * random.uniform(0.25, 0.75))][::-1])
    return marked(shape, gates)


def _share(traits: TileTraits, band: Band) -> float:
    weights = traits.tiles.weights
    return sum(weights[traits.bands == band].tolist()) / (sum(weights[traits.land].tolist()) or 1)


def _top(field: Field, within: Mask, count: int) -> Mask:
    """About `count` of the squares `within`: those where the field is highest."""
    whole = np.where(within, np.rint(field * 10_000), -np.inf)
    return within & (whole >= nth_highest(whole, count)) & (count > 0)


def suited_squares(seed: int, traits: TileTraits, land: Mask, climate: tuple[str, str]) -> Mask:
    """[y, x, tile]: where each tile may be laid unasked. One that names no climate may lie anywhere."""
    suited = np.ones((*land.shape, len(traits.bands)), dtype=bool)
    for index, tile in enumerate(traits.tiles.tiles):
        if tile.climate:
            suited[..., index] = in_climates(latitudes(seed, land, climate), climate, tile.climate)
    return suited


def tile_weights(seed: int, traits: TileTraits, plan: TerrainPlan, suited: Mask) -> Field:
    """The solver's weights, [y, x, tile]: highest for the planned tile, then for those planned nearby."""
    planned = np.zeros((*plan.land.shape, len(traits.bands)))
    for band in Band:
        squares = plan.bands == band
        for tile, chosen in _divided(seed, traits, plan, _tiles_for(traits, band), squares, suited):
            planned[..., tile] += chosen
    for tile in range(planned.shape[2]):
        near = blurred(planned[..., tile], 1)
        planned[..., tile] += near * near * near * 0.6
    least = np.where(traits.bands == Band.LOW, 10 * _UNPLANNED, _UNPLANNED)
    return np.asarray(np.maximum(np.rint(planned * 1000) / 1000, least))


def _tiles_for(traits: TileTraits, band: Band) -> list[int]:
    """The tiles that may be chosen in a band, or in the nearest band that has any: the choosiest first."""
    weights = traits.tiles.weights
    usable = [tile for tile in np.flatnonzero(traits.land == (band >= Band.LOW)).tolist() if weights[tile]]
    gap = min((abs(traits.bands[tile] - band) for tile in usable), default=0)
    nearest = (tile for tile in usable if abs(traits.bands[tile] - band) == gap)
    return sorted(nearest, key=lambda tile: (not traits.tiles.tiles[tile].climate, weights[tile]))


def _divided(
    seed: int, traits: TileTraits, plan: TerrainPlan, tiles: list[int], squares: Mask, suited: Mask
) -> list[tuple[int, Mask]]:
    """Divides the squares among the tiles by weight. Each takes those nearest its moisture and height."""
    weights, shares = traits.tiles.weights.tolist(), []
    for index, tile in enumerate(tiles[:-1]):
        rest = tiles[index + 1 :]
        wetter = traits.moisture[tile] - sum(traits.moisture[rest].tolist()) / len(rest)
        usual = sum(traits.heights[rest].tolist()) / len(rest)
        higher = (traits.heights[tile] - usual) / (abs(traits.heights[tile]) + abs(usual) + 1)
        suits = wetter / 30 * plan.moisture / 100
        suits += higher * abs(higher) * 3 * plan.heights / (np.abs(plan.heights) + abs(usual) + 1) / 2
        patches = noise(seed, f"patches {traits.tiles.names[tile]}", coordinates(squares.shape), 5.5, 2)
        suits += 0.36 * patches
        share = weights[tile] / sum(weights[each] for each in tiles[index:])
        room = squares & suited[..., tile]
        chosen = _top(suits, room, round(share * np.count_nonzero(room)))
        shares.append((tile, chosen))
        squares = squares & ~chosen
    return shares + [(tile, squares) for tile in tiles[-1:]]
