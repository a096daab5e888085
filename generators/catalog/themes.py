"""Dungeon themes, such as `crypt`: how a level is laid out, furnished, described and drawn."""

from dataclasses import dataclass

from generators.catalog.section import Record, Section


@dataclass(frozen=True, kw_only=True)
class Theme(Record):
    name: str
    look: str
    """The entry of the section `looks` in which its levels are drawn."""
    words: tuple[str, ...] = ()
    """A dungeon whose name holds one of these words gets this theme."""


THEMES = Section("themes", Theme)
