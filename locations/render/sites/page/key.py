"""The key beside a site's map: each numbered place, with its description if there is room for all."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from locations.render.sites.page.paragraphs import draw_line, wrapped
from locations.render.sites.style import SiteStyle
from locations.render.text import Type
from locations.values import Location

_MOST_COLUMNS = 3
_PLAIN_WIDTH, _NOTED_WIDTH = 330, 400
_INDENT, _GUTTER = 38, 28
_NAME_ROW, _NOTE_ROW, _GAP = 27, 21, 11
_MOST_NOTE_LINES = 5
_NOTE = Type(16.5)


class _Entry(NamedTuple):
    place: Location
    notes: Sequence[str] = ()

    @property
    def height(self) -> int:
        return _NAME_ROW + len(self.notes) * _NOTE_ROW + _GAP * bool(self.notes)


class RoomKey:
    """Columns at most `height` tall. Descriptions are left out first, and then the last places."""

    def __init__(self, places: Sequence[Location], height: int) -> None:
        self._height = height
        rows = height // _NAME_ROW
        entries = [_Entry(place) for place in places]
        if len(places) <= rows * _MOST_COLUMNS // 2:
            room = _NOTED_WIDTH - _INDENT - _GUTTER
            noted = [
                _Entry(each, wrapped(each.description, _NOTE, room, _MOST_NOTE_LINES)) for each in places
            ]
            if len(_columns(noted, height)) <= _MOST_COLUMNS:
                entries = noted
        excess = len(entries) - rows * _MOST_COLUMNS
        self._left_out = excess + 1 if excess > 0 else 0
        entries = entries[: len(entries) - self._left_out]
        count = len(_columns(entries, height))
        even = (_columns(entries, limit) for limit in range(_NAME_ROW, height + _NAME_ROW, _NAME_ROW // 3))
        self._columns = next(columns for columns in even if len(columns) <= count)
        self._column_width = _NOTED_WIDTH if any(entry.notes for entry in entries) else _PLAIN_WIDTH
        self.width = count * self._column_width

    def draw(self, left: float, top: float, style: SiteStyle) -> Iterator[str]:
        gaps = ((self._height - sum(e.height for e in column)) / len(column) for column in self._columns)
        spare = min(gaps, default=0)
        x, y = left, top
        for index, column in enumerate(self._columns):
            x, y = left + index * self._column_width, top + _NAME_ROW / 2
            for entry in column:
                yield from self._entry(entry, x, y, style)
                y += entry.height + min(max(spare, 0), 14) * (not self._left_out)
        if self._left_out:
            more = f"and {self._left_out:,} more"
            yield Type(20, style.text, italic=True).draw(more, x + _INDENT, y, "start")

    def _entry(self, entry: _Entry, x: float, y: float, style: SiteStyle) -> Iterator[str]:
        place = entry.place
        figures = Type(21, style.accent, bold=True).fitted(str(place.number), _INDENT)
        yield figures.draw(str(place.number), x + _INDENT - 12, y, "end")
        marks = _marks(place)
        name = f"{place.name} ({', '.join(marks)})" if marks else place.name
        words = Type(21, style.accent if place.secret else style.text, bool(entry.notes), place.secret)
        yield words.fitted(name, self._column_width - _INDENT - _GUTTER).draw(name, x + _INDENT, y, "start")
        notes = replace(_NOTE, color=style.text)
        for row, line in enumerate(entry.notes, 1):
            yield from draw_line(line, notes, x + _INDENT, y + 3 + row * _NOTE_ROW, "start")


def _marks(place: Location) -> list[str]:
    """The game master's notes after a place's name. Players' places have no attributes."""
    keys = place.attributes.get("keys")
    names = [str(key).rpartition("'s ")[2] for key in keys] if isinstance(keys, list) else []
    notes = [note for note in ("trap", "treasure") if place.attributes.get(note)]
    return ["secret"] * place.secret + [name for name in names if name.endswith("key")] + notes


def _columns(entries: Sequence[_Entry], height: float) -> list[list[_Entry]]:
    columns: list[list[_Entry]] = []
    used = math.inf
    for entry in entries:
        if used + entry.height > height:
            columns.append([])
            used = 0
        columns[-1].append(entry)
        used += entry.height
    return columns
