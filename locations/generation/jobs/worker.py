"""A worker process: procrastinate's loop, restarted after each database outage."""

import asyncio
import logging
import signal
import time
from collections import deque
from contextlib import closing, suppress
from typing import Any

import psycopg
from procrastinate import App, JobContext
from procrastinate.exceptions import ConnectorException
from procrastinate.jobs import Job
from sqlalchemy import Engine

from locations.db.access import Access
from locations.db.poolers import behind_pooler
from locations.db.queue import queue_schema
from locations.errors import LocationsError
from locations.generation.jobs.connector import queue_connector
from locations.generation.jobs.queue import QUEUE, TASK
from locations.generation.jobs.runner import RetryingAccess, RetryTransientErrors, run_job
from locations.generation.jobs.stalled_jobs import send_heartbeat, sweep
from locations.generation.time_limits import TimeLimit

log = logging.getLogger(__name__)

TICK = 1.0
"""Seconds between heartbeats, between sweeps, and between tries to reach a database that is away."""

_NEVER_S = 10**9
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Worker:
    """Runs one job at a time. A worker that has been silent for `timeout` seconds counts as dead."""

    def __init__(
        self, engine: Engine, schema: str | None, *, timeout: float, until_idle: bool, time_limit: float
    ) -> None:
        self._time_limit = TimeLimit(time_limit)
        self._engine, self._access = engine, Access(engine, schema)
        self._for_jobs = RetryingAccess(engine, schema)
        self._timeout, self._until_idle = timeout, until_idle
        self._ended: deque[tuple[float, Job]] = deque()
        self._current_job: Job | None = None
        self._stop = asyncio.Event()
        self._done = 0
        self._pooled = False

    def run(self) -> int:
        """Work until SIGINT or SIGTERM, finish the current job, and return how many jobs were done."""
        # A wrong URL or a missing queue is refused now. From here on, the database is waited for.
        self._sweep()
        queue = self._access.read(lambda sql: queue_schema(sql.connection, sql.schema))
        self._pooled = self._access.read(
            lambda sql: behind_pooler(sql.connection.connection.driver_connection)
        )
        log.info("The worker is ready.")
        with closing(self._time_limit), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.get_loop().set_exception_handler(_on_loop_error)
            runner.run(self._keep_working(queue))
        return self._done

    async def _keep_working(self, queue: str) -> None:
        for number in _STOP_SIGNALS:
            with suppress(NotImplementedError):  # Windows
                asyncio.get_running_loop().add_signal_handler(number, self._on_signal)
        session: asyncio.Task[None] | None = None
        while not self._stop.is_set():
            try:
                any_left = await asyncio.to_thread(self._sweep)
            except LocationsError as error:
                log.warning("Waiting for the database. %s", error)
                await self._wait_for_database()
                continue
            if self._until_idle and not any_left:
                break
            if session is None or session.done():
                await (session or asyncio.sleep(0))
                session = asyncio.create_task(self._session(queue))
            await self._pause(TICK)
        if session:
            session.cancel()
            with suppress(asyncio.CancelledError):
                await session

    async def _pause(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stop.wait(), seconds)

    async def _wait_for_database(self) -> None:
        while not self._stop.is_set():
            await self._pause(TICK)
            with suppress(LocationsError):
                await asyncio.to_thread(self._access.write, send_heartbeat, self._current_job)
                log.info("The database is back.")
                # No heartbeat got through, so the others would seem dead. Let them send one first.
                return await self._pause(TICK)
        return None

    def _on_signal(self) -> None:
        log.info("Stopping after the job in hand. A second signal stops at once.")
        self._stop.set()
        for number in _STOP_SIGNALS:
            asyncio.get_running_loop().remove_signal_handler(number)
            signal.signal(number, signal.SIG_DFL)

    def _sweep(self) -> bool:
        long_ago = time.monotonic() - self._timeout
        old = [job for at, job in self._ended.copy() if at < long_ago]
        if self._current_job:
            self._access.write(send_heartbeat, self._current_job)
        any_left = self._access.write(sweep, self._timeout, old)
        for _ in old:
            self._ended.popleft()
        return any_left

    async def _session(self, queue: str) -> None:
        """Take jobs until cancelled, or until the database goes away."""
        app = App(connector=queue_connector(self._engine, queue, timeout=5 * TICK))
        app.task(name=TASK, queue=QUEUE, pass_context=True, retry=RetryTransientErrors())(self._run_job)
        with suppress(ConnectorException, psycopg.OperationalError):
            try:
                await app.open_async()
                await app.run_worker_async(
                    queues=[QUEUE],
                    install_signal_handlers=False,
                    listen_notify=not self._pooled,  # LISTEN needs a server process of its own.
                    fetch_job_polling_interval=TICK,
                    update_heartbeat_interval=TICK,
                    stalled_worker_timeout=_NEVER_S,  # Only `sweep` declares a worker dead.
                )
            finally:
                await app.close_async()

    def _run_job(self, context: JobContext, /, **arguments: Any) -> None:
        self._current_job = context.job
        try:
            with self._time_limit.applied():
                run_job(self._for_jobs, context.job, **arguments)
            self._done += 1
        finally:
            self._current_job = None
            self._ended.append((time.monotonic(), context.job))


def _on_loop_error(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if isinstance(context.get("exception"), ConnectorException):
        log.warning("A job's end was not recorded: another worker had taken it, or the database was away.")
    else:
        loop.default_exception_handler(context)
