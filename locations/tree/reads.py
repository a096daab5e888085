"""Reads of the tree. Each is one statement. An empty result costs a second, to see if the location exists."""

from locations.db.sql import Sql, compose, in_subtree
from locations.errors import NotFound
from locations.tree.fields import MAX_KIND, check_count, check_text
from locations.tree.refs import bound, get, ref_key
from locations.values import Edge, Location, Ref

_ROOTS = """SELECT {location} FROM {locations} l WHERE l.parent_id IS NULL AND {shown}
    AND l.id > :after ORDER BY l.id LIMIT :limit"""
_CHILDREN = (
    "SELECT {location} FROM {locations} l WHERE l.parent_id = {shown_ref} AND {child_shown} ORDER BY l.id"
)
_CHILDREN_PAGE = """SELECT {location} FROM {locations} l WHERE l.parent_id = {shown_ref} AND {child_shown}
    AND l.id > :after ORDER BY l.id LIMIT :limit"""
_LINEAGE = """SELECT {location} FROM {locations} l
    WHERE l.id = ANY (CAST((SELECT l.path FROM {locations} l WHERE l.id = {ref} AND {shown}) AS bigint[]))
    ORDER BY l.path"""

OF_KIND = "(CAST(:kind AS text) IS NULL OR l.kind = :kind)"
_BELOW = in_subtree("{ref}").replace(">=", ">")
_PAGE = OF_KIND + " AND l.path > CAST(:after AS bigint[]) ORDER BY l.path LIMIT :limit"
_SUBTREE = compose(
    "SELECT {location} FROM {locations} l WHERE {below} AND {shown} ORDER BY l.path", below=_BELOW
)
_SUBTREE_PAGE = compose(
    "SELECT {location} FROM {locations} l WHERE {below} AND {shown} AND {page}", below=_BELOW, page=_PAGE
)
# A range of paths would visit the whole subtree, however little of it is wanted.
_SHALLOW_PAGE = compose(
    """
    WITH RECURSIVE below (id, depth) AS (
        SELECT {ref}, 0
        UNION ALL
        SELECT child.id, depth + 1 FROM below,
            LATERAL (SELECT id FROM {locations} WHERE parent_id = below.id OFFSET 0) child
        WHERE depth < :depth)
    SELECT {location} FROM {locations} l
    WHERE l.id = ANY (ARRAY(SELECT id FROM below WHERE depth > 0)) AND {shown} AND {page}""",
    page=_PAGE,
)


def roots(sql: Sql, limit: int | None, after: Ref | None) -> list[Location]:
    return sql.locations(_ROOTS, limit=check_count("limit", limit), after=_after(sql, after))


def children(sql: Sql, ref: Ref, limit: int | None = None, after: Ref | None = None) -> list[Location]:
    key = ref_key(ref)
    if limit is None and after is None:
        found = sql.locations(_CHILDREN, **bound(key))
    else:
        page = {"limit": check_count("limit", limit), "after": _after(sql, after)}
        found = sql.locations(_CHILDREN_PAGE, **bound(key), **page)
    return found or _nothing(sql, key)


def _after(sql: Sql, after: Ref | None) -> int:
    key = -(2**63) if after is None else ref_key(after)
    return key if isinstance(key, int) else get(sql, key).id


def lineage(sql: Sql, ref: Ref) -> list[Location]:
    """The location's ancestors from the root down, and then itself."""
    key = ref_key(ref)
    return sql.locations(_LINEAGE, **bound(key)) or [get(sql, key)]


def path_of(sql: Sql, ref: Ref) -> list[int]:
    return [each.id for each in lineage(sql, ref)]


def descendants(
    sql: Sql,
    ref: Ref,
    kind: str | None = None,
    depth: int | None = None,
    limit: int | None = None,
    after: list[int] | None = None,
) -> list[Location]:
    """Depth first. `after` is the path at which the last page ended."""
    key = ref_key(ref)
    if kind is None and depth is None and limit is None and after is None:
        return sql.locations(_SUBTREE, **bound(key)) or _nothing(sql, key)
    return sql.locations(
        (_SUBTREE_PAGE if depth is None else _SHALLOW_PAGE),
        **bound(key),
        kind=kind and check_text("kind", kind, MAX_KIND),
        depth=check_count("depth", depth),
        limit=check_count("limit", limit),
        after=after or [],
    ) or _nothing(sql, key)


def page_below(
    sql: Sql, ref: Ref, kind: str | None, limit: int, after: list[int]
) -> tuple[list[Location], list[int]]:
    """A page of descendants, and the path after which the next one starts."""
    page = descendants(sql, ref, kind, None, limit, after)
    return page, path_of(sql, page[-1]) if page else after


def _nothing(sql: Sql, ref: Ref) -> list[Location]:
    get(sql, ref)
    return []


def by_ids(sql: Sql, ids: list[int]) -> dict[int, Location]:
    statement = "SELECT {location} FROM {locations} l WHERE l.id = ANY (CAST(:ids AS bigint[])) AND {shown}"
    return {each.id: each for each in sql.locations(statement, ids=ids)}


def edges_from(sql: Sql, ref: Ref) -> list[Edge]:
    statement = "SELECT {edge} FROM {edges} e WHERE e.from_location_id = :id AND {edge_shown} ORDER BY e.id"
    return sql.edges(statement, id=get(sql, ref).id)


def edges_from_subtree(sql: Sql, root: Location) -> list[Edge]:
    statement = """
        SELECT {edge} FROM {locations} l JOIN {edges} e ON e.from_location_id = l.id
        WHERE {in_subtree} AND {edge_shown} ORDER BY e.id"""
    return sql.edges(statement, id=root.id)


def count_subtree(sql: Sql, root: Location) -> int:
    total: int = sql.value("SELECT count(*) FROM {locations} l WHERE {in_subtree} AND {shown}", id=root.id)
    return total


def no_map(location: Location) -> NotFound:
    """The error for a location that has no map, with the command that would give it one."""
    from generators.registry import default_generator

    address = location.address
    if location.filled_at:
        return NotFound(f"{address} has no map of its own. Its children have: name one of them.")
    generator = default_generator(location.kind)
    if generator and location.needs_map:
        return NotFound(f"{address} has no map yet. `locations expand {address} --depth 0` makes it.")
    reason = (
        f"no generator fills the kind {location.kind!r}"
        if location.needs_map
        else "is marked as needing none"
    )
    return NotFound(
        f"{address} has no map, and {reason}."
        f" `locations generate {generator.name if generator else 'battle'} --at {address}` makes one,"
        " and `locations generators` lists the other generators."
    )
