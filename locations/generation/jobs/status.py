"""How far the queue has come, and what has failed."""

from dataclasses import asdict, dataclass
from typing import Any

from locations.db.queue import current_queue
from locations.db.sql import Sql

MAX_FAILURES_LISTED = 100

_COUNTS = "SELECT CAST(status AS text), count(*) FROM procrastinate_jobs GROUP BY status"
_WORKERS = "SELECT count(*) FROM procrastinate_workers WHERE last_heartbeat > now() - interval '10 seconds'"
_FAILED = """
    SELECT CAST(j.lock AS bigint), f.message FROM procrastinate_jobs j LEFT JOIN failures f ON f.job_id = j.id
    WHERE j.status = 'failed' ORDER BY j.id"""
_STILL_UNFILLED = """
    SELECT {location} FROM {locations} l WHERE l.id = ANY (CAST(:ids AS bigint[])) AND l.filled_at IS NULL
    ORDER BY l.path"""


@dataclass(frozen=True, slots=True)
class FailedJob:
    """A location that the workers have given up on."""

    id: int
    address: str
    message: str


@dataclass(frozen=True, slots=True)
class QueueStatus:
    """Counts of jobs and of workers, and the first hundred failures. New maps add to `waiting`."""

    waiting: int
    running: int
    done: int
    failed: int
    workers: int
    failures: tuple[FailedJob, ...]

    @property
    def idle(self) -> bool:
        """Whether no job is left to run."""
        return not (self.waiting or self.running)

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"failures": [asdict(each) for each in self.failures], "idle": self.idle}


def queue_status(sql: Sql) -> QueueStatus:
    """A failure drops out once its location is filled, deleted or queued again."""
    with current_queue(sql.connection, sql.schema):
        counts = {row[0]: row[1] for row in sql.rows(_COUNTS)}
        workers = sql.value(_WORKERS)
        messages = {row[0]: row[1] for row in sql.rows(_FAILED)}
    failed = sql.locations(_STILL_UNFILLED, ids=list(messages))
    return QueueStatus(
        waiting=counts.get("todo", 0),
        running=counts.get("doing", 0),
        done=counts.get("succeeded", 0),
        failed=len(failed),
        workers=workers,
        failures=tuple(
            FailedJob(each.id, each.address, messages[each.id] or "The database could not be reached.")
            for each in failed[:MAX_FAILURES_LISTED]
        ),
    )
