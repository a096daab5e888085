"""Lets a kernel draw from a `Stream`, whose state it holds in an array."""

import numpy as np
from numpy.typing import NDArray

from generators.jit import inlined

Words = NDArray[np.uint64]


@inlined
def uniform(random: Words, low: float, high: float) -> float:
    """`Stream.uniform`, with the stream's state in `random[0]`."""
    random[0] += np.uint64(0x9E3779B97F4A7C15)
    word = (random[0] ^ random[0] >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return low + (high - low) * (float((word ^ word >> np.uint64(31)) >> np.uint64(11)) / 2.0**53)
