"""Reduces an unsatisfiable problem's demands to a minimal conflict, from which none can be dropped.

QuickXplain finds a small conflict by recursively halving the demands. Each one that is left is then dropped
in turn, to confirm that the rest can be solved without it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from generators.wfc.search.problem import Demand, Problem
from generators.wfc.search.scheduler import SearchResult, consistent_wave, run_search

_SETUP_STEPS = 3000
_DEMAND_STEPS = 200


class VariantSolver:
    """Solves variants of one problem on a shared budget. Once that is spent, every result is undecided."""

    def __init__(self, problem: Problem, budget: int) -> None:
        self.problem, self._steps_each, self._steps_left = problem, budget // 2, 2 * budget

    def solve(
        self, demands: Sequence[Demand], *, wrap: bool | None = None, searching: bool = True
    ) -> SearchResult:
        """Solves the problem with other demands. Without `searching`, it only propagates."""
        if self._steps_left <= 0:
            return SearchResult(0)
        wrap = self.problem.wrap if wrap is None else wrap
        variant = replace(self.problem, demands=tuple(demands), wrap=wrap)
        if searching:
            result = run_search(variant, min(self._steps_each, self._steps_left))
        else:
            wave, refutation = consistent_wave(variant)
            result = refutation or SearchResult(len(wave.domains))
        self._steps_left -= result.steps + _SETUP_STEPS + _DEMAND_STEPS * len(demands)
        return result


def minimal_conflict(variants: VariantSolver) -> tuple[list[Demand], bool]:
    """Returns demands that cannot all hold, and whether each one was confirmed to be needed."""
    demands = variants.problem.demands
    searching = not variants.solve(demands, searching=False).refuted

    def refuted(numbers: list[int]) -> bool:
        return variants.solve([demands[each] for each in sorted(numbers)], searching=searching).refuted

    numbers = [] if refuted([]) else _quick_xplain([], list(range(len(demands))), refuted)
    conflict, minimal = [demands[each] for each in numbers], True
    for place in reversed(range(len(conflict))):
        result = variants.solve(conflict[:place] + conflict[place + 1 :])
        if result.refuted:
            del conflict[place]
        else:
            minimal &= result.grid is not None
    return conflict, minimal


def _quick_xplain(given: list[int], suspects: list[int], refuted: Callable[[list[int]], bool]) -> list[int]:
    """The `suspects` that are needed for a conflict beside the `given` demands. Both are lists of indices."""
    if len(suspects) <= 1:
        return suspects
    first, second = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
    from_second = [] if refuted(given + first) else _quick_xplain(given + first, second, refuted)
    spared = bool(from_second) and refuted(given + from_second)
    return ([] if spared else _quick_xplain(given + from_second, first, refuted)) + from_second
