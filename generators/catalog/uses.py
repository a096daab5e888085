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


@dataclass(frozen=True, kw_only=True)
class RoomUse(Record):
    name: str
    title: str
    furniture: str
    """Pairs `pattern:prop`, separated by spaces, in the order of placing."""
    description: str


USES = Section("uses", Use)
ROOM_USES = Section("rooms", RoomUse)


def _by_word() -> dict[str, Use]:
    return {word: use for use in USES.values() for word in use.also} | dict(USES)


def find_use(word: str) -> Use | None:
    """The use that a word names, in the singular or the plural."""
    word, uses = word.strip().lower(), _by_word()
    return uses.get(word) or uses.get(word.removesuffix("s"))


def require_use(word: str) -> Use:
    if use := find_use(word):
        return use
    hint = did_you_mean(word, _by_word()) or f" Use one of {', '.join(USES)}."
    raise InvalidOptions(f"No building has the use {word!r}.{hint}")
