"""Finds the later changes that are in the way of an undo.

Each write to a row has a footprint: the values that it wrote, and those that it relied on. A value is named
by a path, such as `("locations", 7, "attributes", "ruler")`, and a shorter path covers all that lies below
it. Two changes conflict if one wrote a value that the other wrote or relied on.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from locations.db.sql import Sql, compose
from locations.history.differences import ABSENT, MAP, Difference
from locations.history.entries import DISCOVERIES, EDGES, ENTRY, LOCATIONS, PARTIES, Entry, RowChange, fold
from locations.history.records import RECORD, Record, read_records, standing

Path = tuple[Any, ...]

REFERENCES = {
    **dict.fromkeys(
        ("parent_id", "owner_id", "from_location_id", "to_location_id", "location_id"), LOCATIONS
    ),
    "edge_id": EDGES,
    "party_id": PARTIES,
}
"""The table that each foreign key points at, by the name of its column."""

_LATER = compose(
    """SELECT {record} FROM {changes} c WHERE root_id = ANY (CAST(:roots AS bigint[])) AND {later}
    UNION SELECT {record} FROM {changes} c
    WHERE other_root_ids IS NOT NULL AND other_root_ids && CAST(:roots AS bigint[]) AND {later}""",
    record=RECORD,
    later="(position > :position OR position IS NULL)",
)
_NEARBY_ENTRIES = compose(
    """SELECT {entry} FROM {entries} x WHERE change_id = ANY (CAST(:changes AS bigint[]))
        AND (row_id IN (SELECT unnest(CAST(:rows AS bigint[]))) OR (SELECT true FROM jsonb_each_text(facts)
            WHERE value IN (SELECT unnest(CAST(:watched AS text[]))) LIMIT 1))""",
    entry=ENTRY,
)
_GEOMETRY = """
    SELECT id, geometry FROM {edges} WHERE id = ANY (CAST(:ids AS bigint[]))
    UNION ALL SELECT row_id, old_row -> 'geometry' FROM {entries}
    WHERE change_id = ANY (CAST(:changes AS bigint[])) AND table_name = 'location_edges'
        AND operation = 'DELETE' AND row_id IN (SELECT unnest(CAST(:ids AS bigint[])))"""
_PATHS = "SELECT id, path FROM {locations} WHERE id = ANY (CAST(:ids AS bigint[]))"


class Verdict(NamedTuple):
    blocker: Record | None
    """The latest standing change that is in the way."""
    touched: set[tuple[str, int]]
    """The rows, as table and id, that later standing changes have written too."""


class _PathSet:
    """Paths, with a quick test for whether another one covers or lies below any of them."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.paths = set(paths)
        self._prefixes = {path[:end] for path in self.paths for end in range(2, len(path))}

    def overlaps(self, path: Path) -> bool:
        return path in self._prefixes or any(path[:end] in self.paths for end in range(2, len(path) + 1))


def later_changes(sql: Sql, record: Record) -> list[Record]:
    """The changes since this one in its worlds, and in those that a later move or link has tied to them."""
    roots: set[int] = set()
    found: list[Record] = []
    while more := {root for each in (record, *found) for root in each.root_ids} - roots:
        roots |= more
        found = read_records(sql, _LATER, roots=list(roots), position=record.position)
        found = [each for each in found if each.order > record.order]
    return found


def judge(sql: Sql, record: Record, rows: Sequence[RowChange]) -> Verdict:
    """Whether a later change that still stands is in the way of undoing these rows."""
    later = standing(later_changes(sql, record))
    if not later:
        return Verdict(None, set())
    geometry = _geometry(sql, rows, [record])
    written = _PathSet(path for row in rows for path in _written(row, lasting=False))
    used = _PathSet([*(path for row in rows for path in _used(row, geometry)), *_cycles(sql, rows)])
    watched = {str(path[-1]) for path in written.paths if len(path) == 2 or path[0] in ("slug", "known")}
    watched |= {str(path[1]) for path in written.paths if path[2:3] == (MAP,)}
    entries = sql.rows(
        _NEARBY_ENTRIES,
        changes=[each.id for each in later],
        rows=list({path[1] or 0 for path in (*written.paths, *used.paths)} | {row.id for row in rows}),
        watched=list(watched),
    )
    others = [(entry[0], row) for entry in entries for row in fold([Entry._make(entry)])]
    geometry = _geometry(sql, [row for _, row in others], later)
    blocking = {
        change_id
        for change_id, row in others
        if any(written.overlaps(path) or used.overlaps(path) for path in _written(row, lasting=True))
        or any(map(written.overlaps, _used(row, geometry)))
    }
    blocker = next((each for each in later if each.id in blocking), None)
    return Verdict(blocker, {(row.table, row.id) for _, row in others})


def is_shared(difference: Difference) -> bool:
    """Whether it is the row's `edited` flag or a new entry of a legend.

    Later edits rely on these without writing them, so an undo keeps them while such an edit stands.
    """
    return difference.path == ("edited",) or (difference.is_legend_entry and difference.old is ABSENT)


def _written(row: RowChange, *, lasting: bool) -> Iterator[Path]:
    """The values that were written. With `lasting`, also those that an undo may leave in place."""
    here = (row.table, row.id)
    if row.was_deleted or not row.existed:
        yield here
    elif row.new_map:
        yield from ((*here, column) for column in row.columns)
    for difference in row.differences:
        if lasting or not is_shared(difference):
            yield from ((*here, *part.path) for part in difference.parts())
    if row.is_location and (row.existed != row.exists or {"parent_id", "slug"} & set(row.columns)):
        yield "slug", row.before("parent_id"), row.before("slug")
        yield "slug", row.after("parent_id"), row.after("slug")
    if row.table == DISCOVERIES and row.existed != row.exists:  # A party has one row for each thing.
        yield "known", row.facts["location_id"], row.facts["edge_id"], row.facts["party_id"]
    if row.table == PARTIES and {"location_id", "x", "y", "edge_id", "edge_share"} & set(row.columns):
        yield *here, "location_id"


def _used(row: RowChange, geometry: Mapping[int, list[Any]]) -> Iterator[Path]:
    """The rows that it points at, the map that it belongs to, the cells that it walks and their legend."""
    came_or_went = row.existed != row.exists
    for column in REFERENCES.keys() & (row.facts if came_or_went else row.columns):
        for target in {row.before(column), row.after(column)} - {None}:
            yield REFERENCES[column], target, "id"
    owner = row.before("owner_id")
    if owner and (came_or_went or "geometry" in row.columns):
        yield LOCATIONS, owner, MAP, "width"
        for line in (geometry.get(row.id), row.before("geometry")) if row.table == EDGES else ():
            cells = [each for each in line if isinstance(each, list)] if isinstance(line, list) else []
            for cell in cells:
                yield LOCATIONS, owner, MAP, "terrain", "grid", *map(str, reversed(cell))
    for part in (part for each in row.differences if each.path[0] == MAP for part in each.parts()):
        if part.is_cell:
            yield LOCATIONS, row.id, *part.path[:2], "legend", str(part.old)


def _geometry(sql: Sql, rows: Iterable[RowChange], changes: Collection[Record]) -> dict[int, list[Any]]:
    ids = [row.id for row in rows if row.table == EDGES]
    return sql.pairs(_GEOMETRY, ids=ids, changes=[each.id for each in changes]) if ids else {}


def _cycles(sql: Sql, rows: Sequence[RowChange]) -> Iterator[Path]:
    """The parent links through which a moved location now holds its old parent."""
    moved = {row.id: row.before("parent_id") for row in rows if "parent_id" in row.columns}
    paths = sql.pairs(_PATHS, ids=[each for each in moved.values() if each]) if moved else {}
    for location, parent in moved.items():
        path = paths.get(parent, [])
        if location in path:
            yield from ((LOCATIONS, each, "parent_id") for each in path[path.index(location) + 1 :])
