"""A dungeon: its levels, their themes, and the stairs that join them."""

from dataclasses import replace

from generators.catalog.themes import MIXED
from generators.contract import Context, Draft, Kept, Surroundings
from generators.errors import CannotFit, InvalidOptions
from generators.names import Namer, theme_named
from generators.seeds import Stream
from generators.sites.briefs import LevelBrief
from generators.sites.dungeon import DungeonOptions, LevelOptions, stairs
from generators.sites.dungeon.stairs import DOWN, UP
from generators.sites.dungeon.theme_choice import choose_theme, level_themes
from generators.sites.legend import Cell
from generators.sites.walks import entrance
from generators.wfc import Pin

_NAME_TRIES = 200
"""How many names are drawn in search of one that suggests no other theme than the first level's."""


def level_key(depth: int) -> str:
    return f"level-{depth}"


def build_dungeon(seed: int, options: DungeonOptions, context: Context) -> Draft:
    land = context.surroundings or Surroundings()
    theme = options.theme or choose_theme(options, context, Stream(seed, "theme"), options.levels > 1)
    themes = level_themes(theme, options.levels)
    top = themes[0]
    tiles, pins = options.tiles(top.tileset), options.pins_on(*options.size)
    pinned = stairs.pinned_stairs(tiles, pins, options.size)
    if DOWN in pinned and options.levels == 1:
        raise InvalidOptions("A dungeon of one level has no stairs_down. Drop that pin, or add a level.")
    squares = _stairs(seed, options, context, pinned, tiles.cells_per_tile)
    namer = Namer(seed)
    founder = namer.person()
    wet = bool(land.river or land.lake or land.sea) or None
    deeper = tuple(each for each, pin in zip(options.pins, pins, strict=True) if pin not in pinned.values())
    levels, kept = [], {each.key: each for each in context.kept}
    for depth, each in enumerate(themes, 1):
        inherited = options.model_dump(mode="json", by_alias=True, include=set(LevelOptions.model_fields))
        if depth > 1:
            inherited["pins"] = [pin.model_dump(mode="json") for pin in deeper]
        up, down = list(squares[depth - 1]), list(squares[depth]) if depth < options.levels else None
        level = Draft(
            key=level_key(depth),
            name=f"Level {depth}",
            kind="level",
            number=depth,
            generator="level",
            options=inherited | {"theme": each.name},
            brief=LevelBrief(depth, options.levels, list(options.size), up, down, founder, wet).as_json(),
            eager=True,
        )
        levels.append(_with_kept_values(level, kept.get(level.key)))
    story = Stream(seed, "story")
    parts = [top.origins, *([top.mixed.lines] if top.mixed and theme == MIXED else []), top.fates]
    names = (namer.place("dungeon", land.terrain) for _ in range(_NAME_TRIES))
    return Draft(
        name=next((name for name in names if theme_named(name) in (None, top.name)), founder),
        description=" ".join(map(story.choice, parts)).replace("{founder}", founder),
        children=levels,
        edges=entrance(level_key(1)),
    )


def _with_kept_values(level: Draft, kept: Kept | None) -> Draft:
    if kept is None:
        return level
    number = level.number if kept.number is None else kept.number
    return replace(level, name=kept.name, number=number, options=kept.options, brief=kept.brief)


def _stairs(
    seed: int, options: DungeonOptions, context: Context, pinned: dict[str, Pin], side: int
) -> list[Cell]:
    """The square of the entrance, and then of the stairs between each level and the next."""
    pins, size = options.pins_on(*options.size), options.size
    fixed = {depth: pinned[name].area(*size)[:2] for depth, name in enumerate((UP, DOWN)) if name in pinned}
    for level in context.kept:
        brief = LevelBrief.read(level.brief)
        if brief.stairs_up:
            _check_kept(level.name, brief, options, side)
        for depth, (x, y) in enumerate(brief.stairs.values(), brief.depth - 1):
            if fixed.setdefault(depth, (x // side, y // side)) != (x // side, y // side):
                raise CannotFit(
                    f"{level.name} must be kept, and its stairs are not where the pin puts them."
                    " Drop the pin.",
                    kept=level.name,
                )
    random, free = Stream(seed, "stairs"), stairs.free_tiles(size, pins)
    if 0 not in fixed:
        apart = stairs.free_tiles(size, pins, [fixed[1]]) if 1 in fixed else free
        fixed[0] = stairs.choose_entrance(apart, context, random)
    for depth in range(1, options.levels):
        if depth not in fixed:
            others = [fixed[each] for each in (depth - 1, depth + 1) if each in fixed]
            fixed[depth] = stairs.choose_far_from(free, others, random)
    return [(side * x + side // 2, side * y + side // 2) for _, (x, y) in sorted(fixed.items())]


def _check_kept(name: str, brief: LevelBrief, options: DungeonOptions, side: int) -> None:
    depth, (width, height), descends = brief.depth, brief.size or options.size, DOWN in brief.stairs
    if (width, height) != options.size or any(each % side != side // 2 for each in brief.stairs[UP]):
        cause = f"all levels have one size. Keep the size at {width}x{height}, and the tiles' too"
    elif depth > options.levels or (depth == options.levels and descends):
        cause = f"it needs {depth + descends} levels or more. Ask for that many"
    elif depth < options.levels and not descends:
        cause = f"it has no stairs down. Keep to {depth} levels"
    else:
        return
    raise CannotFit(f"{name} must be kept, but {cause}, or delete it.", kept=name)
