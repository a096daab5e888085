"""Describes a change for a game master: the locations that it concerns, and a sentence for the log."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set

from locations.history.differences import MAP
from locations.history.entries import EDGES, RowChange
from locations.history.records import Record
from locations.values import JUNCTION, Change

_ARRIVALS = {"generate": "generated", "load": "loaded", "copy": "copied", "undo": "restored"}
_NEW_MAPS = {"generate": "generated the map of", "regenerate": "regenerated", "undo": "restored the map of"}
_SWITCHES = {"secret": ("revealed", "hid"), "locked": ("unlocked", "locked"), "closed": ("opened", "closed")}
_LABELS = {"travel_cost": "hours", "distance_m": "length", "requires": "key", "geometry": "course"}
_BOOKKEEPING = {"edited", "owner_id", "key", "generation", "map_edits", "as_generated"}


def describe(record: Record, rows: Sequence[RowChange], names: Mapping[int, str], undone: bool) -> Change:
    """`names` has the locations that `named_ids` asks for, if they still exist."""
    places = top_locations(rows)
    added, removed = ({row.id for row in places if getattr(row, part)} for part in ("added", "removed"))
    new = {row.id for row in rows if row.is_location and row.added}
    changed = [row.id for row in places if row.existed and row.exists]
    changed += [end for row in rows if row.table == EDGES for end in old_ends(row, new)]
    subjects = _subjects(record, rows, places)
    summary = _phrase(record, subjects[0], names) if subjects else "changed nothing that shows"
    if record.action == "sql" and len(subjects) > 1:
        summary += f", and changed {len(subjects) - 1:,} more"
    return Change(
        record.id,
        record.at,
        record.actor,
        record.action,
        _location_id(subjects[0]) if subjects else record.root_ids[0],
        f"undid change {record.undoes}: {summary}" if record.undoes else summary,
        tuple(sorted(added)),
        tuple(sorted(set(changed) - removed)),
        tuple(sorted(removed)),
        record.undoes,
        undone,
    )


def named_ids(rows: Iterable[RowChange]) -> set[int]:
    """The ids of the other locations that a sentence may name."""
    return {row.facts["parent_id"] for row in rows if "parent_id" in row.columns} - {None}


def ends(edge: RowChange) -> tuple[int, int]:
    return edge.facts["from_location_id"], edge.facts["to_location_id"]


def old_ends(edge: RowChange, new: Set[int]) -> list[int]:
    """The edge's ends, except those that are, or lie below, one of the new locations."""
    start, end = ends(edge)
    # The entry of a new edge lists the path of its start, then that of its end.
    split = edge.ids.index(start) + 1 if edge.added and start in edge.ids else 0
    paths = (edge.ids[:split], edge.ids[split:]) if split else ((), ())
    return [each for each, path in zip((start, end), paths, strict=True) if new.isdisjoint((each, *path))]


def top_locations(rows: Sequence[RowChange]) -> list[RowChange]:
    """The locations, without those that came or went together with one above them."""
    places = {row.id: row for row in rows if row.is_location}

    def follows(row: RowChange) -> bool:
        above = (places[each] for each in row.ids if each != row.id and each in places)
        return any((row.added and each.added) or (row.removed and each.removed) for each in above)

    return [row for row in places.values() if not follows(row)]


def _subjects(record: Record, rows: Sequence[RowChange], places: list[RowChange]) -> list[RowChange]:
    """What the change is about, the main thing first. Junctions and roads often only follow a place."""
    shown = [row for row in places if row.existed != row.exists or set(row.columns) - _BOOKKEEPING]
    shown.sort(key=lambda row: (row.facts["kind"] == JUNCTION, row.ids.index(row.id), not row.new_map))
    edges = {frozenset(ends(row)): row for row in reversed(rows) if row.table == EDGES}
    first_edges = sorted(edges.values(), key=lambda row: row.id)
    return shown + first_edges if record.action == "sql" else shown or first_edges


def _location_id(row: RowChange) -> int:
    return row.id if row.is_location else ends(row)[0]


def _phrase(record: Record, row: RowChange, names: Mapping[int, str]) -> str:
    if row.is_location:
        what = row.facts["name"]
        if row.added:
            return f"{_ARRIVALS.get(record.action, 'added')} the {row.facts['kind']} {what}"
    else:
        what = "the {} between {} and {}".format(row.facts["kind"], *row.facts["names"])
        if row.added:
            return f"{'restored' if record.undoes else 'added'} {what}"
    if row.removed:
        return f"deleted {what}"
    if row.new_map:
        return f"{_NEW_MAPS.get(record.action, 'replaced the map of')} {what}"
    return _listed(list(_edits(row, what, names))) or f"changed {what}"


def _edits(row: RowChange, what: str, names: Mapping[int, str]) -> Iterator[str]:
    """A phrase for each edit. The first names the row, and the others say "it"."""
    columns = [each for each in row.columns if each not in _BOOKKEEPING]
    if "name" in columns:
        yield f"renamed {row.before('name')} to {what}"
        what, columns = "it", [each for each in columns if each != "name"]
    if row.before("parent_id") != row.after("parent_id"):
        parent = row.after("parent_id")
        yield f"moved {what} to {names.get(parent, f'location {parent}') if parent else 'the top'}"
        return
    if {"map_x", "map_y"} & set(columns):
        yield f"moved {what} on its map"
        return
    for column in (each for each in columns if each in _SWITCHES):
        yield f"{_SWITCHES[column][bool(row.after(column))]} {what}"
        what = "it"
    if MAP in columns:
        yield _map_edit(row, what)
    others = [_LABELS.get(each, each) for each in columns if each not in (*_SWITCHES, MAP)]
    if others:
        yield f"changed its {_listed(others)}" if what == "it" else f"changed the {_listed(others)} of {what}"


def _map_edit(row: RowChange, what: str) -> str:
    parts = [part for each in row.differences if each.path[0] == MAP for part in each.parts()]
    if cells := len({part.path[-2:] for part in parts if part.is_cell}):
        return f"painted {cells:,} cell{'s' * (cells > 1)} of {what}"
    for part in parts:
        if part.path[-1] == "name":
            return f"renamed {part.old} to {part.new} on the map of {what}"
    return f"edited the map of {what}"


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
