"""Bit sets of tiles, and integer-only logarithms and random numbers that agree on every machine."""

from collections.abc import Callable
from typing import Any, SupportsInt, cast

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from generators.jit import inlined
from generators.wfc.tiles.tileset import Flags

Bits = NDArray[np.uint64]
"""The last axis holds one set's 64-bit words, and tile n is bit n % 64 of word n // 64."""

ZERO, ONE = np.uint64(0), np.uint64(1)
GOLDEN = np.uint64(0x9E3779B97F4A7C15)
LOG_UNIT = 1024

int64 = cast(Callable[[SupportsInt], int], np.int64)
"""A kernel's cast to a signed 64-bit integer, which is what `int` means in a kernel's signature."""
index = cast(Callable[[int], int], np.uint64)
"""A kernel's cast for an array index. An unsigned index spares numba's test for a negative one."""


def pack(flags: Flags) -> Bits:
    """Packs booleans [..., tile] into bit sets [..., word]."""
    count = flags.shape[-1]
    padded = np.zeros((*flags.shape[:-1], -(-count // 8) * 8), np.bool_)
    padded[..., :count] = flags
    octets = np.zeros((*flags.shape[:-1], -(-count // 64) * 8), np.uint8)
    used = padded.shape[-1] // 8
    octets[..., :used] = np.packbits(padded, bitorder="little").reshape(*flags.shape[:-1], used)
    return octets.view("<u8").astype(np.uint64, copy=False)


def _zero_counter(instruction: str) -> Callable[[np.uint64], int]:
    def typed(context: Any, word: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            count = getattr(builder, instruction)(arguments[0], context.get_constant(types.boolean, False))
            return builder.trunc(count, context.get_value_type(types.uint32))

        return types.uint32(types.uint64), emit

    return cast(Callable[[np.uint64], int], intrinsic(typed))


trailing_zeros = _zero_counter("cttz")
leading_zeros = _zero_counter("ctlz")


def _log_fraction(step: int) -> int:
    """LOG_UNIT × log2(1 + step / 256), by repeated squaring."""
    value, result = (256 + step) << 24, 0
    for _ in range(LOG_UNIT.bit_length() - 1):
        value = value * value >> 32
        carry = value >> 33
        value, result = value >> carry, result * 2 + carry
    return result


_LOG_FRACTIONS = np.array([_log_fraction(step) for step in range(256)], np.int16)


@inlined
def log2(number: int) -> int:
    """The fixed-point logarithm of a positive integer: LOG_UNIT × log2(number)."""
    zeros = leading_zeros(np.uint64(number))
    step = ((np.uint64(number) << np.uint64(zeros)) >> np.uint64(55)) & np.uint64(255)
    return (63 - int64(zeros)) * LOG_UNIT + int64(_LOG_FRACTIONS[step])


@inlined
def next_random(rng: Bits) -> np.uint64:
    """64 random bits by SplitMix64, whose state is `rng[0]`."""
    word: np.uint64 = rng[0] + GOLDEN
    rng[0] = word
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


@inlined
def random_below(rng: Bits, bound: int) -> int:
    """A random integer from 0 to `bound` - 1. The bound may be up to 2^41."""
    word = next_random(rng)
    high, low = int64(word >> np.uint64(43)), int64(word & np.uint64(2**21 - 1))
    return (high * bound + ((low * bound) >> 21)) >> 21
