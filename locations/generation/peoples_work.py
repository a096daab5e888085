"""The one definition of people's work: what a regeneration must keep.

The triggers record it for every writer, through `Tree` or raw SQL.

- A location is people's work if it was added, edited, numbered or locked, asked for by name in its owner's
  options, or filled or re-rolled by hand.
- An edge is people's work if it was made by hand, or if it is a generated edge that was changed or unlinked.
  Its two ends, and the location on whose map it lies, then count too.
- Painted cells and the texts of features are people's work on their map, and mark its location as edited.
  `repainting` applies them again.
- The absence of a generated place that was deleted is people's work on the map that it stood on.
- Whatever holds people's work, or a party, is kept with it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from locations.db.sql import Sql
from locations.values import Location

BY_HAND = "by_hand"
"""The key of `generation` that marks a map which somebody chose, with `generate --at` or `regenerate`."""

Row = dict[str, Any]
"""A row of `location_edges` or `location_removals`, by column."""

# When all the edges of a place agree in one of these columns, the change was meant for the place.
_MEANT_FOR_A_PLACE = ("closed", "attributes")

_EDGES = """
    SELECT to_jsonb(e) FROM {locations} l,
        LATERAL (SELECT * FROM {edges} WHERE owner_id = l.id OFFSET 0) e
    WHERE {in_subtree} AND (l.id = :id OR e.as_generated IS NOT NULL) ORDER BY e.id"""
_REMOVALS = """
    SELECT to_jsonb(r) FROM {locations} l,
        LATERAL (SELECT * FROM {removals} WHERE owner_id = l.id OFFSET 0) r
    WHERE {in_subtree}"""
_WITH_HOLDERS = """
    SELECT DISTINCT unnest(l.path) FROM {locations} l
    WHERE {in_subtree} AND (l.edited OR l.locked OR l.owner_id IS NULL
        OR l.id = ANY (CAST(:marked AS bigint[])) OR l.generation -> CAST(:by_hand AS text) IS NOT NULL
        OR (SELECT true FROM {parties} WHERE location_id = l.id LIMIT 1)
        OR (SELECT bool_or(owner_id IS NULL) FROM {edges}
            WHERE from_location_id = l.id OR to_location_id = l.id))"""


@dataclass(frozen=True)
class PeoplesWork:
    """What people have done on and below one map."""

    locations: Collection[int] = ()
    """The ids of the locations that are people's work, or hold some."""
    edges: Sequence[Row] = ()
    """All the generated edges of this map, changed or not."""
    place_edits: Mapping[int, Row] = field(default_factory=dict)
    """By a place's id, the changes that all its edges share, as when a bridge was closed."""
    unlinked: Collection[tuple[int, int]] = ()
    """The start and end of each generated edge of this map that was removed."""
    deleted: Sequence[Row] = ()
    """The generated places that were deleted from this map, or moved off it."""


def find_work(sql: Sql, frame: Location, requested: Collection[int] = ()) -> PeoplesWork:
    """People's work in the frame's subtree. `requested` are the ids of the children asked for by name."""
    edges, removals = ([row[0] for row in sql.rows(each, id=frame.id)] for each in (_EDGES, _REMOVALS))
    own_edges = [edge for edge in edges if edge["owner_id"] == frame.id]
    own_removals = [each for each in removals if each["owner_id"] == frame.id]
    place_edits = dict(_place_edits(own_edges, frame))
    changed = [edge for edge in edges if edits_of(edge).items() != shared_edits(edge, place_edits).items()]
    marked = {*requested, *place_edits}
    marked.update(each for row in (*changed, *removals) for each in (row["owner_id"], *ends_of(row)) if each)
    return PeoplesWork(
        locations={
            row[0] for row in sql.rows(_WITH_HOLDERS, id=frame.id, marked=list(marked), by_hand=BY_HAND)
        },
        edges=own_edges,
        place_edits=place_edits,
        unlinked={ends_of(each) for each in own_removals if each["key"] is None},
        deleted=[each for each in own_removals if each["key"] is not None],
    )


def ends_of(edge: Mapping[str, Any]) -> tuple[int, int]:
    return edge["from_location_id"], edge["to_location_id"]


def edits_of(edge: Row) -> Row:
    """The columns of a generated edge that people have changed, with their values."""
    return {column: edge[column] for column in edge["as_generated"] or ()}


def shared_edits(edge: Row, place_edits: Mapping[int, Row]) -> Row:
    """The changes that an edge takes from the places at its ends."""
    start, end = ends_of(edge)
    return place_edits.get(start, {}) | place_edits.get(end, {})


def _place_edits(edges: Sequence[Row], frame: Location) -> Iterator[tuple[int, Row]]:
    """Each place whose edges all share a change, with that change."""
    touching: defaultdict[int, list[Row]] = defaultdict(list)
    for edge in edges:
        for end in ends_of(edge):
            touching[end].append(edge)
    touching.pop(frame.id, None)
    shared = {
        place: {
            column: value
            for column, value in edits_of(around[0]).items()
            if column in _MEANT_FOR_A_PLACE and all(edge[column] == value for edge in around)
        }
        for place, around in touching.items()
    }
    for place, edits in shared.items():
        # A dead end behind a closed bridge has only closed edges too, but nobody closed that place.
        neighbour, *others = {end for edge in touching[place] for end in ends_of(edge)} - {place}
        if not others and len(touching.get(neighbour, ())) > len(touching[place]):
            edits = {column: value for column, value in edits.items() if column not in shared[neighbour]}
        if edits:
            yield place, edits
