"""Sides of a map, and compass words as positions on it."""

import re
from typing import Literal

from generators.errors import InvalidOptions, did_you_mean

Side = Literal["north", "east", "south", "west"]

STEPS: dict[Side, tuple[int, int]] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
OPPOSITE: dict[Side, Side] = {"north": "south", "east": "west", "south": "north", "west": "east"}
WORDS: dict[str, tuple[int, int]] = {
    "north": (0, -1),
    "north-east": (1, -1),
    "east": (1, 0),
    "south-east": (1, 1),
    "south": (0, 1),
    "south-west": (-1, 1),
    "west": (-1, 0),
    "north-west": (-1, -1),
    "centre": (0, 0),
}
_SPELLINGS = (
    {word.replace("-", ""): word for word in WORDS}
    | {"".join(part[0] for part in word.split("-")): word for word in WORDS}
    | {"center": "centre", "middle": "centre"}
)


def compass_word(text: str) -> str | None:
    """The compass word that the text spells (`South West`, `sw`, `center`), if any."""
    return _SPELLINGS.get(re.sub(r"[\s_-]", "", text).casefold())


def locate(position: str | tuple[int, int], width: int, height: int) -> tuple[int, int]:
    """The x and y of a position. A compass word means the point halfway from the centre to that edge."""
    if not isinstance(position, str):
        return position
    word = compass_word(position)
    if word is None:
        hint = did_you_mean(position, WORDS) or f" Use one of {', '.join(WORDS)}."
        raise InvalidOptions(f"{position!r} is not a compass word.{hint}")
    east, south = WORDS[word]
    return width * (2 + east) // 4, height * (2 + south) // 4
