"""Warnings about a call that succeeded: Python warnings, unless a front collects them to pass on."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from locations.errors import LocationsWarning

_collector: ContextVar[list[str] | None] = ContextVar("notices", default=None)


def notify(message: str) -> None:
    collected = _collector.get()
    if collected is None:
        warnings.warn(message, LocationsWarning, stacklevel=4)
    else:
        collected.append(message)


def collected_notices() -> list[str]:
    """The warnings that the enclosing `collecting_notices` block has gathered so far."""
    return list(_collector.get() or ())


@contextmanager
def collecting_notices() -> Iterator[list[str]]:
    """Gather the warnings of the calls in this block, in this thread or task alone."""
    collected: list[str] = []
    token = _collector.set(collected)
    try:
        yield collected
    finally:
        _collector.reset(token)
