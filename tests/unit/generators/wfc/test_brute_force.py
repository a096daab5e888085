import pytest

from tests.oracles.puzzles import Puzzle


@pytest.mark.parametrize(
    ("constrained", "count"),
    [
        (False, 200),
        (True, 100),
        pytest.param(False, 2000, marks=pytest.mark.slow),
        pytest.param(True, 1000, marks=pytest.mark.slow),
    ],
)
def test_results_conflicts_and_remedies_agree_with_enumeration(constrained, count):
    solved = sum(Puzzle(seed, constrained).check() for seed in range(count))
    assert count / 5 < solved < count * 4 / 5
