"""Stores a parsed dump with new ids. It only inserts, which never counts as an edit."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from locations.db.sql import Sql
from locations.importing.destinations import Destination, plan_arrival, position_columns
from locations.parties.roster import insert_party, list_parties, place_party
from locations.tree.attachment import attach
from locations.tree.bulk_inserts import (
    as_json,
    insert_edges,
    insert_locations,
    insert_removals,
    insert_unless_taken,
    new_ids,
)
from locations.tree.dumpfile import Contents
from locations.tree.fields import MAX_NAME, check_name
from locations.tree.frames import is_grouping
from locations.tree.images import store_image
from locations.tree.reads import path_of
from locations.tree.refs import get
from locations.tree.siblings import next_slug
from locations.tree.slugs import slug_for
from locations.values import Location, Position

Row = dict[str, Any]

_ENDS = ("from_location_id", "to_location_id")
_FREE_NUMBER = """SELECT CASE WHEN bool_or(number = :number) THEN max(number) + 1 ELSE :number END
    FROM {locations} WHERE parent_id = :parent"""
_DISCOVERIES = """
    INSERT INTO {discoveries} (party_id, location_id, edge_id, visited, secret, cells)
    SELECT party_id, location_id, edge_id, visited, secret, cells
    FROM jsonb_populate_recordset(CAST(NULL AS {discoveries}), CAST(:rows AS jsonb)) ON CONFLICT DO NOTHING"""
# A party knows of all that it stands in, or it could not see its own place.
_KNOW_HOLDERS = """
    INSERT INTO {discoveries} (party_id, location_id, secret)
    SELECT :party, id, secret FROM {locations} WHERE id = ANY (CAST(:path AS bigint[]))
    ON CONFLICT DO NOTHING"""


def load(sql: Sql, contents: Contents, destination: Destination) -> tuple[Location, list[str]]:
    """The new top location, and any warnings."""
    top, *below = contents.locations
    if destination.name is not None:
        top = top | {"name": check_name(destination.name), "slug": slug_for(destination.name, top["kind"])}
    parent, attachment = plan_arrival(sql, destination, top["kind"], top["slug"], top["secret"])
    old_ids = [each["id"] for each in contents.locations]
    ids = dict(zip(old_ids, new_ids(sql, len(old_ids)), strict=True))

    def renumbered(row: Row, *columns: str) -> Row:
        """A row whose owner is not in the dump counts as made by hand from now on."""
        row = row | {column: ids.get(row[column]) for column in ("owner_id", *columns)}
        return row if row["owner_id"] else row | {"key": None, "as_generated": None}

    root = renumbered(top, "id") | {"parent_id": parent and parent.id} | position_columns(attachment)
    if parent and root["number"] is not None:
        root["number"] = sql.value(_FREE_NUMBER, number=root["number"], parent=parent.id)
    while not insert_unless_taken(sql, root | {"slug": next_slug(sql, parent, top["slug"])}):
        continue  # Another writer took that slug first.
    strays = _on_the_map_above(contents.locations) if parent else set()
    below = [each | position_columns(None) if each["id"] in strays else each for each in below]
    insert_locations(sql, (renumbered(each, "id", "parent_id") for each in below))
    edges = [renumbered(each, *_ENDS) for each in contents.edges]
    if parent:  # The cells of an edge without an owner lie on a map that was left behind.
        edges = [each if each["owner_id"] else each | {"geometry": None} for each in edges]
    edge_ids = dict(zip((each["id"] for each in edges), insert_edges(sql, edges), strict=True))
    edge_ids.pop(None, None)
    insert_removals(sql, (renumbered(each, *_ENDS) for each in contents.removals))
    for old_id, image in contents.images.items():
        store_image(sql, ids[old_id], image)
    stored = get(sql, ids[top["id"]])
    if attachment:
        attach(sql, attachment, stored)
    warnings = _load_parties(sql, contents, stored, ids, edge_ids) if contents.parties else []
    if strays:
        warnings.append(
            f"{len(strays):,} places in {stored.address} stood on the map above it, and have no position."
            " `locations edit --xy` gives them one."
        )
    return stored, warnings


def _on_the_map_above(rows: list[Row]) -> set[int]:
    """The places below the top that only groupings hold, so that their positions are on a map outside."""
    groupings, found = {rows[0]["parent_id"]}, set()
    for row in rows:
        if row["parent_id"] in groupings:
            if row["map_x"] is not None and row is not rows[0]:
                found.add(row["id"])
            shape = {field: row[field] for field in ("representation_type", "filled_at")}
            if is_grouping(Location(0, None, "", "", "", row["kind"], **shape)):
                groupings.add(row["id"])
    return found


def _load_parties(
    sql: Sql, contents: Contents, top: Location, ids: Mapping[int, int], edge_ids: Mapping[int, int]
) -> list[str]:
    """Insert the parties with what they know. Returns a warning for each whose name was taken."""
    taken = {each.name.lower() for each in list_parties(sql, path_of(sql, top)[0])}
    parties, warnings = {}, []
    for row in contents.parties:
        names = (row["name"] if n == 1 else f"{row['name'][: MAX_NAME - 10]} {n}" for n in count(1))
        name = next(each for each in names if each.lower() not in taken)
        taken.add(name.lower())
        if name != row["name"]:
            warnings.append(f"This world has a party called {row['name']}, so the new one is called {name}.")
        place, edge = get(sql, ids[row["location_id"]]), edge_ids.get(row["edge_id"])
        at = place if row["x"] is None else Position(place, row["x"], row["y"])
        party = insert_party(sql, name, place, row["keys"])
        parties[row["id"]] = place_party(sql, party, at, edge, row["edge_share"] if edge else 0)
    known = [
        row
        | {"party_id": parties[row["party_id"]].id, "location_id": ids[row["location_id"]]}
        | {"edge_id": edge_ids.get(row["edge_id"])}
        for row in contents.discoveries
    ]
    sql.run(_DISCOVERIES, rows=as_json(known))
    for party in parties.values():
        sql.run(_KNOW_HOLDERS, party=party.id, path=path_of(sql, party.location_id))
    return warnings
