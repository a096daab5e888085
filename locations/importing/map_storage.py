"""Stores an imported map as a generator's draft is stored, so that a later import can act as a re-roll."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from math import dist
from typing import Any

from generators.contract import SELF, Draft, DraftEdge
from generators.draft_checks import draft_faults
from generators.kept_children import place_kept_children
from generators.map_view import MapView
from generators.runner import with_children_prepared
from generators.terrain.travel_speed import length_m, sailing_hours
from locations.db.sql import Sql
from locations.errors import Conflict, InvalidInput
from locations.generation.draft_storage import draft_rows, store, store_map
from locations.generation.edge_merge import merge_edges
from locations.generation.inputs import FillPlan, GeneratorCall, context_for, is_filled
from locations.generation.peoples_work import PeoplesWork
from locations.generation.reroll import RerollPlan, sort_children, store_reroll
from locations.importing.destinations import Destination, plan_arrival, position_columns
from locations.importing.readings import ImportedMap
from locations.importing.straight_lines import straight_line
from locations.tree.attachment import attach
from locations.tree.bulk_inserts import as_json
from locations.tree.fields import check_fields
from locations.tree.frames import REGION, is_grouping, members, places, stored_generation
from locations.tree.images import store_image
from locations.tree.locks import lock_roots_shared
from locations.tree.refs import get
from locations.tree.siblings import inherited_seed, insert_location
from locations.tree.slugs import slug_for
from locations.values import JUNCTION, Location

_log = logging.getLogger(__name__)

_RECORD = "imported"
"""The key of `generation` that has the format, the identity, and by key the fields as the file gave them."""

_OWN_FIELDS = (("name",), ("description",))
_CHILD_FIELDS = (*_OWN_FIELDS, ("kind",), ("number",), ("secret",), ("map_x", "map_y"))
"""The fields that a later import renews, in groups that change together."""

_EARLIER = """SELECT {location} FROM {locations} l
    WHERE (l.parent_id = :parent OR l.parent_id IS NULL AND CAST(:parent AS bigint) IS NULL) AND {shown}
        AND l.filled_at IS NOT NULL AND l.generation @> CAST(:record AS jsonb) ORDER BY l.id"""
_OWNED = "SELECT {location} FROM {locations} l WHERE l.owner_id = :id ORDER BY l.id FOR NO KEY UPDATE"
_RENEW = """
    UPDATE {locations} l SET (name, description, kind, number, secret, map_x, map_y)
        = (new.name, new.description, new.kind, new.number, new.secret, new.map_x, new.map_y)
    FROM jsonb_populate_recordset(CAST(NULL AS {locations}), CAST(:rows AS jsonb)) new WHERE l.id = new.id"""


def store_imported_map(
    sql: Sql, imported: ImportedMap, format: str, destination: Destination
) -> tuple[Location, list[str]]:
    """The location that was made, filled or updated, and the warnings."""
    draft = imported.draft
    if fault := next(draft_faults(draft), None):
        raise InvalidInput(f"The file gives no valid map: {fault}.")
    given = {SELF: _fields(draft, _OWN_FIELDS)} | {e.key: _fields(e, _CHILD_FIELDS) for e in draft.children}
    record = {"format": format, "identity": imported.identity, "given": given}
    existing = destination.at if destination.at is not None else _earlier_import(sql, record, destination)
    if existing is None:
        location = _insert(sql, draft, destination)
    else:
        lock_roots_shared(sql, existing)
        location = get(sql, existing, "NO KEY UPDATE")
    before = stored_generation(sql, location).get(_RECORD, {})
    _refuse_unfit(sql, location, before.get("format") == format)
    seed, warnings = inherited_seed(sql, location, location.address), list(draft.warnings)
    draft = replace(draft, generation={"seed": seed, _RECORD: record})
    with sql.as_generator():
        if imported.image:
            _replace_picture_map(sql, location, draft)
            store_image(sql, location.id, imported.image)
        elif existing is None:
            draft = with_children_prepared(draft, seed)
            rows = draft_rows(sql, location, draft, {}, set())
            store(sql, location, draft, rows, merge_edges(PeoplesWork(), rows.edges), by_hand=True)
        else:
            warnings = _update(sql, location, draft, seed, before.get("given", {}), given)
    return get(sql, location), warnings


def _fields(place: Draft | Location, groups: tuple[tuple[str, ...], ...]) -> dict[str, Any]:
    return {field: getattr(place, field) for group in groups for field in group}


def _earlier_import(sql: Sql, record: Mapping[str, Any], destination: Destination) -> Location | None:
    """The first location under the same parent that came from the same map, and has the name if given."""
    if record["identity"] is None:
        return None
    parent = None if destination.under is None else get(sql, destination.under).id
    wanted = as_json({_RECORD: {key: record[key] for key in ("format", "identity")}})
    found = sql.locations(_EARLIER, parent=parent, record=wanted)
    return next((each for each in found if destination.name in (None, each.name)), None)


def _insert(sql: Sql, draft: Draft, destination: Destination) -> Location:
    name, kind = destination.name, destination.kind
    columns = check_fields(
        {"name": draft.name if name is None else name, "kind": draft.kind if kind is None else kind}
    )
    parent, attachment = plan_arrival(sql, destination, columns["kind"], slug_for(**columns))
    location = insert_location(sql, parent, columns | position_columns(attachment))
    if attachment:
        attach(sql, attachment, location)
    return location


def _refuse_unfit(sql: Sql, location: Location, imported_before: bool) -> None:
    """Refuses a location that is locked, has a map from elsewhere, or only groups places."""
    if location.locked:
        raise Conflict(f"{location.address} is locked. Unlock it to import into it.")
    if is_filled(location) and not imported_before:
        raise Conflict(f"{location.address} has a map that did not come from such a file. Import under it.")
    groups_places = is_grouping(location) and any(each.cell for each in members(sql, location))
    if groups_places or location.kind.lower() == REGION:
        raise Conflict(f"{location.address} only groups places, so it cannot have a map. Import under it.")


def _replace_picture_map(sql: Sql, location: Location, draft: Draft) -> None:
    """A picture brings no places or edges, so those that are there stay as they are."""
    view = MapView(draft.representation_data or {})
    for place in places(sql, location):
        if place.cell and not view.contains(*place.cell):
            raise Conflict(
                f"{place.address} would lie outside the new {view.width}×{view.height} cells. Move it first."
            )
    store_map(sql, location, draft, by_hand=True)
    sql.run(
        "UPDATE {locations} SET map_edits = NULL WHERE id = :id AND map_edits IS NOT NULL", id=location.id
    )


def _update(
    sql: Sql, location: Location, draft: Draft, seed: int, old: Mapping[str, Any], new: Mapping[str, Any]
) -> list[str]:
    """Re-roll the location with the draft, keeping each child that is still in it. Returns what was lost."""
    owned = {e.key: e for e in sql.locations(_OWNED, id=location.id) if e.key and e.key in new}
    renewed = {
        key: _renewed(each, old.get(key, {}), new[key]) for key, each in ({SELF: location} | owned).items()
    }
    rows = [{"id": each.id} | _fields(each, _CHILD_FIELDS) for each in renewed.values()]
    sql.run(_RENEW, rows=as_json(rows))
    location = get(sql, location)
    # A junction that stands in for a deleted place is made anew, so that the deletion stays on record.
    requested = {e.id for key, e in owned.items() if e.kind != JUNCTION or new[key]["kind"] == JUNCTION}
    kept = sort_children(sql, location, None, requested).kept
    context = context_for(sql, location, {}, kept)
    children = [_junction_if_moved(child, kept.get(child.key)) for child in draft.children]
    draft = _with_flooded(replace(draft, children=children), kept)
    draft = place_kept_children(draft, context, seed)
    plan = RerollPlan(
        FillPlan(GeneratorCall("", seed, {}, context), location, kept), None, requested, True, True
    )
    report, warnings = store_reroll(sql, plan, location, with_children_prepared(draft, seed, kept))
    added, removed = (sum(e.kind != JUNCTION for e in part) for part in (report.added, report.removed))
    _log.info("Updating %s: %d of its places are new, and %d are gone.", location.address, added, removed)
    left = [
        each.name for key, each in kept.items() if key in old and key not in new and each.kind != JUNCTION
    ]
    stay = [f"{name} is no longer in the file, and stays because it holds people's work." for name in left]
    return [*draft.warnings, *stay, *report.lost, *warnings]


def _with_flooded(draft: Draft, kept: Mapping[str, Location]) -> Draft:
    """The world with each kept place that now lies on water, joined by boat to the nearest of the others."""
    if draft.representation_type != "world_map":
        return draft
    view = MapView(draft.representation_data or {})
    cells = {each.key: (int(each.map_x or 0), int(each.map_y or 0)) for each in draft.children}
    children, edges, warnings = list(draft.children), list(draft.edges), list(draft.warnings)
    for key, place in kept.items():
        cell = place.cell
        if (
            not cells
            or key in cells
            or not (cell and view.contains(*cell))
            or view.terrain_at(*cell).walkable
        ):
            continue
        nearest = min(cells, key=lambda each: dist(cells[each], cell))
        line, size = [list(each) for each in straight_line(cell, cells[nearest])], view.cell_size_m
        edge = DraftEdge(key, nearest, sailing_hours(line, size), "sea", length_m(line, size), geometry=line)
        edges += edge.both_ways()
        children.append(
            Draft(key=key, name=place.name, kind=place.kind, map_x=place.map_x, map_y=place.map_y)
        )
        warnings += [f"{place.name} lies on water, and is reached by boat."] * (place.kind != JUNCTION)
    return replace(draft, children=children, edges=edges, warnings=warnings)


def _renewed(place: Location, old: Mapping[str, Any], new: Mapping[str, Any]) -> Location:
    """A three-way merge: the place with the file's new fields, except those that people have changed."""
    for group in () if place.locked else _CHILD_FIELDS:
        if all(field in old and old[field] == getattr(place, field) for field in group):
            place = place._replace(**{field: new[field] for field in group})
    return place


def _junction_if_moved(child: Draft, kept: Location | None) -> Draft:
    """Where a person has moved a place away, a junction holds the file's roads together."""
    if kept is None or child.map_x is None or kept.cell in (None, (int(child.map_x), int(child.map_y or 0))):
        return child
    return Draft(key=child.key, name="Junction", kind=JUNCTION, map_x=child.map_x, map_y=child.map_y)
