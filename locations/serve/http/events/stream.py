"""One client's stream of server-sent events."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from locations.api import Tree
from locations.errors import Busy, CursorExpired, DatabaseError, LocationsError
from locations.history import feed
from locations.serve.http.api_errors import as_api_error
from locations.serve.http.callers import current_caller
from locations.serve.http.events import messages
from locations.serve.http.events.hub import PAGE, RETRY_S, Client, EventHub
from locations.values import Ref

# The second header tells nginx not to hold events back in its buffer.
_HEADERS = [(b"content-type", b"text/event-stream; charset=utf-8"), (b"x-accel-buffering", b"no")]
_FINAL_EVENT_TIMEOUT_S = 1


def starting_point(tree: Tree, ref: Ref | None, since: str) -> tuple[int | None, int]:
    """The id of the location to follow, and the cursor as a position in the feed."""
    now = tree.changes(ref, since=feed.NOW).cursor
    return tree._access.read(feed.followed_id, ref), feed.position_of(now if since == feed.NOW else since)


class EventStream(Response):
    media_type = "text/event-stream"

    def __init__(self, hub: EventHub, tree: Tree, location_id: int | None, cursor: int) -> None:
        super().__init__()
        self._hub, self._tree, self._location_id = hub, tree, location_id
        caller = current_caller()
        self._client = Client((caller.audience, location_id), caller.token_id, cursor)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        client, tasks = self._client, list[asyncio.Task[None]]()
        transport = scope["state"].get("transport") if scope["http_version"] == "1.1" else None
        self._hub.join(client)
        try:
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            tasks += map(asyncio.create_task, (self._pump(send, transport), _disconnection(receive)))
            endings: list[asyncio.Future[Any]] = [*tasks, client.ended]
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._hub.leave(client)
            for task in tasks:
                task.cancel()
        if tasks[0].done():
            tasks[0].result()
        reason = client.ended.result() if client.ended.done() else None
        with suppress(TimeoutError):  # A client that has stopped reading is cut off.
            async with asyncio.timeout(_FINAL_EVENT_TIMEOUT_S):
                await send({"type": "http.response.body", "body": messages.end(reason) if reason else b""})

    async def _pump(self, send: Send, transport: asyncio.Transport | None) -> None:
        try:
            async for text in self._texts(transport):
                if text:
                    await send({"type": "http.response.body", "body": text, "more_body": True})
        except LocationsError as error:
            self._client.end(as_api_error(error))

    async def _texts(self, transport: asyncio.Transport | None) -> AsyncIterator[bytes]:
        client = self._client
        yield messages.opening(self._client.cursor)
        while True:
            if client.heartbeat_due:
                client.heartbeat_due = False
                yield messages.HEARTBEAT
            elif client.must_read:
                client.must_read = False
                yield await self._read()
            elif client.events:
                events, client.events = client.events, []
                yield self._unsent(events)
            else:
                client.woken.clear()
                client.idle_transport = transport
                await client.woken.wait()
                client.idle_transport = None

    def _unsent(self, events: list[messages.Event]) -> bytes:
        texts = [text for position, text in events if position > self._client.cursor]
        if texts:
            self._client.cursor = events[-1].position
        return b"".join(texts)

    async def _read(self) -> bytes:
        """The next page of the feed. It asks for another read unless it has reached the end."""
        read, text, is_at_end = self._tree._access.snapshot, b"", False
        try:
            found = await run_in_threadpool(
                read, feed.stretch, self._location_id, str(self._client.cursor), PAGE
            )
            text, self._client.cursor = self._unsent(messages.change_events(found)), found.cursor
            is_at_end = len(found.changes) < PAGE
        except CursorExpired as error:
            text, self._client.cursor = messages.expired(as_api_error(error)), int(error.details["cursor"])
        except (Busy, DatabaseError):
            await asyncio.sleep(RETRY_S)
        self._client.must_read |= not is_at_end
        return text


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
