"""Finds, inserts, renames and deletes parties."""

from collections.abc import Iterable
from typing import Any

from generators.errors import did_you_mean
from locations.db.sql import Sql, compose
from locations.errors import Conflict, InvalidInput, NotFound
from locations.tree.fields import MAX_NAME, check_line, check_name, check_text
from locations.tree.reads import path_of
from locations.tree.refs import get, ref_key
from locations.values import Location, Party, PartyRef, Position, Ref

MAX_KEYS = 1000

# A party's view shows that party alone, and other players see none.
_PARTIES = """
    SELECT p.id, p.name, p.location_id, p.x, p.y, p.keys, p.edge_id, p.edge_share
    FROM {parties} p, LATERAL (SELECT path FROM {locations} WHERE id = p.location_id OFFSET 0) l
    WHERE {where} AND coalesce(l.path[1] = :root, true) AND (NOT :players OR p.id = :own) ORDER BY p.id"""
_LOCK = "SELECT FROM {parties} WHERE id = :id FOR NO KEY UPDATE"
# Two parties of one world may not share a name, so their writers take turns.
_LOCK_NAMES = "SELECT pg_advisory_xact_lock(hashtextextended('locations parties ' || {parties_oid}, :root))"
_INSERT = """INSERT INTO {parties} (name, location_id, keys) VALUES (:name, :location, CAST(:keys AS text[]))
    RETURNING id"""
_PLACE = """UPDATE {parties} SET location_id = :location, x = :x, y = :y, edge_id = :edge, edge_share = :share
    WHERE id = :id"""
_UPDATE = """UPDATE {parties} SET name = coalesce(:name, name), keys = coalesce(CAST(:keys AS text[]), keys)
    WHERE id = :id"""


def _select(sql: Sql, where: str, **values: Any) -> list[Party]:
    audience = sql.audience
    values |= {"root": audience.root, "players": audience.players, "own": audience.party}
    return [
        Party(
            party,
            name,
            at,
            None if x is None else Position(at, x, y),
            tuple(keys),
            edge,
            share if edge else 0.0,
        )
        for party, name, at, x, y, keys, edge, share in sql.rows(compose(_PARTIES, where=where), **values)
    ]


def list_parties(sql: Sql, ref: Ref | None) -> list[Party]:
    """The parties at or below a location, or all."""
    return (
        _select(sql, "true")
        if ref is None
        else _select(sql, "CAST(:id AS bigint) = ANY (l.path)", id=get(sql, ref).id)
    )


def get_party(sql: Sql, ref: PartyRef, *, lock: bool = False) -> Party:
    """The party with this id or name. With `lock`, other writers of it wait until the transaction ends."""
    if isinstance(ref, Location) or not isinstance(ref, Party | int | str):
        raise InvalidInput(f"Name a party by its id or its name, not by {ref!r}.")
    key = ref.id if isinstance(ref, Party) else ref_key(ref)
    if isinstance(key, int):
        found = _select(sql, "p.id = :id", id=key)
    else:
        found = _select(sql, "lower(p.name) = lower(:name)", name=check_text("name", ref, MAX_NAME).strip())
    if not found:
        hint = did_you_mean(key, [each.name for each in _select(sql, "true")]) if isinstance(key, str) else ""
        raise NotFound(f"There is no party {key!r}.{hint}")
    if len(found) > 1:
        ids = ", ".join(str(each.id) for each in found[:10])
        raise Conflict(f"Several worlds have a party called {key!r}. Name it by its id: {ids}.")
    if not lock:
        return found[0]
    sql.without_jit()
    sql.run(_LOCK, id=found[0].id)
    return get_party(sql, found[0])


def insert_party(sql: Sql, name: str, at: Location, keys: Iterable[str]) -> Party:
    name = _free_name(sql, name, at.id, None)
    return get_party(sql, sql.value(_INSERT, name=name, location=at.id, keys=check_keys(keys)))


def update_party(sql: Sql, party: Party, name: str | None, keys: list[str] | None) -> Party:
    """Set its name or its checked keys. None leaves a field as it is."""
    name = None if name is None else _free_name(sql, name, party.location_id, party.id)
    sql.run(_UPDATE, id=party.id, name=name, keys=keys)
    return get_party(sql, party)


def place_party(
    sql: Sql, party: Party, at: Location | Position, edge: int | None = None, share: float = 0
) -> Party:
    location, x, y = (at.id, None, None) if isinstance(at, Location) else (at.location_id, at.x, at.y)
    sql.run(_PLACE, id=party.id, location=location, x=x, y=y, edge=edge, share=share)
    return get_party(sql, party)


def delete_party(sql: Sql, ref: PartyRef) -> None:
    sql.run("DELETE FROM {parties} WHERE id = :id", id=get_party(sql, ref, lock=True).id)


def check_keys(keys: Iterable[str]) -> list[str]:
    """The keys without repeats, in their order."""
    given = [keys] if isinstance(keys, str) else keys
    if not isinstance(given, Iterable):
        raise InvalidInput(f"The keys must be a list of names, not {keys!r}.")
    checked = list(dict.fromkeys(check_line("key", each, MAX_NAME) for each in given))
    if len(checked) > MAX_KEYS:
        raise InvalidInput(f"A party may hold {MAX_KEYS:,} keys, not {len(checked):,}.")
    return checked


def _free_name(sql: Sql, name: str, location_id: int, own_id: int | None) -> str:
    name, root = check_name(name), path_of(sql, location_id)[0]
    if isinstance(ref_key(name), int):
        raise InvalidInput(f"A party's name may not be a number, such as {name}, since that would be an id.")
    sql.run(_LOCK_NAMES, root=root)
    namesakes = _select(sql, "lower(p.name) = lower(:name) AND l.path[1] = :world", name=name, world=root)
    if any(each.id != own_id for each in namesakes):
        raise Conflict(f"This world has a party called {name} already. Choose another name.")
    return name
