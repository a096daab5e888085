"""Writes a draft into the tree, with the same number of statements whatever its size."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from generators.contract import SELF, SIBLING, Draft
from locations.db.sql import Sql
from locations.tree.rows import as_json, edge_row, insert_edges, insert_locations, new_ids
from locations.tree.slugs import numbered, slug_for
from locations.values import Location

_FILL = """
    UPDATE {locations} l SET representation_type = :type, representation_data = CAST(:data AS jsonb),
        generation = CAST(:generation AS jsonb), filled_at = clock_timestamp(),
        description = CASE description WHEN '' THEN :description ELSE description END
    WHERE id = :id RETURNING {location}"""
_SETTLE = """
    UPDATE {locations} l SET map_x = coalesce(l.map_x, kept.map_x), map_y = coalesce(l.map_y, kept.map_y),
        number = coalesce(kept.number, l.number),
        generation = CASE WHEN l.filled_at IS NULL THEN coalesce(l.generation, '{{}}') || kept.generation
                          ELSE l.generation END
    FROM jsonb_populate_recordset(CAST(NULL AS {locations}), CAST(:rows AS jsonb)) kept
    WHERE l.id = kept.id"""
_SIBLINGS = "SELECT key, id FROM {locations} WHERE owner_id = :owner AND key IS NOT NULL"


@dataclass
class _Rows:
    """Turns drafts into rows, with ids that were drawn beforehand."""

    ids: Iterator[int]
    filled_at: str
    locations: list[dict[str, Any]] = field(default_factory=list)
    edges: list[dict[str, Any]] = field(default_factory=list)

    def add_contents(
        self, draft: Draft, owner: int, siblings: Mapping[str, int], kept: Mapping[str, int], slugs: set[str]
    ) -> dict[str, int]:
        """Add the draft's new children and its edges, and return its children's ids by key."""
        fresh = new_children(draft, kept, slugs)
        by_key = {**kept, **{child.key: next(self.ids) for child, _ in fresh}}
        self.locations += [self._row(child, by_key[child.key], slug, owner) for child, slug in fresh]
        ends = {SELF: owner, **by_key, **{SIBLING + key: each for key, each in siblings.items()}}
        # A sibling that a user has deleted takes its edges with it.
        self.edges += [
            edge_row(e, ends, owner) for e in draft.edges if e.from_key in ends and e.to_key in ends
        ]
        for child, _ in fresh:
            if child.eager:
                self.add_contents(child, by_key[child.key], by_key, {}, set())
        return by_key

    def _row(self, child: Draft, new_id: int, slug: str, owner: int) -> dict[str, Any]:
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
            "representation_type": child.representation_type,
            "representation_data": child.representation_data,
            "generation": child.generation,
            "filled_at": self.filled_at if child.eager else None,
        }


def new_children(draft: Draft, kept: Mapping[str, object], slugs: set[str]) -> list[tuple[Draft, str]]:
    """The children that are not kept ones, each with a slug that is not among `slugs`."""
    taken, fresh = set(slugs), []
    for child in draft.children:
        if child.key not in kept:
            fresh.append((child, numbered(slug_for(child.name, child.kind), taken)))
            taken.add(fresh[-1][1])
    return fresh


def _count(children: Sequence[Draft]) -> int:
    return sum(1 + _count(child.children) for child in children)


def store_map(sql: Sql, location: Location, draft: Draft) -> Location:
    data = draft.representation_data
    return sql.locations(
        _FILL,
        id=location.id,
        type=draft.representation_type,
        data=data and as_json(data),
        generation=as_json(draft.generation),
        description=draft.description,
    )[0]


def store(
    sql: Sql, location: Location, draft: Draft, kept: Mapping[str, Location]
) -> tuple[Location, dict[str, int]]:
    """Fill a locked location whose generated children and edges are gone. Returns its children's ids too."""
    filled = store_map(sql, location, draft)
    slugs = {row[0] for row in sql.rows("SELECT slug FROM {locations} WHERE parent_id = :id", id=location.id)}
    reaches_out = any(key.startswith(SIBLING) for edge in draft.edges for key in (edge.from_key, edge.to_key))
    siblings = sql.pairs(_SIBLINGS, owner=location.owner_id) if reaches_out else {}
    rows = _Rows(iter(new_ids(sql, _count(draft.children) - len(kept))), str(filled.filled_at))
    by_key = rows.add_contents(
        draft, location.id, siblings, {key: each.id for key, each in kept.items()}, slugs
    )
    insert_locations(sql, rows.locations)
    insert_edges(sql, rows.edges)
    if kept:
        _settle(sql, [child for child in draft.children if child.key in kept], kept)
    return filled, by_key


def _settle(sql: Sql, drafts: Sequence[Draft], kept: Mapping[str, Location]) -> None:
    """Give kept children what the generator chose for them: a missing position, a number, a brief."""
    rows = [
        {
            "id": kept[child.key].id,
            "map_x": child.map_x,
            "map_y": child.map_y,
            "number": child.number,
            "generation": {
                key: value for key, value in (("options", child.options), ("brief", child.brief)) if value
            },
        }
        for child in drafts
    ]
    sql.run(_SETTLE, rows=as_json(rows))
    # The trigger takes a new position for a user's edit.
    untouched = [each.id for each in kept.values() if not each.edited]
    sql.run(
        "UPDATE {locations} SET edited = false WHERE id = ANY (CAST(:ids AS bigint[])) AND edited",
        ids=untouched,
    )
