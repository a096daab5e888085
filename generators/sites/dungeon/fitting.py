"""Reads a tile set by the shape of its tiles, and tells which of them fit a plan."""

import numpy as np
from numpy.typing import NDArray

from generators.seeds import Stream
from generators.sites.dungeon.plan import FREE, PLOTS, ROOM, SECRET, SHUT, WAY, WIDE, Plan
from generators.sites.legend import CODE, Grid, Legend, Mask
from generators.sites.solving import tagged
from generators.wfc import TileSet

STYLES = ("square", "narrow", "octagon", "vault", "niched", "round")
"""Tags. Each planned room is built from the tiles of one, and those that have none."""

ANY_STYLE = len(STYLES)
_SQUARE, _ROUND = STYLES.index("square"), STYLES.index("round")
_EDGES = (np.s_[:, 0], np.s_[:, :, -1], np.s_[:, -1], np.s_[:, :, 0])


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
        self.styles: Mask = np.vstack([styled | ~styled.any(axis=0), np.ones_like(styled[0])])
        turning = (self.sides == WIDE).sum(axis=1) == 2
        self.style_weights: list[float] = [
            float(tiles.weights[style & turning].max(initial=0)) for style in styled
        ]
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
        choices = np.arange(8)[:, None]
        fits = [(choices & self.sides[:, side]) > 0 for side in range(4)]
        north_east, south_west = ((fits[side][:, None] & fits[side + 1]).reshape(64, -1) for side in (0, 2))
        allowed: Mask = north_east.take(sides[..., 0] * 8 + sides[..., 1], axis=0)
        allowed &= south_west.take(sides[..., 2] * 8 + sides[..., 3], axis=0)
        allowed &= self.styles.take(np.where(owner >= 0, styles[owner.clip(0)], ANY_STYLE), axis=0)
        return allowed


def choose_styles(plan: Plan, shapes: Shapes, loose: Mask, wishes: dict[int, int], random: Stream) -> Grid:
    """A style for each plot. Twins share one, and a way in a corner needs a square room."""
    count = int(plan.counters[PLOTS])
    styles = [ANY_STYLE] * max(count, 1)
    if not any(shapes.style_weights):
        return np.array(styles)
    plots = plan.plots[:count]
    corners = plots["corner"][:, None] + np.stack(
        [
            (plots["width"] - 1) * east + (plots["height"] - 1) * plan.stride * south
            for east in (0, 1)
            for south in (0, 1)
        ],
        axis=1,
    )
    plain = (plan.sides[corners] & WAY).any(axis=(1, 2)) | loose[:count]
    for number, (plot, square) in enumerate(zip(plots.tolist(), plain.tolist(), strict=True)):
        _, width, height, role, _, twin, _ = plot
        if role not in (ROOM, SECRET):
            continue
        suited = [_SQUARE] if square or min(width, height) < 3 else list(range(_ROUND))
        if width == height == 4 and not square:
            suited = [_ROUND] if shapes.style_weights[_ROUND] else suited
        wish = wishes.get(number, styles[twin] if 0 <= twin < number else None)
        if wish is not None and wish in suited:
            styles[number] = wish
        else:
            styles[number] = random.choice(suited, [shapes.style_weights[each] for each in suited])
    return np.array(styles)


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
