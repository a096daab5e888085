"""Remembers the cursors of recent pages of descendants.

A page's `next` is only an id. Once that location is deleted, only its cursor says where the page ended.
"""

from collections import OrderedDict
from threading import Lock

_MAX_REMEMBERED = 10_000


class PageCursors:
    """The cursor for each recent `next`, kept separately for game masters and for players."""

    def __init__(self) -> None:
        self._cursors: OrderedDict[tuple[bool, int], str] = OrderedDict()
        self._lock = Lock()

    def remember(self, players: bool, location_id: int, cursor: str) -> None:
        with self._lock:
            self._cursors[players, location_id] = cursor
            self._cursors.move_to_end((players, location_id))
            if len(self._cursors) > _MAX_REMEMBERED:
                self._cursors.popitem(last=False)

    def cursor(self, players: bool, location_id: int) -> str | None:
        return self._cursors.get((players, location_id))
