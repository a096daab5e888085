"""Takes jobs back from workers that have died, which procrastinate leaves to its user."""

from collections.abc import Sequence

from procrastinate.jobs import Job

from locations.db.queue import current_queue
from locations.db.sql import Sql
from locations.generation.jobs.runner import MAX_ATTEMPTS

_BEAT = "UPDATE procrastinate_workers SET last_heartbeat = now() WHERE id = :worker"
# This takes the dead workers' ids off their jobs. Silence while the database was down does not count.
_FORGET_DEAD = """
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
_KILLER = (
    f"It was tried {MAX_ATTEMPTS} times, and its worker died. Its generator may crash or run out of memory."
)


def beat(sql: Sql, in_hand: Job | None) -> None:
    """Show that this job's worker lives. procrastinate's own heartbeat ends for good at its first error."""
    with current_queue(sql.connection, sql.schema):
        sql.run(_BEAT, worker=in_hand and in_hand.worker_id)


def sweep(sql: Sql, timeout: float, ended: Sequence[Job]) -> bool:
    """Release the jobs of silent workers, and say whether any job is left to run.

    `ended` are jobs that this worker has long finished. One that still counts as running lost its
    acknowledgement with a connection.
    """
    with current_queue(sql.connection, sql.schema):
        sql.run(_FORGET_DEAD, timeout=timeout)
        ids, attempts = [job.id for job in ended], [job.attempts for job in ended]
        sql.run(_RELEASE, most=MAX_ATTEMPTS, ids=ids, attempts=attempts, message=_KILLER)
        any_left: bool = sql.value(_ANY_LEFT)
    return any_left
