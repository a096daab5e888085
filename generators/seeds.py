"""Seeds, and a random stream whose output is the same on every platform and Python."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import accumulate
from numbers import Integral
from typing import TypeVar

from generators.errors import InvalidOptions

MAX_SEED = 2**53 - 1
_WORD = 2**64 - 1

T = TypeVar("T")


def check_seed(seed: object) -> int:
    """Returns the seed as an int, or raises `InvalidOptions`. A seed must be exact in JavaScript too."""
    if isinstance(seed, bool) or not isinstance(seed, Integral) or not 0 <= int(seed) <= MAX_SEED:
        raise InvalidOptions(f"A seed is a whole number from 0 to {MAX_SEED}, not {seed!r}.")
    return int(seed)


def derive_seed(seed: int, *labels: str | int) -> int:
    """Hashes a seed and labels, such as a stage's name or a child's key, into an independent seed."""
    text = "\x1f".join(map(str, (seed, *labels)))
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "big") & MAX_SEED


class Stream:
    """Random numbers by SplitMix64. Each stage of a generator takes its own: `Stream(seed, "rivers")`."""

    def __init__(self, seed: int, *labels: str | int) -> None:
        self._state = derive_seed(seed, *labels)

    def _next(self) -> int:
        self._state = word = (self._state + 0x9E3779B97F4A7C15) & _WORD
        word = ((word ^ (word >> 30)) * 0xBF58476D1CE4E5B9) & _WORD
        word = ((word ^ (word >> 27)) * 0x94D049BB133111EB) & _WORD
        return word ^ (word >> 31)

    def below(self, bound: int) -> int:
        """A whole number from 0 to `bound` − 1."""
        return (self._next() * bound) >> 64

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def uniform(self, low: float = 0.0, high: float = 1.0) -> float:
        """A number from `low` up to, but not including, `high`."""
        return low + (high - low) * ((self._next() >> 11) / 2**53)

    def chance(self, probability: float) -> bool:
        """True with this probability."""
        return self.uniform() < probability

    def choice(self, items: Sequence[T], weights: Iterable[float] | None = None) -> T:
        """One of the items, evenly or in proportion to `weights`."""
        if weights is None:
            return items[self.below(len(items))]
        totals = list(accumulate(weights))
        return items[bisect_right(totals, self.uniform(0, totals[-1]), hi=len(totals) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items in a random order."""
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result


def state_of(stream: Stream) -> int:
    """The 64 bits from which a kernel can continue the stream."""
    return stream._state


def resume(stream: Stream, state: int) -> None:
    """Makes the stream go on from where a kernel has left it."""
    stream._state = state
