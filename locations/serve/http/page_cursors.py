"""Remembers the cursors of recent pages of descendants.

A page's `next` is only an id. Once that location is deleted, only its cursor says where the page ended.
"""

from collections import OrderedDict
from threading import Lock

from locations.db.audiences import Audience
from locations.serve.http.callers import current_caller

_MAX_REMEMBERED = 10_000


class PageCursors:
    """The cursor for each recent `next`, kept separately for each audience."""

    def __init__(self) -> None:
        self._cursors: OrderedDict[tuple[Audience, int], str] = OrderedDict()
        self._lock = Lock()

    def remember(self, location_id: int, cursor: str) -> None:
        key = current_caller().audience, location_id
        with self._lock:
            self._cursors[key] = cursor
            self._cursors.move_to_end(key)
            if len(self._cursors) > _MAX_REMEMBERED:
                self._cursors.popitem(last=False)

    def cursor(self, location_id: int) -> str | None:
        return self._cursors.get((current_caller().audience, location_id))
