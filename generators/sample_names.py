"""Invents words that imitate sample names, in any script, with a Markov chain over their letters."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from generators.seeds import Stream

_END = ""
_VOWELS = frozenset("aeiouyæøœıаеиоуыэюяіїєαεηιουω")  # noqa: RUF001


class Imitation:
    """A chain in which each letter depends on the two before it, or for bolder words on one."""

    def __init__(self, samples: Sequence[str]) -> None:
        self._words = [_letters(each) for each in samples]
        self._next: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for word in self._words:
            padded = [_END, _END, *word, _END]
            for before, last, letter in zip(padded, padded[1:], padded[2:], strict=False):
                self._next[before, last].append(letter)
                self._next[last,].append(letter)
        lengths = [len(word) for word in self._words]
        self._lengths = range(min(lengths), max(lengths) + 2)
        self._shapes = {_shape(word[at : at + 3]) for word in self._words for at in range(len(word))}

    def word(self, random: Stream, boldness: int) -> str:
        """A word, or "" after a failed try. Each step of `boldness` opens up more words, without limit."""
        if boldness < 2:
            letters = self._walk(random, 2 - boldness)
        else:
            letters = self._splice(random, max(boldness - 1, 2))
        shapes = {_shape(letters[at : at + 3]) for at in range(len(letters) - 2)}
        if boldness < 4 and not (len(letters) in self._lengths and shapes <= self._shapes):
            return ""
        parts = "".join(letters).replace("-", "- ").split(" ")
        return " ".join(part.capitalize() for part in parts if part).replace("- ", "-").strip("-'’")

    def _walk(self, random: Stream, order: int) -> list[str]:
        letters = [_END, _END]
        while (letter := random.choice(self._next[tuple(letters[-order:])])) and len(letters) < 40:
            letters.append(letter)
        return letters[2:]

    def _splice(self, random: Stream, parts: int) -> list[str]:
        """The starts of some samples, and the end of another."""
        letters: list[str] = []
        for part in range(parts):
            word = random.choice(self._words)
            cut = random.between(1, max(min(len(word) - 1, 6), 1))
            letters += word[:cut] if part < parts - 1 else word[-cut:]
        return letters


def _letters(word: str) -> list[str]:
    """The word in lower case, with each accent or vowel sign kept on its letter."""
    letters: list[str] = []
    for each in word.lower():
        if letters and unicodedata.category(each).startswith("M"):
            letters[-1] += each
        else:
            letters.append(each)
    return letters


def _shape(letters: Sequence[str]) -> tuple[bool, ...]:
    """Which of the letters are vowels, so that a word has no run of consonants that no sample has."""
    return tuple(unicodedata.normalize("NFD", each)[0] in _VOWELS for each in letters)
