"""Gathers what a party learns in one call, and stores it with a fixed number of statements."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from locations.db.sql import Sql
from locations.tree.bulk_inserts import as_json
from locations.tree.reads import by_ids
from locations.tree.seen_cells import SeenCells
from locations.values import JUNCTION, Location, Party

# Knowing or visiting a location counts for its ancestors too.
_LEARN_PLACES = """
    INSERT INTO {discoveries} AS d (party_id, location_id, visited, secret)
    SELECT :party, above.id, bool_or(given.visited), bool_or(given.secret AND above.secret)
    FROM jsonb_to_recordset(CAST(:rows AS jsonb)) AS given (id bigint, visited boolean, secret boolean),
        LATERAL (SELECT id, secret FROM {locations} WHERE id = ANY (
            CAST((SELECT path FROM {locations} WHERE id = given.id) AS bigint[])) OFFSET 0) above
    GROUP BY above.id ORDER BY above.id
    ON CONFLICT ON CONSTRAINT location_discoveries_unique DO UPDATE
        SET visited = d.visited OR excluded.visited, secret = d.secret OR excluded.secret
        WHERE excluded.visited > d.visited OR excluded.secret > d.secret
    RETURNING location_id"""
_LEARN_EDGES = """
    INSERT INTO {discoveries} AS d (party_id, location_id, edge_id, visited, secret)
    SELECT :party, coalesce(nullif(e.scope_id, 0), e.from_location_id), e.id, given.visited,
        given.secret AND (e.secret OR (SELECT secret FROM {locations} WHERE id = e.to_location_id))
    FROM jsonb_to_recordset(CAST(:rows AS jsonb)) AS given (id bigint, visited boolean, secret boolean),
        LATERAL (SELECT * FROM {edges} WHERE id = given.id OFFSET 0) e ORDER BY e.id
    ON CONFLICT (edge_id, party_id) WHERE edge_id IS NOT NULL DO UPDATE
        SET visited = d.visited OR excluded.visited, secret = d.secret OR excluded.secret
        WHERE excluded.visited > d.visited OR excluded.secret > d.secret"""
_OF_LOCATIONS = "party_id = :party AND location_id = ANY (CAST(:ids AS bigint[])) AND edge_id IS NULL"
_CELLS = "SELECT location_id, cells FROM {discoveries} WHERE " + _OF_LOCATIONS
_SET_CELLS = """
    UPDATE {discoveries} d SET cells = given.cells
    FROM jsonb_to_recordset(CAST(:rows AS jsonb)) AS given (id bigint, cells jsonb)
    WHERE d.party_id = :party AND d.location_id = given.id AND d.edge_id IS NULL"""
_FORGET_PLACES = """
    DELETE FROM {discoveries} WHERE party_id = :party AND id = ANY (ARRAY(
        SELECT d.id FROM {locations} l, LATERAL (
            SELECT id FROM {discoveries} WHERE location_id = l.id AND party_id = :party
            UNION ALL
            SELECT d.id FROM {edges} e JOIN {discoveries} d ON d.edge_id = e.id AND d.party_id = :party
            WHERE e.from_location_id = l.id) d
        WHERE {in_subtree}))"""
# The way to a forgotten place stays as an exit into the unknown, where the party has been at its start.
_WAYS_INTO = """
    SELECT e.id, NOT l.secret AND (SELECT visited FROM {discoveries}
        WHERE location_id = e.from_location_id AND party_id = :party AND edge_id IS NULL)
    FROM {locations} l, LATERAL (SELECT * FROM {edges} WHERE to_location_id = l.id OFFSET 0) e
    WHERE {in_subtree}"""
_OF_EDGES = "party_id = :party AND edge_id = ANY (CAST(:ids AS bigint[]))"


@dataclass(slots=True)
class _Fact:
    visited: bool = False
    secret: bool = False


@dataclass
class Discoveries:
    """What a party is to learn. Storing it only ever adds to what the party knows."""

    places: dict[int, _Fact] = field(default_factory=dict)
    edges: dict[int, _Fact] = field(default_factory=dict)
    cells: dict[int, SeenCells] = field(default_factory=dict)

    def add_places(self, ids: Iterable[int], *, visited: bool = False, secret: bool = False) -> None:
        """Without `visited`, the party gets no description. With `secret`, a secret one is known too."""
        _add(self.places, ids, visited, secret)

    def add_edges(self, ids: Iterable[int], *, whole: bool = True, secret: bool = False) -> None:
        """Without `whole`, the party knows where the edges start, but not where they lead."""
        _add(self.edges, ids, whole, secret)

    def add_cells(self, location_id: int, cells: SeenCells) -> None:
        if cells:
            self.cells[location_id] = self.cells.get(location_id, SeenCells({})) | cells
            self.add_places([location_id])


def _add(facts: dict[int, _Fact], ids: Iterable[int], visited: bool, secret: bool) -> None:
    for each in ids:
        fact = facts.setdefault(each, _Fact())
        fact.visited, fact.secret = fact.visited or visited, fact.secret or secret


def _rows(facts: dict[int, _Fact]) -> str:
    return as_json(
        [{"id": each, "visited": fact.visited, "secret": fact.secret} for each, fact in facts.items()]
    )


def learn(sql: Sql, party: Party, discoveries: Discoveries) -> list[int]:
    """Store them for a party whose row is locked. Returns the locations that are newly known or visited."""
    news = [row[0] for row in sql.rows(_LEARN_PLACES, party=party.id, rows=_rows(discoveries.places))]
    if discoveries.edges:
        sql.run(_LEARN_EDGES, party=party.id, rows=_rows(discoveries.edges))
    if discoveries.cells:
        seen = _stored_cells(sql, party, discoveries.cells)
        _set_cells(
            sql,
            party,
            {each: seen[each] | new for each, new in discoveries.cells.items() if new - seen[each]},
        )
    return news


def known_places(sql: Sql, ids: list[int], party: Party) -> list[Location]:
    """Those of these locations that show to the party, without forks in the road, in the order of ids."""
    shown = by_ids(sql.seen_by(players=True, party=party.id), ids)
    return [each for _, each in sorted(by_ids(sql, list(shown)).items()) if each.kind != JUNCTION]


def known_as(sql: Sql, party: Party, ids: list[int], fact: Literal["visited", "secret"]) -> set[int]:
    """Those of these locations that the party has visited, or that it knows although they are secret."""
    statement = f"SELECT location_id FROM {{discoveries}} WHERE {_OF_LOCATIONS} AND {fact}"
    return {row[0] for row in sql.rows(statement, party=party.id, ids=ids)} if ids else set()


def forget_cells(sql: Sql, party: Party, location_id: int, cells: SeenCells) -> None:
    seen = _stored_cells(sql, party, [location_id])
    _set_cells(sql, party, {each: old - cells for each, old in seen.items()})


def forget_edges(sql: Sql, party: Party, ids: list[int]) -> None:
    sql.run("DELETE FROM {discoveries} WHERE " + _OF_EDGES, party=party.id, ids=ids)


def forget_subtree(sql: Sql, party: Party, location_id: int) -> None:
    """Forget the location with all that lies below it, their maps and their edges."""
    sql.run(_FORGET_PLACES, party=party.id, id=location_id)
    ways = sql.pairs(_WAYS_INTO, party=party.id, id=location_id)
    forget_edges(sql, party, [each for each, stays in ways.items() if not stays])
    sql.run("UPDATE {discoveries} SET visited = false WHERE " + _OF_EDGES, party=party.id, ids=list(ways))


def _stored_cells(sql: Sql, party: Party, ids: Iterable[int]) -> dict[int, SeenCells]:
    return {each: SeenCells.parse(cells) for each, cells in sql.rows(_CELLS, party=party.id, ids=list(ids))}


def _set_cells(sql: Sql, party: Party, cells: dict[int, SeenCells]) -> None:
    if cells:
        rows = [{"id": each, "cells": seen.as_json()} for each, seen in cells.items()]
        sql.run(_SET_CELLS, party=party.id, rows=as_json(rows))
