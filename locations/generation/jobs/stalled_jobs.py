"""Takes jobs back from workers that have died, which procrastinate leaves to its user."""

from collections.abc import Sequence

from procrastinate.jobs import Job

from locations.db.queue import current_queue
from locations.db.sql import Sql
from locations.generation.jobs.runner import MAX_ATTEMPTS

_HEARTBEAT = "UPDATE procrastinate_workers SET last_heartbeat = now() WHERE id = :worker"
# This takes the dead workers' ids off their jobs. Silence while the database was down does not count.
_DELETE_DEAD_WORKERS = """
    DELETE FROM procrastinate_workers WHERE id IN (
        SELECT id FROM procrastinate_workers
        WHERE greatest(last_heartbeat, pg_postmaster_start_time()) < now() - make_interval(secs => :timeout)
        FOR UPDATE SKIP LOCKED)"""
# One statement, so that two workers which sweep at once cannot both release a job.
_RELEASE = """
    WITH released AS (
        UPDATE procrastinate_jobs SET attempts = attempts + 1,
            status = CAST(
                CASE WHEN attempts + 1 < :most THEN 'todo' ELSE 'failed' END AS procrastinate_job_status)
        WHERE status = 'doing' AND (worker_id IS NULL OR (id, attempts) IN (
            SELECT * FROM unnest(CAST(:ids AS bigint[]), CAST(:attempts AS integer[]))))
        RETURNING id)
    INSERT INTO failures SELECT id, :message FROM released
    ON CONFLICT (job_id) DO UPDATE SET message = excluded.message"""
_ANY_LEFT = "SELECT EXISTS (SELECT FROM procrastinate_jobs WHERE status IN ('todo', 'doing'))"
_WORKER_DIED = (
    f"It was tried {MAX_ATTEMPTS} times, and its worker died. Its generator may crash or run out of memory."
)


def send_heartbeat(sql: Sql, current_job: Job | None) -> None:
    """Mark this job's worker as alive. procrastinate's own heartbeat stops for good at an error."""
    with current_queue(sql.connection, sql.schema):
        sql.run(_HEARTBEAT, worker=current_job and current_job.worker_id)


def sweep(sql: Sql, timeout: float, ended: Sequence[Job]) -> bool:
    """Put the jobs of workers with no recent heartbeat back on the queue, and return whether any job is left.

    `ended` are jobs that this worker finished long ago. If one is still marked as running, the connection was
    lost before its end was recorded, so it is released too.
    """
    with current_queue(sql.connection, sql.schema):
        sql.run(_DELETE_DEAD_WORKERS, timeout=timeout)
        ids, attempts = [job.id for job in ended], [job.attempts for job in ended]
        sql.run(_RELEASE, most=MAX_ATTEMPTS, ids=ids, attempts=attempts, message=_WORKER_DIED)
        any_left: bool = sql.value(_ANY_LEFT)
    return any_left
