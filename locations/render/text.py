"""Text, measured and drawn as outlines so that it looks the same on a machine with no fonts.

Each piece also holds its words in an invisible `<text>`, for searching, selecting and screen readers.
Text with a character that no font here can outline stays a visible `<text>`, for the fonts of the viewer.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from html import unescape
from itertools import accumulate
from typing import Literal, Self

from locations.render.fonts import EM, font_by_key
from locations.render.svg import escape, number, placed, tag
from locations.render.text_shaper import Cluster, ShapedLine, shape

MAX_LETTERS = 60
SYSTEM_TEXT = 'class="system-font"'

Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""
Anchor = Literal["start", "middle", "end"]

_MIDLINE = 0.3  # ems from the baseline up to the middle of a line
_HALF_HEIGHT = 0.56
ANCHOR_SHARES = {"start": 0.0, "middle": 0.5, "end": 1.0}
"""How much of a line's width lies to the left of each anchor."""
_USED = re.compile(r'href="#glyph-(\w+)-(\d+)"')
_SYSTEM_WORDS = re.compile(f"<text {SYSTEM_TEXT}[^>]*>([^<]*)</text>")


@dataclass(frozen=True, slots=True)
class Type:
    """A text style. `spacing` is added between letters, in ems; `halo` is a colour behind them."""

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
        """Where each cluster of glyphs starts, from the left, and at last where the text ends."""
        return [stop * self.size / EM for stop in self._stops(self._line(text))]

    def box(self, text: str, x: float, y: float, anchor: Anchor = "middle") -> Box:
        """The bounding box of what `draw` makes from the same arguments."""
        width = self.width(text)
        left, reach = x - width * ANCHOR_SHARES[anchor], self.size * _HALF_HEIGHT
        return left, y - reach, left + width, y + reach

    def fitted(self, text: str, width: float) -> Self:
        """This type, made smaller if the text would be wider than `width`."""
        return replace(self, size=self.size * min(1.0, width / max(self.width(text), 1e-9)))

    def outlined(self, text: str) -> bool:
        """Whether some font here has an outline for every letter."""
        return self._line(text).complete

    def draw(self, text: str, x: float, y: float, anchor: Anchor = "middle", degrees: float = 0) -> str:
        """One line of text whose middle is at the height y, turned about x, y."""
        line, transform = self._line(text), placed(x, y, self.size / EM, degrees)
        if not line.complete:
            # Its width is a guess, so the viewer aligns it.
            where = f'text-anchor="{anchor}" y="{_MIDLINE * EM:.0f}" font-size="{EM}" font-family="serif"'
            return self._group(f"<text {SYSTEM_TEXT} {where}>{escape(shown(text))}</text>", "", transform)
        stops = self._stops(line)
        left = -stops[-1] * ANCHOR_SHARES[anchor]
        letters = "".join(_uses(each, left + stop) for each, stop in zip(line.clusters, stops, strict=False))
        return self._group(letters, _invisible(text, left, stops[-1]), transform)

    def draw_bent(self, text: str, poses: Sequence[tuple[float, float, float]]) -> str:
        """Outlined text with the middle of each cluster at its own x, y and angle in degrees."""
        scale = EM / self.size
        x0, y0, _ = poses[len(poses) // 2]
        letters = "".join(
            _uses(each, -each.advance // 2, placed(round((x - x0) * scale), round((y - y0) * scale), 1, turn))
            for each, (x, y, turn) in zip(self._line(text).clusters, poses, strict=True)
        )
        return self._group(letters, _invisible(text, -EM / 4, EM / 2), placed(x0, y0, 1 / scale))

    def _line(self, text: str) -> ShapedLine:
        return shape(shown(text), self.bold, self.italic)

    def _stops(self, line: ShapedLine) -> list[int]:
        advances = [each.advance for each in line.clusters]
        for at, each in enumerate(line.clusters[:-1]):
            advances[at] += round(self.spacing * EM) * each.separate
        return list(accumulate(advances, initial=0))

    def _group(self, letters: str, words: str, transform: str) -> str:
        if not letters:
            return ""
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


@lru_cache(maxsize=4096)
def shown(text: str) -> str:
    """The text as it is drawn: on one line, with accents composed, and cut short if it is very long."""
    kept = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text[: 8 * MAX_LETTERS])
    line = unicodedata.normalize("NFC", " ".join("".join(kept).split()))
    return line if len(line) <= MAX_LETTERS else line[: MAX_LETTERS - 1] + "…"


def glyph_definitions(body: str) -> str:
    """The outlines that the lettering in `body` refers to."""
    flip = f"matrix(1 0 0 -1 0 {_MIDLINE * EM:.0f})"
    return "".join(
        tag("path", id=f"glyph-{key}-{index}", d=font_by_key(key).outline(int(index)), transform=flip)
        for key, index in sorted(set(_USED.findall(body)))
    )


def system_words(body: str) -> str:
    """All the text in `body` that is not drawn as outlines."""
    return unescape("".join(_SYSTEM_WORDS.findall(body)))


def _uses(cluster: Cluster, left: float, transform: str = "") -> str:
    moved = f' transform="{transform}"' if transform else ""
    return "".join(
        f'<use href="#glyph-{font.key}-{index}" x="{left + x:.0f}"'
        + (f' y="{-y}"' if y else "")
        + f"{moved}/>"
        for font, index, x, y in cluster.glyphs
    )


def _invisible(text: str, left: float, width: float) -> str:
    where = f'x="{left:.0f}" y="{_MIDLINE * EM:.0f}" font-size="{EM}"'
    fit = f'textLength="{width:.0f}" lengthAdjust="spacingAndGlyphs"'
    return f'<text {where} {fit} fill-opacity="0">{escape(text)}</text>'
