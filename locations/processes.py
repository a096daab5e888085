"""A child process for work that must be stoppable, which a thread is not."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any


class ProcessEnded(Exception):
    """The process died, or was cancelled, before it had answered."""


class StoppableProcess:
    """Runs one job at a time. It starts when it is first needed, and again after it has been stopped.

    `set_up` runs in the child and returns the function that answers each job. It must be picklable.
    """

    def __init__(self, set_up: Callable[[], Callable[..., Any]], time_limit: float) -> None:
        self._set_up, self.time_limit, self._cancelled = set_up, time_limit, False
        self._running: tuple[BaseProcess, Connection] | None = None

    def run(self, *job: Any) -> Any:
        """The job's answer. At the time limit, the process is killed and `TimeoutError` is raised."""
        try:
            pipe = self._pipe()
            pipe.send(job)
            if pipe.poll(self.time_limit):
                return pipe.recv()
        except (EOFError, OSError):
            self.stop()
            raise ProcessEnded from None
        self.stop()
        raise TimeoutError

    def _pipe(self) -> Connection:
        if self._running and not self._running[0].is_alive():
            self.stop()
        if not self._running:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_answer_jobs, args=(theirs, self._set_up), daemon=True)
            process.start()
            theirs.close()
            self._running = process, ours
            if not self._cancelled:
                ours.recv()  # It is ready. Its start does not count against the time limit.
        if self._cancelled:
            raise EOFError
        return self._running[1]

    def cancel(self) -> None:
        """Kill the running job and refuse further ones. Any thread may call this."""
        self._cancelled = True
        if running := self._running:
            running[0].kill()

    def stop(self) -> None:
        if self._running:
            (process, pipe), self._running = self._running, None
            process.kill()
            process.join()
            pipe.close()


def follow_parent() -> None:
    """In a child process: leave Ctrl-C to the parent, and end when the parent does, even if it was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(100_000)  # Most objects here come from imports and drafts, and are no garbage.

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()


def _answer_jobs(pipe: Connection, set_up: Callable[[], Callable[..., Any]]) -> None:
    follow_parent()
    answer = set_up()
    with suppress(EOFError, BrokenPipeError):
        pipe.send(None)
        while True:
            pipe.send(answer(*pipe.recv()))
