"""Dungeons: `dungeon` fixes the levels and their stairs, and `level` maps each."""

from generators.contract import Context, Draft, Generator
from generators.sites.dungeon.options import DungeonOptions, LevelOptions


def _build_dungeon(seed: int, options: DungeonOptions, context: Context) -> Draft:
    from generators.sites.dungeon.dungeon_generator import build_dungeon

    return build_dungeon(seed, options, context)


def _build_level(seed: int, options: LevelOptions, context: Context) -> Draft:
    from generators.sites.dungeon.level_generator import build_level

    return build_level(seed, options, context)


DUNGEON = Generator(
    name="dungeon",
    version=3,
    summary="A crypt, cave, mine, sewer, temple or fortress of one to ten levels.",
    kind="dungeon",
    fills=("dungeon",),
    options=DungeonOptions,
    build=_build_dungeon,
)

LEVEL = Generator(
    name="level",
    version=3,
    summary="One level of a dungeon, with numbered rooms, loops, locks and secret doors.",
    kind="level",
    fills=("level",),
    options=LevelOptions,
    build=_build_level,
    regions=True,
)
