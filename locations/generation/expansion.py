"""Fills a whole subtree. Each map is stored as it is made, so an interrupted run simply carries on."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, suppress
from functools import partial

from generators.contract import Draft, Generator
from generators.errors import GenerationError, PluginError
from generators.registry import list_generators
from locations.db.access import Access
from locations.db.sql import Sql
from locations.errors import InvalidInput, NotFound
from locations.generation.fill import StaleInputs, ensure_map, fill
from locations.generation.inputs import FillPlan, plan_default_fill, with_warnings_given
from locations.processes import follow_parent
from locations.tree.fields import check_count
from locations.tree.frames import grouping_kinds, kinds_filled_by
from locations.tree.refs import get
from locations.values import Location, Ref

MAX_JOBS = 256
_WORTH_A_POOL = 8

_UNFILLED = """
    SELECT {location} FROM {locations} l
    WHERE {in_subtree} AND l.filled_at IS NULL AND l.representation_type IS NULL AND l.needs_map
        AND (CAST(:deepest AS bigint) IS NULL OR cardinality(l.path) <= :deepest)
        AND CASE WHEN l.generation ->> 'generator' IS NULL
            THEN lower(l.kind) = ANY (:kinds) OR (l.id = :id AND lower(l.kind) = ANY (:all_kinds))
            ELSE l.id = :id OR l.generation ->> 'generator' <> ALL (:passed_over) END
        AND NOT (lower(l.kind) = ANY (:grouping) AND EXISTS (SELECT FROM {locations} WHERE parent_id = l.id))
    ORDER BY l.path"""

Task = tuple[Location, Callable[[], object]]


def ready_to_fill(sql: Sql, ref: Ref, depth: int | None, battle: bool) -> list[Location]:
    """The subtree's unfilled locations that need a map and lie below no other such one.

    A map that is made only on request, such as a battle map, counts for `ref` itself.
    """
    root, depth = get(sql, ref), check_count("depth", depth)
    working = [each for each in list_generators().values() if isinstance(each, Generator)]
    passed_over = [each for each in working if each.on_request and not battle]
    unfilled = sql.locations(
        _UNFILLED,
        id=root.id,
        deepest=None if depth is None else root.depth + 1 + depth,
        kinds=["", *(kind for each in working if each not in passed_over for kind in kinds_filled_by(each))],
        all_kinds=["", *(kind for each in working for kind in kinds_filled_by(each))],
        grouping=["", *grouping_kinds()],
        passed_over=["", *(each.name for each in passed_over)],
    )
    ready: list[Location] = []
    for each in unfilled:
        if not (ready and each.address.startswith(f"{ready[-1].address}/")):
            ready.append(each)
    return ready


def expand(
    access: Access,
    ref: Ref,
    depth: int | None,
    battle: bool,
    jobs: int | None,
    progress: Callable[[int, int], None] | None,
) -> int:
    """Fill all that can be filled, and only then report the generators that failed."""
    jobs = min(os.cpu_count() or 1, MAX_JOBS) if jobs is None else check_count("number of jobs", jobs)
    if not jobs or jobs > MAX_JOBS:
        raise InvalidInput(f"The number of jobs must be from 1 to {MAX_JOBS}.")
    root = access.read(get, ref)
    tried: set[int] = set()
    failures: dict[str, str] = {}
    with ExitStack() as stack:
        pool = None
        while ready := [
            each for each in access.read(ready_to_fill, root, depth, battle) if each.id not in tried
        ]:
            total = len(tried) + len(ready)
            if pool is None and jobs > 1 and len(ready) >= _WORTH_A_POOL:
                pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), follow_parent)
                stack.callback(pool.shutdown, cancel_futures=True)
            for location, finish in _in_pool(access, ready, pool, jobs) if pool else _here(access, ready):
                try:
                    with suppress(NotFound):
                        finish()
                except GenerationError as error:
                    failures[location.address] = str(error)
                tried.add(location.id)
                if progress:
                    progress(len(tried), total)
    if failures:
        lines = "".join(f"\n  {address}: {why}" for address, why in list(failures.items())[:10])
        raise GenerationError(
            f"{len(tried) - len(failures)} locations were filled, and {len(failures)} could not be:{lines}",
            failures=failures,
        )
    return len(tried)


def _here(access: Access, ready: Sequence[Location]) -> Iterator[Task]:
    return ((each, partial(ensure_map, access, each)) for each in ready)


def _in_pool(
    access: Access, ready: Sequence[Location], pool: ProcessPoolExecutor, jobs: int
) -> Iterator[Task]:
    """Other processes make the maps. This one plans and stores them, on the tree's own connection."""
    waiting = list(reversed(ready))
    running: dict[Future[Draft], FillPlan] = {}
    try:
        while waiting or running:
            while waiting and len(running) < 2 * jobs:
                location = waiting.pop()
                plan = None
                with suppress(NotFound, GenerationError):
                    plan = access.snapshot(plan_default_fill, location)
                if plan:
                    running[pool.submit(plan.call.portable())] = plan
                else:
                    yield from _here(access, [location])
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                if isinstance(broken := future.exception(), BrokenProcessPool):
                    raise broken
                plan = running.pop(future)
                yield plan.location, partial(_store, access, plan, future)
    except BrokenProcessPool:
        raise PluginError(
            "A process that was making maps died. What is stored is whole: run expand again."
        ) from None


def _store(access: Access, plan: FillPlan, made: "Future[Draft]") -> None:
    try:
        access.change("generate", fill, plan, with_warnings_given(made.result()), or_keep=True)
    except StaleInputs:
        ensure_map(access, plan.location)
