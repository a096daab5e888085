"""Whether options may name files on this machine. For a remote caller they may not."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

files_allowed: ContextVar[bool] = ContextVar("files_allowed", default=True)


@contextmanager
def without_files() -> Iterator[None]:
    """Inside this block, tile sets come by name or inline only."""
    token = files_allowed.set(False)
    try:
        yield
    finally:
        files_allowed.reset(token)
