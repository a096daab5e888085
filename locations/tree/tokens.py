"""Issues, lists, recognises and revokes the HTTP API's tokens.

A secret is 256 random bits, so a plain SHA-256 is enough to store it.
"""

import secrets
from collections.abc import Collection
from dataclasses import replace
from hashlib import sha256

from locations.db.sql import Sql, compose
from locations.errors import InvalidInput, NotFound
from locations.tree.fields import check_name
from locations.tree.reads import path_of
from locations.tree.refs import get
from locations.values import Party, Ref, Token

PREFIX = "loc_"
"""Starts every secret, so that the server and secret scanners can recognise one."""

_COLUMNS = "id, name, root_id, party_id, created_at"
_INSERT = compose(
    """INSERT INTO {tokens} (hash, root_id, party_id, name) VALUES (:hash, :root, :party, :name)
    RETURNING {columns}""",
    columns=_COLUMNS,
)
_LIST = compose(
    "SELECT {columns} FROM {tokens} WHERE coalesce(root_id = :root, true) ORDER BY id", columns=_COLUMNS
)
_BY_HASH = compose("SELECT {columns} FROM {tokens} WHERE hash = :hash", columns=_COLUMNS)
_DELETE = compose(
    "DELETE FROM {tokens} WHERE id = :id AND coalesce(root_id = :root, true) RETURNING {columns}",
    columns=_COLUMNS,
)
_EXISTING = "SELECT id FROM {tokens} WHERE id = ANY (CAST(:ids AS bigint[]))"


def issue(sql: Sql, world: Ref | None, party: Party | None, name: str | None) -> Token:
    root = _root_id(sql, world)
    if party:
        home = path_of(sql, party.location_id)[0]
        if root not in (None, home):
            raise InvalidInput(f"{party.name} is in another world.")
        root = home
    if root is None:
        raise InvalidInput("Name the world or the party that the token is for.")
    name = check_name((party.name if party else "game master") if name is None else name)
    secret = PREFIX + secrets.token_urlsafe(32)
    row = sql.rows(_INSERT, hash=_hashed(secret), root=root, party=party and party.id, name=name)[0]
    return replace(Token(*row), secret=secret)


def list_tokens(sql: Sql, world: Ref | None) -> list[Token]:
    return [Token(*row) for row in sql.rows(_LIST, root=_root_id(sql, world))]


def revoke(sql: Sql, token_id: int) -> Token:
    if isinstance(token_id, bool) or not isinstance(token_id, int):
        raise InvalidInput("Name a token by its id, a whole number, and not by its secret.")
    rows = sql.rows(_DELETE, id=token_id, root=sql.audience.root) if 0 < token_id < 2**63 else ()
    if not rows:
        raise NotFound(f"There is no token {token_id}.")
    return Token(*rows[0])


def recognise(sql: Sql, secret: str) -> Token | None:
    rows = sql.rows(_BY_HASH, hash=_hashed(secret))
    return Token(*rows[0]) if rows else None


def revoked_among(sql: Sql, ids: Collection[int]) -> set[int]:
    return set(ids) - {row.id for row in sql.rows(_EXISTING, ids=list(ids))}


def _root_id(sql: Sql, world: Ref | None) -> int | None:
    if world is None:
        return sql.audience.root
    location = get(sql, world)
    if location.parent_id is not None:
        raise InvalidInput(f"A token is for a whole world, and {location.address} is not a root.")
    return location.id


def _hashed(secret: str) -> bytes:
    return sha256(secret.encode()).digest()
