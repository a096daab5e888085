"""Outlines, widths and kerning of the packaged font, Source Serif Pro."""

from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from fontTools.pens.svgPathPen import SVGPathPen  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

FAMILY = "Source Serif Pro"
EM = 1000
FACES = {"r": "Regular", "b": "Semibold", "i": "It", "j": "SemiboldIt"}

_PAIR_LOOKUP, _EXTENSION_LOOKUP = 2, 9
_READING = Lock()  # fontTools unpacks its tables on first use, which two threads must not do at once


class Glyph(NamedTuple):
    """A letter's advance and its SVG path, in thousandths of an em with y upwards."""

    advance: int
    outline: str


def font_file(face: str) -> Path:
    return Path(str(files("font_source_serif_pro") / "files" / f"SourceSerifPro-{FACES[face]}.ttf"))


@cache
def _font(face: str) -> Any:
    return TTFont(BytesIO(font_file(face).read_bytes()), lazy=True)


@lru_cache(maxsize=8192)
def glyph(face: str, character: str) -> Glyph | None:
    """None if the face lacks the character."""
    with _READING:
        name = _font(face).getBestCmap().get(ord(character))
        if name is None:
            return None
        glyphs = _font(face).getGlyphSet()
        pen = SVGPathPen(glyphs, ntos=lambda value: str(round(value)))
        glyphs[name].draw(pen)
        return Glyph(glyphs[name].width, pen.getCommands())


@lru_cache(maxsize=16384)
def kerning(face: str, left: str, right: str) -> int:
    """What to add to the advance of `left` when `right` follows it."""
    with _READING:
        names = _font(face).getBestCmap()
        first, second = names.get(ord(left)), names.get(ord(right))
        for table in _pair_tables(face):
            if first in table.Coverage.glyphs and (pair := _pair(table, first, second)):
                return int(getattr(pair.Value1, "XAdvance", 0))
        return 0


@cache
def _pair_tables(face: str) -> list[Any]:
    tables = [table for lookup in _font(face)["GPOS"].table.LookupList.Lookup for table in lookup.SubTable]
    unwrapped = [table.ExtSubTable if table.LookupType == _EXTENSION_LOOKUP else table for table in tables]
    return [table for table in unwrapped if table.LookupType == _PAIR_LOOKUP]


def _pair(table: Any, first: str, second: str) -> Any:
    """OpenType lists pairs either letter by letter (format 1) or class by class."""
    if table.Format == 1:
        records = table.PairSet[table.Coverage.glyphs.index(first)].PairValueRecord
        return next((record for record in records if record.SecondGlyph == second), None)
    row = table.Class1Record[table.ClassDef1.classDefs.get(first, 0)]
    return row.Class2Record[table.ClassDef2.classDefs.get(second, 0)]
