"""Word wrapping, and the drawing of lines that are longer than a label may be."""

from collections.abc import Callable, Iterator

from locations.render.text import ANCHOR_SHARES, MAX_LETTERS, Anchor, Type
from locations.render.text_direction import is_right_to_left

_MOST_LETTERS = 1200
_SPACE = 0.24
"""The width of a space, in ems."""


def wrapped(text: str, type_: Type, width: float, most: int) -> list[str]:
    """At most `most` lines that fit the width. The last ends in an ellipsis if some text is left out."""
    rest = " ".join(text[:_MOST_LETTERS].split())
    lines: list[str] = []
    while rest and len(lines) < most:
        start = rest[: int(width / type_.size * 3)]
        end = _break(rest, len(start), lambda line: _width(line, type_) <= width)
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return [*lines[:-1], lines[-1] + "…"] if rest else lines


def draw_line(line: str, type_: Type, x: float, y: float, anchor: Anchor) -> Iterator[str]:
    x -= _width(line, type_) * ANCHOR_SHARES[anchor]
    for piece in list(_pieces(line))[:: -1 if is_right_to_left(line) else 1]:
        yield type_.draw(piece, x, y, "start")
        x += type_.width(piece) + _SPACE * type_.size


def _width(line: str, type_: Type) -> float:
    return sum(type_.width(piece) + _SPACE * type_.size for piece in _pieces(line)) - _SPACE * type_.size


def _pieces(line: str) -> Iterator[str]:
    while line:
        end = _break(line, MAX_LETTERS, lambda _: True)
        yield line[:end]
        line = line[end:].lstrip()


def _break(text: str, longest: int, fits: Callable[[str], bool]) -> int:
    """The length of the longest start that fits: whole words if there are any, and at least a letter."""
    end = min(len(text), longest)
    while end > 1 and ((text[end : end + 1].strip() and " " in text[:end]) or not fits(text[:end])):
        end = max(text.rfind(" ", 0, end), 0) or end - 1
    return end
