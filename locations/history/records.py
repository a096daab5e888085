"""Reads rows of `location_changes`, and tells which of them have been undone.

An undo has the same origin as the change that it takes back. A change, its undo, the redo and so on form a
chain whose members cancel in pairs.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from locations.db.sql import Sql, compose
from locations.errors import InvalidInput, NotFound

UNCOMMITTED = 2**63 - 1
"""The position of a change that the caller's own transaction has made."""

RECORD = f"""c.id, coalesce(c.position, {UNCOMMITTED}), c.at, c.actor, c.action,
    c.root_id || c.other_root_ids, c.undoes, coalesce(c.origin_id, c.id)"""
# A change with the root 0 marks where pruning or a TRUNCATE has cut the history.
HORIZON = "coalesce((SELECT max(position) FROM {changes} WHERE root_id = 0), 0)"

_BY_ID = compose(
    """SELECT {record} FROM {changes} c
    WHERE id = :id AND root_id <> 0 AND (position IS NULL OR position > {horizon})""",
    record=RECORD,
    horizon=HORIZON,
)
_UNDOS = compose(
    "SELECT {record} FROM {changes} c WHERE origin_id = ANY (CAST(:origins AS bigint[]))", record=RECORD
)


class Record(NamedTuple):
    id: int
    position: int
    at: datetime
    actor: str
    action: str
    root_ids: list[int]
    undoes: int | None
    origin_id: int

    @property
    def order(self) -> tuple[int, int]:
        return self.position, self.id


def read_records(sql: Sql, statement: str, **values: object) -> list[Record]:
    return [Record._make(row) for row in sql.rows(statement, **values)]


def get_record(sql: Sql, change_id: int) -> Record:
    if isinstance(change_id, bool) or not isinstance(change_id, int):
        raise InvalidInput(f"Name a change by its id, a whole number, not by {change_id!r}.")
    found = read_records(sql, _BY_ID, id=change_id) if 0 < change_id < UNCOMMITTED else []
    if not found or sql.audience.root not in (None, *found[0].root_ids):
        raise NotFound(f"There is no change {change_id}. It may have been pruned from the history.")
    return found[0]


def undone_by(sql: Sql, records: Collection[Record]) -> dict[int, Record]:
    """For each of these changes that does not stand now, the undo that took it back last."""
    chains: defaultdict[int, list[Record]] = defaultdict(list)
    origins = [each.origin_id for each in records]
    for undo in sorted(read_records(sql, _UNDOS, origins=origins) if origins else (), key=_order):
        chains[undo.origin_id].append(undo)
    later = {each.id: [u for u in chains[each.origin_id] if u.order > each.order] for each in records}
    return {change_id: undos[-1] for change_id, undos in later.items() if len(undos) % 2}


def standing(records: Sequence[Record]) -> list[Record]:
    """Of all the changes since some point, those whose effect no other among them cancels, newest first."""
    chains: defaultdict[int, list[Record]] = defaultdict(list)
    for record in sorted(records, key=_order):
        chains[record.origin_id].append(record)
    return sorted((chain[-1] for chain in chains.values() if len(chain) % 2), key=_order, reverse=True)


def _order(record: Record) -> tuple[int, int]:
    return record.order
