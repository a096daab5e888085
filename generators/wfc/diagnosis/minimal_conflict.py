"""Cuts a refuted problem's demands down to a conflict from which none can be spared."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from generators.wfc.search.problem import Demand, Problem
from generators.wfc.search.scheduler import Verdict, consistent_wave, decide

_SETUP_STEPS = 3000
_DEMAND_STEPS = 200


class Inquiry:
    """Asks about variants of one problem, all on one budget. When that is spent, nothing more is known."""

    def __init__(self, problem: Problem, budget: int) -> None:
        self.problem, self._each, self._left = problem, budget // 2, 2 * budget

    def ask(self, demands: Sequence[Demand], *, wrap: bool | None = None, searching: bool = True) -> Verdict:
        """The verdict on other demands. Without `searching`, only on what follows with no choice made."""
        if self._left <= 0:
            return Verdict(0)
        variant = replace(
            self.problem, demands=tuple(demands), wrap=self.problem.wrap if wrap is None else wrap
        )
        if searching:
            verdict = decide(variant, min(self._each, self._left))
        else:
            wave, refutation = consistent_wave(variant)
            verdict = refutation or Verdict(len(wave.domains))
        self._left -= verdict.steps + _SETUP_STEPS + _DEMAND_STEPS * len(demands)
        return verdict


def minimal_conflict(inquiry: Inquiry) -> tuple[list[Demand], bool]:
    """Demands that are proven to clash, and whether a grid was found without each one of them."""
    demands = inquiry.problem.demands
    searching = not inquiry.ask(demands, searching=False).refuted

    def clash(numbers: list[int]) -> bool:
        return inquiry.ask([demands[each] for each in sorted(numbers)], searching=searching).refuted

    numbers = [] if clash([]) else _needed([], list(range(len(demands))), clash)
    conflict, minimal = [demands[each] for each in numbers], True
    for place in reversed(range(len(conflict))):
        verdict = inquiry.ask(conflict[:place] + conflict[place + 1 :])
        if verdict.refuted:
            del conflict[place]
        else:
            minimal &= verdict.grid is not None
    return conflict, minimal


def _needed(given: list[int], suspects: list[int], clash: Callable[[list[int]], bool]) -> list[int]:
    """The suspects that a clash needs beside the given demands, found by halving (QuickXplain)."""
    if len(suspects) <= 1:
        return suspects
    first, second = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
    from_second = [] if clash(given + first) else _needed(given + first, second, clash)
    spared = bool(from_second) and clash(given + from_second)
    return ([] if spared else _needed(given + from_second, first, clash)) + from_second
