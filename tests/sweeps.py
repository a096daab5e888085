"""Seeds for parametrized tests, of which `make test` runs only the first few."""

import pytest


def sweep(count, *, quick):
    """The seeds below `count`. All but the first `quick` are marked slow."""
    return [pytest.param(seed, marks=[pytest.mark.slow] * (seed >= quick)) for seed in range(count)]
