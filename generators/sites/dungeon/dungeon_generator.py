"""A dungeon: its levels, their themes, and the stairs that join them."""

from collections.abc import Sequence
from dataclasses import replace

from generators.catalog.themes import MIXED
from generators.contract import Context, Draft, Kept, Surroundings
from generators.errors import CannotFit, InvalidOptions
from generators.names import Namer, theme_named
from generators.seeds import Stream
from generators.sites.briefs import LevelBrief
from generators.sites.dungeon import stairs
from generators.sites.dungeon.level_shares import share_locks, share_pins, share_requests
from generators.sites.dungeon.options import DungeonOptions, DungeonPin, LevelOptions
from generators.sites.dungeon.stairs import DOWN, UP
from generators.sites.dungeon.theme_choice import choose_theme, level_themes
from generators.sites.legend import Cell
from generators.sites.walks import entrance
from generators.wfc import TileSet

_NAME_TRIES = 200
"""How many names are drawn in search of one that suggests no other theme than the first level's."""


def level_key(depth: int) -> str:
    return f"level-{depth}"


def build_dungeon(seed: int, options: DungeonOptions, context: Context) -> Draft:
    land = context.surroundings or Surroundings()
    theme = options.theme or choose_theme(options, context, Stream(seed, "theme"), options.levels > 1)
    themes = level_themes(theme, options.levels)
    top, tilesets = themes[0], [options.tiles(each.tileset) for each in themes]
    pins, requests = share_pins(options, tilesets), share_requests(options)
    locks = share_locks(options.locks, options.levels)
    squares = _stairs(seed, options, context, pins, tilesets)
    namer = Namer(seed)
    founder, random = namer.person(), Stream(seed, "story")
    parts = [top.origins, *([top.mixed.lines] if top.mixed and theme == MIXED else []), top.fates]
    story = " ".join(map(random.choice, parts)).replace("{founder}", founder)
    wet = bool(land.river or land.lake or land.sea) or None
    inherited = options.model_dump(mode="json", by_alias=True, include=set(LevelOptions.model_fields))
    levels, kept = [], {each.key: each for each in context.kept}
    for depth, each in enumerate(themes, 1):
        own = {
            "theme": each.name if theme == MIXED else theme,
            "locks": locks[depth - 1],
            "pins": [pin.model_dump(mode="json", exclude={"level"}) for pin in pins[depth - 1]],
            "rooms": [room.model_dump(mode="json", exclude={"level"}) for room in requests[depth - 1]],
        }
        up, down = list(squares[depth - 1]), list(squares[depth]) if depth < options.levels else None
        peers = [number for number, other in enumerate(themes, 1) if other is each]
        brief = LevelBrief(depth, options.levels, list(options.size), up, down, founder, wet, story, peers)
        level = Draft(
            key=level_key(depth),
            name=f"Level {depth}",
            kind="level",
            number=depth,
            generator="level",
            options=inherited | own,
            brief=brief.as_json(),
            eager=True,
        )
        levels.append(_with_kept_values(level, kept.get(level.key)))
    names = (namer.place("dungeon", land.terrain) for _ in range(_NAME_TRIES))
    title = random.choice(top.titles).replace("{founder}", founder) if top.titles else None
    return Draft(
        name=title or next((name for name in names if theme_named(name) in (None, top.name)), founder),
        description=story,
        children=levels,
        edges=entrance(level_key(1)),
    )


def _with_kept_values(level: Draft, kept: Kept | None) -> Draft:
    if kept is None:
        return level
    number = level.number if kept.number is None else kept.number
    return replace(level, name=kept.name, number=number, options=kept.options, brief=kept.brief)


def _stairs(
    seed: int,
    options: DungeonOptions,
    context: Context,
    level_pins: Sequence[Sequence[DungeonPin]],
    tilesets: Sequence[TileSet],
) -> list[Cell]:
    """The square of the entrance, and then of the stairs between each level and the next."""
    size, side = options.size, tilesets[0].cells_per_tile
    pins = [[pin.on_grid(*size) for pin in each] for each in level_pins]
    fixed: dict[int, Cell] = {}
    for depth, (own, tiles) in enumerate(zip(pins, tilesets, strict=True), 1):
        for name, pin in stairs.pinned_stairs(tiles, own, size).items():
            flight, tile = depth - (name == UP), pin.area(*size)[:2]
            if flight == options.levels:
                which = "A dungeon of one level" if depth == 1 else "The last level"
                raise InvalidOptions(f"{which} has no stairs_down. Drop that pin, or add a level.")
            if fixed.setdefault(flight, tile) != tile:
                raise InvalidOptions(
                    f"The stairs between levels {flight} and {depth} are pinned to two tiles. Drop one pin."
                )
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
    random = Stream(seed, "stairs")
    if 0 not in fixed:
        apart = stairs.free_tiles(size, pins[0], [fixed[1]] if 1 in fixed else ())
        fixed[0] = stairs.choose_entrance(apart, context, random)
    for depth in range(1, options.levels):
        if depth not in fixed:
            others = [fixed[each] for each in (depth - 1, depth + 1) if each in fixed]
            free = stairs.free_tiles(size, [*pins[depth - 1], *pins[depth]])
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
