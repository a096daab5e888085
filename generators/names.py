"""Invents names from the syllables in names.toml or from samples, and rejects taken and rude ones."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from copy import copy
from functools import cache
from importlib.resources import files
from itertools import count
from typing import Any

from generators.catalog.biomes import BIOMES, Biome
from generators.catalog.kinds import kind_of
from generators.catalog.themes import THEMES
from generators.sample_names import Imitation
from generators.seeds import Stream

Language = str | Sequence[str]
"""A built-in language's name, or sample names to imitate."""
MIXED = "mixed"
"""As a world's language: another built-in one for each realm."""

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
    """The patterns as one. Those with the same first letter share a branch, which is several times faster."""
    branches: dict[str, list[str]] = defaultdict(list)
    for pattern in _word_lists()[key].split():
        first = pattern[0] if pattern[:2].isalpha() else ""
        branches[first].append(pattern.removeprefix(first))
    return re.compile("|".join(f"{first}(?:{'|'.join(rests)})" for first, rests in branches.items()))


def language_names() -> list[str]:
    """The names of the built-in languages."""
    return list(_word_lists()["languages"])


@cache
def _syllables(language: str, endings: tuple[str, ...]) -> list[list[str]]:
    """A language's onsets, vowels and codas, and then its endings from these lists."""
    lists = _word_lists()["languages"][language]
    return [
        [each for key in keys for each in lists[key].split()]
        for keys in (["onsets"], ["vowels"], ["codas"], endings)
    ]


class Namer:
    """Gives out names in one language, and never the same one twice. The seed chooses a default language."""

    def __init__(self, seed: int, language: Language | None = None) -> None:
        self._random = Stream(seed, "names")
        self._taken: set[str] = set()
        self._recipes: dict[str, tuple[tuple[str, ...], Sequence[str]]] = {}
        """The endings and forms from which each name was invented."""
        self._imitations: dict[Language, Imitation] = {}
        self._speakers: dict[Language, Namer] = {}
        chosen = self._random.choice(language_names())
        self.language = self._learn(chosen if language in (None, MIXED) else language or chosen)

    def _learn(self, language: Language) -> Language:
        if not isinstance(language, str) and (language := tuple(language)) not in self._imitations:
            self._imitations[language] = Imitation(language)
            self._taken.update(sample.casefold() for sample in language)
        return language

    def speaking(self, language: Language | None) -> "Namer":
        """A namer in another language that shares the names already taken. This one, for None."""
        if language is None:
            return self
        language = self._learn(language)
        if language not in self._speakers:
            self._speakers[language] = copy(self)
            self._speakers[language].language = language
        return self._speakers[language]

    def translated(self, name: str, language: Language | None) -> str:
        """A name of the same sort in another language. A name that was given or reserved stays."""
        other = self.speaking(language)
        if name not in self._recipes or other.language == self.language:
            return name
        endings, forms = self._recipes[name]
        return other._name(*endings, forms=forms)

    def reserve(self, name: str) -> None:
        """Never give out this name, in any case of letters, and never translate it."""
        self._taken.add(name.casefold())
        self._recipes.pop(name, None)

    def place(self, kind: str, terrain: str = "plains", river: bool = False, sea: bool = False) -> str:
        """A name in one of the kind's `name_forms`, or else with an ending that suits the site."""
        record, biome = kind_of(kind), BIOMES.get(terrain)
        if not biome or biome.zone:  # A biome with a zone counts as plain, so that seeds keep their names.
            biome = Biome(name=terrain)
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

    def area(self, type: str) -> str:
        """A name for a named area of this type, such as `bay`."""
        forms = _word_lists()["area_forms"]
        return self._name("given", "land", forms=forms.get(type, forms["other"]))

    def world(self) -> str:
        return self._name("land")

    def person(self) -> str:
        return self._name("given")

    def _name(self, *endings: str, forms: Sequence[str] = ("{0}",)) -> str:
        """A new word with an ending from these lists, in one of the forms. Words lengthen as tries fail."""
        for attempt in count():
            word, is_acceptable = self._word(endings, attempt // _TRIES_BEFORE_LENGTHENING)
            name = self._random.choice(forms).replace("{0}", word)
            if is_acceptable and self._taken.isdisjoint((word.casefold(), name.casefold())):
                break
        self._taken.update((word.casefold(), name.casefold()))
        self._recipes[name] = endings, forms
        return name

    def _word(self, endings: tuple[str, ...], boldness: int) -> tuple[str, bool]:
        """One try at a word, and whether it may be used. A higher `boldness` allows more unusual words."""
        if not isinstance(self.language, str):
            word = self._imitations[self.language].word(self._random, boldness)
            # Samples that all hold a rude syllable must not stop the search.
            return word, bool(word) and (boldness > 4 or not _blocklist("rude").search(word.lower()))
        extra, pick = boldness % 3, self._random.choice
        onsets, vowels, codas, last = _syllables(self.language, endings)
        word = pick(onsets) if self._random.chance(0.88) else ""
        for _ in range(1 + extra):
            word += pick(vowels) + pick(codas)
        word += pick(last)
        return word.capitalize(), _is_acceptable(word, _LONGEST_WORD + 3 * extra)


def form_of_rule(random: Stream, size: float, name: str = "") -> str:
    """A realm's form of rule, such as `duchy`: the one in its name, or else a random one for its size.

    `size` is its area divided by the mean area of all realms.
    """
    classes = list(_word_lists()["forms_of_rule"].values())
    chosen = random.choice([each for each in classes if size >= each["from"]][-1]["forms"].split())
    known = {form for each in classes for form in each["forms"].split()}
    return str(next((word for word in name.casefold().split() if word in known), chosen))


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
    return 3 <= len(word) <= longest and not (
        _blocklist("everyday").match(word) or _blocklist("rude").search(word) or _UNSAYABLE.search(word)
    )
