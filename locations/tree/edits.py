"""Adds, changes, moves and deletes locations."""

from collections.abc import Mapping
from typing import Any

from generators.catalog.kinds import kind_of
from generators.wording import capitalised, with_article
from locations.db.access import ConcurrentChange
from locations.db.sql import Sql, compose
from locations.errors import Conflict, InvalidInput
from locations.tree.attachment import Attachment, attach, plan_attachment
from locations.tree.fields import check_fields, check_flag, check_position, merged_attributes
from locations.tree.frames import frame_below, is_grouping, members, stored_map
from locations.tree.host_references import refuse_if_referenced
from locations.tree.junctions import carries_a_road, leave_network
from locations.tree.locks import lock_roots_exclusive, lock_roots_shared
from locations.tree.reads import count_subtree, path_of
from locations.tree.refs import get
from locations.tree.siblings import insert_location, next_slug, placeholder, slug_taken
from locations.values import JUNCTION, ROOM, WORLD_MAP, Location, Ref

# The generated edges that touch the subtree, except those that it made and that stay inside it.
_CUT_GENERATED = """
    WITH inside AS MATERIALIZED (SELECT l.id FROM {locations} l WHERE {in_subtree})
    DELETE FROM {edges} WHERE id = ANY (ARRAY(
        SELECT e.id FROM inside, LATERAL (
            SELECT id, owner_id, scope_id FROM {edges}
            WHERE from_location_id = inside.id OR to_location_id = inside.id OFFSET 0) e
        WHERE e.owner_id IS NOT NULL AND NOT (
            SELECT count(*) FILTER (WHERE CAST(:id AS bigint) = ANY (path)) = count(*) AND e.scope_id <> 0
            FROM {locations} WHERE id IN (e.owner_id, e.scope_id))))"""
_TAKE_OFF_MAP = """
    UPDATE {locations} SET map_x = NULL, map_y = NULL,
        owner_id = CASE WHEN owner_id = ANY (:outside) THEN NULL ELSE owner_id END
    WHERE id = ANY (CAST(:ids AS bigint[]))"""
# Generated edges that were made secret for a secret place are revealed and hidden again together with it.
_REVEAL_WAYS = """
    UPDATE {edges} e SET secret = false
    WHERE owner_id = :frame AND :id IN (from_location_id, to_location_id) AND secret
        AND as_generated -> 'secret' IS NULL
        AND NOT EXISTS (
            SELECT FROM {locations} WHERE id IN (e.from_location_id, e.to_location_id) AND secret)"""
_HIDE_WAYS = """
    UPDATE {edges} SET secret = true
    WHERE owner_id = :frame AND :id IN (from_location_id, to_location_id)
        AND as_generated -> 'secret' = 'true'"""
_PARTY_INSIDE = """
    SELECT name FROM {parties}
    WHERE location_id = ANY (ARRAY(SELECT l.id FROM {locations} l WHERE {in_subtree})) LIMIT 1"""
_KEEP_KNOWN = """
    INSERT INTO {discoveries} AS d (party_id, location_id, visited, secret)
    SELECT p.id, above.id, true, above.secret
    FROM {parties} p, LATERAL (SELECT path FROM {locations} WHERE id = p.location_id OFFSET 0) l,
        LATERAL (SELECT id, secret FROM {locations} WHERE id = ANY (l.path) OFFSET 0) above
    WHERE l.path && CAST(:ids AS bigint[]) ORDER BY p.id, above.id
    ON CONFLICT ON CONSTRAINT location_discoveries_unique DO UPDATE SET secret = true
        WHERE excluded.secret > d.secret"""


def add(sql: Sql, parent_ref: Ref | None, fields: Mapping[str, Any]) -> Location:
    columns = check_fields(fields)
    xy = _position(columns, None)
    attachment = None
    if xy:
        frame = frame_below(sql, parent_ref)
        attachment = plan_attachment(sql, frame, columns["kind"], xy, secret=columns.get("secret", False))
    lock_roots_shared(sql, parent_ref)
    added = insert_location(sql, None if parent_ref is None else get(sql, parent_ref), columns)
    if attachment:
        attach(sql, attachment, added)
    return added


def _position(columns: Mapping[str, Any], before: Location | None) -> tuple[float, float] | None:
    x = columns.get("map_x", before and before.map_x)
    y = columns.get("map_y", before and before.map_y)
    if (x is None) != (y is None):
        raise InvalidInput("A position needs both map_x and map_y.")
    return None if x is None else (x, y)


def _plan_new_position(
    sql: Sql, place: Location, frame: Location | None, xy: tuple[float, float] | None
) -> Attachment | None:
    return plan_attachment(sql, frame, place.kind, xy, moving=place, secret=place.secret) if xy else None


def update(
    sql: Sql, ref: Ref, fields: Mapping[str, Any], revision: int | None, merge: bool = False
) -> tuple[Location, list[str]]:
    """The changed location, and any warnings."""
    columns = check_fields(fields)
    merge = check_flag("merge_attributes", merge) and "attributes" in columns
    if not merge and columns.keys().isdisjoint(("map_x", "map_y", "slug", "secret")):
        # These fields affect no other row, so nothing has to be read before the locks are taken.
        lock_roots_shared(sql, ref)
        place = get(sql, ref, "NO KEY UPDATE", revision)
        return _set(sql, place, columns) if columns else place, []
    seen = get(sql, ref)
    xy = _position(columns, seen)
    shifts = (xy or (None, None)) != (seen.map_x, seen.map_y)
    frame = frame_below(sql, seen.parent_id) if shifts or "secret" in columns else None
    attachment = _plan_new_position(sql, seen, frame, xy) if shifts else None
    if columns.get("slug", seen.slug) == seen.slug:
        columns.pop("slug", None)
        lock_roots_shared(sql, seen)
    else:
        lock_roots_exclusive(sql, seen)
    place = get(sql, seen, "NO KEY UPDATE", revision)
    if (place.parent_id, place.map_x, place.map_y) != (seen.parent_id, seen.map_x, seen.map_y):
        raise ConcurrentChange
    if merge:
        columns["attributes"] = merged_attributes(place.attributes, fields["attributes"])
    if "slug" in columns:
        _require_free(sql, None if place.parent_id is None else get(sql, place.parent_id), columns["slug"])
    if shifts and frame:
        leave_network(sql, frame, place)
        columns = _new_description(sql, place, frame, attachment, columns.get("kind", place.kind)) | columns
    changed = _set(sql, place, columns) if columns else place
    if attachment:
        attach(sql, attachment, changed)
    if changed.secret and not place.secret:
        keep_known_to_occupants(sql, [place.id])
    if not frame or changed.secret == place.secret:
        return changed, []
    sql.run(_HIDE_WAYS if changed.secret else _REVEAL_WAYS, frame=frame.id, id=place.id)
    if changed.secret and changed.kind == ROOM and carries_a_road(sql, frame, changed):
        return changed, [f"A way runs through {changed.address}. Players can no longer travel along it."]
    return changed, []


def _new_description(
    sql: Sql, place: Location, frame: Location | None, attachment: Attachment | None, kind: str
) -> dict[str, str]:
    """The description for a place that leaves its cell of `frame`, if a generator wrote the one it has."""
    from generators.terrain.descriptions import SiteDescriber

    if not (place.description and place.cell and frame and frame.representation_type == WORLD_MAP):
        return {}
    if not SiteDescriber(stored_map(sql, frame) or {}).wrote(place.description, place.kind, place.cell):
        return {}
    if attachment and attachment.xy and attachment.data and attachment.frame.representation_type == WORLD_MAP:
        cell = int(attachment.xy[0]), int(attachment.xy[1])
        return {"description": SiteDescriber(attachment.data).describe(kind, cell)}
    return {"description": capitalised(f"{with_article(kind)}.")}


def _require_free(sql: Sql, parent: Location | None, slug: str) -> None:
    address = f"{parent.address}/{slug}" if parent else slug
    if sql.rows("SELECT FROM {locations} WHERE address = :address", address=address):
        raise slug_taken(parent, slug)


def _set(sql: Sql, place: Location, columns: Mapping[str, Any]) -> Location:
    assignments = ", ".join(f"{column} = {placeholder(column)}" for column in columns)
    statement = "UPDATE {locations} l SET {assignments} WHERE id = :id RETURNING {location}"
    (changed,) = sql.locations(compose(statement, assignments=assignments), id=place.id, **columns)
    # A new address is written by a trigger that runs after the statement.
    return get(sql, place) if columns.keys() & {"slug", "parent_id"} else changed


def move(
    sql: Sql, ref: Ref, parent_ref: Ref | None, xy: tuple[float, float] | None, revision: int | None
) -> Location:
    seen = get(sql, ref)
    _refuse_cycle(sql, seen, parent_ref)
    xy = None if xy is None else check_position(xy)
    attachment = _plan_new_position(sql, seen, frame_below(sql, parent_ref), xy)
    lock_roots_exclusive(sql, seen, parent_ref)
    place = get(sql, seen, "NO KEY UPDATE", revision)
    parent = None if parent_ref is None else get(sql, parent_ref)
    _refuse_cycle(sql, place, parent)
    old_frame, new_frame = frame_below(sql, place.parent_id), frame_below(sql, parent)
    columns: dict[str, Any] = {"parent_id": parent and parent.id}
    if columns["parent_id"] != place.parent_id:
        columns["slug"] = next_slug(sql, parent, place.slug)
    if (old_frame and old_frame.id) != (new_frame and new_frame.id):
        _leave_frame(sql, old_frame, place)
        columns |= {"map_x": None, "map_y": None, "owner_id": None}
    elif xy and old_frame:
        leave_network(sql, old_frame, place)
    if xy:
        columns |= {"map_x": xy[0], "map_y": xy[1]}
    if "map_x" in columns:
        columns |= _new_description(sql, place, old_frame, attachment, place.kind)
    moved = _set(sql, place, columns)
    keep_known_to_occupants(sql, [moved.id])
    if attachment:
        attach(sql, attachment, moved)
    return moved


def keep_known_to_occupants(sql: Sql, ids: list[int]) -> None:
    """Let each party in these locations know where it stands, though they are now hidden or have moved."""
    if ids:
        sql.run(_KEEP_KNOWN, ids=ids)


def _refuse_cycle(sql: Sql, place: Location, parent: Ref | None) -> None:
    if parent is not None and place.id in path_of(sql, parent):
        raise Conflict(
            f"{place.address} cannot move under {get(sql, parent).address}: it would lie inside itself."
        )


def _leave_frame(sql: Sql, frame: Location | None, place: Location) -> None:
    """Take the place off its old map, with all that a grouping carries along."""
    carried = members(sql, place) if is_grouping(place) else []
    if frame:
        for each in (place, *carried):
            if each.cell:
                leave_network(sql, frame, each)
    with sql.as_generator():
        sql.run(_CUT_GENERATED, id=place.id)
        for each in carried:
            if text := _new_description(sql, each, frame, None, each.kind):
                _set(sql, each, text)
    if carried:
        sql.run(_TAKE_OFF_MAP, ids=[each.id for each in carried], outside=path_of(sql, place)[:-1] or [0])


def delete(sql: Sql, ref: Ref, recursive: bool, revision: int | None) -> tuple[int, list[str]]:
    """How many locations went, and any warnings."""
    lock_roots_shared(sql, ref)
    place = get(sql, ref, "UPDATE", revision)
    count = count_subtree(sql, place)
    if count > 1 and not recursive:
        raise Conflict(
            f"{place.address} holds {count - 1:,} more location{'s' * (count > 2)}."
            f" To delete all {count:,}, use --recursive (recursive=True).",
            count=count,
        )
    if place.parent_id is not None and (party := sql.value(_PARTY_INSIDE, id=place.id)):
        raise Conflict(f"The party {party} is in {place.address}. Move it elsewhere first.")
    refuse_if_referenced(sql, [place])
    cuts = _leave_junctions(sql, place)
    sql.run("DELETE FROM {locations} WHERE id = :id", id=place.id)
    return count, [
        f"A way ran through {place.address} and is now cut. `link` joins its neighbours again."
    ] * cuts


def _leave_junctions(sql: Sql, place: Location) -> bool:
    """Keep the roads through a place that is to be deleted, and through those that it groups.

    A bridge, a ford or a junction is itself a part of the road, so deleting one cuts it.
    Returns whether a road will be cut.
    """
    frame = frame_below(sql, place.parent_id)
    if frame is None:
        return False
    cuts = False
    for each in (place, *(members(sql, place) if is_grouping(place) else ())):
        if each.cell and carries_a_road(sql, frame, each):
            if kind_of(each.kind).crossing or (each is place and each.kind == JUNCTION):
                cuts = True
            else:
                leave_network(sql, frame, each)
    return cuts
