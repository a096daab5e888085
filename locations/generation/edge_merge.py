"""Merges a generator's new edges into those that its map has, keeping people's changes.

An edge that joins the same two places as before keeps its id, and people's changes are applied on top of its
new values. Nothing here touches the database, so a dry run gives the same answer as the real one.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any

from generators.graphs import DisjointSet
from locations.generation.peoples_work import PeoplesWork, Row, edits_of, ends_of, shared_edits
from locations.generation.regions import Box
from locations.travel.search import EdgeGraph

_DEFAULTS: Row = {"closed": False, "attributes": {}, "requires": None}


@dataclass
class EdgeChanges:
    """The rows to insert and to update, and the ids to delete."""

    inserted: list[Row] = field(default_factory=list)
    updated: list[Row] = field(default_factory=list)
    deleted: list[int] = field(default_factory=list)
    lost: list[tuple[Row, Row]] = field(default_factory=list)
    """Each deleted edge that has changes which found no new edge, and those changes."""


def merge_edges(
    work: PeoplesWork, generated: Sequence[Row], gone: Set[int] = frozenset(), box: Box | None = None
) -> EdgeChanges:
    """What turns the stored edges into the generated ones.

    `gone` are the ids of the children that are being replaced. With a `box`, only that part of the map
    is new, and an edge that does not cross it stays as it is.
    """
    stored = list(work.edges)
    new = [_DEFAULTS | row for row in generated if ends_of(row) not in work.unlinked]
    outside: list[Row] = []
    if box:
        outside = [each for each in stored if _lies_outside(each, box) and gone.isdisjoint(ends_of(each))]
        untouched = {edge["id"] for edge in outside}
        stored = [each for each in stored if each["id"] not in untouched]
        new = _needed(new, outside, work, box)
    before, orphans = _pair_up(stored, new)
    edits = [
        shared_edits(row, work.place_edits) | (edits_of(before[index]) if index in before else {})
        for index, row in enumerate(new)
    ]
    changes = EdgeChanges(deleted=[each["id"] for each in orphans])
    # A place whose only new ways were unlinked has no edge left to hold its changes.
    joined = {end for row in (*new, *outside) for end in ends_of(row)}
    carried = {place: each for place, each in work.place_edits.items() if place in joined}
    for edge in orphans:
        shared = shared_edits(edge, carried)
        left = {column: value for column, value in edits_of(edge).items() if column not in shared}
        if "attributes" in left:
            left["attributes"] = renewed_attributes(
                left["attributes"], edge["as_generated"]["attributes"], {}
            )
        if "attributes" in left and (leg := _first_leg(new, *ends_of(edge))) is not None:
            notes = edits[leg].get("attributes", {})
            if all(notes.get(key, value) == value for key, value in left["attributes"].items()):
                edits[leg]["attributes"] = notes | left.pop("attributes")
        if left:
            changes.lost.append((edge, left))
    for index, row in enumerate(new):
        if "attributes" in edits[index]:
            old = (before.get(index, {}).get("as_generated") or {}).get("attributes", {})
            edits[index]["attributes"] = renewed_attributes(
                edits[index]["attributes"], old, row["attributes"]
            )
        merged = _with_edits(row, edits[index])
        if index not in before:
            changes.inserted.append(merged)
        elif before[index] | merged != before[index]:
            changes.updated.append(before[index] | merged)
    return changes


def renewed_attributes(stored: Mapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any]) -> Row:
    """A three-way merge: the generator's new attributes, with the keys that people have set or removed."""
    changed = {key: value for key, value in stored.items() if key not in old or old[key] != value}
    return {key: value for key, value in new.items() if key in stored or key not in old} | changed


def describe_losses(changes: EdgeChanges, names: Mapping[int, str]) -> Iterator[str]:
    """A sentence for each lost change, with the values that would make it again."""
    said = set()
    for edge, edits in changes.lost:
        ends = " and ".join(sorted(names.get(end, f"location {end}") for end in ends_of(edge)))
        values = ", ".join(f"{column} = {json.dumps(edits[column], ensure_ascii=False)}" for column in edits)
        sentence = (
            f"The {edge['kind']} between {ends} had {values}, and the new map does not join them directly."
        )
        if sentence not in said:
            said.add(sentence)
            yield sentence


def _with_edits(row: Row, edits: Row) -> Row:
    differing = {column: value for column, value in edits.items() if value != row[column]}
    return row | differing | {"as_generated": {column: row[column] for column in differing} or None}


def _pair_up(stored: Sequence[Row], new: Sequence[Row]) -> tuple[dict[int, Row], list[Row]]:
    """The stored edge that each new one continues, by the new one's index, and the stored edges left over."""
    waiting: defaultdict[tuple[int, int], list[Row]] = defaultdict(list)
    for edge in stored:
        waiting[ends_of(edge)].append(edge)
    before: dict[int, Row] = {}
    # Two ports may be joined by both a road and a sea lane, so edges of the same kind are paired first.
    for any_kind in (False, True):
        for index, row in enumerate(new):
            for edge in () if index in before else waiting[ends_of(row)]:
                if any_kind or (edge | (edge["as_generated"] or {}))["kind"] == row["kind"]:
                    before[index] = edge
                    waiting[ends_of(row)].remove(edge)
                    break
    return before, [edge for edges in waiting.values() for edge in edges]


def _lies_outside(edge: Row, box: Box) -> bool:
    return bool(edge["geometry"]) and not any(map(box.holds, edge["geometry"]))


def _needed(new: Sequence[Row], outside: Sequence[Row], work: PeoplesWork, box: Box) -> list[Row]:
    """The new edges that cross the box, and of the others only those without which a place is cut off."""
    staying = {ends_of(edge) for edge in outside}
    new = [row for row in new if ends_of(row) not in staying]
    needed = [row for row in new if not _lies_outside(row, box)]
    optional = [row for row in new if _lies_outside(row, box)]
    joined = DisjointSet({end for row in (*new, *outside) for end in ends_of(row)}.union(*work.unlinked))
    for start, end in work.unlinked:
        joined.merge(start, end)
    for secret in (False, True):  # Players must not need a secret edge, so the public ones go first.
        for row in (*outside, *needed):
            if row["secret"] == secret:
                joined.merge(*ends_of(row))
        pairs = {
            frozenset(ends_of(row))
            for row in optional
            if row["secret"] == secret and joined.merge(*ends_of(row))
        }
        needed += [row for row in optional if row["secret"] == secret and frozenset(ends_of(row)) in pairs]
    return needed


def _first_leg(edges: Sequence[Row], start: int, end: int) -> int | None:
    """The index of the edge by which the fastest way from start to end sets out."""
    network = EdgeGraph()
    network.add((*ends_of(row), row["travel_cost"], index) for index, row in enumerate(edges))
    came_by, leg = network.search(start, goal=end)[1], None
    while end in came_by:
        end, leg = came_by[end]
    return leg
