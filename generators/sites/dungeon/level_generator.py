"""Generates one level: lays it out, finds its rooms, adds doors or erosion, furnishes and floods it."""

from dataclasses import dataclass, replace

from generators.catalog.themes import THEMES
from generators.contract import Context, Draft
from generators.errors import CannotFit, InvalidOptions
from generators.names import Namer
from generators.seeds import Stream, derive_seed
from generators.sites.briefs import LevelBrief, RoomBrief
from generators.sites.dungeon import LevelOptions, stairs
from generators.sites.dungeon.layout.erosion import erode_walls, flood
from generators.sites.dungeon.layout.level_layout import LevelLayout, LevelSpec, lay_out
from generators.sites.dungeon.layout.room_detection import (
    find_rooms,
    make_rooms_at,
    place_doors,
    restore_kept_rooms,
)
from generators.sites.dungeon.layout.secret_doors import hidden_ground, place_secret_doors, seal_room
from generators.sites.dungeon.previous_map import read_previous
from generators.sites.dungeon.quality_checks import count_faults
from generators.sites.dungeon.rooms.children import room_children
from generators.sites.dungeon.rooms.contents import furnish_rooms
from generators.sites.dungeon.rooms.edges import level_edges
from generators.sites.dungeon.rooms.room_list import Room, list_rooms
from generators.sites.dungeon.stairs import DOWN, UP
from generators.sites.dungeon.theme_choice import choose_theme
from generators.sites.legend import CODE, Cell, Grid
from generators.sites.rerolls import previous_map
from generators.sites.stored_map import stored_map
from generators.wfc import TileSet, stored_wfc

_ATTEMPTS = 8


@dataclass(frozen=True)
class _Attempt:
    layout: LevelLayout
    zones: Grid
    rooms: list[Room]
    faults: int
    disturbs: bool
    """Whether it changes a room outside the region that is re-rolled."""


def build_level(seed: int, options: LevelOptions, context: Context) -> Draft:
    brief = LevelBrief.read(context.brief)
    spec = _level_spec(seed, options, context, brief)
    level = _best_attempt(seed, spec, options.water, brief)
    if level.disturbs:
        spec = replace(spec, old=read_previous(spec.tiles, context, options.size[::-1], whole_rooms=True))
        level = _best_attempt(seed, spec, options.water, brief)
    canvas, theme = level.layout.canvas, spec.theme
    children = room_children(level.rooms, level.layout, context)
    data = stored_map(
        canvas.legend,
        canvas.terrain,
        theme=theme.name,
        wfc=stored_wfc(spec.tiles, level.layout.grid, spec.pins),
        areas=[room.area() for room in level.rooms],
        extra={"purposes": [room.purpose for room in level.rooms]},
    )
    below = f"level-{brief.depth + 1}" if brief.stairs_down else None
    wet = bool((canvas.terrain == CODE["shallows"]).sum() * 12 > canvas.walkable.sum())
    return Draft(
        name=f"Level {brief.depth}",
        description=Stream(seed, "story").choice(theme.wet if wet else theme.dry),
        representation_type="site_map",
        representation_data=data,
        children=children,
        edges=level_edges(canvas, level.zones, level.rooms, spec.stairs, below),
    )


def _level_spec(seed: int, options: LevelOptions, context: Context, brief: LevelBrief) -> LevelSpec:
    width, height = brief.size or options.size
    if (width, height) != options.size:
        raise InvalidOptions(
            f"All levels of a dungeon have one size, here {width}x{height}. To change it, regenerate that."
        )
    before = previous_map(context)
    name = options.theme or (before and before.theme)
    theme = THEMES.get(name or "") or THEMES[choose_theme(options, context, Stream(seed, "theme"), False)]
    tiles = options.tiles(theme.tileset)
    side = tiles.cells_per_tile
    for each in context.kept:
        x, y = each.map_x or 0, each.map_y or 0
        left, top, across, down = RoomBrief.read(each.brief).plot or (0, 0, 0, 0)
        on_its_plot = left <= x // side < left + across and top <= y // side < top + down
        cut_off = on_its_plot and (left + across > width or top + down > height)
        if cut_off or not (0 <= x < width * side and 0 <= y < height * side):
            raise CannotFit(
                f"{each.name} must be kept, but does not fit on a map of {width}x{height} tiles."
                " Move it, or make the level larger.",
                kept=each.name,
            )
    old = read_previous(tiles, context, (height, width))
    squares = _stairs(seed, options, context, tiles, brief.stairs or (old.stairs if old else {}))
    if any(x >= width * side or y >= height * side for x, y in squares.values()):
        raise InvalidOptions(
            "These tiles are too small for the level's stairs. Regenerate the whole dungeon."
        )
    pins = options.pins_on(width, height)
    secrets = options.secrets and any(entry["name"] == "wall" for entry in tiles.legend)
    return LevelSpec(tiles, options.size, theme, squares, pins, secrets, context.kept, old)


def _stairs(
    seed: int, options: LevelOptions, context: Context, tiles: TileSet, fixed: dict[str, Cell]
) -> dict[str, Cell]:
    """The squares of the stairs: those that the dungeon or the old map has `fixed`, or else new ones."""
    pins, side = options.pins_on(*options.size), tiles.cells_per_tile
    stair_pins = stairs.pinned_stairs(tiles, pins, options.size)
    pinned = {name: pin.area(*options.size)[:2] for name, pin in stair_pins.items()}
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
        free = stairs.free_tiles(options.size, pins, taken)
        if DOWN in pinned:
            pinned = {UP: stairs.choose_far_from(free, [pinned[DOWN]], random)} | pinned
        else:
            pinned[UP] = stairs.choose_entrance(free, context, random)
    return {name: (side * x + side // 2, side * y + side // 2) for name, (x, y) in pinned.items()}


def _best_attempt(seed: int, spec: LevelSpec, water: bool | None, brief: LevelBrief) -> _Attempt:
    """The first attempt that passes every quality check, or else the one that fails the fewest."""
    attempts = []
    for number in range(_ATTEMPTS):
        attempts.append(level := _attempt(derive_seed(seed, "attempt", number), spec, water, brief))
        if not (level.faults or level.disturbs):
            break
    return min(attempts, key=lambda each: (each.disturbs, each.faults))


def _attempt(seed: int, spec: LevelSpec, water: bool | None, brief: LevelBrief) -> _Attempt:
    layout = lay_out(spec, seed)
    canvas, theme, random = layout.canvas, spec.theme, Stream(seed, "level")
    public = [cell for child, cell in spec.standing if child.kind == "room" and not child.secret]
    public = [*spec.stairs.values(), *public]
    place_secret_doors(canvas, layout.plan, public, layout.kept_ground > 0)
    for number, (child, (x, y)) in enumerate(spec.standing, 1):
        room = layout.kept_ground == number
        if child.secret and room[y, x] and not hidden_ground(canvas.terrain, canvas.walkable)[y, x]:
            seal_room(canvas, room, public, layout.kept_ground > 0)
    zones = find_rooms(canvas, spec.old)
    hubs = [(x, y) for child, (x, y) in spec.standing if child.kind == "room" and canvas.editable[y, x]]
    make_rooms_at(zones, hubs)
    zones = restore_kept_rooms(zones, layout.kept_ground, hubs, canvas.walkable)
    if theme.eroded:
        erode_walls(canvas, zones, seed)
    else:
        place_doors(canvas, zones, random)
    rooms = list_rooms(canvas, zones, spec)
    furnish_rooms(canvas, rooms, spec, brief.founder or Namer(seed).person(), random)
    if random.chance(theme.water.chance + 0.3 * bool(brief.wet)) if water is None else water:
        flood(canvas, seed, random.between(*theme.water.percent), theme.water.stream)
    disturbs = spec.old is not None and spec.old.is_disturbed_by(zones, canvas.walkable)
    return _Attempt(layout, zones, rooms, count_faults(canvas, zones, rooms, spec), disturbs)
