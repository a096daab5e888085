"""What buildings are used for, such as `tavern`, and the rooms that each use has."""

from dataclasses import dataclass, field
from typing import Literal

from generators.catalog.section import Record, Section
from generators.errors import InvalidOptions, did_you_mean

Outline = Literal["plain", "l", "t", "u", "cross", "round", "turret", "two_turrets", "four_turrets"]
Wealth = Literal["poor", "modest", "rich"]


@dataclass(frozen=True, kw_only=True)
class Use(Record):
    name: str
    size: tuple[int, int]
    """Its default floor in squares: along the front, and from front to back."""
    hall: float
    """The share of the floor that the first room takes."""
    rooms: tuple[str, ...]
    """The first room, then the others from the largest down. The last two alternate for any further rooms."""
    upstairs: tuple[tuple[str, ...], ...] = (("landing", "bedroom", "store", "bedroom"),)
    """The same for each upper floor. The last list is repeated."""
    cellar: tuple[str, ...] = ("undercroft", "store")
    roof: str | None = None
    """The room on its roof, if that is flat and has battlements."""
    storeys: tuple[int, int] = (1, 2)
    """The least and the most that it has by default."""
    cellar_chance: float = 0.3
    outlines: tuple[Outline, ...] = ("plain", "l", "l", "t")
    """One that is listed twice is twice as likely. A floor that is too small for its outline is plain."""
    look: str = "timber_house"
    wealth: Wealth = "modest"
    yard: str = "wall:firewood wall:barrel apart:vegetable_beds"
    """The furniture outside its walls."""
    outbuildings: tuple[str, ...] = ("stable", "smithy", "barracks", "shrine", "cookhouse")
    """The uses that stand in the bailey, if it is the main building of a castle."""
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

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 1 <= self.storeys[0] <= self.storeys[1] <= 8:
            raise ValueError("storeys must be a least and a greatest number from 1 to 8")
        if min(self.size) < 2 or not 0 < self.hall <= 1 or not all(self.upstairs):
            raise ValueError("size must be 2 or more, hall above 0 and at most 1, and no floor may be empty")

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()

    def rooms_on(self, floor: int) -> tuple[str, ...]:
        """The rooms of a floor. The cellar is 0, and the ground floor 1."""
        floors = self.cellar, self.rooms, *self.upstairs
        return floors[min(floor, len(floors) - 1)]


@dataclass(frozen=True, kw_only=True)
class RoomUse(Record):
    name: str
    title: str
    furniture: str
    """Orders `place:thing|thing`, separated by spaces. docs/buildings.md explains them."""
    description: str
    details: tuple[str, ...] = ()
    """Each room of this kind gets one of these or the `description`. They must be true of an empty room."""
    floor: str = "floor"
    squares: int = 12
    """Its preferred area."""
    private: bool = False
    """Whether no way may lead through it."""
    corridor: bool = False
    """Whether it is a narrow passage that serves the other rooms."""
    outdoors: bool = False
    behind: tuple[str, ...] = ()
    """The rooms from which it is entered, if one of them is beside it."""
    back_door: bool = False


@dataclass(frozen=True, kw_only=True)
class Arrangement(Record):
    """Furniture that stands together, such as a table with its chairs."""

    name: str
    rows: tuple[str, ...]
    """From back to front, a prop's name for each square. `.` stays open floor, and `?` may be anything."""


@dataclass(frozen=True, kw_only=True)
class BuildingStyle(Record):
    """Changes to the buildings that meet all its conditions."""

    name: str
    swaps: dict[str, str] = field(default_factory=dict)
    """What replaces a look, a floor, a prop or an arrangement. An empty name leaves it out.

    The key `*` stands for every prop that is not listed.
    """
    wealth: tuple[Wealth, ...] = ()
    climates: tuple[str, ...] = ()
    floors: tuple[Literal["cellar", "ground", "upstairs"], ...] = ()
    ruined: bool = False


@dataclass(frozen=True, kw_only=True)
class BuildingStory(Record):
    """What is going on in a building or castle, or what became of a ruin."""

    name: str
    summary: str
    """It ends the description of the whole."""
    traces: tuple[str, ...]
    """Each is told in one room at most."""
    ruined: bool = False


@dataclass(frozen=True, kw_only=True)
class WordList(Record):
    name: str
    words: tuple[str, ...]


USES = Section("uses", Use)
SIGN_WORDS = Section("sign_words", WordList)
PHRASES = Section("phrases", WordList)
ROOM_USES = Section("rooms", RoomUse)
ARRANGEMENTS = Section("arrangements", Arrangement)
BUILDING_STYLES = Section("building_styles", BuildingStyle)
BUILDING_STORIES = Section("building_stories", BuildingStory)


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
