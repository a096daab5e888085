"""A dungeon: its levels, their themes, and the stairs that join them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from generators.compass import STEPS
from generators.contract import Context, Draft, Kept, Surroundings
from generators.errors import CannotFit, InvalidOptions
from generators.names import Namer, theme_named
from generators.seeds import Stream
from generators.sites.dungeon import DungeonOptions, LevelOptions
from generators.sites.dungeon.rooms.descriptions import dungeon_story
from generators.sites.dungeon.stairs import (
    DOWN,
    UP,
    choose_entrance,
    choose_far_from,
    free_tiles,
    pinned_stairs,
)
from generators.sites.dungeon.theme_choice import choose_theme
from generators.sites.legend import Cell
from generators.sites.walks import entrance
from generators.wfc import Pin


def level_key(depth: int) -> str:
    return f"level-{depth}"


def build_dungeon(seed: int, options: DungeonOptions, context: Context) -> Draft:
    land = context.surroundings or Surroundings()
    theme = options.theme or choose_theme(options, context, Stream(seed, "theme"), mixed=options.levels > 1)
    built = (options.levels + 1) // 2 if theme == "mixed" else options.levels * (theme == "crypt")
    themes = ["crypt"] * built + ["cave"] * (options.levels - built)
    tiles, pins = options.tiles(themes[0]), options.pins_on(*options.size)
    pinned = pinned_stairs(tiles, pins, options.size)
    if DOWN in pinned and options.levels == 1:
        raise InvalidOptions("A dungeon of one level has no stairs_down. Drop that pin, or add a level.")
    stairs = _stairs(seed, options, context, pins, pinned, tiles.cells_per_tile)
    namer = Namer(seed)
    founder = namer.person()
    shared = {"levels": options.levels, "size": list(options.size), "founder": founder}
    deeper = tuple(each for each, pin in zip(options.pins, pins, strict=True) if pin not in pinned.values())
    levels = []
    for depth, each in enumerate(themes, 1):
        orders = options.model_dump(mode="json", by_alias=True, include=set(LevelOptions.model_fields))
        if depth > 1:
            orders["pins"] = [pin.model_dump(mode="json") for pin in deeper]
        brief: dict[str, Any] = shared | {"depth": depth, UP: list(stairs[depth - 1])}
        brief |= {DOWN: list(stairs[depth])} if depth < options.levels else {}
        brief |= {"wet": True} if land.river or land.lake or land.sea else {}
        levels.append(
            Draft(
                key=level_key(depth),
                name=f"Level {depth}",
                kind="level",
                number=depth,
                generator="level",
                options=orders | {"theme": each},
                brief=brief,
                eager=True,
            )
        )
    kept = {each.key: each for each in context.kept}
    return Draft(
        name=_name(namer, land, themes[0]),
        description=dungeon_story(theme, founder, Stream(seed, "story")),
        children=[_as_kept(level, kept.get(level.key)) for level in levels],
        edges=entrance(level_key(1)),
    )


def _name(namer: Namer, land: Surroundings, theme: str) -> str:
    """A name that promises no other theme than the first level's."""
    name = namer.place("dungeon", land.terrain)
    while theme_named(name) not in (None, theme):
        name = namer.place("dungeon", land.terrain)
    return name


def _as_kept(level: Draft, kept: Kept | None) -> Draft:
    if kept is None:
        return level
    number = level.number if kept.number is None else kept.number
    return replace(level, name=kept.name, number=number, options=kept.options, brief=kept.brief)


def _stairs(
    seed: int,
    options: DungeonOptions,
    context: Context,
    pins: Sequence[Pin],
    pinned: dict[str, Pin],
    side: int,
) -> list[Cell]:
    """The square of the way in, and then of each flight."""
    fixed = {
        depth: pinned[name].area(*options.size)[:2] for depth, name in enumerate((UP, DOWN)) if name in pinned
    }
    for level in (each for each in context.kept if UP in each.brief):
        _check_kept(level, options, side)
        for depth, name in enumerate((UP, DOWN), level.brief["depth"] - 1):
            if name in level.brief:
                tile = level.brief[name][0] // side, level.brief[name][1] // side
                if fixed.setdefault(depth, tile) != tile:
                    raise CannotFit(
                        f"{level.name} must be kept, and its stairs are not where the pin puts them."
                        " Drop the pin.",
                        kept=level.name,
                    )
    random, free = Stream(seed, "stairs"), free_tiles(options.size, pins)
    if 0 not in fixed:
        roads = context.surroundings.roads if context.surroundings else ()
        apart = free_tiles(options.size, pins, [fixed[1]]) if 1 in fixed else free
        fixed[0] = choose_entrance(apart, random.choice(roads or list(STEPS)), random)
    for depth in range(1, options.levels):
        if depth not in fixed:
            others = [fixed[each] for each in (depth - 1, depth + 1) if each in fixed]
            fixed[depth] = choose_far_from(free, others, random)
    return [(side * x + side // 2, side * y + side // 2) for _, (x, y) in sorted(fixed.items())]


def _check_kept(level: Kept, options: DungeonOptions, side: int) -> None:
    depth, (width, height) = level.brief["depth"], level.brief["size"]
    if (width, height) != options.size or any(each % side != side // 2 for each in level.brief[UP]):
        cause = f"all levels have one size. Keep the size at {width}x{height}, and the tiles' too"
    elif depth > options.levels or (depth == options.levels and DOWN in level.brief):
        cause = f"it needs {depth + (DOWN in level.brief)} levels or more. Ask for that many"
    elif depth < options.levels and DOWN not in level.brief:
        cause = f"it has no stairs down. Keep to {depth} levels"
    else:
        return
    raise CannotFit(f"{level.name} must be kept, but {cause}, or delete it.", kept=level.name)
