"""Classifies each side of each tile from its drawing, and tells which tiles fit a plan."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from generators.grids.noise import FULL, white_noise
from generators.sites.dungeon.plan.tile_plan import CORRIDOR, FIXED, FREE, OPEN, ROCK, ROOM, SECRET, TilePlan
from generators.sites.legend import CODE, Grid, Legend, Mask
from generators.sites.tile_solver import tagged
from generators.wfc import TileSet

STYLES = ("square", "narrow", "octagon", "vault", "niched", "round")
"""Tile tags. Each planned room is built from the tiles of one style and from the tiles that have none."""

ANY_STYLE = len(STYLES)
_SQUARE, _ROUND = STYLES.index("square"), STYLES.index("round")
_CHOICES = np.arange(ROCK, (ROCK | OPEN) + 1)
"""Every combination of side flags that a plan may hold."""
_EDGES = (np.s_[:, 0], np.s_[:, :, -1], np.s_[:, -1], np.s_[:, :, 0])


@lru_cache(maxsize=8)
def shapes_of(tiles: TileSet) -> "TileShapes":
    return TileShapes(tiles)


class TileShapes:
    """What the drawings say about each tile, so that a user's own set needs no tags."""

    def __init__(self, tiles: TileSet) -> None:
        legend, side = Legend(tiles.legend), tiles.cells_per_tile
        blocks = legend.paint(tiles, np.arange(len(tiles.tiles))[:, None]).reshape(-1, side, side)
        ground = legend.walkable[blocks]
        edges = np.stack([ground[edge] for edge in _EDGES], axis=1)
        self.sides = np.where(
            edges[..., 0] | edges[..., -1], OPEN, np.where(edges.any(axis=2), CORRIDOR, ROCK)
        )
        self.corners: Mask = ground[:, :: max(1, side - 1), :: max(1, side - 1)]
        """Whether the ground is open in each corner, as [tile, south, east]."""
        self.stairs = {name: (blocks == CODE[name]).any(axis=(1, 2)) for name in ("stairs_up", "stairs_down")}
        styled = np.array([tagged(tiles, style) for style in STYLES])
        styles = np.vstack([styled | ~styled.any(axis=0), np.ones_like(styled[0])])
        self._by_style_and_sides = styles
        for side in self.sides.T:
            suited = (_CHOICES[:, None] & side) > 0
            self._by_style_and_sides = (self._by_style_and_sides[:, None] & suited).reshape(-1, len(side))
        turning = (self.sides == OPEN).sum(axis=1) == 2
        likeliest = np.array([tiles.weights[style & turning].max(initial=0) for style in styled])
        self.style_weights = np.ceil(likeliest / (likeliest.max() or 1) * FULL).astype(np.int64)
        """A style is as likely as its likeliest corner."""

    def enclose(self, allowed: Mask) -> None:
        """Removes from `allowed`, which is [y, x, tile], the tiles that open off the map's edge."""
        for side, edge in enumerate((allowed[0], allowed[:, -1], allowed[-1], allowed[:, 0])):
            shut = self.sides[:, side] == ROCK
            edge &= shut if shut.any() else True

    def fitting(self, plan: TilePlan, styles: Grid) -> Mask:
        """The tiles whose sides are as planned, in their plot's style, as [y, x, tile]."""
        sides, owner = plan.grid(plan.sides), plan.grid(plan.owner)
        rows = np.where(owner >= 0, styles.take(owner, mode="clip"), ANY_STYLE)
        for side in range(4):
            rows = rows * len(_CHOICES) + (sides[..., side] - ROCK)
        return self._by_style_and_sides.take(rows, axis=0)


def choose_styles(
    plan: TilePlan, shapes: TileShapes, loose: Mask, kept_styles: dict[int, int], seed: int
) -> Grid:
    """Draws a style for each plot. Mirrored plots share one, and a corridor in a corner needs `square`."""
    if not shapes.style_weights.any():
        return np.full(len(loose), ANY_STYLE)
    plots = plan.plots[: len(loose)]
    width, height, twin = plots["width"], plots["height"], plots["twin"]
    east, south = width - 1, (height - 1) * plan.stride
    corners = plots["corner"][:, None] + np.stack([0 * east, east, south, east + south], axis=1)
    plain = (plan.sides[corners] & CORRIDOR).any(axis=(1, 2)) | loose | (np.minimum(width, height) < 3)
    odds = np.where(plain[:, None], np.arange(ANY_STYLE) == _SQUARE, shapes.style_weights)
    odds[(width != 4) | (height != 4), _ROUND] = 0
    odds[odds[:, _ROUND] > 0, :_ROUND] = 0
    totals = odds.cumsum(axis=1)
    drawn = white_noise(seed, "styles", (len(plots), 1)) * totals[:, -1:] // FULL
    styles: Grid = (totals > drawn).argmax(axis=1)
    copies = np.flatnonzero((twin >= 0) & (twin < np.arange(len(plots))))
    copies = copies[odds[copies, styles[twin[copies]]] > 0]
    styles[copies] = styles[twin[copies]]
    for plot, style in kept_styles.items():
        styles[plot] = style if odds[plot, style] else styles[plot]
    styles[(plots["role"] != ROOM) & (plots["role"] != SECRET)] = ANY_STYLE
    return styles


def widen_plots(plan: TilePlan, loose: NDArray[np.bool_]) -> None:
    """Adds the free tiles around each `loose` plot to it, as tiles that the solver may open or not."""
    owner, steps = plan.owner, plan.steps.tolist()
    slack = np.append(loose, [False] * -FIXED)  # The owners that are not plots count from the end.
    core = np.flatnonzero(slack.take(owner))
    for step in (*steps, *(a + b for a in steps[::2] for b in steps[1::2])):
        free = core[owner[core + step] == FREE]
        owner[free + step] = owner[free]
    widened, shut = slack.take(owner), plan.sides == ROCK
    for side in (1, 2):
        step = steps[side]
        inside = widened[step:] & (owner[step:] == owner[:-step])
        plan.sides[:-step, side][inside & shut[:-step, side]] = ROCK | OPEN
        plan.sides[step:, (side + 2) % 4][inside & shut[step:, (side + 2) % 4]] = ROCK | OPEN
