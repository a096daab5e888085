"""Runs heavy work in other processes, where it cannot hold up the server's threads and can be stopped."""

import asyncio
import os
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from queue import LifoQueue
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from generators.file_access import without_files
from locations.api import Tree, connect
from locations.db.change_labels import collect, collecting_changes
from locations.notices import collecting_notices, notify
from locations.processes import ProcessEnded, StoppableProcess
from locations.serve.http.api_errors import EXPECTED_ERRORS, ApiError, as_api_error
from locations.serve.http.callers import Caller, current_caller
from locations.serve.http.compile_progress import CompileProgress
from locations.serve.http.settings import MAX_WAITING, Settings

P = ParamSpec("P")
T = TypeVar("T")


class ProcessPool:
    """A few processes, each started when first needed, with a short queue in front of them.

    Unlike `ProcessPoolExecutor`, it can kill one task at its time limit and leave the others running.
    """

    def __init__(self, product: str, size: int, settings: Settings) -> None:
        self._product, self._free_slots = product, size + MAX_WAITING
        self.compiling = CompileProgress()
        set_up = partial(_set_up, settings.database_url, self.compiling)
        self._workers = [StoppableProcess(set_up, settings.time_limit) for _ in range(size)]
        self._threads = ThreadPoolExecutor(size)
        # Last in, first out: a process that is warm is used before another is started.
        self._idle: LifoQueue[StoppableProcess] = LifoQueue()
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
            return worker.run(*job)
        except ProcessEnded:
            raise ApiError("internal_error", "The process that was doing this work ended.") from None
        except TimeoutError:
            limit = worker.time_limit
            advice = "Ask for less, or raise the server's --time-limit."
            raise ApiError(
                "time_limit", f"The work was stopped after {limit:g} s. {advice}", {"seconds": limit}
            ) from None
        finally:
            self.compiling.reset()
            self._idle.put(worker)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.cancel()
        self._threads.shutdown()
        for worker in self._workers:
            worker.stop()


def _set_up(database_url: str | None, compiling: CompileProgress) -> Callable[..., Any]:
    """Runs once in each worker process, and returns the function that runs a task there."""
    if hasattr(os, "nice"):
        os.nice(5)
    compiling.watch()
    tree = cache(partial(connect, database_url))

    def run(caller: Caller, task: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        with without_files(), collecting_notices() as warnings, collecting_changes() as changes:
            try:
                result = task(caller.view(tree()), *args, **kwargs)
            except Exception as error:
                if not isinstance(error, EXPECTED_ERRORS):
                    traceback.print_exc()
                result = as_api_error(error)
        return result, warnings, changes

    return run
