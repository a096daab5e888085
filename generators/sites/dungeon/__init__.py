"""Dungeons: `dungeon` fixes the levels and their stairs, and `level` maps each."""

from typing import Annotated

from pydantic import Field

from generators.catalog.themes import MIXED, THEMES
from generators.contract import Context, Draft, Generator
from generators.options import Size, sides_between
from generators.sites.options import SiteOptions, one_of

DEFAULT_SIZE = (20, 16)
MAX_LEVELS = 10

ThemeName = Annotated[str, one_of(THEMES.keys)]
ThemeOrMixed = Annotated[str, one_of(lambda: (*THEMES, MIXED))]


class _SharedOptions(SiteOptions):
    size: Annotated[Size, sides_between(6, 128)] = Field(
        DEFAULT_SIZE, description="Width and height of a level, in tiles of 3×3 squares."
    )
    secrets: bool = Field(True, description="Whether some rooms lie behind secret doors.")
    water: bool | None = Field(None, description="Whether floods and streams cross it. By default, at times.")


class LevelOptions(_SharedOptions):
    theme: ThemeName | None = Field(None, description="A built crypt or a natural cave. By default, either.")


class DungeonOptions(_SharedOptions):
    levels: int = Field(3, ge=1, le=MAX_LEVELS, description="How many levels it has.")
    theme: ThemeOrMixed | None = Field(
        None, description="Crypt, cave, or mixed: a crypt over caves. By default, the seed and land decide."
    )


def _build_dungeon(seed: int, options: DungeonOptions, context: Context) -> Draft:
    from generators.sites.dungeon.dungeon_generator import build_dungeon

    return build_dungeon(seed, options, context)


def _build_level(seed: int, options: LevelOptions, context: Context) -> Draft:
    from generators.sites.dungeon.level_generator import build_level

    return build_level(seed, options, context)


DUNGEON = Generator(
    name="dungeon",
    version=2,
    summary="A crypt or cave of one to ten levels, joined by stairs.",
    kind="dungeon",
    fills=("dungeon",),
    options=DungeonOptions,
    build=_build_dungeon,
)

LEVEL = Generator(
    name="level",
    version=2,
    summary="One level of a dungeon, with numbered rooms, loops and secret doors.",
    kind="level",
    fills=("level",),
    options=LevelOptions,
    build=_build_level,
    regions=True,
)
