"""Turns a line of text into positioned glyphs with HarfBuzz, taking each letter from a font that has it."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import uharfbuzz as hb  # type: ignore[import-untyped]
from fontTools.unicodedata import script, script_name  # type: ignore[import-untyped]

from locations.render.fonts import EM, Font, chosen_font, installed_fonts, packaged_font
from locations.render.text_direction import levels, visual_order

_SHARED_SCRIPTS = ("Zyyy", "Zinh", "Zzzz")  # punctuation and symbols, marks, and unassigned characters
_SEPARATE_SCRIPTS = {"Latn", "Grek", "Cyrl", "Armn", "Geor", "Hebr", "Hani", "Hira", "Kana", "Hang", "Zyyy"}
"""Scripts whose letters do not join, so that they can be spaced out."""
_UNKNOWN_ADVANCE = {"So": 1200, "Mn": 0, "Mc": 400}
"""The room for a character that no font has, by its category. Any other gets an em."""


class Glyph(NamedTuple):
    """An outline of a font, and its offset within its cluster, with y upwards."""

    font: Font
    number: int
    x: int
    y: int


class Cluster(NamedTuple):
    """The glyphs that move as one, such as a letter with its marks. Lengths are thousandths of an em."""

    glyphs: tuple[Glyph, ...]
    advance: int
    separate: bool


class ShapedLine(NamedTuple):
    """Clusters from left to right. The line is `complete` if every character has an outline."""

    clusters: tuple[Cluster, ...]
    complete: bool


class _Run(NamedTuple):
    font: Font | None
    script: str
    level: int


def shape(text: str, bold: bool, italic: bool) -> ShapedLine:
    face = _packaged_face(text, bold, italic)
    if face:
        return _shaped(text, face, None, ())
    return _shaped(text, packaged_font("b" if bold else "r"), chosen_font(), installed_fonts())


def missing_scripts(text: str) -> list[str]:
    """The names of the scripts in which the text has characters that no font here can draw."""
    fonts = [packaged_font("r"), *filter(None, [chosen_font()]), *installed_fonts()]
    missing = (each for each in set(_visible(text)) if not any(font.covers(each) for font in fonts))
    return sorted({_script_name(script(letter)) for letter in missing})


def _script_name(code: str) -> str:
    if code in _SHARED_SCRIPTS:
        return "emoji or other symbols"
    return {"Hang": "Hangul (Korean)", "Hani": "Han (Chinese or Japanese)"}.get(code) or script_name(code)


@lru_cache(maxsize=4096)
def _packaged_face(text: str, bold: bool, italic: bool) -> Font | None:
    """The italics have no Greek or Cyrillic, so such words stand upright."""
    upright = "b" if bold else "r"
    faces = ("j" if bold else "i", upright) if italic else (upright,)
    return next((font for font in map(packaged_font, faces) if font.covers(_visible(text))), None)


@lru_cache(maxsize=4096)
def _shaped(text: str, packaged: Font, chosen: Font | None, installed: tuple[Font, ...]) -> ShapedLine:
    lacking = "".join(letter for letter in _visible(text) if not packaged.covers(letter))
    # A font that has all the other letters comes first, so that a name is not pieced together from several.
    others = sorted((font for font in installed if font.has_outlines), key=lambda f: not f.covers(lacking))
    fonts = [packaged, *filter(None, [chosen]), *others]
    runs, start = [], 0
    for run, letters in groupby(_letter_runs(text, fonts)):
        length = len(list(letters))
        runs.append((run, start, length))
        start += length
    order = visual_order([run.level for run, *_ in runs])
    clusters = tuple(cluster for index in order for cluster in _clusters(text, *runs[index]))
    return ShapedLine(clusters, all(run.font for run, *_ in runs))


def _letter_runs(text: str, fonts: Sequence[Font]) -> Iterator[_Run]:
    """The font, script and level of each character. Punctuation keeps to the font and script before it."""
    font: Font | None = None
    current, letter_levels = "Zyyy", iter(levels(text))
    for letters in _with_marks(text):
        own, needed = script(letters[0]), _visible(letters)
        if own not in _SHARED_SCRIPTS:
            current = own
        if own not in _SHARED_SCRIPTS or not (font and font.covers(needed)):
            font = next((each for each in fonts if each.covers(needed)), None)
        yield from (_Run(font, current, next(letter_levels)) for _ in letters)


def _with_marks(text: str) -> list[str]:
    """Each character together with the marks and joiners that follow it."""
    groups: list[str] = []
    for letter in text:
        if groups and unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf"):
            groups[-1] += letter
        else:
            groups.append(letter)
    return groups


def _clusters(text: str, run: _Run, start: int, length: int) -> Iterator[Cluster]:
    if run.font is None:
        for letter in _visible(text[start : start + length]):
            yield Cluster((), _UNKNOWN_ADVANCE.get(unicodedata.category(letter), EM), False)
        return
    buffer, separate = hb.Buffer(), run.script in _SEPARATE_SCRIPTS
    buffer.add_codepoints([ord(letter) for letter in text], start, length)
    buffer.direction, buffer.script = "rtl" if run.level % 2 else "ltr", run.script
    buffer.language = "und"  # Left unset, it would follow the machine's locale.
    hb.shape(run.font.shaper, buffer, {"liga": not separate})
    shaped = zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
    for _, members in groupby(shaped, lambda member: member[0].cluster):
        glyphs, advance = [], 0
        for info, position in members:
            if run.font.outline(info.codepoint):
                glyphs.append(Glyph(run.font, info.codepoint, advance + position.x_offset, position.y_offset))
            advance += position.x_advance
        yield Cluster(tuple(glyphs), advance, separate)


def _visible(text: str) -> str:
    """Without joiners, direction marks and variation selectors, for which a font needs no glyph."""
    return "".join(
        letter
        for letter in text
        if unicodedata.category(letter) != "Cf" and "VARIATION SELECTOR" not in unicodedata.name(letter, "")
    )
