"""Places ruins, and the catalog's landmarks, on an outdoor battle map."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from generators.catalog.landmarks import LANDMARKS, Landmark
from generators.compass import STEPS
from generators.contract import Context
from generators.grids.noise import value_noise, white_noise
from generators.seeds import Stream
from generators.sites.battle.battle_grid import BattleGrid
from generators.sites.battle.ruin_plan import allowed_tiles, plan_floor
from generators.sites.canvas import WALL, beside, cells_of
from generators.sites.legend import CODE, Grid, Mask, code_of, known
from generators.wfc import load_tileset

UNBUILT = -1
"""In a grid of fixed terrain, a tile that is left to the solver."""
_WIDEST_LAWN = 9


def place_landmark(
    built: Grid, free: Mask, names: Sequence[str], random: Stream, near: Mask | None = None
) -> Landmark | None:
    """Draws one of the named landmarks on free ground, `near` some squares or else near the middle.

    If the one that is chosen does not fit, the others are tried. Returns the one that was drawn.
    """
    for name in dict.fromkeys(random.shuffled(names)):
        landmark = LANDMARKS[known(name, LANDMARKS, "landmark")]
        codes = {symbol: code_of(prop) for symbol, prop in landmark.symbols.items()}
        rows = [row.ljust(max(map(len, landmark.rows))) for row in landmark.rows]
        drawing = np.array([[codes.get(symbol, UNBUILT) for symbol in row] for row in rows])
        drawing = np.rot90(drawing, random.below(4))
        height, width = drawing.shape
        fits = ndimage.minimum_filter(free, (height + 2, width + 2), mode="constant")
        if near is not None:
            fits &= ndimage.maximum_filter(near, (height + 4, width + 4), mode="constant")
        if spots := cells_of(fits):
            spots.sort(key=lambda spot: abs(2 * spot[0] - free.shape[1]) + abs(2 * spot[1] - free.shape[0]))
            x, y = random.choice(spots[: 1 + len(spots) // 4])
            window = built[y - height // 2 :, x - width // 2 :][:height, :width]
            window[drawing != UNBUILT] = drawing[drawing != UNBUILT]
            return landmark
    return None


def break_up(terrain: Grid, bare: Mask, names: Sequence[str], random: Stream) -> None:
    """Draws small landmarks until no square of `_WIDEST_LAWN` a side is wholly `bare`."""
    reach = _WIDEST_LAWN // 2
    lawns = ndimage.minimum_filter(bare, _WIDEST_LAWN, mode="constant")
    for x, y in random.shuffled(cells_of(lawns)):
        window = np.s_[y - reach : y + reach + 1, x - reach : x + reach + 1]
        if bare[window].all():
            before = terrain[window].copy()
            place_landmark(terrain[window], bare[window], names, random)
            bare[window] &= terrain[window] == before


def place_ruin(built: Grid, dry: Mask, seed: int) -> Mask:
    """Solves a building with the interior's tiles, removes 30% of its walls by noise, and draws it.

    It goes where most of it is on dry land, near the middle. Returns its footprint.
    """
    random = Stream(seed, "ruin")
    height, width = (max(7, side * random.between(58, 72) // 100) for side in dry.shape)
    battle = BattleGrid(load_tileset("interior"), (width, height), (), Context())
    door = random.choice(list(STEPS))
    plan = plan_floor((width, height), door, random.uniform(0.4, 0.65), random)
    standing = battle.solve(allowed_tiles(plan, battle), seed)[1].terrain
    walls = standing != CODE["floor"]
    decay = (3 * value_noise(seed, "decay", walls.shape, 5) + white_noise(seed, "frost", walls.shape)) // 4
    fallen = walls & ((decay >= np.sort(decay[walls])[walls.sum() * 7 // 10]) | plan.door)
    rooms = ndimage.label(~walls)[0]
    for room in range(1, rooms.max() + 1):
        if not (beside(rooms == room) & fallen).any():
            x, y = random.choice(cells_of(beside(rooms == room) & walls))
            fallen[y, x] = True
    ruin = np.where(walls & ~fallen, WALL, np.where(decay < 150, CODE["floor"], UNBUILT))
    spilt = beside(fallen) & ~(walls & ~fallen) & (white_noise(seed, "spill", walls.shape) < 120)
    ruin[spilt] = CODE["rubble"]
    _raise_columns(ruin, plan.hall, decay)

    sums = np.pad(dry.cumsum(0).cumsum(1), ((1, 0), (1, 0)))  # A summed-area table.
    on_dry = sums[height:, width:] - sums[:-height, width:] - sums[height:, :-width] + sums[:-height, :-width]
    rows, columns = np.indices(on_dry.shape)
    off_centre = abs(2 * rows + 1 - len(rows)) + abs(2 * columns + 1 - rows.shape[1])
    score = (2 * on_dry - off_centre)[1:-1, 1:-1]
    y, x = (1 + int(each) for each in np.unravel_index(score.argmax(), score.shape))
    footprint = np.zeros_like(dry)
    footprint[y : y + height, x : x + width] = True
    built[footprint] = ruin.ravel()
    built[~dry] = UNBUILT
    return footprint


def _raise_columns(ruin: Grid, hall: Mask, decay: Grid) -> None:
    rows, columns = np.nonzero(hall)
    if min(np.ptp(rows), np.ptp(columns)) < 4:
        return
    inner = [(low + 1, high - 1) for low, high in ((rows.min(), rows.max()), (columns.min(), columns.max()))]
    lengthwise = int(np.ptp(columns) > np.ptp(rows))
    (first, last), sides = inner[lengthwise], inner[1 - lengthwise]
    for along in range(first + (last - first) % 3 // 2, last + 1, 3):
        for side in sides:
            at = (side, along) if lengthwise else (along, side)
            ruin[at] = CODE["pillar" if decay[at] < 160 else "rubble"]
    centrepiece = ("altar", "well", "statue")[decay[rows[0], columns[0]] % 3]
    ruin[(rows.min() + rows.max()) // 2, (columns.min() + columns.max()) // 2] = CODE[centrepiece]
