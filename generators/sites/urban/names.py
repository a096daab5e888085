"""Names and descriptions for districts and their notable buildings, from names.toml."""

import tomllib
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import count
from typing import Any

from generators.names import Namer
from generators.seeds import Stream

_QUALIFIERS = ("Old", "New", "Upper", "Lower", "Little", "Great", "Far", "Inner")
_TRIES = 6


@cache
def _texts() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("names.toml").read_text("utf-8"))


def district_name(ward: str, stream: Stream, taken: Collection[str] = ()) -> str:
    """A name that is not taken. The first docks are always the Docks."""
    names: list[str] = _texts()["wards"][ward]["names"]
    names = names if ward == "docks" else stream.shuffled(names)
    qualified = (f"{word} {name.removeprefix('The ')}" for word in _QUALIFIERS for name in names)
    numbered = (f"{names[0]} {number}" for number in count(2))
    return next(name for group in (names, qualified, numbered) for name in group if name not in taken)


def district_line(ward: str, stream: Stream) -> str:
    return str(stream.choice(_texts()["wards"][ward]["lines"]))


class Signs:
    """Gives buildings their names, and none twice."""

    def __init__(self, seed: int, people: Sequence[str], taken: Iterable[str]) -> None:
        self._stream = Stream(seed, "signs")
        self._people = self._keepers(seed, people)
        self._taken = set(taken)

    def _keepers(self, seed: int, people: Sequence[str]) -> Iterator[str]:
        yield from self._stream.shuffled(people)
        namer = Namer(seed)
        yield from (namer.person() for _ in count())

    def sign(self, use: str) -> tuple[str, str]:
        """A name and a description. A use that has no names of its own is named after its keeper."""
        stream, lists = self._stream, _texts()["words"]
        plain = {"names": ["{keeper}'s {title}"], "lines": ["{keeper} keeps it."]}
        texts = _texts()["buildings"].get(use, plain)
        for attempt in count():
            words = {key: stream.choice(choices) for key, choices in lists.items()}
            words["other"] = stream.choice([each for each in lists["emblem"] if each != words["emblem"]])
            words |= {"keeper": next(self._people), "title": use.replace("_", " ").title()[:80]}
            name = stream.choice((texts if attempt < _TRIES else plain)["names"]).format(**words)
            if name not in self._taken:
                break
        self._taken.add(name)
        return name, stream.choice(texts["lines"]).format(**words)
