"""Joins new children to the kept ones whose own maps lead to them, as a level's stairs lead to the next."""

from collections.abc import Mapping, Sequence

from generators.contract import SELF, SIBLING, DraftEdge
from locations.db.sql import Sql
from locations.generation.draft_storage import SIBLING_EDGES, DraftRows
from locations.generation.peoples_work import Row, ends_of
from locations.tree.bulk_inserts import edge_row
from locations.values import Location

_TO_REPLACED = """
    SELECT to_jsonb(e) FROM {edges} e WHERE e.owner_id = ANY (CAST(:kept AS bigint[]))
        AND (e.from_location_id = ANY (CAST(:gone AS bigint[]))
            OR e.to_location_id = ANY (CAST(:gone AS bigint[])))
    ORDER BY e.id"""
_RECORDED = """
    SELECT l.id, l.generation -> CAST(:key AS text),
        (SELECT jsonb_object_agg(key, id) FROM {locations} WHERE owner_id = l.id AND key IS NOT NULL)
    FROM {locations} l
    WHERE l.id = ANY (CAST(:kept AS bigint[])) AND l.generation -> CAST(:key AS text) IS NOT NULL
    ORDER BY l.id"""


def edges_to_new_siblings(
    sql: Sql, kept: Mapping[str, Location], replaced: Sequence[Location], rows: DraftRows
) -> list[Row]:
    """The kept children's edges to the new children.

    An edge to a replaced sibling goes on to the new one with its key. Where the sibling had been deleted, and
    its edges with it, they are made again from the record in `generation`.
    """
    filled = [each.id for each in kept.values() if each.filled_at]
    if not filled:
        return []
    successors = {each.id: rows.by_key.get(each.key or "") for each in replaced}
    edges = []
    for (edge,) in sql.rows(_TO_REPLACED, kept=filled, gone=list(successors)):
        start, end = (successors.get(each, each) for each in ends_of(edge))
        if start and end:
            edges.append(edge | {"from_location_id": start, "to_location_id": end})
    had_a_row = {*successors.values(), *(each.id for each in kept.values())}
    returned = {SIBLING + key: each for key, each in rows.by_key.items() if each not in had_a_row}
    for owner, recorded, children in sql.rows(_RECORDED, kept=filled, key=SIBLING_EDGES):
        ends = {SELF: owner, **(children or {}), **returned}
        edges += [
            edge_row(DraftEdge(**each), ends, owner)
            for each in recorded
            if each["from_key"] in ends and each["to_key"] in ends
        ]
    return edges


def connect_unreached(frame: Location, rows: DraftRows) -> list[str]:
    """Give an entrance to each new child that is on no map and that no edge leads to. Returns their names."""
    edges = (*rows.edges, *rows.inner_edges)
    entered = {end for edge in edges for end in ends_of(edge) if end != edge["owner_id"]}
    strays = [
        row
        for row in rows.locations
        if row["parent_id"] == frame.id and row["map_x"] is None and row["id"] not in entered
    ]
    for row in strays:
        both_ways = DraftEdge(SELF, row["key"], 0.0, "entrance", 0.0).both_ways()
        rows.edges += [
            edge_row(edge, {SELF: frame.id, row["key"]: row["id"]}, frame.id) for edge in both_ways
        ]
    return [row["name"] for row in strays]
