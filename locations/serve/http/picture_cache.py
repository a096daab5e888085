"""A least-recently-used cache of pictures, so that many players who ask for one map cost one rendering."""

import asyncio
from collections.abc import Awaitable, Callable


class PictureCache:
    """Pictures by ETag, up to a number of bytes. Only the event loop may use it."""

    def __init__(self, capacity: int) -> None:
        self._free_bytes = capacity
        self._cached: dict[str, bytes] = {}
        self._pending: dict[str, asyncio.Future[bytes]] = {}

    async def get(self, etag: str, make: Callable[[], Awaitable[bytes]]) -> bytes:
        """The cached picture, else the result of `make`, which simultaneous requests share."""
        if etag in self._cached:
            self._cached[etag] = self._cached.pop(etag)
            return self._cached[etag]
        if etag not in self._pending:
            self._pending[etag] = asyncio.ensure_future(self._make_and_cache(etag, make))
        return await asyncio.shield(self._pending[etag])

    async def _make_and_cache(self, etag: str, make: Callable[[], Awaitable[bytes]]) -> bytes:
        try:
            self._cached[etag] = content = await make()
        finally:
            del self._pending[etag]
        self._free_bytes -= len(content)
        while self._free_bytes < 0:
            self._free_bytes += len(self._cached.pop(next(iter(self._cached))))
        return content
