"""The options of `dungeon` and `level`."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, field_validator, model_validator

from generators.catalog.themes import MIXED, THEMES
from generators.options import MAX_PINS, Options, PinOption, Size, sides_between, split_pin
from generators.sites.dungeon.theme_files import portable_theme
from generators.sites.options import SiteOptions, one_of

DEFAULT_SIZE = (20, 16)
MAX_LEVELS = 10
MAX_LOCKS = 6
MAX_REQUESTS = 20
"""`MAX_LOCKS` and `MAX_REQUESTS` are the most locks and requested rooms on one level."""

SQUARES = {"small": range(30), "medium": range(30, 70), "large": range(70, 1 << 30)}
"""How many squares a room of each size has."""

Depth = Annotated[int, Field(ge=1, le=MAX_LEVELS)]
ThemeOption = Annotated[Annotated[str, one_of(THEMES.keys)] | dict[str, Any], BeforeValidator(portable_theme)]
ThemeOrMixed = Annotated[
    Annotated[str, one_of(lambda: (*THEMES, MIXED))] | dict[str, Any], BeforeValidator(portable_theme)
]


class RoomRequest(Options):
    """A room that must be there. Also just its name."""

    name: str = Field(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]*$", description="Its name.")
    size: Literal["small", "medium", "large"] | None = Field(
        None, description="Under 30 squares, 30 to 69, or 70 and more."
    )
    role: Literal["entrance", "descent", "goal", "secret"] | None = Field(
        None, description="By the stairs up, by the stairs down, at the far end, or behind a secret door."
    )
    purpose: str | None = Field(
        None, description="Which of the theme's rooms furnishes it. By default, the one that its name names."
    )

    @model_validator(mode="before")
    @classmethod
    def _from_a_name(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value


class DungeonRoomRequest(RoomRequest):
    """A room that must be on one of the levels. Also just its name."""

    level: Depth | None = Field(None, description="By default a goal is on the last, and others are spread.")


class DungeonPin(PinOption):
    """A pin on every level, or on one. Also `"TILE@X,Y"` and `"TILE@X,Y:LEVEL"`."""

    level: Depth | None = Field(None, description="The only level on which it holds.")


class _SharedOptions(SiteOptions):
    size: Annotated[Size, sides_between(6, 128)] = Field(
        DEFAULT_SIZE, description="Width and height of a level, in tiles of 3×3 squares."
    )
    secrets: bool = Field(True, description="Whether some rooms lie behind secret doors.")
    water: bool | None = Field(None, description="Whether floods and streams cross it. By default, at times.")


class LevelOptions(_SharedOptions):
    theme: ThemeOption | None = Field(
        None, description="A theme's name, file or inline definition. By default, crypt or cave."
    )
    locks: int = Field(0, ge=0, le=MAX_LOCKS, description="How many locks it has, each with a key to find.")
    rooms: tuple[RoomRequest, ...] = Field((), max_length=MAX_REQUESTS, description="Rooms it must have.")


class DungeonOptions(_SharedOptions):
    pins: tuple[DungeonPin, ...] = Field(
        (),
        max_length=MAX_PINS,
        description="Tiles that must stand at given places, as TILE@X,Y. Add :LEVEL for one level only.",
    )
    levels: Depth = Field(3, description="How many levels it has.")
    theme: ThemeOrMixed | None = Field(
        None,
        description="A theme's name, file or inline definition, or mixed: a crypt over caves."
        " By default, the seed and land decide.",
    )
    locks: int = Field(
        0, ge=0, le=MAX_LOCKS * MAX_LEVELS, description="How many locks it has, each with a key to find."
    )
    rooms: tuple[DungeonRoomRequest, ...] = Field(
        (), max_length=MAX_REQUESTS * MAX_LEVELS, description="Rooms it must have."
    )

    @field_validator("pins", mode="before")
    @classmethod
    def _split_levels(cls, pins: Any) -> Any:
        return [*map(_with_level, pins)] if isinstance(pins, list | tuple) else pins


def _with_level(pin: Any) -> Any:
    """Turns `"TILE@X,Y:LEVEL"` into a table, and leaves any other pin as it is."""
    if isinstance(pin, str) and ":" in pin.rpartition("@")[2]:
        text, _, level = pin.rpartition(":")
        return split_pin(text) | {"level": level}
    return pin
