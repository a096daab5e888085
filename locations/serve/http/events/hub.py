"""Reads each new change once for each view, and hands it to all the clients of that view.

A new client catches up by reading the feed itself. After that it gets its events from the hub, and skips any
that it has already sent. A client that falls behind, or whose events the hub cannot read, catches up again.
"""

import asyncio
import logging
import threading
from contextlib import suppress
from dataclasses import dataclass, field, replace

from locations.db.access import Access
from locations.db.audiences import Audience
from locations.errors import DatabaseError, LocationsError
from locations.history import feed
from locations.serve.http.api_errors import ApiError
from locations.serve.http.events.listener import listening
from locations.serve.http.events.messages import Event, change_events, http_chunk
from locations.serve.http.settings import Settings
from locations.tree.tokens import revoked_among

PAGE = 500
"""The most changes in one read, and the most that wait in memory for a slow client."""
RETRY_S = 0.5

_log = logging.getLogger(__name__)

View = tuple[Audience, int | None]
"""An audience, and the location whose subtree it follows."""


class Client:
    """What waits to be sent on one stream."""

    def __init__(self, view: View, token_id: int | None, cursor: int) -> None:
        self.view, self.token_id, self.cursor = view, token_id, cursor
        self.events: list[Event] = []
        self.must_read, self.heartbeat_due = True, False
        self.woken = asyncio.Event()
        self.ended: asyncio.Future[ApiError | None] = asyncio.get_running_loop().create_future()
        self.idle_transport: asyncio.Transport | None = None
        """The connection of a chunked response, while the stream has nothing else to send."""

    def receive(self, events: list[Event] | None, chunk: bytes) -> None:
        """Queue the events, which `chunk` holds as one chunk of HTTP/1.1. None makes the client catch up.

        A client that keeps up gets the chunk written at once. Waking its task to send it through ASGI would
        cost several times as much.
        """
        transport = None if self.woken.is_set() else self.idle_transport
        is_ready = transport and not (transport.get_write_buffer_size() or transport.is_closing())
        if transport and is_ready and events and events[0].position > self.cursor:
            transport.write(chunk)
            self.cursor = events[-1].position
            return
        if events is None or len(self.events) + len(events) > PAGE:
            self.events, self.must_read = [], True
        else:
            self.events += events
        self.woken.set()

    def end(self, reason: ApiError | None) -> None:
        if not self.ended.done():
            self.ended.set_result(reason)


@dataclass(eq=False)
class _Channel:
    clients: set[Client] = field(default_factory=set)
    root: int | None = None
    """The only world whose changes concern it, once that is known."""


class EventHub:
    """Its thread reads the database while there are clients. All else happens in the event loop."""

    def __init__(self, access: Access, settings: Settings) -> None:
        self._access, self._settings = access, settings
        self._clients: set[Client] = set()
        self._channels: dict[View, _Channel] = {}
        self._position: int | None = None
        self._wanted, self._closed = threading.Event(), threading.Event()

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        threading.Thread(target=self._follow, name="events", daemon=True).start()
        self._loop.call_later(self._settings.heartbeat, self._beat)

    def close(self) -> None:
        """End every stream, so that the server need not wait for them. Their clients will reconnect."""
        self._closed.set()
        self._wanted.set()
        for client in self._clients:
            client.end(None)

    def join(self, client: Client) -> None:
        limit = self._settings.max_streams
        if self._closed.is_set():
            client.end(None)
        elif len(self._clients) >= limit:
            message = (
                f"This server has its {limit:,} event streams open. Poll /changes, or raise --max-streams."
            )
            raise ApiError("busy", message, {"limit": limit})
        self._channels.setdefault(client.view, _Channel()).clients.add(client)
        self._clients.add(client)
        self._wanted.set()

    def leave(self, client: Client) -> None:
        self._clients.remove(client)
        channel = self._channels[client.view]
        channel.clients.remove(client)
        if not channel.clients:
            del self._channels[client.view]

    def _beat(self) -> None:
        """Send heartbeats at a fixed interval, so that their timing says nothing about hidden changes."""
        for client in self._clients:
            client.heartbeat_due = True
            client.woken.set()
        self._loop.call_later(self._settings.heartbeat, self._beat)

    def _deliver(self, news: dict[_Channel, list[Event] | None], revoked: set[int]) -> None:
        for client in self._clients if revoked else ():
            if client.token_id in revoked:
                client.end(ApiError("unauthorized", "This token has been revoked."))
        for channel, events in news.items():
            chunk = http_chunk(events or [])
            for client in channel.clients:
                if not client.ended.done():
                    client.receive(events, chunk)

    def _follow(self) -> None:
        is_down = False
        while not self._closed.is_set():
            if not self._clients:
                self._position = None
                self._wanted.wait()
                self._wanted.clear()
                continue
            try:
                with listening(self._access) as listener:
                    while self._clients and not self._closed.is_set():
                        self._read_news(listener.access)
                        is_down = False
                        listener.wait()
            except Exception as error:
                if not is_down:
                    unexpected = not isinstance(error, LocationsError)
                    _log.warning("Event streams wait for the database. %s", error, exc_info=unexpected)
                is_down = True
                self._closed.wait(RETRY_S)

    def _read_news(self, access: Access) -> None:
        since = self._position
        top, roots = access.read(feed.changed_roots, since)
        news: dict[_Channel, list[Event] | None] = {}
        # A channel that opens after this copy is made reads up to `top` by itself.
        for view, channel in self._channels.copy().items() if top != since else ():
            if since is None or top < since or 0 in roots:
                news[channel] = None
            elif channel.root in (None, *roots) and (events := _read(access, view, channel, since)) != []:
                news[channel] = events
        token_ids = {each.token_id for each in self._clients.copy() if each.token_id}
        revoked = access.read(revoked_among, token_ids) if token_ids else set()
        self._position = top
        if news or revoked:
            with suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._deliver, news, revoked)


def _read(access: Access, view: View, channel: _Channel, since: int) -> list[Event] | None:
    """The view's new events, or None if there are too many or the read fails. Its clients then catch up."""
    audience, location_id = view
    try:
        stretch = replace(access, audience=audience).snapshot(feed.stretch, location_id, str(since), PAGE)
    except DatabaseError:
        raise
    except Exception:  # One view's trouble must not hold up the others.
        return None
    channel.root = stretch.root
    return change_events(stretch) if len(stretch.changes) < PAGE else None
