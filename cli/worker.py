"""The commands `worker` and `queue`."""

import logging
import time
from typing import Annotated

import typer

from cli.extras import require_extra
from cli.flags import TimeLimit
from cli.formatters import count
from cli.runtime import Shell, command, tell
from locations.arguments.signatures import Help

Timeout = Annotated[int, Help("Take over the job of a worker that has been silent for this long.", "SECONDS")]


@command()
def worker(
    shell: Shell,
    until_idle: Annotated[bool, Help("Stop when no job is left.")] = False,
    timeout: Annotated[Timeout, typer.Option(min=3, max=86_400)] = 30,
    time_limit: TimeLimit = 300,
) -> None:
    """Fill the maps that `expand --queue` asks for.

    Start any number, on any machines. Ctrl-C or SIGTERM stops one after its current job.
    """
    require_extra("worker")
    from locations.db.engines import open_database
    from locations.generation.jobs.worker import Worker

    # The worker logs each failure and outage in one line. These libraries would add tracebacks.
    for library in ("procrastinate", "psycopg"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
    database = open_database(shell.database_url, None)
    try:
        done = Worker(
            database.engine, database.schema, timeout=timeout, until_idle=until_idle, time_limit=time_limit
        ).run()
    finally:
        database.engine.dispose()
    shell.answer({"done": done}, f"Stopped after {count(done, 'job')}.")


@command()
def queue(
    shell: Shell,
    wait: Annotated[bool, Help("Show progress until no job is left. Exit 1 if any has failed.")] = False,
) -> None:
    """Show the workers' progress and failures."""
    require_extra("worker")
    with shell.tree() as tree:
        status = tree.queue_status()
        if not (status.idle or status.workers):
            tell("No worker is running. Start one with `locations worker`.")
        if wait:
            with shell.progress("Filling") as progress:
                while not status.idle:
                    ended = status.done + status.failed
                    progress(ended, ended + status.running + status.waiting)
                    time.sleep(0.5)
                    status = tree.queue_status()
    lines = [
        f"{status.waiting:,} waiting, {status.running:,} running, {status.done:,} done,"
        f" {status.failed:,} failed; {count(status.workers, 'worker')}.",
        *(f"  {each.address}: {each.message}" for each in status.failures),
    ]
    if status.failed > len(status.failures):
        lines.append(f"  and {status.failed - len(status.failures):,} more")
    if status.failed:
        lines.append("`locations expand REF --queue` tries the failed ones again.")
    shell.answer(status.as_json(), "\n".join(lines))
    if wait and status.failed:
        raise typer.Exit(1)
