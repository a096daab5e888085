"""Builds the battle map of a building's inside: walls, doors, and furnished rooms as children."""

from collections import Counter
from dataclasses import replace
from itertools import chain, cycle

import numpy as np
from scipy import ndimage

from generators.catalog.uses import ROOM_USES, Use, find_use, require_use
from generators.compass import STEPS, Side
from generators.contract import Context, Draft
from generators.grids.masks import dilated
from generators.seeds import Stream
from generators.sites import rerolls
from generators.sites.battle import LEAST_SIDE, MOST_SIDE, BattleOptions
from generators.sites.battle.battle_grid import BattleGrid
from generators.sites.battle.doors import place_doors
from generators.sites.battle.floor_plan import allowed_tiles, plan_floor
from generators.sites.briefs import BattleBrief, RoomBrief
from generators.sites.canvas import FLOOR, WALL, Canvas, beside, cells_of, pinned_tiles
from generators.sites.connectivity import remove_stray_doors
from generators.sites.furniture import Furnisher
from generators.sites.furniture_patterns import RoomFrame
from generators.sites.legend import CODE, Cell, Mask, known
from generators.sites.rectangles import area, covered, rectangles
from generators.sites.stored_map import stored_map
from generators.sites.walks import Ground, entrance
from generators.wfc import stored_wfc

_MARGIN = 2
_BEYOND_THE_FLOOR = 2 * (_MARGIN + 1)


def build_interior(
    seed: int, layout_seed: int, options: BattleOptions, context: Context, brief: BattleBrief
) -> Draft:
    random, words = Stream(seed, "interior"), (brief.use or "", context.kind, brief.within, "house")
    use = require_use(options.use) if options.use else next(filter(None, (find_use(str(w)) for w in words)))
    door: Side = options.door or next((side for side in STEPS if side == brief.door), "south")
    size = options.size or _size(brief, use, door)
    battle = BattleGrid(options.tiles("interior"), size, options.pins_on(*size), context)
    clear = pinned_tiles(battle.pins, battle.shape)
    for child, (x, y) in rerolls.placed(() if context.region else context.kept):
        if not rerolls.ground_of(child):
            clear[y // battle.side, x // battle.side] = True
        elif (old_seed := RoomBrief.read(child.brief).lie) is not None:
            layout_seed = old_seed  # The room's walls fit only the floor plan that it was made on.
    plan = plan_floor(clear, _MARGIN, door, use.hall, Stream(layout_seed, "floorplan"))
    grid, canvas = battle.solve(allowed_tiles(plan, battle), seed)
    inside = battle.squares(plan.footprint & ~plan.shell)
    front = cells_of(battle.squares(plan.door))[battle.side**2 // 2]
    _rebuild_rooms(canvas, inside, battle)
    place_doors(canvas, inside, front, random)
    battle.connect(canvas, "floor", "wall")
    remove_stray_doors(canvas)
    rooms = _list_rooms(canvas, inside, front)
    children = _furnish(canvas, rooms, front, use, battle, layout_seed, random)
    hubs = {child.key: (int(child.map_x or 0), int(child.map_y or 0)) for child in children}
    ground = Ground(canvas.legend.speeds[canvas.terrain])
    data = stored_map(
        canvas.legend,
        canvas.terrain,
        theme="interior",
        wfc=stored_wfc(battle.tiles, grid, battle.pins),
        areas=[area("room", mask) for mask in rooms],
        extra={"scene": "interior", "lie": layout_seed, "use": use.name, "door": list(front)},
    )
    return Draft(
        name=use.name.capitalize(),
        representation_type="battle_map",
        representation_data=data,
        children=children,
        edges=[*entrance(children[0].key), *ground.network(hubs, "door")] if children else [],
    )


def _size(brief: BattleBrief, use: Use, door: Side) -> tuple[int, int]:
    """The map's size: the building's floor, its walls and a margin, scaled down if it is over the limit."""
    width, height = brief.size or use.size[:: 1 if door in ("north", "south") else -1]
    most = MOST_SIDE - _BEYOND_THE_FLOOR
    across, down = (int(side * most // max(width, height, most)) for side in (width, height))
    return max(LEAST_SIDE, across + _BEYOND_THE_FLOOR), max(LEAST_SIDE, down + _BEYOND_THE_FLOOR)


def _rebuild_rooms(canvas: Canvas, inside: Mask, battle: BattleGrid) -> None:
    """Restores the floors and walls of kept rooms, and of old rooms that reach outside the region."""
    context, blocked = battle.context, canvas.solid | canvas.doors() | (canvas.terrain == CODE["window"])
    grounds = [rerolls.claim_ground(each, inside & ~(blocked & canvas.pinned)) for each in context.kept]
    outside, old = ~rerolls.region_squares(context, inside.shape), rerolls.previous_map(context)
    old_rooms = [covered(each.rects, inside.shape) for each in old.areas] if old else []
    grounds += [ground for ground in old_rooms if ground[outside].any()]
    floors = np.logical_or.reduce([np.zeros_like(inside), *grounds])
    changeable = inside & canvas.editable & ~canvas.pinned
    canvas.terrain[changeable & floors & blocked] = FLOOR
    walls = changeable & dilated(floors) & ~floors & ~blocked & ~canvas.mask_of(list(battle.kept))
    canvas.terrain[walls] = WALL


def _list_rooms(canvas: Canvas, inside: Mask, front: Cell) -> list[Mask]:
    """The squares of each room that can be entered: the one at the front door, then the largest first."""
    zones = ndimage.label(inside & ~canvas.solid & ~canvas.doors() & (canvas.terrain != CODE["window"]))[0]
    at_the_door = beside(canvas.mask_of([front]))
    masks = [zones == zone for zone in np.unique(zones[canvas.walkable & (zones > 0)])]
    return sorted(masks, key=lambda mask: (not mask[at_the_door].any(), -int(mask.sum())))


def _furnish(
    canvas: Canvas, rooms: list[Mask], front: Cell, use: Use, battle: BattleGrid, seed: int, random: Stream
) -> list[Draft]:
    """Furnishes the rooms and returns them as children, each with the floor plan's `seed` in its brief."""
    context, indoors = battle.context, np.logical_or.reduce([np.zeros_like(canvas.pinned), *rooms])
    doorsteps, at_the_door = beside(canvas.walkable & ~indoors), beside(canvas.mask_of([front]))
    free = indoors & (canvas.terrain == FLOOR) & ~canvas.pinned & ~doorsteps
    furnisher = Furnisher(canvas, free & ~canvas.mask_of(list(battle.kept)))
    kept_rooms = [(child, square) for child, square in rerolls.placed(context.kept) if child.kind == "room"]
    olds = [next((child for child, (x, y) in kept_rooms if mask[y, x]), None) for mask in rooms]
    numbers, keys = rerolls.room_numbers(olds, context), rerolls.free_room_keys(context)
    purposes = chain(use.rooms, cycle(use.rooms[-2:]))
    children, middles, named = [], [], Counter[str]()
    for index, (mask, old) in enumerate(zip(rooms, olds, strict=True)):
        usual, former = next(purposes), RoomBrief.read(old.brief).purpose if old else None
        purpose = ROOM_USES.get(former or "") or ROOM_USES[known(usual, ROOM_USES, "room")]
        cells = cells_of(mask)
        entry = cells_of(mask & (doorsteps if index else at_the_door)) or cells
        space = RoomFrame(cells, entry[0], facing_the_door=not index)
        for order in purpose.furniture.split():
            furnisher.furnish(space, order, random)
        middles.append(furnisher.middle(cells, rerolls.region_squares(context, mask.shape)))
        named[purpose.title] += 1
        child = Draft(
            key=old.key if old else next(keys),
            name=purpose.title if named[purpose.title] == 1 else f"{purpose.title} {named[purpose.title]}",
            kind="room",
            description=purpose.description,
            number=numbers[index],
            map_x=middles[-1][0] + 0.5,
            map_y=middles[-1][1] + 0.5,
            brief=RoomBrief(purpose.name, rectangles(mask), lie=seed).as_json(),
        )
        if old:
            child = replace(child, name=old.name, map_x=old.map_x, map_y=old.map_y, secret=old.secret)
        children.append(child)
    furnisher.finish()
    if rooms and not any(canvas.legend.entries[code].get("cover") == "half" for code in canvas.terrain.flat):
        spare = RoomFrame(cells_of(indoors & ~canvas.mask_of(middles)), front)
        furnisher.furnish(spare, "anywhere:crate", random)  # Every interior offers some cover.
        furnisher.finish()
    return children
