"""The words of a dungeon, which `crypt.toml` and `cave.toml` beside this file hold."""

import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import count
from typing import Any

from generators.seeds import Stream


@dataclass(frozen=True, eq=False)
class Purpose:
    key: str
    names: Sequence[str]
    lines: Sequence[str]
    furniture: Sequence[str] = ("",)
    """Choices of orders for the furnisher. The lines may speak of what the first order of each places."""
    squares: Sequence[int] = (0, 1 << 30)
    """The least and the most that a room may have."""
    role: str = ""
    shape: str = ""
    weight: float = 1


@cache
def _book(theme: str) -> dict[str, Any]:
    return tomllib.loads(files("generators.sites.dungeon").joinpath(f"{theme}.toml").read_text("utf-8"))


@cache
def purposes(theme: str) -> tuple[Purpose, ...]:
    return tuple(Purpose(key, **entry) for key, entry in _book(theme)["rooms"].items())


def dungeon_story(theme: str, founder: str, random: Stream) -> str:
    book = _book("cave" if theme == "cave" else "crypt")
    parts = ("origins", "depths", "fates") if theme == "mixed" else ("origins", "fates")
    return " ".join(random.choice(book[part]) for part in parts).format(founder=founder)


def level_story(theme: str, wet: bool, random: Stream) -> str:
    story: str = random.choice(_book(theme)["wet" if wet else "dry"])
    return story


class Christener:
    """Names and describes a level's rooms, with no name twice, and no sentence while others are left."""

    def __init__(self, theme: str, founder: str, taken: Iterable[str], random: Stream) -> None:
        self._book, self._founder, self._random = _book(theme), founder, random
        self._taken = set(taken)

    def name(self, purpose: Purpose) -> str:
        if name := self._fresh(purpose.names):
            return name
        noun = next(name for name in purpose.names if "{" not in name)
        if name := self._fresh([f"{word} {noun}" for word in self._book["adjectives"]]):
            return name
        return next(name for number in count(2) if (name := self._fresh([f"{noun} {number}"])))

    def describe(self, purpose: Purpose) -> str:
        line = self._fresh(purpose.lines) or self._filled(self._random.choice(purpose.lines))
        detail = self._fresh(self._book["details"]) if self._random.chance(0.45) else None
        return f"{line} {detail}" if detail else line

    def _fresh(self, choices: Sequence[str]) -> str | None:
        first = self._random.below(len(choices))
        for text in map(self._filled, (*choices[first:], *choices[:first])):
            if text not in self._taken:
                self._taken.add(text)
                return text
        return None

    def _filled(self, text: str) -> str:
        return text.replace("{founder}", self._founder)
