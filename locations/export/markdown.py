"""A game master's key to a subtree, written as Markdown."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from locations.export.key import KeyEntry, key_entries
from locations.values import Edge, Location, Sheet

_DEEPEST_HEADING = 6
_INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$^]|%(?=%)|(?<=%)%|=(?==)|(?<==)=")
"""That of CommonMark and GitHub, and Obsidian's `%%comment%%`, `==highlight==` and `^block-id`."""
_BLOCK_MARKUP = re.compile(r"^(\d*)([-+=:.)])")


def markdown_key(
    locations: Sequence[Location],
    edges: Sequence[Edge],
    outside: Mapping[int, Location],
    sheets: Mapping[int, Sheet],
) -> str:
    """The key of a subtree (root first), given the edges that start in it, their other ends and its maps."""
    entries = key_entries(locations, edges, outside, sheets)
    return "\n\n".join(block for entry in entries for block in _blocks(entry)) + "\n"


def _blocks(entry: KeyEntry) -> Iterator[str]:
    yield f"{'#' * min(entry.level, _DEEPEST_HEADING)} {_escaped(entry.title)}"
    yield f"*{_escaped(entry.summary)}* · {_escaped(entry.address)}".removesuffix(" · ")
    for lines in entry.paragraphs:
        yield "\n".join(_BLOCK_MARKUP.sub(r"\1\\\2", _escaped(line)) for line in lines)
    if entry.attributes:
        yield _table("| Attribute | Value |\n|---|---|", entry.attributes)
    if entry.map_notes:
        yield "\n".join(f"- {_escaped(note)}" for note in entry.map_notes)
    if entry.exits:
        rows = ((e.title, e.direction, e.way, e.time, e.distance) for e in entry.exits)
        yield _table("| Exit to | Direction | By | Time | Distance |\n|---|---|---|--:|--:|", rows)


def _table(head: str, rows: Iterable[Iterable[str]]) -> str:
    return "\n".join([head, *(f"| {' | '.join(map(_escaped, row))} |" for row in rows)])


def _escaped(text: str) -> str:
    """The text, escaped so that Markdown shows it as typed."""
    return _INLINE_MARKUP.sub(r"\\\g<0>", text)
