"""Makes the map of one floor: solves its plan, adds doors and furniture, and lists its rooms and walks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from generators.catalog.biomes import BIOMES
from generators.catalog.props import PROPS
from generators.catalog.uses import ROOM_USES, USES
from generators.contract import Draft
from generators.grids.masks import dilated
from generators.grids.noise import blocks
from generators.names import first_unused
from generators.seeds import Stream
from generators.sites import rerolls
from generators.sites.battle.battle_grid import BattleGrid
from generators.sites.briefs import RoomBrief
from generators.sites.building.bitboard import Board, indices, union
from generators.sites.building.descriptions import RoomFacts, describe_rooms
from generators.sites.building.edges import floor_edges
from generators.sites.building.floor_plan import FloorPlan, Zone, plan_floor
from generators.sites.building.furnishing import Furnisher
from generators.sites.building.grounds import ground_of, outside
from generators.sites.building.rooms import DoorPlanner, Room
from generators.sites.building.ruins import decay
from generators.sites.building.shell import CELLAR, GROUND, Shell
from generators.sites.building.styles import swaps_for
from generators.sites.canvas import FLOOR, pinned_tiles
from generators.sites.connectivity import remove_stray_doors
from generators.sites.legend import CODE, Cell, Mask, code_of
from generators.sites.rectangles import covered
from generators.sites.stored_map import stored_map
from generators.wfc import stored_wfc

_OPENINGS = ("door", "secret_door", "castle_gate")
_STAIRS = ("stairs_up", "stairs_down")
_DEBRIS = " heap:rubble scatter:rubble|bush scatter:rubble"


def kept_rooms(battle: BattleGrid) -> list[Mask]:
    """The squares of each kept room, and of each old room that reaches outside a re-rolled region."""
    context, shape = battle.context, (battle.shape[0] * battle.side, battle.shape[1] * battle.side)
    within = np.zeros(shape, bool)
    within[1:-1, 1:-1] = True
    grounds = [rerolls.claim_ground(each, within) for each in context.kept if rerolls.ground_of(each)]
    if context.region and (old := rerolls.previous_map(context)):
        beyond = ~rerolls.region_squares(context, shape)
        grounds += [mask for each in old.areas if (mask := covered(each.rects, shape))[beyond].any()]
    return grounds


def clear_tiles(battle: BattleGrid) -> Mask:
    """The tiles that get no inner wall and no stairs: pinned ones, and those of children added by hand."""
    clear = pinned_tiles(battle.pins, battle.shape)
    for child, (x, y) in rerolls.placed(battle.context.kept):
        if not (rerolls.ground_of(child) or "shell" in child.brief):
            clear[y // battle.side, x // battle.side] = True
    return clear


def build_floor(shell: Shell, number: int, seed: int, battle: BattleGrid) -> Draft:
    """The floor's map, rooms and edges. Its stairs lead to the floors' keys, `edges.floor_key`."""
    return _Floor(shell, number, seed, battle).build()


class _Floor:
    """A floor while it is being built. The plan is in tiles, and all else in squares."""

    def __init__(self, shell: Shell, number: int, seed: int, battle: BattleGrid) -> None:
        self._shell, self._number, self._battle, self._context = shell, number, battle, battle.context
        self._random, self._swaps = Stream(seed, "interior"), swaps_for(shell, number)
        self._pairs = frozenset(self._swaps.items())
        self._tiles, side = Board(*shell.size), battle.side
        self._board = self._tiles if side == 1 else Board(shell.size[0] * side, shell.size[1] * side)
        self._kept = kept_rooms(battle)
        kept = [self._tiles.from_mask(mask[side // 2 :: side, side // 2 :: side]) for mask in self._kept]
        clear = self._tiles.from_mask(clear_tiles(battle))
        self._plan = plan_floor(shell, number, kept, clear, Stream(seed, "plan"))
        self._grid, self._canvas = battle.solve(_allowed_tiles(self._plan, battle), seed)
        self._changeable = self._board.from_mask(self._canvas.editable & ~self._canvas.pinned)
        self._entry = self._squares(self._plan.entry)

    def build(self) -> Draft:
        shell, canvas, board = self._shell, self._canvas, self._board
        self._paint_plan()
        rooms = self._connect(self._find_rooms())
        if shell.ruined and self._number != CELLAR:
            self._ruin(rooms)
        facts = self._furnish(rooms)
        children = self._children(rooms, facts)
        use = USES[shell.blocks[0].use]
        look = "castle" if shell.curtain else use.look
        data = stored_map(
            canvas.legend,
            canvas.terrain,
            theme=self._swaps.get(look, look),
            wfc=stored_wfc(self._battle.tiles, self._grid, self._battle.pins),
            areas=[{"kind": "room", "rects": board.cover(room.squares)} for room in rooms],
            extra={"scene": "interior", "lie": shell.seed, "use": use.name}
            | (
                {"door": list(board.cells(self._entry)[self._entry.bit_count() // 2])}
                if self._number == GROUND
                else {}
            ),
        )
        zones = np.zeros(canvas.terrain.shape, np.int64)
        for at, area in enumerate(data.get("areas", ()), 1):
            for x, y, width, height in area["rects"]:
                zones[y : y + height, x : x + width] = at
        edges = floor_edges(shell, self._number, canvas, zones, children, self._battle.side)
        return Draft(
            representation_type="battle_map", representation_data=data, children=children, edges=edges
        )

    def _squares(self, tiles: int) -> int:
        if self._board is self._tiles:
            return tiles
        return self._board.from_mask(blocks(self._tiles.to_mask(tiles), self._battle.side))

    def _where(self, *names: str) -> int:
        chosen = np.zeros(len(self._canvas.legend.entries), bool)
        chosen[[CODE[name] for name in names]] = True
        return self._board.from_mask(chosen.take(self._canvas.terrain))

    def _paint(self, layers: Iterable[tuple[str, int]], within: int = -1) -> None:
        """Paints terrain on its squares, except where a pin or the old map holds."""
        within &= self._changeable
        for name, squares in layers:
            if squares := squares & within:
                self._canvas.terrain[self._board.to_mask(squares)] = code_of(name)

    def _paint_plan(self) -> None:
        """Adds what the solver has no tiles for, and restores kept rooms that a conflict has changed."""
        plan, canvas, board = self._plan, self._canvas, self._board
        layers = outside(self._shell, self._number, plan)
        self._paint(((name, self._squares(tiles)) for name, tiles in layers), self._where("grass", "street"))
        self._paint((name, self._squares(tiles)) for name, tiles in plan.fixtures.items())
        if self._kept:
            blocked = canvas.solid | board.to_mask(self._where(*_OPENINGS, "window", "battlement"))
            for child in self._context.kept:
                rerolls.claim_ground(child, ~(blocked & canvas.pinned))
            floors = np.logical_or.reduce(self._kept)
            spots = canvas.mask_of(list(self._battle.kept))
            inner = (
                dilated(floors)
                & ~floors
                & ~blocked
                & ~spots
                & board.to_mask(self._squares(plan.floor | plan.walls))
            )
            self._paint([("floor", board.from_mask(floors & blocked)), ("wall", board.from_mask(inner))])

    def _find_rooms(self) -> list[Room]:
        board, plan = self._board, self._plan
        zones = [
            Zone(self._squares(each.squares), each.rooms, self._squares(each.anchor)) for each in plan.zones
        ]
        shut = board.from_mask(self._canvas.solid) | self._where(
            *_OPENINGS, "window", "battlement", "open_air"
        )
        inside = union(zone.squares for zone in zones) | self._squares(plan.floor)
        walkable = board.from_mask(self._canvas.walkable)
        kept = [
            (child, board.rect(*at))
            for child, at in rerolls.placed(self._context.kept)
            if child.kind == "room"
        ]
        rooms = []
        for piece in board.pieces(inside & ~shut):
            if piece & walkable:
                room = Room(piece, max(zones, key=lambda zone: (zone.squares & piece).bit_count()))
                room.kept = next((child for child, square in kept if square & piece), None)
                if room.kept:
                    room.purpose = ROOM_USES.get(RoomBrief.read(room.kept.brief).purpose or "")
                rooms.append(room)
        return rooms

    def _connect(self, rooms: list[Room]) -> list[Room]:
        """Adds the doors. Whatever is still cut off is dug out, or if it lies outdoors, fenced off."""
        board, canvas = self._board, self._canvas
        indoors, doors = union(room.squares for room in rooms), self._where(*_OPENINGS)
        walkable = board.from_mask(canvas.walkable)
        steps = walkable & ~doors & ~self._where(*_STAIRS)
        planner = DoorPlanner(board, doors, self._where("wall"), steps, self._changeable, self._random)
        yard = steps & ~indoors & ~self._squares(self._plan.walls)
        if rooms:
            rooms = planner.connect(rooms, self._entry, 0 if self._shell.curtain else yard)
        self._paint([("door", planner.doors & ~doors)])
        walkable |= planner.doors
        cut_off = walkable & ~board.flood(self._entry, walkable)
        spots = board.rects(self._battle.kept)
        self._paint([("enclosed_yard", cut_off & yard & ~board.flood(spots | ~self._changeable, cut_off))])
        if cut_off & ~yard or spots or self._changeable != board.all:
            self._battle.connect(canvas, "floor", "wall")
            remove_stray_doors(canvas)
            walkable = board.from_mask(canvas.walkable)
        return [room for room in rooms if room.squares & walkable]

    def _ruin(self, rooms: Sequence[Room]) -> None:
        board = self._board
        kept = board.dilated(self._where(*_STAIRS) | board.all & ~self._changeable)
        walls, walkable = self._where("wall", "window", "battlement"), board.from_mask(self._canvas.walkable)
        fallen, overgrown = decay(board, walls & ~kept, walkable, self._random)
        gaps = self._where(*_OPENINGS)
        self._paint([("wall", self._where("window") & ~kept), ("rubble", fallen), ("floor", gaps)])
        if self._number == GROUND:
            self._paint([(ground_of(self._shell), overgrown)], self._where("floor"))
        remove_stray_doors(self._canvas)

    def _furnish(self, rooms: Sequence[Room]) -> list[RoomFacts]:
        board, canvas, shell, swaps = self._board, self._canvas, self._shell, self._swaps
        walkable, doors = board.from_mask(canvas.walkable), self._where(*_OPENINGS)
        blind, windows = self._where("wall"), self._where("window")
        walls = blind, blind | windows | self._where("battlement")
        indoors, stairs = union(room.squares for room in rooms), {name: self._where(name) for name in _STAIRS}
        flights, bare = union(stairs.values()), board.from_mask(canvas.terrain == FLOOR)
        ways = flights | self._squares(self._plan.landings) | board.rects(self._battle.kept)
        free = bare & self._changeable & ~ways & ~board.grown(walkable & ~indoors)
        layers: dict[str, int] = {}
        facts = []
        for room in rooms:
            use = room.use
            way_in = self._entry if not room.parent else doors & board.grown(room.parent.squares)
            entry = board.grown(way_in) & room.squares
            furnisher = Furnisher(board, room.squares, free, walkable & ~flights, walls, entry, self._random)
            furnisher.furnish(use.furniture + _DEBRIS * shell.ruined, self._pairs)
            if room is rooms[0] and not any(PROPS[name].cover == "half" for name in furnisher.placed):
                furnisher.furnish("corner:crate")
            floor = swaps.get(use.floor, use.floor)
            if use.outdoors and self._number == GROUND:
                floor = ground_of(shell) if shell.ruined else use.floor
            furniture = union(furnisher.placed.values())
            for name, squares in ((floor, room.squares & bare & ~furniture), *furnisher.placed.items()):
                layers[name] = layers.get(name, 0) | squares
            around = board.grown(room.squares)
            standing = furnisher.open or room.squares & walkable
            own_stairs = [name for name, squares in stairs.items() if squares & room.squares]
            facts.append(
                RoomFacts(use, room.squares, floor, furnisher.placed, windows & around, own_stairs, standing)
            )
        self._paint(layers.items())
        if self._changeable != board.all:
            facts = [each._replace(things=dict(self._props_in(each.squares))) for each in facts]
        if self._number == GROUND:
            self._furnish_yard(walkable & ~indoors & ~doors, walls, board.dilated(doors) | ways)
        return facts

    def _props_in(self, squares: int) -> Iterator[tuple[str, int]]:
        """The furniture on these squares, whether it was placed, pinned or left from the old map."""
        codes = np.unique(self._canvas.terrain[self._board.to_mask(squares)]).tolist()
        for prop in (PROPS.get(self._canvas.legend.entries[code]["name"]) for code in codes):
            if prop and prop.speed < 1:
                yield prop.name, self._where(prop.name) & squares

    def _furnish_yard(self, ground: int, walls: tuple[int, int], ways: int) -> None:
        shell, board = self._shell, self._board
        soft = self._where(ground_of(shell), "grass", "earth_floor") & ground & self._changeable & ~ways
        if not soft:
            return
        furnisher = Furnisher(board, ground, soft, ground, walls, 0, self._random)
        if not (shell.curtain or shell.ruined):
            furnisher.furnish(USES[shell.blocks[0].use].yard, self._pairs)
        land = None if shell.around or shell.biome not in BIOMES else BIOMES[shell.biome].battle
        if land:
            scale = min(soft.bit_count() / 100, 4)
            trees, bushes, rocks = (
                round(scale * each) for each in (min(5 * land.tree, 5), 3 * land.bush, land.rock)
            )
            furnisher.furnish("apart:tree " * trees + "apart:bush " * bushes + "apart:boulder " * rocks)
        self._paint(furnisher.placed.items())

    def _children(self, rooms: Sequence[Room], facts: Sequence[RoomFacts]) -> list[Draft]:
        board, context = self._board, self._context
        numbers, keys = (
            rerolls.room_numbers([room.kept for room in rooms], context),
            rerolls.free_room_keys(context),
        )
        texts = describe_rooms(board, facts, self._shell, self._number, self._random)
        region = board.from_mask(rerolls.region_squares(context, self._canvas.terrain.shape))
        names = {child.name for child in context.kept}
        children = []
        for room, fact, number, text in zip(rooms, facts, numbers, texts, strict=True):
            title = room.use.title
            names.add(name := first_unused((f"{title} {at}".removesuffix(" 1") for at in count(1)), names))
            x, y = _middle(board, room.squares, fact.open & region or fact.open)
            child = Draft(
                key=room.kept.key if room.kept else next(keys),
                name=name,
                kind="room",
                description=text,
                number=number,
                map_x=x + 0.5,
                map_y=y + 0.5,
                brief=RoomBrief(room.use.name, board.cover(room.squares), lie=self._shell.seed).as_json(),
            )
            if old := room.kept:
                names.discard(name)
                child = replace(child, name=old.name, map_x=old.map_x, map_y=old.map_y, secret=old.secret)
            children.append(child)
        return children


def _middle(board: Board, room: int, choices: int) -> Cell:
    """The one of the `choices` that is nearest to the middle of the room."""
    x, y, width, height = board.bounds(room)
    near = board.rect(x + (width - 1) // 2, y + (height - 1) // 2, 2 - width % 2, 2 - height % 2)
    while not near & choices:
        near = board.grown(near)
    found = indices(near & choices)
    return board.cell(found[len(found) // 2])


def _allowed_tiles(plan: FloorPlan, battle: BattleGrid) -> Mask:
    """The tiles for each cell, as [y, x, tile]. The solver picks the joints of the walls, and the windows."""
    wall, window = battle.tiles_of("wall"), battle.tiles_of("window")
    choices = [battle.tiles_of("grass"), battle.tiles_of("floor") | battle.custom_tiles(), wall]
    choices += [wall | window, window, battle.tiles_of("door")]
    kinds = np.zeros(battle.shape, np.intp)
    for kind, tiles in enumerate((plan.floor, plan.walls, plan.windows, plan.lit, plan.doors), 1):
        kinds[plan.board.to_mask(tiles)] = kind
    return np.array(choices).take(kinds, axis=0)
