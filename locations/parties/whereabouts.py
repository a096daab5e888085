"""The edges on which a party stands while it is between two places."""

from locations.db.sql import Sql
from locations.tree.bulk_inserts import as_json
from locations.tree.links import ways_back
from locations.values import Edge, Party, Position

_THROUGH_CELL = """SELECT {edge} FROM {edges} e
    WHERE e.owner_id = :frame AND e.geometry @> CAST(:cells AS jsonb) AND (NOT e.secret OR {edge_noticed})
    ORDER BY e.id"""
_EDGE = "SELECT {edge} FROM {edges} e WHERE e.id = :id"


def edges_underfoot(sql: Sql, position: Position | None) -> list[Edge]:
    """The edges that pass through this cell and go on beyond it, apart from secret ones."""
    if position is None:
        return []
    cell = list(position.cell)
    # JSON containment ignores the order of x and y, so it only narrows the search.
    near = sql.edges(_THROUGH_CELL, frame=position.location_id, cells=as_json([cell]))
    return [each for each in near if cell in (each.geometry or [])[:-1]]


def edges_of_crossing(sql: Sql, party: Party) -> list[tuple[Edge, float]]:
    """For a party on an edge without cells: that edge and any way back, with the share left of each."""
    edges = sql.edges(_EDGE, id=party.edge_id) + ways_back(sql, [party.edge_id]) if party.edge_id else []
    return list(zip(edges, (1 - party.edge_share, party.edge_share), strict=False))
