"""What a stored tree should hold, worked out from `parent_id` and the edge table alone."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra


def stale_rows(connection):
    """The ids whose path or address disagrees with a walk up `parent_id`."""
    rows = {
        row[0]: row for row in connection.execute("SELECT id, parent_id, slug, path, address FROM locations")
    }
    stale = []
    for each, (_, _, _, path, address) in rows.items():
        line = [each]
        while rows[line[0]][1] is not None and len(line) <= len(rows):
            line.insert(0, rows[line[0]][1])
        if (path, address) != (line, "/".join(rows[step][2] for step in line)):
            stale.append(each)
    return stale


def hours_between(connection, where="NOT closed"):
    """`hours[a][b]` by scipy's Dijkstra over every edge that matches."""
    ids = [row[0] for row in connection.execute("SELECT id FROM locations ORDER BY id")]
    index = {each: number for number, each in enumerate(ids)}
    edges = connection.execute(
        f"SELECT from_location_id, to_location_id, min(travel_cost) FROM location_edges"
        f" WHERE {where} GROUP BY 1, 2"
    ).fetchall()
    starts, ends = (np.array([index[edge[end]] for edge in edges], np.int32) for end in (0, 1))
    graph = csr_array((np.array([edge[2] for edge in edges]), (starts, ends)), shape=(len(ids), len(ids)))
    return {a: dict(zip(ids, row.tolist(), strict=True)) for a, row in zip(ids, dijkstra(graph), strict=True)}


def contents(connection, root):
    """A subtree's rows and edges with addresses in place of ids, so that two databases can be compared."""
    rows = connection.execute(
        "SELECT to_jsonb(l) FROM locations l"
        " WHERE (SELECT id FROM locations WHERE address = %s) = ANY (path)",
        [root],
    ).fetchall()
    where = {row["id"]: row["address"].removeprefix(root) for (row,) in rows}
    fleeting = ("id", "parent_id", "path", "address", "created_at", "updated_at", "revision")
    places = {
        where[row["id"]]: {key: value for key, value in row.items() if key not in fleeting}
        | {"owner_id": where.get(row["owner_id"]), "filled_at": bool(row["filled_at"])}
        for (row,) in rows
    }
    places[""].pop("slug")
    edges = [
        {key: value for key, value in edge.items() if key not in ("id", "scope_id", "through")}
        | {key: where.get(edge[key]) for key in ("from_location_id", "to_location_id", "owner_id")}
        for (edge,) in connection.execute("SELECT to_jsonb(e) FROM location_edges e")
        if edge["from_location_id"] in where and edge["to_location_id"] in where
    ]
    return places, sorted(edges, key=repr)
