"""Names a level's rooms with the words of its theme."""

from collections.abc import Iterable, Sequence
from itertools import count

from generators.catalog.themes import Purpose, Theme
from generators.seeds import Stream


class RoomNamer:
    """Never gives a name twice."""

    def __init__(self, theme: Theme, founder: str, taken: Iterable[str], random: Stream) -> None:
        self._theme, self._founder, self._random = theme, founder, random
        self._taken = set(taken)

    def name(self, purpose: Purpose) -> str:
        if name := self._unused(purpose.names):
            return name
        noun = min(purpose.names, key=lambda name: "{" in name)
        if name := self._unused([f"{word} {noun}" for word in self._theme.adjectives]):
            return name
        return next(name for number in count(2) if (name := self._unused([f"{noun} {number}"])))

    def _unused(self, choices: Sequence[str]) -> str | None:
        first = self._random.below(len(choices))
        for text in map(self._filled, (*choices[first:], *choices[:first])):
            if text not in self._taken:
                self._taken.add(text)
                return text
        return None

    def _filled(self, text: str) -> str:
        return text.replace("{founder}", self._founder)
