"""Undoes a change, unless a later one is in the way."""

from collections.abc import Sequence

from locations.db.change_labels import begin_change, current_change
from locations.db.sql import Sql
from locations.errors import Conflict
from locations.history.conflicts import is_shared, judge
from locations.history.differences import Difference
from locations.history.entries import RowChange, rows_by_change
from locations.history.feed import describe, get_change
from locations.history.own_changes import to_redo, to_undo
from locations.history.records import Record, get_record, undone_by
from locations.history.restoration import lock_rows, restore
from locations.history.summaries import top_locations
from locations.tree.edits import keep_known_to_occupants
from locations.tree.host_references import refuse_if_referenced
from locations.tree.locks import lock_roots_exclusive
from locations.tree.reads import by_ids
from locations.values import Change

# Two undos of one change take turns on this lock, since a deleted root has no lock of its own to take.
_ONE_AT_A_TIME = "SELECT pg_advisory_xact_lock(hashtextextended('locations undo ' || {changes_oid}, :origin))"


def redo(sql: Sql, actor: str | None) -> Change:
    return undo(sql, to_redo(sql, actor), actor)


def undo(sql: Sql, change_id: int | None, actor: str | None) -> Change:
    record = get_record(sql, to_undo(sql, actor) if change_id is None else change_id)
    sql.run(_ONE_AT_A_TIME, origin=record.origin_id)
    lock_roots_exclusive(sql, *record.root_ids)
    rows = rows_by_change(sql, [record.id], implied=True)[record.id]
    lock_rows(sql, rows)
    touched_later = _refuse_if_blocked(sql, record, rows)
    for row in rows:
        if (row.table, row.id) in touched_later:
            row.differences = [each for each in row.differences if not is_shared(each)]
        if row.was_edited:  # The undo of an earlier edit may have cleared the flag since.
            row.differences.insert(0, Difference(("edited",), True, True))

    begin_change(sql, action="undo", actor=actor, undoes=record.id, origin_id=record.origin_id)
    with sql.as_generator():
        restore(sql, record.id, rows)
    keep_known_to_occupants(
        sql, [row.id for row in rows if row.is_location and {"secret", "parent_id"} & set(row.columns)]
    )
    made = current_change(sql)
    if made is None:
        raise Conflict(f"Change {record.id} left nothing to undo.")
    return get_change(sql, made)


def _refuse_if_blocked(sql: Sql, record: Record, rows: Sequence[RowChange]) -> set[tuple[str, int]]:
    """Returns the rows that later changes have written without being in the way."""
    if earlier := undone_by(sql, [record]).get(record.id):
        raise Conflict(
            f"Change {record.id} is undone already, by change {earlier.id}. Undo that one to redo it.",
            change_id=earlier.id,
        )
    blocker, touched = judge(sql, record, rows)
    if blocker:
        later = describe(sql, [blocker])[0]
        raise Conflict(
            f"Change {record.id} cannot be undone, because change {later.id} came later and is in the way:"
            f" {later.actor} {later.summary}. Undo that one first.",
            change_id=later.id,
        )
    if added := [row.id for row in top_locations(rows) if row.added]:
        refuse_if_referenced(sql, list(by_ids(sql, added).values()))
    return touched
