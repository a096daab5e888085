"""The option types that describe a setting: climates, languages, coasts and biomes."""

import unicodedata
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, WithJsonSchema

from generators.catalog.biomes import BIOMES, zones
from generators.catalog.climates import CLIMATES
from generators.compass import STEPS, Side, compass_word
from generators.errors import did_you_mean
from generators.names import MIXED, language_names

FEWEST_SAMPLES, MOST_SAMPLES, LONGEST_SAMPLE = 3, 1000, 40


def _known(what: str, word: str, names: Iterable[str]) -> str:
    names, folded = list(names), " ".join(word.casefold().replace("_", " ").split())
    if folded in names:
        return folded
    hint = did_you_mean(folded, names).rstrip("?") or f" Use one of {', '.join(names)}"
    raise ValueError(f"{word[:60]!r} is not {what}.{hint}")


def _items(value: Any) -> list[str]:
    """A list of texts, from a list or from one text with commas."""
    items = value.replace("，", ",").replace("、", ",").split(",") if isinstance(value, str) else value  # noqa: RUF001
    if not isinstance(items, list | tuple) or not all(isinstance(each, str) for each in items):
        raise ValueError("write it as text, or as a list of texts")
    return [" ".join(unicodedata.normalize("NFC", each).split()) for each in items if each.strip()]


def _climate(value: Any) -> object:
    if isinstance(value, dict) and value.keys() == {"north", "south"}:
        value = value["north"], value["south"]
    names = [_known("a climate", each, CLIMATES) for each in _items(value)]
    if len(names) not in (1, 2):
        raise ValueError("give one climate, or two for the north and the south")
    return names[0] if len(names) == 1 else names


def _language(value: Any) -> object:
    items = list(dict.fromkeys(_items(value)))
    if isinstance(value, str) and len(items) == 1:
        return _known("a built-in language", items[0], [*language_names(), MIXED])
    if not FEWEST_SAMPLES <= len(items) <= MOST_SAMPLES:
        raise ValueError(
            f"give {FEWEST_SAMPLES} to {MOST_SAMPLES:,} different sample names, not {len(items):,}"
        )
    for name in items:
        if len(name) > LONGEST_SAMPLE or not any(map(str.isalpha, name)) or _has_controls(name):
            raise ValueError(
                f"a sample name needs letters, and at most {LONGEST_SAMPLE} characters: not {name[:60]!r}"
            )
    return items


def _has_controls(text: str) -> bool:
    return any(unicodedata.category(each) in ("Cc", "Cs") for each in text)


def printable(text: str) -> str:
    if _has_controls(text):
        raise ValueError("it cannot hold control characters")
    return text


def _coasts(value: Any) -> object:
    words = [_known("a side", compass_word(each) or each, [*STEPS, "none", "all"]) for each in _items(value)]
    if "none" in words and len(words) > 1:
        raise ValueError("give either none or some sides")
    return [side for side in STEPS if side in words or "all" in words]


def _biome(name: str) -> str:
    """A biome of the `biomes` layer. A common word for one, such as `jungle` or `marsh`, will do."""
    folded = name.casefold()
    words = {word: biome for biome, zone in zones().items() for word in (*BIOMES[biome].words, *zone.words)}
    return words[folded] if folded in words and folded not in zones() else _known("a biome", name, zones())


_TEXT_OR_LIST = WithJsonSchema(
    {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]}
)

ClimateOption = Annotated[str | tuple[str, str], BeforeValidator(_climate)]
LanguageOption = Annotated[str | tuple[str, ...], BeforeValidator(_language)]
CoastsOption = Annotated[tuple[Side, ...], BeforeValidator(_coasts), _TEXT_OR_LIST]
BiomeOption = Annotated[str, AfterValidator(_biome)]
