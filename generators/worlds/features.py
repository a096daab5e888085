"""What may be asked of a world: ranges, rivers, lakes and places."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from generators.catalog.kinds import KINDS
from generators.compass import WORDS, compass_word
from generators.draft_checks import MAX_KIND, MAX_NAME
from generators.errors import did_you_mean
from generators.options import Options, Position

MAX_FEATURES = 100
_REAL_WORDS = ("fort", "post", "rune", "down")
"""Likely kinds of a user's own that are one letter away from a built-in kind."""


def _printable(text: str) -> str:
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in text):
        raise ValueError("it cannot hold control characters")
    return text


def _normalised(feature: object) -> object:
    """Normalises a feature's text (spaces, accents, the case of `type`), so that names compare equal."""
    if not isinstance(feature, Mapping):
        return feature
    texts = {key: " ".join(value.split()) for key, value in feature.items() if isinstance(value, str)}
    if "type" in texts:
        texts["type"] = texts["type"].lower()
    return {**feature, **{key: unicodedata.normalize("NFC", text) for key, text in texts.items()}}


class _Feature(Options):
    name: Annotated[str, AfterValidator(_printable)] = Field(
        "", max_length=MAX_NAME, description="Its name. One is invented if none is given."
    )


class RangeFeature(_Feature):
    """An unbroken chain of mountains."""

    type: Literal["range"]
    start: Position = Field(alias="from", description="One end: a compass word or [x, y] in tiles.")
    end: Position = Field(alias="to", description="The other end.")


class RiverFeature(_Feature):
    """A river from its source to the water that takes it."""

    type: Literal["river"]
    start: Position = Field(
        alias="from", description="A compass word, [x, y] in tiles, or the name of a range or lake."
    )
    end: Position | None = Field(
        None,
        alias="to",
        description="A shore, by compass word or [x, y], or the name of a lake or an earlier river.",
    )


class LakeFeature(_Feature):
    """A lake, with land all around it."""

    type: Literal["lake"]
    at: Position = Field("centre", description="A compass word or [x, y] in tiles.")
    size: int = Field(6, ge=1, le=400, description="Its area, in tiles.")


class PlaceFeature(_Feature):
    """A child of the world, joined to its roads."""

    type: Literal["place"]
    kind: Annotated[str, AfterValidator(_printable), AfterValidator(str.lower)] = Field(
        "town",
        min_length=1,
        max_length=MAX_KIND,
        description="city, town, village, port, ruin, dungeon, or a kind of your own.",
    )
    at: Position | None = Field(
        None,
        description="A compass word, [x, y] in tiles, or the name of a range, river, lake or earlier place.",
    )


Feature = Annotated[
    RangeFeature | RiverFeature | LakeFeature | PlaceFeature,
    Field(discriminator="type"),
    BeforeValidator(_normalised),
]


def title(feature: Feature) -> str:
    """How a message refers to a feature, such as "the range The Teeth"."""
    kind = feature.kind if isinstance(feature, PlaceFeature) else feature.type
    return f"the {kind} {feature.name}".rstrip()


def kind_warnings(features: Sequence[Feature]) -> list[str]:
    """A sentence for each kind of the user's own that looks like a misspelling of a built-in one."""
    return [
        f"The kind {kind!r} is not built in, so it is kept as a kind of your own. Did you mean {known!r}?"
        for kind in dict.fromkeys(each.kind for each in features if isinstance(each, PlaceFeature))
        for known in KINDS
        if KINDS[known].site and kind not in (*KINDS, *_REAL_WORDS) and _is_typo(kind, known)
    ]


def _is_typo(typed: str, known: str) -> bool:
    """Whether only punctuation, a plural, or one letter added, lost, changed or swapped tells them apart."""
    letters = "".join(filter(str.isalpha, typed))
    mine, theirs = ({w[:at] + w[at + 1 :] for at in range(len(w) + 1)} for w in (letters, known))
    return letters == known[:-1] + "ies" or not mine.isdisjoint(theirs)


def check_features(features: Sequence[Feature], size: tuple[int, int]) -> None:
    """Refuse a name that is used twice, a position off the map, and a word that names nothing."""
    order: dict[str, int] = {}
    for index, feature in enumerate(features):
        if compass_word(feature.name):
            raise ValueError(f"{feature.name!r} is a compass word, so it cannot be a feature's name")
        if feature.name and order.setdefault(feature.name.casefold(), index) != index:
            raise ValueError(f"two features are called {feature.name!r}: rename one")
    for index, feature in enumerate(features):
        for position, types in _positions(feature):
            if isinstance(position, tuple) and not (position[0] < size[0] and position[1] < size[1]):
                raise ValueError(
                    f"{title(feature)} is asked for at {position[0]},{position[1]}, "
                    f"outside the map of {size[0]}x{size[1]} tiles"
                )
            if isinstance(position, str) and not compass_word(position):
                usable = [
                    each.name
                    for other, each in enumerate(features)
                    if each.name and each.type in types and (other < index or each.type != feature.type)
                ]
                _check_reference(feature, position, usable, types)
        if isinstance(feature, RangeFeature | RiverFeature) and _same(feature.start, feature.end):
            raise ValueError(f"{title(feature)} must end somewhere other than where it starts")


def _same(start: Position, end: Position | None) -> bool:
    if isinstance(start, str) and isinstance(end, str):
        return (compass_word(start) or start.casefold()) == (compass_word(end) or end.casefold())
    return start == end


def _positions(feature: Feature) -> Iterator[tuple[Position | None, tuple[str, ...]]]:
    """Each of its positions, with the types of feature that may be named there."""
    match feature:
        case RangeFeature():
            yield from ((feature.start, ()), (feature.end, ()))
        case RiverFeature():
            yield from ((feature.start, ("range", "lake")), (feature.end, ("lake", "river")))
        case LakeFeature():
            yield feature.at, ()
        case PlaceFeature():
            yield feature.at, ("range", "river", "lake", "place")


def _check_reference(feature: Feature, word: str, usable: list[str], types: tuple[str, ...]) -> None:
    if word.casefold() in (name.casefold() for name in usable):
        return
    named = " or ".join(f"earlier {each}" if each == feature.type else each for each in types)
    hint = did_you_mean(word, [*usable, *WORDS]) or f" Use [x, y] or one of {', '.join([*usable, *WORDS])}"
    raise ValueError(
        f"{title(feature)} refers to {word!r}, which is no compass word{named and ' and no ' + named}"
        f"{named and ' among the features'}.{hint.rstrip('?')}"
    )
