"""How inner loops are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile a function on first use, cache it on disk and let it run without the GIL."""
    return cast(F, numba.njit(cache=True, nogil=True)(function))
