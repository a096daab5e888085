"""A world's requests: ranges, rivers, lakes, islands, bays, volcanoes, areas, realms and places."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from generators.catalog.biomes import zones
from generators.catalog.kinds import KINDS
from generators.compass import WORDS, compass_word
from generators.draft_checks import MAX_KIND, MAX_NAME
from generators.errors import did_you_mean
from generators.names import MIXED
from generators.options import Options, Position
from generators.worlds.setting import BiomeOption, LanguageOption, printable

MAX_FEATURES = 100
_LONGEST_DESCRIPTION = 10_000
_REAL_WORDS = ("fort", "post", "rune", "down")
"""Likely kinds of a user's own that are one letter away from a built-in kind."""


def _prose(text: str) -> str:
    printable("".join(text.split()))
    return text.replace("\r\n", "\n")


def _normalised(feature: object) -> object:
    """Normalises a feature's text (spaces, accents, the case of `type`), so that names compare equal."""
    if not isinstance(feature, Mapping):
        return feature
    texts = {key: " ".join(value.split()) for key, value in feature.items() if isinstance(value, str)}
    texts.pop("description", None)
    if "type" in texts:
        texts["type"] = texts["type"].lower()
    return {**feature, **{key: unicodedata.normalize("NFC", text) for key, text in texts.items()}}


class _Feature(Options):
    name: Annotated[str, AfterValidator(printable)] = Field(
        "", max_length=MAX_NAME, description="Its name. One is invented if none is given."
    )
    description: Annotated[str, AfterValidator(_prose)] = Field(
        "", max_length=_LONGEST_DESCRIPTION, description="Text to store with it."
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


class IslandFeature(_Feature):
    """Land with open sea all around it."""

    type: Literal["island"]
    at: Position = Field("south-east", description="A compass word or [x, y] in tiles.")
    size: int = Field(45, ge=1, le=2000, description="Its area, in tiles.")


class BayFeature(_Feature):
    """An arm of the sea, with land on three sides."""

    type: Literal["bay"]
    at: Position = Field("south", description="A compass word or [x, y] in tiles.")
    size: int = Field(30, ge=1, le=2000, description="Its area, in tiles.")


class VolcanoFeature(_Feature):
    """A lone peak in a volcanic waste."""

    type: Literal["volcano"]
    at: Position = Field(
        "centre", description="A compass word, [x, y] in tiles, or an island's or range's name."
    )


class AreaFeature(_Feature):
    """A named stretch of one biome."""

    type: Literal["area"]
    biome: BiomeOption = Field(
        description="ice, tundra, taiga, temperate forest, grassland, steppe, desert, savanna, "
        "rainforest, swamp, moor or volcanic waste."
    )
    at: Position = Field("centre", description="A compass word, [x, y] in tiles, or an island's name.")
    size: int = Field(60, ge=1, le=30_000, description="Its area, in tiles.")

    @property
    def area_type(self) -> str:
        """The type of named area that it becomes."""
        return zones()[self.biome].area or self.biome


class RealmFeature(_Feature):
    """A realm. Two that name the same border lie on its two sides."""

    type: Literal["realm"]
    capital: Annotated[str, AfterValidator(printable)] = Field(
        "", max_length=MAX_NAME, description="The name of a place among the features, or of a new city."
    )
    at: Position | None = Field(
        None, description="A compass word, [x, y] in tiles, or an island's or area's name."
    )
    border: str = Field("", description="The name of a river or range among the features.")
    form: Annotated[str, AfterValidator(printable), AfterValidator(str.lower)] = Field(
        "", max_length=MAX_KIND, description="Its form of rule, such as kingdom."
    )
    color: str = Field("", pattern="^(#[0-9a-fA-F]{6})?$", description="Such as #aa3344.")
    language: LanguageOption | None = Field(
        None, description="A built-in language, or a list of sample names."
    )


class PlaceFeature(_Feature):
    """A child of the world, joined to its roads."""

    type: Literal["place"]
    kind: Annotated[str, AfterValidator(printable), AfterValidator(str.lower)] = Field(
        "town",
        min_length=1,
        max_length=MAX_KIND,
        description="city, town, village, port, ruin, dungeon, castle, tower, mine, temple, inn or your own.",
    )
    at: Position | None = Field(
        None,
        description="A compass word, [x, y] in tiles, or the name of any feature but a realm.",
    )


Feature = Annotated[
    RangeFeature
    | RiverFeature
    | LakeFeature
    | IslandFeature
    | BayFeature
    | VolcanoFeature
    | AreaFeature
    | RealmFeature
    | PlaceFeature,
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
    _check_realms(features)


def _check_realms(features: Sequence[Feature]) -> None:
    others = {each.name.casefold(): each for each in features if each.name and each.type != "place"}
    lines = [each.name for each in others.values() if each.type in ("river", "range")]
    capitals: set[str] = set()
    for realm in (each for each in features if isinstance(each, RealmFeature)):
        capital = realm.capital.casefold()
        if realm.border and realm.border.casefold() not in map(str.casefold, lines):
            raise ValueError(
                f"the border of {title(realm)} is {realm.border!r}, but no river or range has that name."
                + (did_you_mean(realm.border, lines).rstrip("?") or " Add it to the features")
            )
        if capital in others and others[capital] is not realm:
            raise ValueError(f"the capital of {title(realm)} must be a place, not {title(others[capital])}")
        if capital and capital in capitals:
            raise ValueError(f"two realms have the capital {realm.capital!r}: give one another")
        if realm.language == MIXED:
            raise ValueError(f"{title(realm)} needs one language: only a world's can be {MIXED}")
        capitals.add(capital)


def new_capitals(features: Sequence[Feature]) -> list[RealmFeature]:
    """The realms whose capital is no place among the features, so that a city is made for it."""
    places = {each.name.casefold() for each in features if each.name and isinstance(each, PlaceFeature)}
    return [
        each for each in features if isinstance(each, RealmFeature) and each.capital.casefold() not in places
    ]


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
        case LakeFeature() | IslandFeature() | BayFeature():
            yield feature.at, ()
        case VolcanoFeature():
            yield feature.at, ("island", "range")
        case AreaFeature():
            yield feature.at, ("island",)
        case RealmFeature():
            yield feature.at, ("island", "area")
        case PlaceFeature():
            yield feature.at, ("range", "river", "lake", "island", "bay", "volcano", "area", "place")


def _check_reference(feature: Feature, word: str, usable: list[str], types: tuple[str, ...]) -> None:
    if word.casefold() in (name.casefold() for name in usable):
        return
    named = " or ".join(f"earlier {each}" if each == feature.type else each for each in types)
    hint = did_you_mean(word, [*usable, *WORDS]) or f" Use [x, y] or one of {', '.join([*usable, *WORDS])}"
    raise ValueError(
        f"{title(feature)} refers to {word!r}, which is no compass word{named and ' and no ' + named}"
        f"{named and ' among the features'}.{hint.rstrip('?')}"
    )
