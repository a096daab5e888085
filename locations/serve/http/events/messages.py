"""The text of server-sent events. An event's id is the feed's cursor after it."""

from typing import NamedTuple

from pydantic_core import to_json

from locations.history.feed import Stretch
from locations.serve.http.api_errors import ApiError

HEARTBEAT = b": heartbeat\n\n"


class Event(NamedTuple):
    position: int
    text: bytes


def opening(cursor: int) -> bytes:
    """Not an event, as it has no data. Its id lets a client resume even if it drops before any change."""
    return b"retry: 1000\nid: %d\n\n" % cursor


def change_events(stretch: Stretch) -> list[Event]:
    return [
        Event(position, b"id: %d\ndata: %b\n\n" % (position, to_json(change.as_json())))
        for position, change in stretch.changes.items()
    ]


def http_chunk(events: list[Event]) -> bytes:
    text = b"".join(each.text for each in events)
    return b"%x\r\n%b\r\n" % (len(text), text)


def expired(error: ApiError) -> bytes:
    return b"id: %b\n" % error.details["cursor"].encode() + _error_event(b"expired", error)


def end(error: ApiError) -> bytes:
    return _error_event(b"end", error)


def _error_event(name: bytes, error: ApiError) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name, to_json(error.as_json()))
