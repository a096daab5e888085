"""Text, measured and drawn as outlines so that it looks the same on a machine with no fonts.

Each piece also holds its words in an invisible `<text>`, for searching, selecting and screen readers.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from typing import Literal, Self

from locations.render.fonts import EM, glyph, kerning
from locations.render.svg import escape, number, placed, tag

MAX_LETTERS = 60
SYSTEM_TEXT = 'class="system-font"'

Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""
Anchor = Literal["start", "middle", "end"]

_MIDLINE = 0.3  # ems from the baseline up to the middle of a line
_HALF_HEIGHT = 0.56
_SHARE = {"start": 0.0, "middle": 0.5, "end": 1.0}
_USED = re.compile(r'href="#glyph-([rbij])(\d+)"')


@dataclass(frozen=True, slots=True)
class Type:
    """A way of lettering. `spacing` is added between letters, in ems; `halo` is a colour behind them."""

    size: float
    color: str = "#000000"
    bold: bool = False
    italic: bool = False
    spacing: float = 0.0
    halo: str | None = None
    halo_width: float = 0.24
    halo_opacity: float = 0.85

    def width(self, text: str) -> float:
        return self.stops(text)[-1]

    def stops(self, text: str) -> list[float]:
        """Where each letter of `shown(text)` starts, and at last where the text ends."""
        return [stop * self.size / EM for stop in _stops(text, self._face(text), round(self.spacing * EM))]

    def box(self, text: str, x: float, y: float, anchor: Anchor = "middle") -> Box:
        """The room that `draw` takes with the same arguments."""
        width = self.width(text)
        left, reach = x - width * _SHARE[anchor], self.size * _HALF_HEIGHT
        return left, y - reach, left + width, y + reach

    def fitted(self, text: str, width: float) -> Self:
        """This type, made smaller if the text would be wider than `width`."""
        return replace(self, size=self.size * min(1.0, width / max(self.width(text), 1e-9)))

    def outlined(self, text: str) -> bool:
        """Whether the packaged font has every letter. Other text is left to the machine's fonts."""
        return self._face(text) is not None

    def draw(self, text: str, x: float, y: float, anchor: Anchor = "middle", degrees: float = 0) -> str:
        """One line of text whose middle is at the height y, turned about x, y."""
        stops = [stop * EM / self.size for stop in self.stops(text)]
        left, face = -stops[-1] * _SHARE[anchor], self._face(text)
        letters = "".join(
            f'<use href="#glyph-{face}{ord(letter)}" x="{left + stop:.0f}"/>'
            for letter, stop in zip(shown(text), stops, strict=False)
            if face and letter != " "
        )
        return self._group(text, letters, left, stops[-1], placed(x, y, self.size / EM, degrees))

    def draw_bent(self, text: str, poses: Sequence[tuple[float, float, float]]) -> str:
        """Outlined text with each letter's middle at its own x, y and angle in degrees."""
        face, scale = self._face(text), EM / self.size
        x0, y0, _ = poses[len(poses) // 2]
        letters = "".join(
            f'<use href="#glyph-{face}{ord(letter)}" x="{-found.advance // 2}" '
            f'transform="{placed(round((x - x0) * scale), round((y - y0) * scale), 1, degrees)}"/>'
            for letter, (x, y, degrees) in zip(shown(text), poses, strict=True)
            if face and letter != " " and (found := glyph(face, letter))
        )
        return self._group(text, letters, -EM / 4, EM / 2, placed(x0, y0, 1 / scale))

    def _face(self, text: str) -> str | None:
        return _face(text, self.bold, self.italic)

    def _group(self, text: str, letters: str, left: float, width: float, transform: str) -> str:
        if not shown(text):
            return ""
        where = f'x="{left:.0f}" y="{_MIDLINE * EM:.0f}" font-size="{EM}"'
        if letters:
            fit = f'textLength="{width:.0f}" lengthAdjust="spacingAndGlyphs"'
            words = f'<text {where} {fit} fill-opacity="0">{escape(text)}</text>'
        else:
            words, letters = (
                "",
                f'<text {SYSTEM_TEXT} {where} font-family="serif">{escape(shown(text))}</text>',
            )
        halo = self.halo and tag(
            "g",
            letters,
            fill="none",
            stroke=self.halo,
            stroke_width=round(self.halo_width * EM),
            stroke_linejoin="round",
            stroke_opacity=number(self.halo_opacity),
        )
        return tag("g", halo or "", letters, words, class_="text", fill=self.color, transform=transform)


def shown(text: str) -> str:
    """The text as it is lettered: on one line, accents composed, and cut short if it is very long."""
    kept = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text[: 8 * MAX_LETTERS])
    line = unicodedata.normalize("NFC", " ".join("".join(kept).split()))
    return line if len(line) <= MAX_LETTERS else line[: MAX_LETTERS - 1] + "…"


def glyph_definitions(body: str) -> str:
    """The outlines that the lettering in `body` refers to."""
    flip = f"matrix(1 0 0 -1 0 {_MIDLINE * EM:.0f})"
    return "".join(
        tag("path", id=f"glyph-{face}{code}", d=found.outline, transform=flip)
        for face, code in sorted(set(_USED.findall(body)))
        if (found := glyph(face, chr(int(code))))
    )


@lru_cache(maxsize=4096)
def _face(text: str, bold: bool, italic: bool) -> str | None:
    """The italics have no Greek or Cyrillic, so such words stand upright."""
    upright = "b" if bold else "r"
    faces = ("j" if bold else "i", upright) if italic else (upright,)
    return next((face for face in faces if all(glyph(face, letter) for letter in shown(text))), None)


@lru_cache(maxsize=4096)
def _stops(text: str, face: str | None, spacing: int) -> tuple[int, ...]:
    text = shown(text)
    if face is None:
        return tuple(accumulate(map(_guessed_advance, text), initial=0))
    advances = [found.advance for letter in text if (found := glyph(face, letter))]
    for at in range(len(text) - 1):
        advances[at] += kerning(face, text[at], text[at + 1]) + spacing
    return tuple(accumulate(advances, initial=0))


def _guessed_advance(letter: str) -> int:
    """Enough room for a letter in a font that is not known."""
    if unicodedata.combining(letter):
        return 0
    if known := glyph("b", letter):
        return round(known.advance * 1.2)
    return 1200 if unicodedata.category(letter) == "So" else 1000
