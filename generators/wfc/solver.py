"""`solve`: from a tile set and demands to a grid."""

from collections.abc import Iterable

from numpy.typing import ArrayLike

from generators.seeds import check_seed, derive_seed
from generators.wfc.constraints import Constraint
from generators.wfc.core.wave import NEVER
from generators.wfc.diagnosis.explanations import budget_exceeded, unsatisfiable
from generators.wfc.pins import Ban, Pin, whole_number
from generators.wfc.search.problem import (
    Border,
    Demand,
    Problem,
    allowed_sets,
    check_size,
    listed,
    whole_weights,
)
from generators.wfc.search.scheduler import decide, default_budget
from generators.wfc.tiles.tileset import Grid, Selector, TileSet


def solve(
    tiles: TileSet,
    width: int,
    height: int,
    *,
    seed: int,
    border: Selector | None = None,
    pins: Iterable[Pin] = (),
    bans: Iterable[Ban] = (),
    weights: ArrayLike | None = None,
    allowed: ArrayLike | None = None,
    wrap: bool = False,
    constraints: Iterable[Constraint] = (),
    budget: int | None = None,
) -> Grid:
    """A grid [y, x] of indices into `tiles.names` that keeps every rule and demand.

    `weights` multiplies the tiles' weights and `allowed` says which may stand at all, both by [y, x, tile].
    Raises `Unsatisfiable` if it is proven that there is no such grid, and `BudgetExceeded` if `budget` steps
    settle nothing.
    """
    width, height = check_size(tiles, width, height)
    demands: tuple[Demand, ...] = (
        *([] if border is None else [Border(border)]),
        *([] if allowed is None else [allowed_sets(allowed, (height, width, len(tiles.tiles)))]),
        *listed("constraints", constraints, Constraint),
        *listed("bans", bans, Ban),
        *listed("pins", pins, Pin),
    )
    whole = whole_weights(tiles, weights, (width, height))
    problem = Problem(tiles, width, height, bool(wrap), whole, demands, derive_seed(check_seed(seed), "wfc"))
    steps = (
        default_budget(problem) if budget is None else min(whole_number("The budget", budget, 1), NEVER // 4)
    )
    verdict = decide(problem, steps)
    if verdict.grid is not None:
        return verdict.grid
    if verdict.refuted:
        raise unsatisfiable(problem, verdict, max(steps, default_budget(problem)))
    raise budget_exceeded(problem, verdict, steps)
