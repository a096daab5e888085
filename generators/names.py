"""Invents names from the syllables in names.toml, and rejects those that are taken, rude or hard to say."""

import re
import tomllib
from collections.abc import Container, Iterable, Sequence
from functools import cache
from importlib.resources import files
from itertools import count
from typing import Any

from generators.catalog.biomes import BIOMES, Biome
from generators.catalog.kinds import kind_of
from generators.catalog.themes import THEMES
from generators.seeds import Stream

_UNSAYABLE = re.compile(
    r"[^aeiouy]{4}|[aeiouy]{3}|(..+)\1|[^aeiouy]([^aeiouy])\2|([^aeiouyl])\3[^aeiouy]|hh|vv|kb|lll"
    r"|[^aeiouycstkwgp]h[^aeiouy]|[^aeiouy][^aeiouyh][mnr][aeiouy]|[^aeiouy]r[aeiouy]+r|[^aeiouy]l[aeiouy]+l"
    r"|rw[aeiouy]+r|[st]hs|ea(ck|ll|sh|nd|ld)|rl[^aeiouy]"
)
_LONGEST_WORD = 12
_TRIES_BEFORE_LENGTHENING = 12


@cache
def _word_lists() -> dict[str, Any]:
    return tomllib.loads(files("generators").joinpath("names.toml").read_text("utf-8"))


@cache
def _blocklist(key: str) -> re.Pattern[str]:
    return re.compile("|".join(_word_lists()[key].split()))


class Namer:
    """Gives out names in the one invented language that its seed chooses, and never the same one twice."""

    def __init__(self, seed: int) -> None:
        self._random = Stream(seed, "names")
        self._language: dict[str, str] = self._random.choice(_word_lists()["languages"])
        self._taken: set[str] = set()

    def reserve(self, name: str) -> None:
        """Never give out this name, in any case of letters."""
        self._taken.add(name.casefold())

    def place(self, kind: str, terrain: str = "plains", river: bool = False, sea: bool = False) -> str:
        """A name in one of the kind's `name_forms`, or else with an ending that suits the site."""
        record, biome = kind_of(kind), BIOMES.get(terrain) or Biome(name=terrain)
        if forms := (record.upland_name_forms if biome.upland else ()) or record.name_forms:
            return self._name("water", "given", forms=forms)
        if record.harbour:
            return self._name("harbour")
        wooded = biome.picture.cover == "trees"
        site = {"harbour": sea, "riverside": river, "wood": wooded, "upland": biome.upland}
        fitting = [key for key, fits in site.items() if fits]
        return self._name(*fitting) if fitting and self._random.chance(0.6) else self._name("settlement")

    def river(self) -> str:
        return self._name("water")

    def range(self) -> str:
        return self._name("water", "given", forms=_word_lists()["range_forms"])

    def lake(self) -> str:
        return self._name("water", forms=_word_lists()["lake_forms"])

    def world(self) -> str:
        return self._name("land")

    def person(self) -> str:
        return self._name("given")

    def _name(self, *endings: str, forms: Sequence[str] = ("{0}",)) -> str:
        """A new word with an ending from these lists, in one of the forms. Words lengthen as tries fail."""
        for attempt in count():
            extra = attempt // _TRIES_BEFORE_LENGTHENING % 3
            word = self._pick("onsets") if self._random.chance(0.88) else ""
            word += "".join(self._pick("vowels") + self._pick("codas") for _ in range(1 + extra))
            word = (word + self._pick(*endings)).capitalize()
            name = self._random.choice(forms).replace("{0}", word)
            unused = self._taken.isdisjoint((word.casefold(), name.casefold()))
            if unused and _is_acceptable(word.lower(), _LONGEST_WORD + 3 * extra):
                break
        self.reserve(word)
        self.reserve(name)
        return name

    def _pick(self, *lists: str) -> str:
        return self._random.choice([each for key in lists for each in self._language[key].split()])


def first_unused(candidates: Iterable[str], taken: Container[str]) -> str:
    """The first candidate that is not taken, or "" if all are. No later candidate is drawn."""
    return next((name for name in candidates if name not in taken), "")


def theme_named(name: str) -> str | None:
    """The theme that a dungeon's name suggests, if any. "Caves of the Tomb" and "Tomb Caves" are caves."""
    head = re.split(r"\bof\b", name.casefold())[0]
    for word in reversed(re.findall(r"\w+", head)):
        for theme in THEMES.values():
            if word in theme.words:
                return theme.name
    return None


def _is_acceptable(word: str, longest: int) -> bool:
    unfit = _UNSAYABLE.search(word) or _blocklist("rude").search(word) or _blocklist("everyday").match(word)
    return 3 <= len(word) <= longest and not unfit
