"""Fills subtrees through a queue in PostgreSQL, for any number of workers. Needs the `worker` extra."""

from importlib.util import find_spec

from locations.errors import LocationsError

if not find_spec("procrastinate"):
    raise LocationsError(
        "This needs the worker extra. In the checkout, run: pip install '.[worker]'", extra="worker"
    )

from locations.generation.jobs.queue import enqueue
from locations.generation.jobs.status import queue_status

__all__ = ["enqueue", "queue_status"]
