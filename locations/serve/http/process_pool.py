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
from locations.notices import collecting_notices, notify
from locations.serve.http.error_responses import EXPECTED, Refusal, as_refusal
from locations.serve.http.settings import MAX_WAITING, Settings

P = ParamSpec("P")
T = TypeVar("T")


class Workshop:
    """A few processes, each started when first needed, and a short queue in front of them."""

    def __init__(self, makes: str, size: int, settings: Settings) -> None:
        self._makes, self._places = makes, size + MAX_WAITING
        self._workers = [_Worker(settings) for _ in range(size)]
        self._threads = ThreadPoolExecutor(size)
        # Last in, first out: a process that is warm is used before another is started.
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)

    async def run(self, task: Callable[Concatenate[Tree, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a module's function with the worker's own tree.

        What it raises comes back as a `Refusal`, and its warnings are given again here.
        """
        if not self._places:
            raise Refusal("busy", f"Too many {self._makes} are waiting to be made. Try again shortly.")
        self._places -= 1
        try:
            result, warnings = await asyncio.wrap_future(
                self._threads.submit(self._assign, task, args, kwargs)
            )
        finally:
            self._places += 1
        for warning in warnings:
            notify(warning)
        return cast(T, result)

    def _assign(self, *job: Any) -> Any:
        worker = self._idle.get()
        try:
            return worker.do(job)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.dismiss()
        self._threads.shutdown()
        for worker in self._workers:
            worker.stop()


class _Worker:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._dismissed = settings, False
        self._running: tuple[BaseProcess, Connection] | None = None

    def do(self, job: tuple[Any, ...]) -> Any:
        try:
            pipe = self._pipe()
            pipe.send(job)
            answer = pipe.recv() if pipe.poll(self._settings.time_limit) else self._give_up()
        except (EOFError, OSError):
            self.stop()
            raise Refusal("internal_error", "The process that was doing this work ended.") from None
        if isinstance(answer, Refusal):
            raise answer
        return answer

    def _give_up(self) -> Refusal:
        self.stop()
        limit = self._settings.time_limit
        message = f"The work was stopped after {limit:g} s. Ask for less, or raise the server's --time-limit."
        return Refusal("time_limit", message, {"seconds": limit})

    def _pipe(self) -> Connection:
        if self._running and not self._running[0].is_alive():
            self.stop()
        if not self._running:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(theirs, self._settings.database_url), daemon=True)
            process.start()
            theirs.close()
            self._running = process, ours
            if not self._dismissed:
                ours.recv()  # It is ready. Its start does not count against the time limit.
        if self._dismissed:
            raise EOFError
        return self._running[1]

    def dismiss(self) -> None:
        """From any thread, end the job in hand and take no other."""
        self._dismissed = True
        if running := self._running:
            running[0].kill()

    def stop(self) -> None:
        if self._running:
            (process, pipe), self._running = self._running, None
            process.kill()
            process.join()
            pipe.close()


def _work(pipe: Connection, database_url: str | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_server, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)
    tree = cache(partial(connect, database_url))
    with suppress(EOFError, BrokenPipeError), without_files():
        pipe.send(None)
        while True:
            task, args, kwargs = pipe.recv()
            try:
                with collecting_notices() as warnings:
                    answer: object = task(tree(), *args, **kwargs), warnings
            except Exception as error:
                if not isinstance(error, EXPECTED):
                    traceback.print_exc()
                answer = as_refusal(error)
            pipe.send(answer)


def _exit_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
