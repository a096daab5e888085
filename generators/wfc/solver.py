"""`solve`, the entry point: checks the arguments, runs the search and explains a failure."""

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
    integer_weights,
    listed,
)
from generators.wfc.search.scheduler import default_budget, run_search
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
    """Returns a grid [y, x] of indices into `tiles.names` that keeps every adjacency rule and argument.

    `weights` multiplies the tiles' weights and `allowed` forbids tiles where it is false. Both are indexed
    [y, x, tile]. Raises `Unsatisfiable` on a proof that no grid exists, and `BudgetExceeded` if `budget`
    steps find neither a grid nor a proof.
    """
    width, height = check_size(tiles, width, height)
    demands: tuple[Demand, ...] = (
        *([] if border is None else [Border(border)]),
        *([] if allowed is None else [allowed_sets(allowed, (height, width, len(tiles.tiles)))]),
        *listed("constraints", constraints, Constraint),
        *listed("bans", bans, Ban),
        *listed("pins", pins, Pin),
    )
    whole = integer_weights(tiles, weights, (width, height))
    problem = Problem(tiles, width, height, bool(wrap), whole, demands, derive_seed(check_seed(seed), "wfc"))
    default = default_budget(problem)
    steps = default if budget is None else min(whole_number("The budget", budget, 1), NEVER // 4)
    result = run_search(problem, steps)
    if result.grid is not None:
        return result.grid
    if result.refuted:
        raise unsatisfiable(problem, result, max(steps, default))
    raise budget_exceeded(problem, result, steps)
