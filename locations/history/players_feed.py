"""Describes a change for players, in terms of what their view shows now.

They get no actor and no old text. A location that became secret, or moved under a secret one, is removed
for them, and one that was revealed is added.
"""

from collections.abc import Iterable, Mapping, Sequence

from locations.history.entries import EDGES, RowChange
from locations.history.records import Record
from locations.history.summaries import ends, old_ends, top_locations
from locations.values import JUNCTION, Change, Location

_PUBLIC_COLUMNS = {
    *("parent_id", "slug", "name", "kind", "description", "number", "map_x", "map_y", "representation_data"),
    *("from_location_id", "to_location_id", "travel_cost", "distance_m", "secret", "closed", "geometry"),
    "requires",
}


def concerned_ids(rows: Iterable[RowChange]) -> set[int]:
    """The locations of which `describe` must know whether they are shown."""
    ids: set[int] = set()
    for row in rows:
        if row.is_location:
            ids |= {row.id, row.before("parent_id"), row.after("parent_id")}
        elif row.table == EDGES:
            ids.update(ends(row))
    return ids - {None}


def describe(
    record: Record, rows: Sequence[RowChange], shown: Mapping[int, Location], root: int | None
) -> Change | None:
    """The change as players see it, or None if they see nothing of it. `root` confines them to one world."""

    def is_public(secret: bool, parent: int | None) -> bool:
        return not secret and (parent is None or parent in shown)

    added, changed, removed = [], [], []
    for row in (each for each in top_locations(rows) if root is None or root in each.ids):
        before = row.existed and is_public(row.before("secret"), row.before("parent_id"))
        after = row.exists and is_public(row.after("secret"), row.after("parent_id"))
        if before and not after:
            removed.append(row.id)
        elif after and row.id in shown and not before:
            added.append(row.id)
        elif after and row.id in shown and shows(row):
            changed.append(row.id)
    new = {row.id for row in rows if row.is_location and row.added}
    for row in rows:
        is_open = row.table == EDGES and not (row.before("secret") and row.after("secret"))
        if is_open and shows(row) and shown.keys() >= set(ends(row)):
            changed += old_ends(row, new)
    return change_of_view(record, added, changed, removed, shown)


def shows(row: RowChange) -> bool:
    """Whether players who can see the row would notice the change."""
    return row.existed != row.exists or not _PUBLIC_COLUMNS.isdisjoint(row.columns)


def change_of_view(
    record: Record, added: list[int], changed: list[int], removed: list[int], shown: Mapping[int, Location]
) -> Change | None:
    """The change that adds, changes and removes these locations for a viewer, or None if there are none."""
    named = [(each, "add", "appeared") for each in added] + [(each, "update", "changed") for each in changed]
    named.sort(key=lambda item: shown[item[0]].kind == JUNCTION)
    is_regenerated = bool(added and changed) and shown[added[0]].parent_id == changed[0]
    if removed and not is_regenerated:
        location_id, action, summary = removed[0], "delete", "a place is gone"
    elif named:
        location_id, action, verb = (changed[0], "update", "changed") if is_regenerated else named[0]
        summary = f"{shown[location_id].name} {verb}"
    else:
        return None
    new, other, gone = (tuple(sorted(set(each))) for each in (added, set(changed) - set(added), removed))
    return Change(record.id, record.at, "", action, location_id, summary, new, other, gone)
