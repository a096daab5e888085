"""The lock that guards the shape of each root's tree.

The triggers take it for every writer, but only after the row's own lock. A write that takes it here, before
any row lock, cannot deadlock with a move.
"""

from locations.db.sql import Sql, compose
from locations.tree.refs import bound, ref_key
from locations.values import Ref

_IDS = "CAST(:ids AS bigint[])"
# Used only where there are addresses, because PostgreSQL plans it anew for each call.
_BY_ADDRESS = " || ARRAY(SELECT id FROM {locations} WHERE address = ANY (CAST(:addresses AS text[])))"


def lock_roots_shared(sql: Sql, *refs: Ref | None) -> None:
    """Keep moves out of the trees that hold these locations, until the transaction ends."""
    _lock(sql, "SELECT {schema}locations_lock_roots({ids}, false)", refs)


def lock_roots_exclusive(sql: Sql, *refs: Ref | None) -> None:
    """Keep other inserts and moves out of the trees that hold these locations, until the transaction ends."""
    _lock(sql, "SELECT {schema}locations_claim_roots({ids})", refs)


def _lock(sql: Sql, statement: str, refs: tuple[Ref | None, ...]) -> None:
    keys = [key for ref in refs if ref is not None for key in bound(ref_key(ref)).values()]
    if keys:
        ids = [key for key in keys if isinstance(key, int)]
        addresses = [key for key in keys if isinstance(key, str)]
        sql.run(compose(statement, ids=_IDS + _BY_ADDRESS * bool(addresses)), ids=ids, addresses=addresses)
