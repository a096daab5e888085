"""A booklet: a chapter for each map of a subtree, with the key to the places on it."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from locations.export.formats import Progress
from locations.export.key import KeyEntry, key_entries
from locations.export.pdf.booklet_maps import booklet_maps, parts
from locations.export.pdf.options import MAX_PAGES, PAPERS, PrintOptions, check_pages
from locations.export.pdf.typesetting import typesetter
from locations.render.text_direction import is_right_to_left
from locations.values import Edge, Location, Sheet

_DEEPEST_BOOKMARK = 8
_MOST_LINES_A_PAGE, _MOST_LETTERS_A_LINE = 140, 70
_HEADING_LINES = 3


@dataclass
class _Chapter:
    """The root or a location with a map, and the places in it down to those with maps of their own."""

    head: KeyEntry
    title: str
    depth: int
    entries: list[KeyEntry] = field(default_factory=list)


def booklet(
    locations: Sequence[Location],
    edges: Sequence[Edge],
    outside: Mapping[int, Location],
    sheets: Mapping[int, Sheet],
    options: PrintOptions,
    progress: Progress | None = None,
) -> bytes:
    """The PDF of a subtree. The first four arguments are those of `key_entries`.

    Places that have no number come in alphabetical order, so that they can be found on paper.
    """
    root, entries, lines = locations[0], [], 0
    map_pages = sum(1 + len(parts(sheet)) for sheet in sheets.values())
    by_name = sorted(locations[1:], key=lambda each: _without_accents(each.name).casefold())
    for entry in key_entries([root, *by_name], edges, outside, sheets):
        entries.append(entry)
        lines += _fewest_lines(entry)
        check_pages(root, max(map_pages, lines // _MOST_LINES_A_PAGE), exact=False)
    chapters = _chapters(entries, sheets)
    homes = {entry.location.id: at for at, each in enumerate(chapters) for entry in each.entries}
    homes |= {each.head.location.id: at for at, each in enumerate(chapters)}
    described, done = [], 0
    with typesetter(root, options) as press:
        for at, chapter in enumerate(chapters):
            maps, sheet = [], sheets.get(chapter.head.location.id)
            for drawn in booklet_maps(sheet, options.style) if sheet else ():
                if progress:
                    progress(done, map_pages)
                done += 1
                width, landscape = drawn.fitted(PAPERS[options.paper])
                file = press.add_map(drawn.svg)
                maps.append({"file": file, "width": width, "landscape": landscape, "caption": drawn.caption})
            head, *others = (_entry(each, chapter, at, homes) for each in (chapter.head, *chapter.entries))
            described.append({"head": head | {"title": chapter.title}, "maps": maps, "entries": others})
        return press.pdf("booklet", {"title": chapters[0].title, "chapters": described, "limit": MAX_PAGES})


def _without_accents(name: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))


def _fewest_lines(entry: KeyEntry) -> int:
    """A lower bound on an entry's printed lines, to refuse a long booklet before it is typeset."""
    texts = [line for lines in entry.paragraphs for line in lines] + [value for _, value in entry.attributes]
    return _HEADING_LINES + len(entry.exits) + sum(1 + len(text) // _MOST_LETTERS_A_LINE for text in texts)


def _chapters(entries: Iterable[KeyEntry], sheets: Mapping[int, Sheet]) -> list[_Chapter]:
    """Splits the key. The head of a chapter is also listed in the chapter above it."""
    chapters: list[_Chapter] = []
    within: dict[int | None, tuple[KeyEntry, _Chapter]] = {}
    for entry in entries:
        place = entry.location
        if not chapters:
            whole = sheets[place.id].whole if place.id in sheets else None
            title = f"{whole.name}: {entry.title}" if whole else entry.title
            chapters.append(chapter := _Chapter(entry, title, 1))
        else:
            parent, chapter = within[place.parent_id]
            chapter.entries.append(entry)
            if place.id in sheets:
                title = f"{parent.title}: {entry.title}" if place.kind == "level" else entry.title
                chapters.append(chapter := _Chapter(entry, title, chapter.depth + 1))
        within[place.id] = entry, chapter
    return chapters


def _entry(entry: KeyEntry, chapter: _Chapter, at: int, homes: Mapping[int, int]) -> dict[str, Any]:
    """An entry as the template takes it. `homes` has each place's chapter, and `at` is this one."""
    below = entry.level - chapter.head.level
    return {
        "id": entry.location.id,
        "depth": min(chapter.depth + below, _DEEPEST_BOOKMARK),
        "below": below,
        "elsewhere": homes[entry.location.id] != at,
        "title": entry.title,
        "summary": entry.summary,
        "address": entry.address,
        "paragraphs": [{"lines": lines, "rtl": is_right_to_left(lines[0])} for lines in entry.paragraphs],
        "attributes": entry.attributes,
        "notes": entry.map_notes,
        "exits": [
            {
                "id": each.end_id if each.end_id in homes else None,
                "elsewhere": homes.get(each.end_id, at) != at,
                "title": each.title,
                "how": ", ".join(filter(None, (each.direction, each.way))),
                "length": ", ".join(filter(None, (each.time, each.distance))),
            }
            for each in entry.exits
        ],
    }
