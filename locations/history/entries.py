"""Reads the entries of changes, and folds those of one row into what the change did to it in all."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from locations.db.sql import TABLES, Sql, compose
from locations.history.differences import ABSENT, Difference

LOCATIONS, EDGES = TABLES["locations"], TABLES["edges"]
PARTIES, DISCOVERIES = TABLES["parties"], TABLES["discoveries"]
MAP_COLUMNS = ("representation_type", "representation_data", "generation", "filled_at", "map_edits")
"""The columns that an entry holds whole when a map is replaced."""

ENTRY = """x.change_id, x.number, x.table_name, x.row_id, x.operation, x.ids, x.facts, x.differences,
    x.old_row IS NOT NULL"""
_OF_CHANGES = compose(
    """SELECT {entry} FROM {entries} x
    WHERE change_id = ANY (CAST(:ids AS bigint[]))
        AND CASE WHEN table_name = 'location_discoveries' AND NOT :all
            THEN facts -> 'party_id' = to_jsonb(CAST(:party AS bigint)) OR :party IS NULL AND NOT implied
            ELSE :all OR NOT implied END
    ORDER BY number""",
    entry=ENTRY,
)


class Entry(NamedTuple):
    """A row of `location_change_entries`. `old_row` stays in the database, since it may hold a map."""

    change_id: int
    number: int
    table: str
    row_id: int
    operation: str
    ids: list[int]
    facts: dict[str, Any]
    differences: list[dict[str, Any]] | None
    has_old_row: bool


@dataclass(slots=True)
class RowChange:
    """What one change did to one row."""

    table: str
    id: int
    ids: list[int]
    """The locations at or above it."""
    existed: bool = True
    exists: bool = True
    facts: dict[str, Any] = field(default_factory=dict)
    """A few of its columns, as the change left them."""
    differences: list[Difference] = field(default_factory=list)
    old_rows: list[int] = field(default_factory=list)
    """The numbers of the entries that hold whole columns, the oldest first."""
    was_deleted: bool = False
    new_map: bool = False
    was_edited: bool = False

    @property
    def is_location(self) -> bool:
        return self.table == LOCATIONS

    @property
    def added(self) -> bool:
        return self.exists and not self.existed

    @property
    def removed(self) -> bool:
        return self.existed and not self.exists

    @property
    def columns(self) -> list[str]:
        """The columns that were updated."""
        whole = MAP_COLUMNS if self.new_map else ()
        return list(dict.fromkeys([*whole, *(each.path[0] for each in self.differences)]))

    def before(self, column: str) -> Any:
        """The old value of a column that is a fact or has been updated."""
        old = next((each.old for each in self.differences if each.path == (column,)), self.facts.get(column))
        return None if old is ABSENT else old

    def after(self, column: str) -> Any:
        news = [each.new for each in self.differences if each.path == (column,)]
        return self.facts.get(column) if not news or news[-1] is ABSENT else news[-1]


def fold(entries: Iterable[Entry]) -> list[RowChange]:
    """The net effect on each row of these entries, which come oldest first."""
    rows: dict[tuple[str, int], RowChange] = {}
    for entry in entries:
        row = rows.get((entry.table, entry.row_id))
        if row is None:
            row = rows[entry.table, entry.row_id] = RowChange(entry.table, entry.row_id, entry.ids)
            row.was_edited = entry.facts.get("was_edited", False)
        row.facts = entry.facts
        if entry.operation == "INSERT":
            row.existed, row.exists = row.existed and row.was_deleted, True
        elif not row.was_deleted:  # A deleted row is recorded whole, so later entries add nothing to it.
            parsed = map(Difference.parse, entry.differences or ())
            row.differences += [each for each in parsed if not (row.new_map and each.path[0] in MAP_COLUMNS)]
            if entry.has_old_row:
                row.old_rows.append(entry.number)
                row.new_map |= entry.operation == "UPDATE"
        if entry.operation == "DELETE":
            row.exists, row.was_deleted = False, True
    return [row for row in rows.values() if row.existed or row.exists]


def rows_by_change(sql: Sql, ids: Collection[int], *, implied: bool) -> dict[int, Sequence[RowChange]]:
    """The rows that each change wrote. Without `implied`, not those that came or went with their holder."""
    entries: defaultdict[int, list[Entry]] = defaultdict(list)
    for row in sql.rows(_OF_CHANGES, ids=list(ids), all=implied, party=sql.audience.party) if ids else ():
        entries[row[0]].append(Entry._make(row))
    return {each: fold(entries[each]) for each in ids}
