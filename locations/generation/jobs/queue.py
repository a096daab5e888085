"""Puts jobs on the queue. A job fills one location, and then queues those below it that can be filled now."""

import json
from collections.abc import Sequence
from typing import Any

from locations.db.queue import current_queue
from locations.db.sql import Sql
from locations.generation.expansion import ready_to_fill
from locations.tree.refs import get
from locations.values import Location, Ref

QUEUE = "locations"
TASK = "locations.fill"

_ACTIVE = "SELECT args FROM procrastinate_jobs WHERE lock = ANY (:locks) AND status IN ('todo', 'doing')"
# procrastinate's own `defer` needs a bare, synchronous psycopg connection. Its triggers wake the workers.
# The lock keeps two jobs for one location from running at once. procrastinate's `queueing_lock` is not
# used against duplicates: it would make concurrent callers wait for each other, and retries fail.
_INSERT = """
    INSERT INTO procrastinate_jobs (queue_name, task_name, lock, args)
    SELECT :queue, :task, args ->> 'location_id', args
    FROM jsonb_array_elements(CAST(:jobs AS jsonb)) args"""
_DELETE_FAILED = "DELETE FROM procrastinate_jobs WHERE lock = ANY (:locks) AND status = 'failed'"
_DELETE_LAST_RUN = """
    DELETE FROM procrastinate_jobs
    WHERE status = 'succeeded'
        AND NOT EXISTS (SELECT FROM procrastinate_jobs WHERE status IN ('todo', 'doing'))"""


def enqueue(sql: Sql, ref: Ref, depth: int | None, battle: bool) -> int:
    """Queue the subtree, and return the number of new jobs. On an idle queue, `done` restarts from 0."""
    root = get(sql, ref)
    jobs = _jobs(root, ready_to_fill(sql, root, depth, battle), depth, battle)
    with current_queue(sql.connection, sql.schema):
        if jobs:
            sql.run(_DELETE_LAST_RUN)
        return _defer(sql, jobs)


def enqueue_below(sql: Sql, filled: Location, depth: int | None, battle: bool) -> None:
    """Queue the locations that can be filled now that `filled` has its map."""
    if ready := ready_to_fill(sql, filled, depth, battle):
        jobs = _jobs(get(sql, filled), ready, depth, battle)
        with current_queue(sql.connection, sql.schema):
            _defer(sql, jobs)


def _jobs(root: Location, ready: Sequence[Location], depth: int | None, battle: bool) -> list[dict[str, Any]]:
    """The arguments of a job for each location."""
    return [
        {
            "location_id": each.id,
            "depth": None if depth is None else depth - (each.depth - root.depth),
            "battle": bool(battle),
        }
        for each in ready
    ]


def _defer(sql: Sql, jobs: Sequence[dict[str, Any]]) -> int:
    """Insert the jobs that are not queued yet. A duplicate, from a race, has nothing left to do."""
    if not jobs:
        return 0
    locks = [str(job["location_id"]) for job in jobs]
    active = {frozenset(row.args.items()) for row in sql.rows(_ACTIVE, locks=locks)}
    new = [job for job in jobs if frozenset(job.items()) not in active]
    sql.run(_DELETE_FAILED, locks=locks)
    return sql.run(_INSERT, queue=QUEUE, task=TASK, jobs=json.dumps(new))
