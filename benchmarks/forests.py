"""Large trees for the benchmarks: copies of one fully expanded world, and the same in django-treebeard."""

from collections import Counter
from typing import Any

import psycopg

from locations import Location, connect
from locations.db.urls import parse_url

_COPY_LOCATIONS = """
    INSERT INTO locations (id, parent_id, slug, address, name, kind, description, number, map_x, map_y,
        generation, filled_at, owner_id, key, secret, path)
    SELECT id + shift, parent_id + shift, CASE WHEN parent_id IS NULL THEN 'c' || n || slug ELSE slug END,
        'c' || n || address, name, kind, description, number, map_x, map_y, generation, filled_at,
        owner_id + shift, key, secret, ARRAY(SELECT unnest(path) + shift)
    FROM (SELECT %(n)s AS n, %(n)s::bigint * %(size)s AS shift) copy, locations
    WHERE id <= %(size)s ORDER BY id"""
_COPY_EDGES = """
    INSERT INTO location_edges (from_location_id, to_location_id, travel_cost, kind, distance_m, secret,
        geometry, owner_id, scope_id, through)
    SELECT from_location_id + shift, to_location_id + shift, travel_cost, kind, distance_m, secret, geometry,
        owner_id + shift, scope_id + shift, nullif(ARRAY(SELECT unnest(through) + shift), '{}')
    FROM (SELECT %(n)s::bigint * %(size)s AS shift) copy, location_edges
    WHERE from_location_id <= %(size)s ORDER BY id"""


def plant(url: str, locations: int) -> tuple[int, int]:
    """Fill the database, and return a world's size and the number of worlds. Copy n adds n sizes to each id.

    The subtree below aldor/crypt has 100 rows. The copies carry no maps, which tree queries never read.
    """
    with connect(url) as tree:
        world = tree.generate("world", name="Aldor", seed=7)
        crypt = tree.generate("dungeon", under=world, name="Crypt", options={"levels": 3})
        for _ in range(100 - len(tree.descendants(crypt))):
            tree.add(tree.children(crypt)[0], "Alcove", "alcove")
        tree.expand(world)
    with psycopg.connect(url, autocommit=True) as raw:
        (size,) = raw.execute("SELECT max(id) FROM locations").fetchall()[0]
        worlds = -(-locations // size)
        raw.execute("SET session_replication_role = replica; SET enable_seqscan = off; SET jit = off")
        for n in range(1, worlds):
            for statement in (_COPY_LOCATIONS, _COPY_EDGES):
                raw.execute(statement, {"n": n, "size": size})
        raw.execute("VACUUM ANALYZE")
    return size, worlds


def treebeard_nodes(urls: list[str]) -> Any:
    """An MP_Node model with the columns of a `Location`. Each URL is the alias of a filled database."""
    import django
    from django.conf import settings

    def alias(url: str) -> dict[str, Any]:
        parts = parse_url(url)
        # Server-side binding and prepared statements are Django's fastest setting.
        options = {**parts.query, "server_side_binding": True, "prepare_threshold": 0}
        engine = "django.db.backends.postgresql"
        return {"ENGINE": engine, "NAME": parts.database, "USER": parts.username, "OPTIONS": options}

    settings.configure(DATABASES={"default": {}} | {url: alias(url) for url in urls}, USE_TZ=True)
    django.setup()
    from django.db import connections, models
    from treebeard.mp_tree import MP_Node

    types = {
        models.BigIntegerField: "parent_id owner_id",
        models.IntegerField: "number revision",
        models.FloatField: "map_x map_y",
        models.TextField: "slug address name kind description representation_type key",
        models.BooleanField: "edited secret locked needs_map",
        models.DateTimeField: "filled_at",
        models.JSONField: "attributes",
    }
    fields = {name: field(null=True) for field, names in types.items() for name in names.split()}
    meta = type("Meta", (), {"app_label": "peer", "db_table": "nodes"})
    node = type("Node", (MP_Node,), {"__module__": __name__, "Meta": meta, **fields})
    for url in urls:
        with connections[url].schema_editor() as editor:
            editor.create_model(node)
        _copy_into_treebeard(url, node)
    return node


def _copy_into_treebeard(url: str, node: Any) -> None:
    with psycopg.connect(url, autocommit=True) as raw:
        rows = raw.execute("SELECT id, parent_id FROM locations ORDER BY id").fetchall()
        children: Counter[int | None] = Counter()
        paths = {None: ""}
        for each, parent in rows:
            children[parent] += 1
            paths[each] = paths[parent] + node._int2str(children[parent]).rjust(node.steplen, "0")
        raw.execute("CREATE TEMP TABLE steps (id bigint, path text, depth integer, numchild integer)")
        with raw.cursor().copy("COPY steps FROM STDIN") as copy:
            for each, _ in rows:
                copy.write_row((each, paths[each], len(paths[each]) // node.steplen, children[each]))
        columns = ", ".join(Location._fields)
        raw.execute(
            f"INSERT INTO nodes ({columns}, path, depth, numchild)"
            f" SELECT {columns}, steps.path, depth, numchild FROM locations JOIN steps USING (id) ORDER BY id"
        )
        raw.execute("VACUUM ANALYZE nodes")
