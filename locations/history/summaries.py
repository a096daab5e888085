"""Describes a change for a game master: the locations that it concerns, and a sentence for the log."""

from collections.abc import Iterator, Mapping, Sequence, Set

from generators.wording import listed
from locations.history.differences import MAP
from locations.history.entries import DISCOVERIES, EDGES, LOCATIONS, PARTIES, RowChange
from locations.history.records import Record
from locations.values import JUNCTION, Change

Names = Mapping[tuple[str, int], str]
"""Names by table and id."""

_ARRIVALS = {
    "generate": "generated",
    "load": "loaded",
    "copy": "copied",
    "import": "imported",
    "undo": "restored",
}
_NEW_MAPS = {
    "generate": "generated the map of",
    "regenerate": "regenerated",
    "set_map": "set the map of",
    "undo": "restored the map of",
}
_SWITCHES = {"secret": ("revealed", "hid"), "locked": ("unlocked", "locked"), "closed": ("opened", "closed")}
_LABELS = {"travel_cost": "hours", "distance_m": "length", "requires": "key", "geometry": "course"}
_BOOKKEEPING = {"edited", "owner_id", "key", "generation", "map_edits", "as_generated"}


def describe(record: Record, rows: Sequence[RowChange], names: Names, undone: bool) -> Change:
    """`names` has the rows that `named_rows` asks for, if they still exist."""
    places = top_locations(rows)
    added, removed = ({row.id for row in places if getattr(row, part)} for part in ("added", "removed"))
    new = {row.id for row in rows if row.is_location and row.added}
    changed = [row.id for row in places if row.existed and row.exists]
    changed += [end for row in rows if row.table == EDGES for end in old_ends(row, new)]
    parties = [row for row in rows if row.table == PARTIES]
    changed += [each for row in parties for each in (row.before("location_id"), row.after("location_id"))]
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
        f"undid change {record.undoes}, and so {summary}" if record.undoes else summary,
        tuple(sorted(added)),
        tuple(sorted(set(changed) - removed)),
        tuple(sorted(removed)),
        record.undoes,
        undone,
    )


def named_rows(rows: Sequence[RowChange], table: str) -> list[int]:
    """The ids of the other rows of this table that a sentence may name."""
    if table == PARTIES:
        return list({row.facts["party_id"] for row in rows if row.table == DISCOVERIES})
    return [row.facts["parent_id"] for row in rows if "parent_id" in row.columns and row.facts["parent_id"]]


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
    parties = [row for row in rows if row.table == PARTIES]
    learned = [row for row in rows if row.table == DISCOVERIES]
    learned = [max(learned, key=lambda row: (row.facts["edge_id"] is None, len(row.ids)))] if learned else []
    if record.action == "sql":
        return shown + first_edges + parties + learned
    return shown or first_edges or parties or learned


def _location_id(row: RowChange) -> int:
    return row.id if row.is_location else row.facts.get("location_id") or ends(row)[0]


def _phrase(record: Record, row: RowChange, names: Names) -> str:
    if row.table in (PARTIES, DISCOVERIES):
        return _party_phrase(record, row, names)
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
    return listed(list(_edits(row, what, names))) or f"changed {what}"


def _party_phrase(record: Record, row: RowChange, names: Names) -> str:
    place = row.facts["names"][0]
    if row.table == DISCOVERIES:
        party = names.get((PARTIES, row.facts["party_id"]), "a party")
        what = f"a part of {place}" if "cells" in row.columns else place
        what = f"a way in {place}" if row.facts["edge_id"] else what
        return (
            f"made {party} forget {what}"
            if row.removed or record.action == "forget"
            else f"revealed {what} to {party}"
        )
    party = row.facts["name"]
    if row.existed != row.exists:
        return f"added the party {party} at {place}" if row.added else f"deleted the party {party}"
    if {"x", "y", "edge_id", "edge_share", "location_id"}.isdisjoint(row.columns):
        return listed(list(_edits(row, party, names)))
    on_the_way = row.after("x") is not None or row.after("y") is not None or row.after("edge_share")
    return f"moved {party} {'within' if on_the_way else 'to'} {place}"


def _edits(row: RowChange, what: str, names: Names) -> Iterator[str]:
    """A phrase for each edit. The first names the row, and the others say "it"."""
    columns = [each for each in row.columns if each not in _BOOKKEEPING]
    if "name" in columns:
        yield f"renamed {row.before('name')} to {what}"
        what, columns = "it", [each for each in columns if each != "name"]
    if row.before("parent_id") != row.after("parent_id"):
        parent = row.after("parent_id")
        goal = names.get((LOCATIONS, parent), f"location {parent}") if parent else "the top"
        yield f"moved {what} to {goal}"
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
        yield f"changed its {listed(others)}" if what == "it" else f"changed the {listed(others)} of {what}"


def _map_edit(row: RowChange, what: str) -> str:
    parts = [part for each in row.differences if each.path[0] == MAP for part in each.parts()]
    edits = [part for each in row.differences if each.path[0] == "map_edits" for part in each.parts()]
    if cells := len({part.path[-2:] for part in parts if part.is_cell}):
        strokes = (
            part.new[0] for part in edits if part.path[1:2] == ("cells",) and isinstance(part.new, list)
        )
        names = {name or "unclaimed" for painted in strokes for name in painted.values()}
        return f"painted {cells:,} cell{'s' * (cells > 1)} of {what}" + (
            f" as {min(names)}" if len(names) == 1 else ""
        )
    for part in parts:
        if part.path[-1] == "name":
            return f"renamed {part.old} to {part.new} on the map of {what}"
    for part in edits:
        if part.path[1:2] == ("features",) and part.path[-1] == "description":
            return f"changed the description of one {part.path[2].partition(':')[0]} on the map of {what}"
    return f"edited the map of {what}"
