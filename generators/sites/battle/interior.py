"""The inside of a building, with its proportions and its door."""

from collections import Counter
from dataclasses import replace
from itertools import count

import numpy as np
from scipy import ndimage

from generators.catalog.uses import ROOM_USES, Use, find_use, require_use
from generators.compass import STEPS, Side
from generators.contract import Context, Draft, Kept
from generators.grids.masks import dilated
from generators.seeds import Stream
from generators.sites.battle import LEAST_SIDE, MOST_SIDE, BattleOptions
from generators.sites.battle.battle_grid import Board
from generators.sites.battle.doors import hang_doors
from generators.sites.battle.floor_plan import allowed_tiles, plan_floor
from generators.sites.canvas import FLOOR, WALL, Canvas, beside, cells_of, pinned_tiles
from generators.sites.connectivity import unhang_stray_doors
from generators.sites.furniture import Furnisher
from generators.sites.furniture_patterns import Space
from generators.sites.legend import CODE, Cell, Grid, Mask
from generators.sites.rectangles import area, covered, rectangles
from generators.sites.rerolls import GROUND, claim_ground, ground_of, region_squares, room_numbers
from generators.sites.stored_map import stored_map
from generators.sites.walks import Ground, entrance
from generators.wfc import stored_wfc

_MARGIN = 2
_BEYOND_THE_FLOOR = 2 * (_MARGIN + 1)


def build_interior(seed: int, lie: int, options: BattleOptions, context: Context) -> Draft:
    brief, random = context.brief, Stream(seed, "interior")
    words = (brief.get("use", ""), context.kind, brief.get("within", ""), "house")
    use = require_use(options.use) if options.use else next(filter(None, (find_use(str(w)) for w in words)))
    door: Side = options.door or (brief["door"] if brief.get("door") in STEPS else "south")
    size = options.size or _size(context, use, door)
    board = Board(options.tiles("interior"), size, options.pins_on(*size), context)
    clear = pinned_tiles(board.pins, board.shape)
    for child in () if context.region else context.kept:
        if ground_of(child):  # Its walls fit the floor plan that it was made on.
            lie = child.brief.get("lie", lie)
        elif child.map_x is not None and child.map_y is not None:
            clear[int(child.map_y) // board.side, int(child.map_x) // board.side] = True
    plan = plan_floor(clear, _MARGIN, door, use.hall, Stream(lie, "floorplan"))
    grid, canvas = board.solve(allowed_tiles(plan, board), seed)
    inside = board.squares(plan.footprint & ~plan.shell)
    front = cells_of(board.squares(plan.door))[board.side**2 // 2]
    _rebuild_rooms(canvas, inside, board)
    hang_doors(canvas, inside, front, random)
    board.make_whole(canvas, "floor", "wall")
    unhang_stray_doors(canvas)
    zones = _zones(canvas, inside)
    rooms = _furnish(canvas, zones, front, use, board, random)
    children = _keyed(rooms, context, lie)
    hubs = {child.key: (int(child.map_x or 0), int(child.map_y or 0)) for child in children}
    ground = Ground(canvas.legend.speeds[canvas.terrain])
    data = stored_map(
        canvas.legend,
        canvas.terrain,
        theme="interior",
        wfc=stored_wfc(board.tiles, grid, board.pins),
        areas=[area("room", mask) for _, mask in rooms],
        extra={"scene": "interior", "lie": lie, "use": use.name, "door": list(front)},
    )
    return Draft(
        name=use.name.capitalize(),
        representation_type="battle_map",
        representation_data=data,
        children=children,
        edges=[*entrance(children[0].key), *ground.network(hubs, "door")] if children else [],
    )


def _size(context: Context, use: Use, door: Side) -> tuple[int, int]:
    """The building's floor, its walls and a margin. A giant one is scaled down to the limit."""
    width, height = context.brief.get("size") or use.size[:: 1 if door in ("north", "south") else -1]
    longest = max(width, height, MOST_SIDE - _BEYOND_THE_FLOOR)
    width, height = (
        max(LEAST_SIDE, int(side * (MOST_SIDE - _BEYOND_THE_FLOOR) // longest) + _BEYOND_THE_FLOOR)
        for side in (width, height)
    )
    return width, height


def _rebuild_rooms(canvas: Canvas, inside: Mask, board: Board) -> None:
    """Give back their floors and walls to the kept rooms, and to the old ones that reach outside a region."""
    context, blocked = board.context, canvas.solid | canvas.doors() | (canvas.terrain == CODE["window"])
    grounds = [claim_ground(each, inside & ~(blocked & canvas.pinned)) for each in context.kept]
    outside = ~region_squares(context, inside.shape)
    old = (covered(each["rects"], inside.shape) for each in (context.previous or {}).get("areas", ()))
    grounds += [ground for ground in old if ground[outside].any()]
    floors = np.logical_or.reduce([np.zeros_like(inside), *grounds])
    changeable = inside & canvas.editable & ~canvas.pinned
    canvas.terrain[changeable & floors & blocked] = FLOOR
    walls = changeable & dilated(floors) & ~floors & ~blocked & ~canvas.mask_of(list(board.kept))
    canvas.terrain[walls] = WALL


def _zones(canvas: Canvas, inside: Mask) -> Grid:
    """The rooms that can be entered, numbered from 1."""
    zones: Grid = ndimage.label(
        inside & ~canvas.solid & ~canvas.doors() & (canvas.terrain != CODE["window"])
    )[0]
    return zones * np.isin(zones, zones[canvas.walkable])


def _furnish(
    canvas: Canvas, zones: Grid, front: Cell, use: Use, board: Board, random: Stream
) -> list[tuple[Draft, Mask]]:
    """Each room as a child with no key yet, and its ground. The one at the front door comes first."""
    doorsteps = beside(canvas.walkable & (zones == 0))
    free = (zones > 0) & (canvas.terrain == FLOOR) & ~canvas.pinned & ~doorsteps
    furnisher = Furnisher(canvas, free & ~canvas.mask_of(list(board.kept)))
    at_the_door = beside(canvas.mask_of([front]))
    masks = [zones == zone for zone in np.unique(zones[zones > 0])]
    masks.sort(key=lambda mask: (not mask[at_the_door].any(), -int(mask.sum())))
    rooms, named = [], Counter[str]()
    for number, mask in enumerate(masks):
        kept = next((each for each in board.context.kept if _stands_in(each, mask)), None)
        key = use.rooms[number if number < len(use.rooms) else -1 - (number - len(use.rooms) + 1) % 2]
        key = kept.brief["purpose"] if kept and kept.brief.get("purpose") in ROOM_USES else key
        purpose, cells = ROOM_USES[key], cells_of(mask)
        way_in = cells_of(mask & (doorsteps if number else at_the_door)) or cells
        space = Space(cells, way_in[0], facing_the_door=not number)
        for order in purpose.furniture.split():
            furnisher.furnish(space, order, random)
        x, y = furnisher.middle(cells, region_squares(board.context, mask.shape))
        named[purpose.title] += 1
        name = purpose.title if named[purpose.title] == 1 else f"{purpose.title} {named[purpose.title]}"
        child = Draft(
            name=name,
            kind="room",
            description=purpose.description,
            map_x=x + 0.5,
            map_y=y + 0.5,
            brief={"purpose": key},
        )
        rooms.append((child, mask))
    furnisher.finish()
    if rooms and not any(canvas.legend.entries[code].get("cover") == "half" for code in canvas.terrain.flat):
        hubs = canvas.mask_of([(int(room.map_x or 0), int(room.map_y or 0)) for room, _ in rooms])
        furnisher.furnish(Space(cells_of((zones > 0) & ~hubs), front), "anywhere:crate", random)
        furnisher.finish()
    return rooms


def _stands_in(child: Kept, mask: Mask) -> bool:
    return (
        child.kind == "room"
        and child.map_x is not None
        and bool(mask[int(child.map_y or 0), int(child.map_x)])
    )


def _keyed(rooms: list[tuple[Draft, Mask]], context: Context, lie: int) -> list[Draft]:
    """The rooms with keys and numbers, each replaced by the kept room that stands in it, if one does."""
    taken = {each.key for each in context.kept}
    keys = (key for number in count(1) if (key := f"room-{number}") not in taken)
    olds = [next((each for each in context.kept if _stands_in(each, mask)), None) for _, mask in rooms]
    children = []
    for (room, mask), old, number in zip(rooms, olds, room_numbers(olds, context), strict=True):
        if old:
            room = replace(room, name=old.name, map_x=old.map_x, map_y=old.map_y, secret=old.secret)
        brief = {**room.brief, "lie": lie, GROUND: rectangles(mask)}
        children.append(replace(room, key=old.key if old else next(keys), number=number, brief=brief))
    return children
