"""Tells the history's triggers which call is writing, and lets a front learn the ids of its changes."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from locations.db.sql import Sql
from locations.errors import Forbidden

_SET = "set_config('locations.call', :call, true), set_config('locations.change', '', true)"
_CURRENT = "SELECT CAST(nullif(current_setting('locations.change', true), '') AS bigint)"
_OUTSIDE = f"""SELECT FROM {{changes}}
    WHERE id = ({_CURRENT}) AND (root_id <> :root OR other_root_ids IS NOT NULL)"""

_collector: ContextVar[list[int] | None] = ContextVar("changes", default=None)


def begin_change(sql: Sql, **label: str | int | None) -> None:
    """The writes from here on form one change. The label has columns of `location_changes`."""
    sql.run(f"SELECT {_SET}", call=json.dumps(label))


def current_change(sql: Sql) -> int | None:
    """The id of the change that has begun, or None while it has written nothing."""
    change_id: int | None = sql.value(_CURRENT)
    return change_id


def require_inside(sql: Sql, root: int) -> None:
    """Refuse the change that has begun if it has written anything outside this root."""
    if sql.rows(_OUTSIDE, root=root):
        raise Forbidden(
            "This view is confined to one world, and that would make or change something outside it."
        )


def end_change(sql: Sql) -> int | None:
    """Later writes of the transaction count as plain SQL again. Returns the id of the change, if any."""
    change_id: int | None = sql.value(f"{_CURRENT}, {_SET}", call="")
    return change_id


@contextmanager
def collecting_changes() -> Iterator[list[int]]:
    """Gather the ids of the changes that the calls in this block make, in this thread or task alone."""
    collected: list[int] = []
    token = _collector.set(collected)
    try:
        yield collected
    finally:
        _collector.reset(token)


def is_collecting() -> bool:
    return _collector.get() is not None


def collect(change_id: int | None) -> None:
    collected = _collector.get()
    if collected is not None and change_id is not None:
        collected.append(change_id)
