"""Writes a draft into the tree, with the same number of statements whatever its size."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from itertools import count
from typing import Any

from pydantic_core import PydanticSerializationError, to_json

from generators.contract import SELF, SIBLING, Draft
from generators.kept_children import LEFT_OUT
from locations.db.sql import Sql
from locations.generation.edge_merge import EdgeChanges, renewed_attributes
from locations.generation.peoples_work import BY_HAND, Row
from locations.tree.bulk_inserts import as_json, edge_row, insert_edges, insert_locations, new_ids
from locations.tree.slugs import numbered, slug_for
from locations.values import Location

SIBLING_EDGES = "sibling_edges"
"""The key of `generation` that lists the edges to siblings, so that a sibling made later can be joined."""

_FILL = """
    UPDATE {locations} l SET representation_type = :type, representation_data = CAST(:data AS jsonb),
        generation = CAST(:generation AS jsonb), filled_at = clock_timestamp(),
        description = CASE description WHEN '' THEN :description ELSE description END
    WHERE id = :id RETURNING {location}"""
_UPDATE_KEPT = """
    UPDATE {locations} l SET map_x = coalesce(l.map_x, kept.map_x), map_y = coalesce(l.map_y, kept.map_y),
        number = coalesce(l.number, kept.number),
        generation = CASE WHEN l.filled_at IS NULL THEN coalesce(l.generation, '{}') || kept.generation
                          ELSE l.generation END
    FROM jsonb_populate_recordset(CAST(NULL AS {locations}), CAST(:rows AS jsonb)) kept
    WHERE l.id = kept.id"""
_UPDATE_EDGES = """
    UPDATE {edges} e
    SET (travel_cost, kind, distance_m, secret, closed, geometry, attributes, as_generated, requires) = (
        new.travel_cost, new.kind, new.distance_m, new.secret, new.closed, new.geometry, new.attributes,
        new.as_generated, new.requires)
    FROM jsonb_populate_recordset(CAST(NULL AS {edges}), CAST(:rows AS jsonb)) new WHERE e.id = new.id"""
_GIVEN_ATTRIBUTES = "SELECT generation -> 'attributes' FROM {locations} WHERE id = :id"
_ATTRIBUTES = """SELECT id, attributes FROM {locations}
    WHERE id = ANY (CAST(:ids AS bigint[])) AND NOT locked FOR NO KEY UPDATE"""
# Key by key, so that the others keep every digit of their numbers.
_UPDATE_ATTRIBUTES = """
    UPDATE {locations} l SET attributes = l.attributes - new.dropped || new.given
    FROM jsonb_to_recordset(CAST(:rows AS jsonb)) new (id bigint, dropped text[], given jsonb)
    WHERE l.id = new.id"""
_SIBLINGS = "SELECT key, id FROM {locations} WHERE owner_id = :owner AND key IS NOT NULL"


@dataclass
class DraftRows:
    """The rows that a draft adds below a location, with ids that were drawn beforehand."""

    ids: Iterator[int]
    locations: list[Row] = field(default_factory=list)
    edges: list[Row] = field(default_factory=list)
    """The edges of the location's own map."""
    inner_edges: list[Row] = field(default_factory=list)
    """The edges on the maps of children that are filled at once."""
    by_key: dict[str, int] = field(default_factory=dict)
    """The ids of the location's children, new and kept."""

    def add_contents(
        self, draft: Draft, owner: int, siblings: Mapping[str, int], kept: Mapping[str, int], slugs: set[str]
    ) -> tuple[dict[str, int], list[Row]]:
        """Add the draft's new children. Returns its children's ids by key, and its edges."""
        fresh = _new_children(draft, kept, slugs)
        by_key = {**kept, **{child.key: next(self.ids) for child, _ in fresh}}
        self.locations += [_location_row(child, by_key[child.key], slug, owner) for child, slug in fresh]
        for child, _ in fresh:
            if child.eager:
                inner = self.add_contents(child, by_key[child.key], by_key, {}, set())[1]
                self.inner_edges += inner
        ends = {SELF: owner, **by_key, **{SIBLING + key: each for key, each in siblings.items()}}
        # A place that a user has deleted takes its edges with it.
        joined = [e for e in draft.edges if e.from_key in ends and e.to_key in ends]
        return by_key, [edge_row(e, ends, owner) for e in joined if ends[e.from_key] != ends[e.to_key]]


def draft_rows(
    sql: Sql,
    location: Location,
    draft: Draft,
    kept: Mapping[str, int],
    slugs: set[str],
    *,
    dry_run: bool = False,
) -> DraftRows:
    """The rows for a draft, beside children that have these `slugs`. A dry run's new ids are negative."""
    reaches_out = any(key.startswith(SIBLING) for edge in draft.edges for key in (edge.from_key, edge.to_key))
    siblings = sql.pairs(_SIBLINGS, owner=location.owner_id) if reaches_out else {}
    wanted = _count([child for child in draft.children if child.key not in kept])
    rows = DraftRows(count(-1, -1) if dry_run else iter(new_ids(sql, wanted)))
    rows.by_key, rows.edges = rows.add_contents(draft, location.id, siblings, kept, slugs)
    return rows


def store(
    sql: Sql, location: Location, draft: Draft, rows: DraftRows, edges: EdgeChanges, *, by_hand: bool
) -> Location:
    """Give a locked location its map, its new children and its edges. Call it `as_generator`."""
    new = {row["id"] for row in rows.locations}
    existing = {key: each for key, each in rows.by_key.items() if each not in new}
    _renew_attributes(sql, location, draft, existing | {SELF: location.id})
    filled = store_map(sql, location, draft, by_hand=by_hand)
    when = str(filled.filled_at)
    dated = (row | {"filled_at": when if row["filled_at"] else None} for row in rows.locations)
    insert_locations(sql, dated, _draft_json)
    if edges.deleted:
        sql.run("DELETE FROM {edges} WHERE id = ANY (CAST(:ids AS bigint[]))", ids=edges.deleted)
    if edges.updated:
        sql.run(_UPDATE_EDGES, rows=as_json(edges.updated))
    insert_edges(sql, [*edges.inserted, *rows.inner_edges])
    if kept := [child for child in draft.children if child.key in existing]:
        sql.run(_UPDATE_KEPT, rows=as_json([_kept_row(child, rows.by_key[child.key]) for child in kept]))
    return filled


def _renew_attributes(sql: Sql, location: Location, draft: Draft, ids: Mapping[str, int]) -> None:
    """Give the locations that exist already, by key, the draft's attributes under people's changes.

    A kept child that the generator left out has none in the draft, and keeps those that it had.
    """
    old = (sql.value(_GIVEN_ATTRIBUTES, id=location.id) if location.filled_at else None) or {}
    generation = draft.generation or {}
    new, left_out = generation.get("attributes", {}), set(generation.get(LEFT_OUT, ()))
    changed = {each: key for key, each in ids.items() if old.get(key) != new.get(key) and key not in left_out}
    if not changed:
        return
    rows = []
    for each, stored in sql.pairs(_ATTRIBUTES, ids=list(changed)).items():
        merged = renewed_attributes(stored, old.get(changed[each], {}), new.get(changed[each], {}))
        given = {key: value for key, value in merged.items() if key not in stored or stored[key] != value}
        rows.append({"id": each, "dropped": list(stored.keys() - merged.keys()), "given": given})
    sql.run(_UPDATE_ATTRIBUTES, rows=as_json(rows))


def _draft_json(data: Mapping[str, Any]) -> str:
    """`as_json`, several times as fast on a draft's grids and outlines."""
    try:
        return to_json(data).decode()
    except PydanticSerializationError:  # A lone surrogate, which PostgreSQL will refuse with a clear message.
        return as_json(data)


def store_map(sql: Sql, location: Location, draft: Draft, *, by_hand: bool) -> Location:
    data = draft.representation_data
    return sql.locations(
        _FILL,
        id=location.id,
        type=draft.representation_type,
        data=data and _draft_json(data),
        generation=as_json(_generation(draft) | ({BY_HAND: True} if by_hand else {})),
        description=draft.description,
    )[0]


def _generation(draft: Draft) -> dict[str, Any]:
    outward = [
        asdict(e) for e in draft.edges if e.from_key.startswith(SIBLING) or e.to_key.startswith(SIBLING)
    ]
    return (draft.generation or {}) | ({SIBLING_EDGES: outward} if outward else {})


def _location_row(child: Draft, new_id: int, slug: str, owner: int) -> Row:
    return {
        "id": new_id,
        "parent_id": owner,
        "owner_id": owner,
        "slug": slug,
        "key": child.key,
        "name": child.name,
        "kind": child.kind,
        "description": child.description,
        "number": child.number,
        "map_x": child.map_x,
        "map_y": child.map_y,
        "secret": child.secret,
        "attributes": child.attributes,
        "representation_type": child.representation_type,
        "representation_data": child.representation_data,
        "generation": _generation(child),
        "filled_at": child.eager,  # `store` puts in the time.
    }


def _new_children(draft: Draft, kept: Mapping[str, object], slugs: set[str]) -> list[tuple[Draft, str]]:
    """The children that are not kept ones, each with a slug that is not among `slugs`."""
    taken, fresh = set(slugs), []
    for child in draft.children:
        if child.key not in kept:
            fresh.append((child, numbered(slug_for(child.name, child.kind), taken)))
            taken.add(fresh[-1][1])
    return fresh


def _count(children: Sequence[Draft]) -> int:
    return sum(1 + _count(child.children) for child in children)


def _kept_row(child: Draft, kept_id: int) -> Row:
    """What the generator chose for a kept child: a position or a number if it had none, and a brief."""
    orders = {"options": child.options, "brief": child.brief}
    return {
        "id": kept_id,
        "map_x": child.map_x,
        "map_y": child.map_y,
        "number": child.number,
        "generation": {key: value for key, value in orders.items() if value},
    }
