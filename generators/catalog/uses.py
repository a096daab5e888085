"""What buildings are used for, such as `tavern`, and the rooms that each use has."""

from dataclasses import dataclass

from generators.catalog.section import Record, Section
from generators.errors import InvalidOptions, did_you_mean


@dataclass(frozen=True, kw_only=True)
class Use(Record):
    name: str
    size: tuple[int, int]
    """Its default floor in squares: along the front, and from front to back."""
    hall: float
    """The share of the floor that the first room takes."""
    rooms: tuple[str, ...]
    """The first room, then the others from the largest down. The last two alternate for any further rooms."""
    also: tuple[str, ...] = ()
    """Other words for it."""
    wards: tuple[str, ...] = ()
    """The wards in which it may appear, besides those whose own entries list it."""
    lot: tuple[float, float] | None = None
    """The least width and depth of its house in a district, in squares."""
    central: bool = False
    """Whether it prefers to stand near the district's hub."""
    signs: tuple[str, ...] = ()
    descriptions: tuple[str, ...] = ()
    """Templates of its name and description. They may hold `{keeper}` and the names of `SIGN_WORDS`."""


@dataclass(frozen=True, kw_only=True)
class RoomUse(Record):
    name: str
    title: str
    furniture: str
    """Pairs `pattern:prop`, separated by spaces, in the order of placing."""
    description: str


@dataclass(frozen=True, kw_only=True)
class WordList(Record):
    name: str
    words: tuple[str, ...]


USES = Section("uses", Use)
SIGN_WORDS = Section("sign_words", WordList)
ROOM_USES = Section("rooms", RoomUse)


def _by_word() -> dict[str, Use]:
    """Each use by its name and its other words. A word that several uses list means the first."""
    return {word: use for use in reversed([*USES.values()]) for word in use.also} | dict(USES)


def find_use(word: str) -> Use | None:
    """The use that a word names, in the singular or the plural."""
    word, uses = word.strip().lower(), _by_word()
    return uses.get(word) or uses.get(word.removesuffix("s"))


def require_use(word: str) -> Use:
    if use := find_use(word):
        return use
    hint = did_you_mean(word, _by_word()) or f" Use one of {', '.join(USES)}."
    raise InvalidOptions(f"No building has the use {word!r}.{hint}")
