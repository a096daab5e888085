"""Describes changes for one party: what it has learned or forgotten, and edits to what it knows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from locations.db.sql import Sql
from locations.history.differences import MAP
from locations.history.entries import DISCOVERIES, EDGES, PARTIES, RowChange
from locations.history.players_feed import change_of_view, concerned_ids, shows
from locations.history.records import Record
from locations.history.summaries import ends
from locations.tree.reads import by_ids
from locations.tree.seen_cells import SeenCells
from locations.tree.sheets import map_of
from locations.values import Change

_PLACES = """SELECT location_id, visited, secret, cells FROM {discoveries}
    WHERE party_id = :party AND location_id = ANY (CAST(:ids AS bigint[])) AND edge_id IS NULL"""
_EDGES = """SELECT edge_id, secret FROM {discoveries}
    WHERE party_id = :party AND edge_id = ANY (CAST(:ids AS bigint[])) AND visited"""


def describe_all(
    sql: Sql, records: Sequence[Record], rows: Mapping[int, Sequence[RowChange]]
) -> list[Change]:
    """The changes of which the audience's party can notice something."""
    knowledge = _Knowledge(sql, [row for each in rows.values() for row in each])
    return [*filter(None, (knowledge.describe(each, rows[each.id]) for each in records))]


class _Knowledge:
    """What the party knows now of the rows that some changes have written."""

    def __init__(self, sql: Sql, rows: Sequence[RowChange]) -> None:
        self.party = sql.audience.party
        ids = list(
            concerned_ids(rows) | {row.facts["location_id"] for row in rows if "location_id" in row.facts}
        )
        self.shown = by_ids(sql, ids)
        self.places = {row.location_id: row for row in sql.rows(_PLACES, party=self.party, ids=ids)}
        self.edges = sql.pairs(_EDGES, party=self.party, ids=[row.id for row in rows if row.table == EDGES])
        self.map_text = cache(lambda location: str(map_of(sql, location)))

    def describe(self, record: Record, rows: Sequence[RowChange]) -> Change | None:
        lists: dict[str, list[int]] = {"added": [], "changed": [], "removed": []}
        was_hidden = {row.id for row in rows if row.is_location and row.before("secret")}
        own = None
        for row in rows:
            place = row.facts.get("location_id", row.id)
            if row.table == PARTIES and row.id == self.party:
                own = row
            elif row.table == DISCOVERIES and row.facts["party_id"] == self.party:
                if row.facts["edge_id"] or row.existed == row.exists:
                    lists["changed"].append(place)
                elif row.added or row.facts["secret"] or place not in was_hidden:
                    lists["added" if row.added else "removed"].append(place)
            elif row.is_location and row.id in self.places and (part := self._effect_on(row)):
                lists[part].append(row.id)
            elif row.table == EDGES and row.id in self.edges and shows(row):
                is_hidden = row.before("secret") and row.after("secret") and not self.edges[row.id]
                lists["changed"] += () if is_hidden else ends(row)
        here = [own.facts["location_id"]] if own else []
        added, changed = (
            [each for each in ids if each in self.shown] for ids in (lists["added"], here + lists["changed"])
        )
        change = change_of_view(record, added, changed, lists["removed"], self.shown)
        if change and own and here[0] in self.shown:
            summary = f"{own.facts['name']} is at {self.shown[here[0]].name}"
            return replace(change, action="travel", location_id=here[0], summary=summary)
        return change

    def _effect_on(self, row: RowChange) -> str | None:
        """The list in which a location that the party has heard of belongs, if in any."""
        known, columns = self.places[row.id], set(row.columns)
        was_shown = known.secret or not row.before("secret")
        if row.id not in self.shown:
            return "removed" if was_shown and columns & {"secret", "parent_id"} else None
        if not was_shown:
            return None if row.after("secret") else "added"
        noticed = {"parent_id", "slug", "name", "kind", "number", "map_x", "map_y"}
        if columns & (noticed | {"description"} if known.visited else noticed):
            return "changed"
        return "changed" if MAP in columns and known.cells and self._sees_map_edit(row) else None

    def _sees_map_edit(self, row: RowChange) -> bool:
        """Whether a cell that it has seen was painted, or a feature on its map was given a new text."""
        seen = SeenCells.parse(self.places[row.id].cells)
        parts = (part for each in row.differences if each.path[0] == MAP for part in each.parts())
        return row.new_map or any(
            (int(part.path[-1]), int(part.path[-2])) in seen
            if part.is_cell
            else part.path[-1] in ("name", "description") and repr(part.new) in self.map_text(row.id)
            for part in parts
        )
