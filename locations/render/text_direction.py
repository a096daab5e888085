"""Which parts of a line run from right to left, and the order in which the parts stand.

This is the part of Unicode's bidirectional algorithm that one line with no control characters needs.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

# Left-to-right and right-to-left letters, digits, marks, and what may stand inside or beside a number.
_CODES = {"L": "L", "R": "R", "AL": "R", "EN": "1", "AN": "1", "NSM": "m", "CS": ",", "ES": ",", "ET": "%"}
_NUMBER = re.compile("%*1(?:,?1)*%*")


def is_right_to_left(text: str) -> bool:
    """Whether the line's first letter is of a script such as Arabic or Hebrew."""
    return re.match("[^L]*R", _codes(text)) is not None


def levels(text: str) -> list[int]:
    """Each character's embedding level. Odd levels run from right to left."""
    base = "R" if is_right_to_left(text) else "L"
    codes = re.sub("(.)m+", lambda found: found[1] * len(found[0]), _codes(text))
    codes = _NUMBER.sub(lambda found: "1" * len(found[0]), codes)
    # A number counts as the letters before it when the direction of its neighbours is decided.
    sides, last = [], base
    for code in codes:
        last = code if code in "LR" else last
        sides.append(last if code in "LR1" else " ")
    _resolve_brackets(text, sides, base)
    resolved = re.sub(
        "(?<=(.)) +(?=(.))",
        lambda gap: (gap[1] if gap[1] == gap[2] else base) * len(gap[0]),
        f"{base}{''.join(sides)}{base}",
    )[1:-1]
    left_to_right = 2 if base == "R" else 0
    return [
        left_to_right if side == "L" else 2 if code == "1" else 1
        for code, side in zip(codes, resolved, strict=True)
    ]


def visual_order(run_levels: Sequence[int]) -> list[int]:
    """The indexes of runs with these levels, from the leftmost run to the rightmost."""
    order = list(enumerate(run_levels))
    for level in (2, 1):
        groups = groupby(order, lambda run: run[1] >= level)  # noqa: B023
        order = [run for turned, runs in groups for run in list(runs)[:: -1 if turned else 1]]
    return [index for index, _ in order]


def _resolve_brackets(text: str, sides: list[str], base: str) -> None:
    """A pair of brackets runs against the line only if the letters inside it and before it do."""
    opened = []
    for at, letter in enumerate(text):
        if unicodedata.category(letter) == "Ps":
            opened.append(at)
        elif unicodedata.category(letter) == "Pe" and opened:
            start = opened.pop()
            inside, before = "".join(sides[start:at]).strip(), (base + "".join(sides[:start])).strip()[-1]
            if inside:
                sides[start] = sides[at] = base if base in inside else before


def _codes(text: str) -> str:
    return "".join(_CODES.get(unicodedata.bidirectional(letter), " ") for letter in text)
