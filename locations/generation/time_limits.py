"""Runs generators in a child process, so that one which hangs can be stopped."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock

from generators.contract import Draft
from generators.errors import GenerationError
from generators.file_access import files_allowed
from locations.errors import Busy
from locations.processes import ProcessEnded, StoppableProcess

_current: ContextVar["TimeLimit | None"] = ContextVar("time_limit", default=None)


class TimeLimit:
    """Stops a generation after so many seconds. Threads may share it, and then take turns."""

    def __init__(self, seconds: float) -> None:
        self._process, self._turn = StoppableProcess(_set_up, seconds), Lock()

    @contextmanager
    def applied(self) -> Iterator[None]:
        """Apply it to every map that is made within the block, also by the tasks that start in it."""
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)

    def run(self, make: Callable[[], Draft]) -> Draft:
        try:
            with self._turn:
                made: Draft | GenerationError = self._process.run(make, files_allowed.get())
        except ProcessEnded:
            raise Busy("The process that was making the map died. Try again.") from None
        except TimeoutError:
            seconds = self._process.time_limit
            raise GenerationError(
                f"The generator was stopped after {seconds:g} s. Ask for less, or raise --time-limit.",
                seconds=seconds,
            ) from None
        if isinstance(made, GenerationError):
            raise made
        return made

    def close(self) -> None:
        self._process.stop()


def within_limit(make: Callable[[], Draft]) -> Draft:
    """Call `make`, which must be picklable, under the time limit that is applied, if any is."""
    limit = _current.get()
    return limit.run(make) if limit else make()


def _set_up() -> Callable[[Callable[[], Draft], bool], Draft | GenerationError]:
    # A service manager sends SIGTERM to the whole group, and the parent then finishes the job in hand.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.dup2(sys.stderr.fileno(), 1)  # What a plugin prints must not end up in a protocol's stream.
    return _make


def _make(make: Callable[[], Draft], may_read_files: bool) -> Draft | GenerationError:
    files_allowed.set(may_read_files)
    try:
        return make()
    except GenerationError as error:
        return error
