"""Builds the messages and `details` of `Unsatisfiable` and `BudgetExceeded`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from generators.wfc.diagnosis.minimal_conflict import VariantSolver, minimal_conflict
from generators.wfc.diagnosis.remedies import Remedy, find_remedy
from generators.wfc.errors import BudgetExceeded, Unsatisfiable
from generators.wfc.pins import Ban, Pin, in_words
from generators.wfc.search.problem import Allowed, Border, Demand, Problem
from generators.wfc.search.scheduler import SearchResult
from generators.wfc.tiles.tileset import Selector, TileSet, words_of
from generators.wording import listed

_MOST_NAMED = 12


def unsatisfiable(problem: Problem, result: SearchResult, budget: int) -> Unsatisfiable:
    variants = VariantSolver(problem, budget)
    conflict, minimal = minimal_conflict(variants)
    remedy, distance = find_remedy(variants, conflict), _least_distance(problem, conflict)
    sentences = [_statement(problem, conflict)]
    if distance:
        sentences.append(distance[1])
    elif result.near and any(isinstance(each, Allowed) for each in conflict):
        sentences.append("The first clash showed near {},{}.".format(*result.near))
    if not minimal:
        sentences.append("Fewer of them may clash too.")
    if remedy:
        sentences.append(_advice(problem, remedy))
    elif not conflict:
        sentences.append("Add rules, or see what `locations tilesets check` finds.")
    return Unsatisfiable(
        " ".join(sentences),
        conflict=[_as_data(problem, each) for each in conflict],
        minimal=minimal,
        least_distance=distance and distance[0],
        way_out=remedy and _remedy_as_data(problem, remedy),
    )


def budget_exceeded(problem: Problem, result: SearchResult, budget: int) -> BudgetExceeded:
    stuck = " It had most trouble near {},{}.".format(*result.near) if result.near else ""
    without_constraints = "fewer pins" if problem.demands else "more rules"
    looser = "looser constraints" if problem.constraints else without_constraints
    return BudgetExceeded(
        f"The solver found no {_grid(problem)} in {budget:,} steps, and no proof that there is none.{stuck} "
        f"Try another seed, a smaller grid, {looser} or a larger budget.",
        budget=budget,
        near=result.near and list(result.near),
    )


def _grid(problem: Problem) -> str:
    return f"{'wrapping ' * problem.wrap}{problem.width}×{problem.height} grid of {problem.tiles.name!r}"


def _statement(problem: Problem, conflict: Sequence[Demand]) -> str:
    if not conflict:
        tiles = problem.tiles
        sides = (("east", tiles.horizontal, problem.width), ("south", tiles.vertical, problem.height))
        lacking = [side for side, rules, length in sides if not rules.any() and (length > 1 or problem.wrap)]
        cause = f": no tile may lie {' or '.join(lacking)} of another" if lacking else ""
        return f"The rules allow no {_grid(problem)}{cause}."
    names = [_name(problem, each) for each in conflict]
    subject = listed(names, _MOST_NAMED)
    return f"T{subject[1:]} cannot {('', 'both ', 'all ')[min(len(names), 3) - 1]}hold on a {_grid(problem)}."


def _name(problem: Problem, demand: Demand) -> str:
    if isinstance(demand, Pin | Ban):
        return f"the {demand.kind} of {demand.on_grid(problem.width, problem.height)}"
    if isinstance(demand, Border):
        return f"the border of {in_words(demand.tile)}"
    return "the limits on each square's tiles" if isinstance(demand, Allowed) else f"the constraint {demand}"


def _as_data(problem: Problem, demand: Demand) -> dict[str, Any]:
    if isinstance(demand, Pin | Ban):
        return {"kind": demand.kind} | demand.on_grid(problem.width, problem.height).as_json()
    if isinstance(demand, Border):
        tile = demand.tile if isinstance(demand.tile, str) else list(words_of(demand.tile))
        return {"kind": "border", "tile": tile}
    if isinstance(demand, Allowed):
        return {"kind": "allowed"}
    number, name = [each is demand for each in problem.constraints].index(True), type(demand).__name__
    return {"kind": "constraint", "index": number, "name": name, "text": _name(problem, demand)}


def _advice(problem: Problem, remedy: Remedy) -> str:
    if remedy.old is None:
        change = "Turn off wrap-around"
    elif remedy.new is None:
        change = f"Drop {_name(problem, remedy.old)}"
    elif remedy.action == "move":
        change = f"Move {_name(problem, remedy.old)} to {remedy.new.x},{remedy.new.y}"
    else:
        change = f"Change {_name(problem, remedy.old)} to {in_words(remedy.new.tile)}"
    return f"{change}." if remedy.sufficient else f"{change}; other demands may need a change too."


def _remedy_as_data(problem: Problem, remedy: Remedy) -> dict[str, Any]:
    return {
        "action": remedy.action,
        "from": None if remedy.old is None else _as_data(problem, remedy.old),
        "to": remedy.new and _as_data(problem, remedy.new),
        "sufficient": remedy.sufficient,
    }


def _least_distance(problem: Problem, conflict: Sequence[Demand]) -> tuple[int | None, str] | None:
    """If two pins, or a pin and the border, are too close: the least distance, and a sentence about it."""
    pair = [each for each in conflict if isinstance(each, Pin | Border)]
    if len(conflict) != 2 or len(pair) != 2 or not isinstance(pair[1], Pin):
        return None
    needed, found = _steps_between(problem.tiles, pair[0].tile, pair[1].tile), _gap(problem, pair[0], pair[1])
    if needed is None:
        return None, "No chain of neighbours leads from the one tile to the other."
    if needed <= found:
        return None
    unit = "in steps along rows and columns"
    if isinstance(pair[0], Pin):
        return needed, f"They must be at least {needed} apart, {unit}, and are {found}."
    return needed, f"It must be at least {needed} from the edge, {unit}, and is {found}."


def _steps_between(tiles: TileSet, first: Selector, second: Selector) -> int | None:
    """The length of the shortest chain of touching tiles between two selectors, by breadth-first search."""
    touching = tiles.horizontal | tiles.horizontal.T | tiles.vertical | tiles.vertical.T
    reached, goal, steps = tiles.mask(first), tiles.mask(second), 0
    while not (reached & goal).any():
        further = reached | touching[reached].any(axis=0)
        if np.array_equal(further, reached):
            return None
        reached, steps = further, steps + 1
    return steps


def _gap(problem: Problem, first: Pin | Border, second: Pin) -> int:
    """The Manhattan distance from a pin's area to another's, or to the edge of the grid."""
    size = problem.width, problem.height
    x, y, width, height = second.area(*size)
    if isinstance(first, Border):
        return min(x, y, size[0] - x - width, size[1] - y - height)
    area, gap = first.area(*size), 0
    for start, extent, other, other_extent, length in zip(
        (x, y), (width, height), area[:2], area[2:], size, strict=True
    ):
        copies = (other - length, other, other + length) if problem.wrap else (other,)
        gap += min(max(0, each - start - extent + 1, start - each - other_extent + 1) for each in copies)
    return gap
