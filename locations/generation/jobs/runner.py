"""Runs one job, and decides what follows a failure."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec, TypeVar

from procrastinate import BaseRetryStrategy, RetryDecision
from procrastinate.jobs import Job
from sqlalchemy.exc import OperationalError

from generators.errors import GenerationError, PluginError
from locations.db.access import Access
from locations.db.queue import current_queue
from locations.db.sql import Sql
from locations.errors import DatabaseError, LocationsError, NotFound
from locations.generation.fill import ensure_map
from locations.generation.inputs import is_filled
from locations.generation.jobs.queue import enqueue_below

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

MAX_ATTEMPTS = 5
RETRY_WRITES_FOR_S = 60

_RECORD_FAILURE = """
    INSERT INTO failures SELECT id, :message FROM procrastinate_jobs WHERE id = :job
    ON CONFLICT (job_id) DO UPDATE SET message = excluded.message"""


class RetryTransientErrors(BaseRetryStrategy):
    """Retries with exponential backoff, except after a generator's error, which would only recur."""

    def get_retry_decision(self, *, exception: BaseException, job: Job) -> RetryDecision | None:
        if isinstance(exception, GenerationError) or job.attempts + 1 >= MAX_ATTEMPTS:
            return None
        return RetryDecision(retry_in={"seconds": 2**job.attempts})


class RetryingAccess(Access):
    """Retries a write while the database restarts, so that a finished map is not lost."""

    def write(self, work: Callable[Concatenate[Sql, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        # Every write of a job is safe to repeat.
        deadline = time.monotonic() + RETRY_WRITES_FOR_S
        while True:
            try:
                return super().write(work, *args, **kwargs)
            except DatabaseError as error:
                if not isinstance(error.__cause__, OperationalError) or time.monotonic() > deadline:
                    raise
            time.sleep(0.2)


def run_job(access: Access, job: Job, location_id: int, depth: int | None, battle: bool) -> None:
    """Fill the location and queue its children. Neither step repeats what an earlier attempt did."""
    try:
        with suppress(NotFound):
            _fill(access, location_id, depth, battle)
    except Exception as error:
        expected = isinstance(error, GenerationError | LocationsError)
        message = str(error) if expected else f"{type(error).__name__}: {error}"
        log.warning("Could not fill location %d: %s", location_id, message)
        with suppress(LocationsError):
            access.write(_record_failure, job, message)
        raise


def _fill(access: Access, location_id: int, depth: int | None, battle: bool) -> None:
    location = ensure_map(access, location_id)
    if location.needs_map and not is_filled(location):
        raise PluginError(
            f"No generator on this worker fills the kind {location.kind!r}."
            " Install the same plugins on every worker."
        )
    access.write(enqueue_below, location, depth, battle)
    log.info("Filled %s", location.address)


def _record_failure(sql: Sql, job: Job, message: str) -> None:
    storable = message[:2000].replace("\0", "").encode(errors="replace").decode()
    with current_queue(sql.connection, sql.schema):
        sql.run(_RECORD_FAILURE, job=job.id, message=storable)
