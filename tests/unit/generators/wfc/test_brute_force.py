import pytest

from tests.oracles.puzzles import Puzzle


@pytest.mark.parametrize(("constrained", "count"), [(False, 2000), (True, 1000)])
def test_verdicts_conflicts_and_ways_out_agree_with_enumeration(constrained, count):
    solved = sum(Puzzle(seed, constrained).check() for seed in range(count))
    assert count / 5 < solved < count * 4 / 5
