"""One level of a dungeon, stage by stage."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from generators.compass import STEPS
from generators.contract import Context, Draft
from generators.errors import CannotFit, InvalidOptions
from generators.names import Namer
from generators.seeds import Stream, derive_seed
from generators.sites.dungeon import LevelOptions
from generators.sites.dungeon.layout.erosion import flood, wear_rock
from generators.sites.dungeon.layout.level_layout import Demands, Layout, lay_out
from generators.sites.dungeon.layout.room_detection import find_rooms, give_back, hang_doors, make_rooms_at
from generators.sites.dungeon.layout.secret_doors import hang_secret_doors, hidden_ground, seal_room
from generators.sites.dungeon.previous_map import Inheritance, inherit
from generators.sites.dungeon.quality_checks import broken_promises
from generators.sites.dungeon.rooms.children import key_rooms
from generators.sites.dungeon.rooms.contents import stock
from generators.sites.dungeon.rooms.descriptions import level_story
from generators.sites.dungeon.rooms.edges import ways
from generators.sites.dungeon.rooms.room_list import Room, list_rooms
from generators.sites.dungeon.stairs import (
    DOWN,
    UP,
    choose_entrance,
    choose_far_from,
    free_tiles,
    pinned_stairs,
)
from generators.sites.dungeon.theme_choice import choose_theme
from generators.sites.legend import CODE, Cell, Grid
from generators.sites.stored_map import stored_map
from generators.wfc import TileSet, stored_wfc

_ATTEMPTS = 8


@dataclass(frozen=True)
class _Level:
    layout: Layout
    zones: Grid
    rooms: list[Room]
    faults: int
    disturbs: bool
    """Whether it changes a room outside the region that is re-rolled."""


def build_level(seed: int, options: LevelOptions, context: Context) -> Draft:
    demands = _demands(seed, options, context)
    level = _best(seed, demands, options, context)
    if level.disturbs:
        demands = replace(demands, old=inherit(demands.tiles, context, options.size[::-1], whole_rooms=True))
        level = _best(seed, demands, options, context)
    canvas, depth = level.layout.canvas, context.brief.get("depth", 1)
    children = key_rooms(level.rooms, level.layout, context)
    data = stored_map(
        canvas.legend,
        canvas.terrain,
        theme=demands.theme,
        wfc=stored_wfc(demands.tiles, level.layout.grid, demands.pins),
        areas=[room.area() for room in level.rooms],
        extra={"purposes": [room.purpose for room in level.rooms]},
    )
    below = f"level-{depth + 1}" if DOWN in context.brief else None
    wet = bool((canvas.terrain == CODE["shallows"]).sum() * 12 > canvas.walkable.sum())
    return Draft(
        name=f"Level {depth}",
        description=level_story(demands.theme, wet, Stream(seed, "story")),
        representation_type="site_map",
        representation_data=data,
        children=children,
        edges=ways(canvas, level.zones, level.rooms, demands.stairs, below),
    )


def _demands(seed: int, options: LevelOptions, context: Context) -> Demands:
    width, height = context.brief.get("size", options.size)
    if (width, height) != options.size:
        raise InvalidOptions(
            f"All levels of a dungeon have one size, here {width}x{height}. To change it, regenerate that."
        )
    theme = options.theme or (context.previous or {}).get("theme")
    theme = theme or choose_theme(options, context, Stream(seed, "theme"), False)
    tiles = options.tiles(theme)
    side = tiles.cells_per_tile
    for each in context.kept:
        x, y = each.map_x or 0, each.map_y or 0
        left, top, across, down = each.brief.get("plot", (0, 0, 0, 0))
        on_its_plot = left <= x // side < left + across and top <= y // side < top + down
        cut_off = on_its_plot and (left + across > width or top + down > height)
        if cut_off or not (0 <= x < width * side and 0 <= y < height * side):
            raise CannotFit(
                f"{each.name} must be kept, but does not fit on a map of {width}x{height} tiles."
                " Move it, or make the level larger.",
                kept=each.name,
            )
    old = inherit(tiles, context, (height, width))
    stairs = _stairs(seed, options, context, tiles, old)
    if any(x >= width * side or y >= height * side for x, y in stairs.values()):
        raise InvalidOptions(
            "These tiles are too small for the level's stairs. Regenerate the whole dungeon."
        )
    pins = options.pins_on(width, height)
    secrets = options.secrets and any(entry["name"] == "wall" for entry in tiles.legend)
    return Demands(tiles, options.size, theme, stairs, pins, secrets, context.kept, old)


def _stairs(
    seed: int, options: LevelOptions, context: Context, tiles: TileSet, old: Inheritance | None
) -> dict[str, Cell]:
    """Where the dungeon or the old map has them. A level on its own takes them from pins, or chooses."""
    pins, side = options.pins_on(*options.size), tiles.cells_per_tile
    pinned = {
        name: pin.area(*options.size)[:2] for name, pin in pinned_stairs(tiles, pins, options.size).items()
    }
    fixed = {name: (cell[0], cell[1]) for name in (UP, DOWN) if (cell := context.brief.get(name))}
    if old and not fixed:
        fixed = {name: square for name in (UP, DOWN) if (square := old.square_of(name))}
    if fixed:
        for name, tile in pinned.items():
            if name not in fixed or tile != (fixed[name][0] // side, fixed[name][1] // side):
                raise InvalidOptions(
                    f"A level keeps its stairs, so {name} cannot be pinned at {tile[0]},{tile[1]}."
                    " Pin it on the dungeon, and regenerate that."
                )
        return fixed
    random = Stream(seed, "stairs")
    taken = [(int(each.map_x) // side, int(each.map_y or 0) // side) for each in context.kept if each.map_x]
    if UP not in pinned:
        free, roads = (
            free_tiles(options.size, pins, taken),
            context.surroundings and context.surroundings.roads,
        )
        pinned[UP] = (
            choose_far_from(free, [pinned[DOWN]], random)
            if DOWN in pinned
            else choose_entrance(free, random.choice(roads or list(STEPS)), random)
        )
    return {
        name: (side * pinned[name][0] + side // 2, side * pinned[name][1] + side // 2)
        for name in (UP, DOWN)
        if name in pinned
    }


def _best(seed: int, demands: Demands, options: LevelOptions, context: Context) -> _Level:
    return min(_attempts(seed, demands, options, context), key=lambda each: (each.disturbs, each.faults))


def _attempts(seed: int, demands: Demands, options: LevelOptions, context: Context) -> Iterator[_Level]:
    """Levels from one seed after another, up to the first that keeps every promise."""
    for attempt in range(_ATTEMPTS):
        level = _attempt(derive_seed(seed, "attempt", attempt), demands, options, context)
        yield level
        if not (level.faults or level.disturbs):
            return


def _attempt(seed: int, demands: Demands, options: LevelOptions, context: Context) -> _Level:
    layout = lay_out(demands, seed)
    canvas, cave, random = layout.canvas, demands.theme == "cave", Stream(seed, "level")
    public = [cell for child, cell in demands.standing if child.kind == "room" and not child.secret]
    public = [*demands.stairs.values(), *public]
    hang_secret_doors(canvas, layout.plan, public, layout.kept_ground > 0)
    for number, (child, (x, y)) in enumerate(demands.standing, 1):
        room = layout.kept_ground == number
        if child.secret and room[y, x] and not hidden_ground(canvas.terrain, canvas.walkable)[y, x]:
            seal_room(canvas, room, public, layout.kept_ground > 0)
    zones = find_rooms(canvas, demands.old)
    hubs = [(x, y) for child, (x, y) in demands.standing if child.kind == "room" and canvas.editable[y, x]]
    make_rooms_at(zones, hubs)
    zones = give_back(zones, layout.kept_ground, hubs, canvas.walkable)
    if cave:
        wear_rock(canvas, zones, seed)
    else:
        hang_doors(canvas, zones, random)
    rooms = list_rooms(canvas, zones, demands)
    founder = context.brief.get("founder") or Namer(seed).person()
    stock(canvas, rooms, demands, founder, random)
    odds = 0.3 + 0.3 * cave + 0.3 * bool(context.brief.get("wet"))
    if random.chance(odds) if options.water is None else options.water:
        flood(canvas, seed, random.between(2, 8) if cave else random.between(10, 26), stream=cave)
    disturbs = demands.old is not None and demands.old.is_disturbed_by(zones, canvas.walkable)
    return _Level(layout, zones, rooms, broken_promises(canvas, zones, rooms, demands), disturbs)
