"""Runs heavy work in other processes, where it cannot hold up the server's threads and can be stopped."""

import asyncio
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import LifoQueue
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from generators.file_access import without_files
from locations.api import Tree, connect
from locations.db.change_labels import collect, collecting_changes
from locations.notices import collecting_notices, notify
from locations.serve.http.api_errors import EXPECTED_ERRORS, ApiError, as_api_error
from locations.serve.http.callers import current_caller
from locations.serve.http.settings import MAX_WAITING, Settings

P = ParamSpec("P")
T = TypeVar("T")


class ProcessPool:
    """A few processes, each started when first needed, with a short queue in front of them.

    Unlike `ProcessPoolExecutor`, it can kill one task at its time limit and leave the others running.
    """

    def __init__(self, product: str, size: int, settings: Settings) -> None:
        self._product, self._free_slots = product, size + MAX_WAITING
        self._workers = [_Worker(settings) for _ in range(size)]
        self._threads = ThreadPoolExecutor(size)
        # Last in, first out: a process that is warm is used before another is started.
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)

    async def run(self, task: Callable[Concatenate[Tree, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a module-level function in a worker process, with the caller's view as its first argument.

        What it raises comes back as an `ApiError`, and its warnings and changes are reported in this process.
        """
        if not self._free_slots:
            raise ApiError("busy", f"Too many {self._product} are waiting to be made. Try again shortly.")
        self._free_slots -= 1
        try:
            result, warnings, changes = await asyncio.wrap_future(
                self._threads.submit(self._run_on_idle_worker, current_caller(), task, args, kwargs)
            )
        finally:
            self._free_slots += 1
        for change_id in changes:
            collect(change_id)
        if isinstance(result, ApiError):
            raise result
        for warning in warnings:
            notify(warning)
        return cast(T, result)

    def _run_on_idle_worker(self, *job: Any) -> Any:
        worker = self._idle.get()
        try:
            return worker.run(job)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.cancel()
        self._threads.shutdown()
        for worker in self._workers:
            worker.stop()


class _Worker:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._cancelled = settings, False
        self._running: tuple[BaseProcess, Connection] | None = None

    def run(self, job: tuple[Any, ...]) -> Any:
        try:
            pipe = self._pipe()
            pipe.send(job)
            if pipe.poll(self._settings.time_limit):
                return pipe.recv()
        except (EOFError, OSError):
            self.stop()
            raise ApiError("internal_error", "The process that was doing this work ended.") from None
        self.stop()
        limit = self._settings.time_limit
        message = f"The work was stopped after {limit:g} s. Ask for less, or raise the server's --time-limit."
        raise ApiError("time_limit", message, {"seconds": limit})

    def _pipe(self) -> Connection:
        if self._running and not self._running[0].is_alive():
            self.stop()
        if not self._running:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(
                target=_worker_loop, args=(theirs, self._settings.database_url), daemon=True
            )
            process.start()
            theirs.close()
            self._running = process, ours
            if not self._cancelled:
                ours.recv()  # It is ready. Its start does not count against the time limit.
        if self._cancelled:
            raise EOFError
        return self._running[1]

    def cancel(self) -> None:
        """Kill the running task and refuse further ones. Any thread may call this."""
        self._cancelled = True
        if running := self._running:
            running[0].kill()

    def stop(self) -> None:
        if self._running:
            (process, pipe), self._running = self._running, None
            process.kill()
            process.join()
            pipe.close()


def _worker_loop(pipe: Connection, database_url: str | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_server, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)
    tree = cache(partial(connect, database_url))
    with suppress(EOFError, BrokenPipeError), without_files():
        pipe.send(None)
        while True:
            caller, task, args, kwargs = pipe.recv()
            with collecting_notices() as warnings, collecting_changes() as changes:
                try:
                    result = task(caller.view(tree()), *args, **kwargs)
                except Exception as error:
                    if not isinstance(error, EXPECTED_ERRORS):
                        traceback.print_exc()
                    result = as_api_error(error)
            pipe.send((result, warnings, changes))


def _exit_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
