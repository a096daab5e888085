"""The process's cache of decoded maps and of what is derived from them.

Nothing is ever invalidated. Each key holds the versions of the rows that its value was made from, and every
call reads those versions afresh, so an outdated entry is never asked for again.
"""

import os
from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

T = TypeVar("T")

MAX_BYTES = 256 * 2**20
_OVERHEAD = 2000


def row_version(alias: str) -> str:
    """SQL for a text that names one version of one row, among all that a running server has had.

    It is the file of the table, the transaction that wrote the row, and the row's place in that file. A
    transaction's id is not used again after a rollback, and the databases of a server share one counter.
    """
    return f"concat_ws(' ', pg_relation_filenode({alias}.tableoid), {alias}.xmin, {alias}.ctid)"


class Cache:
    """Drops the least recently used values once their estimated sizes pass a limit. Threads may share it."""

    def __init__(self, max_bytes: int) -> None:
        self.max_bytes = max_bytes
        self.clear()

    def clear(self) -> None:
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._lock, self.bytes = Lock(), 0

    def get(self, key: Hashable) -> Any:
        with self._lock:
            entry = self._entries.get(key)
            if entry is None:
                return None
            self._entries.move_to_end(key)
            return entry[0]

    def put(self, key: Hashable, value: object, size: int) -> None:
        """The newest value always stays, even if it alone is past the limit."""
        with self._lock:
            self.bytes += size + _OVERHEAD - self._entries.pop(key, (None, 0))[1]
            self._entries[key] = value, size + _OVERHEAD
            while self.bytes > self.max_bytes and len(self._entries) > 1:
                self.bytes -= self._entries.popitem(last=False)[1][1]

    def remember(self, key: Hashable, build: Callable[[], tuple[T, int]]) -> T:
        """The value of the key. `build` makes a missing one, and gives its size in bytes."""
        value: T | None = self.get(key)
        if value is None:
            value, size = build()
            self.put(key, value, size)
        return value


CACHE = Cache(MAX_BYTES)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=CACHE.clear)  # Another thread may have held the lock.
