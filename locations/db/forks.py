"""Keeps a forked process off its parent's connections, where each would read the other's answers."""

import os
from weakref import WeakKeyDictionary

from sqlalchemy import Connection, Engine

from locations.errors import InvalidInput

_pool_owners: WeakKeyDictionary[Engine, int] = WeakKeyDictionary()
"""For each engine that a tree has used, the id of the process that its pool belongs to."""


def claim_engine(engine: Engine) -> None:
    """Give the engine an empty pool if this process has inherited it. The parent's connections stay open."""
    process = os.getpid()
    if _pool_owners.setdefault(engine, process) != process:
        engine.dispose(close=False)
        _pool_owners[engine] = process


def claim_connection(connection: Connection) -> None:
    """Refuse an inherited connection. It cannot be replaced, as it holds the caller's transaction."""
    process = os.getpid()
    if connection.info.get("locations_process") == process:
        return
    if connection.info.setdefault("locations_process", process) != process:
        raise InvalidInput(
            "This connection was opened before the process forked, and belongs to the parent."
            " Open a new connection or session in each process, or give Tree an engine."
        )
    claim_engine(connection.engine)


def _claim_all() -> None:
    for engine in list(_pool_owners):
        claim_engine(engine)


# The hook protects `close()` and a host's own queries. Servers that fork from C, such as uWSGI, may
# skip it, so each use of an engine claims it too.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_claim_all)
