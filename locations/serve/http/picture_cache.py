"""Keeps the pictures that were last asked for, so that a table of players costs one drawing."""

import asyncio
from collections.abc import Awaitable, Callable


class Recent:
    """Contents by ETag, up to a number of bytes. Only the event loop may use it."""

    def __init__(self, capacity: int) -> None:
        self._room = capacity
        self._kept: dict[str, bytes] = {}
        self._making: dict[str, asyncio.Future[bytes]] = {}

    async def get(self, etag: str, make: Callable[[], Awaitable[bytes]]) -> bytes:
        """What is kept or is being made under this ETag, else what `make` gives."""
        if etag in self._kept:
            self._kept[etag] = self._kept.pop(etag)
            return self._kept[etag]
        if etag not in self._making:
            self._making[etag] = asyncio.ensure_future(self._keep(etag, make))
        return await asyncio.shield(self._making[etag])

    async def _keep(self, etag: str, make: Callable[[], Awaitable[bytes]]) -> bytes:
        try:
            self._kept[etag] = content = await make()
        finally:
            del self._making[etag]
        self._room -= len(content)
        while self._room < 0:
            self._room += len(self._kept.pop(next(iter(self._kept))))
        return content
