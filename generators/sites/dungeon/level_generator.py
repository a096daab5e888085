"""Generates one level: lays it out, finds its rooms, adds doors and locks, furnishes and describes it."""

from dataclasses import dataclass, replace

import numpy as np

from generators.catalog.themes import THEMES, Theme
from generators.contract import Context, Draft
from generators.errors import CannotFit, InvalidOptions
from generators.grids.masks import dilated
from generators.names import Namer
from generators.seeds import Stream, derive_seed
from generators.sites.briefs import LevelBrief, RoomBrief
from generators.sites.canvas import Canvas, beside
from generators.sites.dungeon import stairs
from generators.sites.dungeon.layout.erosion import erode_walls, flood, widen
from generators.sites.dungeon.layout.level_layout import LevelLayout, LevelSpec, lay_out
from generators.sites.dungeon.layout.room_detection import (
    entrances,
    find_rooms,
    make_rooms_at,
    place_doors,
    restore_kept_rooms,
)
from generators.sites.dungeon.layout.secret_doors import hidden_ground, place_secret_doors, seal_room
from generators.sites.dungeon.layout.tracks import lay_tracks
from generators.sites.dungeon.options import LevelOptions
from generators.sites.dungeon.previous_map import read_previous
from generators.sites.dungeon.quality_checks import count_faults
from generators.sites.dungeon.rooms.children import number_rooms, room_child
from generators.sites.dungeon.rooms.contents import furnish_rooms, pave_rooms
from generators.sites.dungeon.rooms.descriptions import Describer
from generators.sites.dungeon.rooms.edges import Crossing, LevelWalks
from generators.sites.dungeon.rooms.locks import BARRED_DOOR, Gate, place_locks
from generators.sites.dungeon.rooms.perils import choose_inhabitants, room_perils
from generators.sites.dungeon.rooms.requests import assign_requests, check_requests
from generators.sites.dungeon.rooms.room_list import Room, list_rooms
from generators.sites.dungeon.rooms.sentences import Dealer
from generators.sites.dungeon.rooms.sights import things_in
from generators.sites.dungeon.stairs import DOWN, UP
from generators.sites.dungeon.theme_choice import choose_theme
from generators.sites.dungeon.theme_files import theme_of
from generators.sites.legend import CODE, Cell, Grid
from generators.sites.rerolls import previous_map
from generators.sites.stored_map import stored_map
from generators.wfc import TileSet, stored_wfc

_ATTEMPTS, _ATTEMPTS_TO_MEET_REQUESTS = 8, 24


@dataclass(frozen=True)
class _Attempt:
    layout: LevelLayout
    zones: Grid
    rooms: list[Room]
    gates: list[Gate]
    lacks: list[str]
    """What was asked for and found no place."""
    faults: int
    disturbs: bool
    """Whether it changes a room outside the region that is re-rolled."""


def build_level(seed: int, options: LevelOptions, context: Context) -> Draft:
    brief = LevelBrief.read(context.brief)
    former = (context.previous or {}).get("extra", {}).get("founder") if context.region else None
    brief = replace(brief, founder=brief.founder or former or Namer(seed).person())
    spec = _level_spec(seed, options, context, brief)
    level = _best_attempt(seed, spec, options.water, brief)
    if level.disturbs:
        spec = replace(spec, old=read_previous(spec.tiles, context, options.size[::-1], whole_rooms=True))
        level = _best_attempt(seed, spec, options.water, brief)
    if level.lacks:
        raise CannotFit(
            f"Level {brief.depth} has no place for {level.lacks[0]}. Ask for less, or make it larger."
        )
    canvas, theme = level.layout.canvas, spec.theme
    pave_rooms(canvas, level.rooms, theme)
    numbered = number_rooms(level.rooms, context)
    walks = LevelWalks(canvas, level.zones, level.rooms, level.gates)
    inhabitants = _write_notes(seed, canvas, numbered, walks.crossings, theme, brief)
    data = stored_map(
        canvas.legend,
        canvas.terrain,
        theme=theme.look if isinstance(options.theme, dict) else theme.name,
        wfc=stored_wfc(spec.tiles, level.layout.grid, spec.pins),
        areas=[room.area() for room in level.rooms],
        extra={"purposes": [room.purpose for room in level.rooms], "founder": brief.founder},
    )
    wet = bool((canvas.terrain == CODE["shallows"]).sum() * 12 > canvas.walkable.sum())
    moods = theme.wet if wet else theme.dry
    return Draft(
        name=f"Level {brief.depth}",
        description=moods[(derive_seed(0, str(brief.founder)) + brief.depth) % len(moods)],
        attributes={"inhabitants": inhabitants} if inhabitants else {},
        representation_type="site_map",
        representation_data=data,
        children=[room_child(room, level.layout) for room in numbered],
        edges=walks.edges(spec.stairs, f"level-{brief.depth + 1}" if brief.stairs_down else None),
    )


def _write_notes(
    seed: int, canvas: Canvas, rooms: list[Room], crossings: list[Crossing], theme: Theme, brief: LevelBrief
) -> str | None:
    """Gives each room its description and attributes, and returns who lives on the level."""
    terrain = np.array([entry["name"] for entry in canvas.legend.entries], object)[canvas.terrain].tolist()
    founder, for_players, for_masters = str(brief.founder), Stream(seed, "text"), Stream(seed, "perils")
    describer = Describer(
        theme, brief.story or "", crossings, Dealer(brief, founder, for_players), for_players
    )
    inhabitants, dealer = choose_inhabitants(theme.perils, founder), Dealer(brief, founder, for_masters)
    signs = theme.perils.inhabitants.get(inhabitants or "", ())
    for room in rooms:
        things = things_in(room, terrain, theme)
        room.description = describer.describe(room, things)
        if room.kept:
            room.attributes |= RoomBrief.read(room.kept.brief).notes or {}
        else:
            room.attributes |= room_perils(room, things, canvas, theme.perils, signs, dealer, for_masters)
    for gate, _, far, _ in crossings:
        if not gate.emblem:  # Whoever has reached the far side of a shortcut can lift its bar.
            far.attributes.setdefault("keys", []).append(gate.key)
    return inhabitants


def _level_spec(seed: int, options: LevelOptions, context: Context, brief: LevelBrief) -> LevelSpec:
    width, height = brief.size or options.size
    if (width, height) != options.size:
        raise InvalidOptions(
            f"All levels of a dungeon have one size, here {width}x{height}. To change it, regenerate that."
        )
    before = previous_map(context)
    former = before.theme if before and before.theme in THEMES else None
    theme = theme_of(options.theme or former or choose_theme(options, context, Stream(seed, "theme"), False))
    if context.region and (options.locks or (before and before.mask(*theme.gates, BARRED_DOOR).any())):
        raise InvalidOptions(
            "A level with locks is re-rolled whole, because a new way could lead round a lock."
            " Leave out the region, and lock the rooms that should stay."
        )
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
    check_requests(options.rooms, theme, DOWN in squares, secrets)
    met = {name for each in context.kept for name in (each.name, RoomBrief.read(each.brief).request)}
    requests = [each for each in options.rooms if each.name not in met]
    size, locks = options.size, options.locks
    return LevelSpec(tiles, size, theme, squares, pins, secrets, context.kept, old, requests, locks)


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
    """The first attempt that has what was asked for and passes every quality check, or else the closest."""
    best = None
    for number in range(_ATTEMPTS_TO_MEET_REQUESTS):
        level = _attempt(derive_seed(seed, "attempt", number), spec, water, brief)
        best = min(best or level, level, key=lambda each: (len(each.lacks), each.disturbs, each.faults))
        if not best.lacks and (number + 1 >= _ATTEMPTS or not (best.faults or best.disturbs)):
            break
    assert best
    return best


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
    ways = lay_tracks(canvas, zones, spec, random)
    if theme.eroded:
        jambs = beside(entrances(canvas, zones)) if spec.locks else False
        erode_walls(canvas, zones, dilated(canvas.walkable & (zones == 0) & theme.drifts) | jambs, seed)
    else:
        place_doors(canvas, zones, theme.doors, ways, random)
    rooms, founder = list_rooms(canvas, zones, spec), str(brief.founder)
    lacks = [f"the room {each.name!r}" for each in assign_requests(rooms, spec.requests, random)]
    gates = []
    if spec.locks:
        gates = place_locks(canvas, zones, rooms, spec, founder, brief.depth, Stream(seed, "locks"))
        if sum(bool(gate.emblem) for gate in gates) < spec.locks:
            lacks.append(f"{spec.locks} locks" if spec.locks > 1 else "a lock")
    if theme.tracks.wide:
        widen(canvas, ways & (zones == 0), zones, canvas.mask_of([gate.cell for gate in gates]))
    furnish_rooms(canvas, rooms, spec, founder, random)
    if random.chance(theme.water.chance + 0.3 * bool(brief.wet)) if water is None else water:
        flood(canvas, seed, random.between(*theme.water.percent), theme.water.stream)
    disturbs = spec.old is not None and spec.old.is_disturbed_by(zones, canvas.walkable)
    return _Attempt(layout, zones, rooms, gates, lacks, count_faults(canvas, zones, rooms, spec), disturbs)
