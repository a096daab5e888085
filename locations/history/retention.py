"""Drops old changes from the history."""

from datetime import timedelta

from locations.db.sql import Sql
from locations.errors import InvalidInput

_LAST_OLD = """
    SELECT max(position) FROM {changes}
    WHERE extract(epoch FROM clock_timestamp() - at) >= CAST(:seconds AS float8) AND root_id <> 0"""
_DROP = """
    WITH gone AS (DELETE FROM {changes} WHERE position <= :last RETURNING id, root_id),
        entries AS (DELETE FROM {entries} WHERE change_id IN (SELECT id FROM gone))
    SELECT count(*) FROM gone WHERE root_id <> 0"""
_MARK = "INSERT INTO {changes} (position, actor, action, root_id) VALUES (:last, session_user, 'prune', 0)"


def prune(sql: Sql, older_than: timedelta) -> int:
    """Returns how many changes went. A mark is left in their place, so that older cursors are refused."""
    if not isinstance(older_than, timedelta) or older_than < timedelta(0):
        raise InvalidInput(f"The age must be a timedelta that is not negative, not {older_than!r}.")
    last = sql.value(_LAST_OLD, seconds=older_than.total_seconds())
    if last is None:
        return 0
    dropped: int = sql.value(_DROP, last=last)
    sql.run(_MARK, last=last)
    return dropped
