"""Reads a tile set by the shape of its tiles, and tells which of them fit a plan."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from generators.sites.dungeon.plan import FREE, ROOM, SECRET, SHUT, WAY, WIDE, Plan
from generators.sites.legend import CODE, Grid, Legend, Mask
from generators.sites.noise import FULL, speckle
from generators.sites.solving import tagged
from generators.wfc import TileSet

STYLES = ("square", "narrow", "octagon", "vault", "niched", "round")
"""Tags. Each planned room is built from the tiles of one, and those that have none."""

ANY_STYLE = len(STYLES)
_SQUARE, _ROUND = STYLES.index("square"), STYLES.index("round")
_EDGES = (np.s_[:, 0], np.s_[:, :, -1], np.s_[:, -1], np.s_[:, :, 0])


@lru_cache(maxsize=8)
def shapes_of(tiles: TileSet) -> "Shapes":
    return Shapes(tiles)


class Shapes:
    """What the drawings say about each tile, so that a user's own set needs no tags."""

    def __init__(self, tiles: TileSet) -> None:
        legend, side = Legend(tiles.legend), tiles.cells_per_tile
        blocks = legend.paint(tiles, np.arange(len(tiles.tiles))[:, None]).reshape(-1, side, side)
        ground = legend.walkable[blocks]
        edges = np.stack([ground[edge] for edge in _EDGES], axis=1)
        self.sides = np.where(edges[..., 0] | edges[..., -1], WIDE, np.where(edges.any(axis=2), WAY, SHUT))
        self.corners: Mask = ground[:, :: max(1, side - 1), :: max(1, side - 1)]
        """Whether the ground is open in each corner, as [tile, south, east]."""
        self.stairs = {name: (blocks == CODE[name]).any(axis=(1, 2)) for name in ("stairs_up", "stairs_down")}
        styled = np.array([tagged(tiles, style) for style in STYLES])
        styles = np.vstack([styled | ~styled.any(axis=0), np.ones_like(styled[0])])
        north, east, south, west = ((np.arange(8)[:, None] & each) > 0 for each in self.sides.T)
        self._by_style_and_north = (styles[:, None] & north).reshape(-1, len(self.sides))
        self._by_other_sides = (east[:, None, None] & south[:, None] & west).reshape(-1, len(self.sides))
        turning = (self.sides == WIDE).sum(axis=1) == 2
        likeliest = np.array([tiles.weights[style & turning].max(initial=0) for style in styled])
        self.style_weights = np.ceil(likeliest / (likeliest.max() or 1) * FULL).astype(np.int64)
        """A style is as likely as its likeliest corner."""

    def enclosed(self, width: int, height: int) -> Mask:
        """The tiles that open no way off the map, as [y, x, tile]."""
        fits = np.ones((height, width, len(self.sides)), bool)
        for side, edge in enumerate((fits[0], fits[:, -1], fits[-1], fits[:, 0])):
            shut = self.sides[:, side] == SHUT
            edge &= shut if shut.any() else True
        return fits

    def fitting(self, plan: Plan, styles: Grid) -> Mask:
        """The tiles whose sides are as planned, in their plot's style, as [y, x, tile]."""
        sides, owner = plan.grid(plan.sides), plan.grid(plan.owner)
        style = np.where(owner >= 0, styles[owner.clip(0)], ANY_STYLE)
        allowed: Mask = self._by_style_and_north.take(style * 8 + sides[..., 0], axis=0)
        allowed &= self._by_other_sides.take(
            (sides[..., 1] * 8 + sides[..., 2]).astype(np.intp) * 8 + sides[..., 3], axis=0
        )
        return allowed


def choose_styles(plan: Plan, shapes: Shapes, loose: Mask, wishes: dict[int, int], seed: int) -> Grid:
    """A style for each plot. Twins share one, and a way in a corner needs a square room."""
    plots = plan.plots[: len(loose)]
    width, height, twin = plots["width"], plots["height"], plots["twin"]
    east, south = width - 1, (height - 1) * plan.stride
    corners = plots["corner"][:, None] + np.stack([0 * east, east, south, east + south], axis=1)
    plain = (plan.sides[corners] & WAY).any(axis=(1, 2)) | loose | (np.minimum(width, height) < 3)
    odds = np.where(plain[:, None], np.arange(ANY_STYLE) == _SQUARE, shapes.style_weights)
    odds[(width != 4) | (height != 4), _ROUND] = 0
    odds[odds[:, _ROUND] > 0, :_ROUND] = 0
    totals = odds.cumsum(axis=1)
    drawn = speckle(seed, "styles", (len(plots), 1)) * totals[:, -1:] // FULL
    styles: Grid = (totals > drawn).argmax(axis=1)
    copies = np.flatnonzero((twin >= 0) & (twin < np.arange(len(plots))))
    copies = copies[odds[copies, styles[twin[copies]]] > 0]
    styles[copies] = styles[twin[copies]]
    for plot, style in wishes.items():
        styles[plot] = style if odds[plot, style] else styles[plot]
    styles[(plots["role"] != ROOM) & (plots["role"] != SECRET)] = ANY_STYLE
    return styles


def loosen(plan: Plan, loose: NDArray[np.bool_]) -> None:
    """Give the free tiles around each loose plot to the solver, which may widen the room into them."""
    owner, steps = plan.owner, plan.steps.tolist()
    core = np.flatnonzero((owner >= 0) & loose[owner.clip(0)])
    for step in (*steps, *(a + b for a in steps[::2] for b in steps[1::2])):
        free = core[owner[core + step] == FREE]
        owner[free + step] = owner[free]
    tiles = np.flatnonzero((owner >= 0) & loose[owner.clip(0)])
    for side, step in enumerate(steps):
        inside = tiles[(owner[tiles + step] == owner[tiles]) & (plan.sides[tiles, side] == SHUT)]
        plan.sides[inside, side] = SHUT | WIDE
