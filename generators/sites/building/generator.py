"""The generators `building` and `castle`: plan a shell, map its ground floor and list the other floors."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np

from generators.catalog.biomes import biome_of
from generators.catalog.climates import DEFAULT_CLIMATE
from generators.catalog.land_uses import LAND_USES
from generators.catalog.uses import USES, Use, find_use, require_use
from generators.compass import STEPS, Side
from generators.contract import Context, Draft, Surroundings
from generators.errors import CannotFit, InvalidOptions
from generators.seeds import Stream
from generators.sites import rerolls
from generators.sites.battle.battle_grid import BattleGrid
from generators.sites.briefs import BuildingBrief, FloorBrief, RoomBrief
from generators.sites.building import LEAST_SIDE, MOST_SIDE, BuildingOptions
from generators.sites.building.bitboard import Board, union
from generators.sites.building.blocks import outline, plan_block, with_stairs
from generators.sites.building.castle import plan_castle
from generators.sites.building.descriptions import describe_floor, describe_site, floor_name
from generators.sites.building.edges import floor_key, stairs_square
from generators.sites.building.floor import build_floor, clear_tiles, kept_rooms
from generators.sites.building.footprint import MARGIN, Footprint
from generators.sites.building.shell import CELLAR, GROUND, TURNS, Shell, Wing, turned_rect
from generators.sites.building_names import BuildingNamer
from generators.sites.district.houses import House

_CASTLE_SIZE = (56, 52)
_BATTLE_MARGIN = 2
_INHERITED = {"tileset", "weights"}


class _Request(NamedTuple):
    """The inputs of a shell's planner. Its sets of squares are turned so that the door is to the south."""

    shell: Shell
    use: Use
    storeys: int
    clear: int
    kept: int


def build_building(seed: int, options: BuildingOptions, context: Context, margin: int = MARGIN) -> Draft:
    if floor := _other_floor(seed, options, context, "building"):
        return floor
    brief = BuildingBrief.read(context.brief)
    words = (brief.use or "", context.kind, brief.within or "", "house")
    use = require_use(options.use) if options.use else next(filter(None, (find_use(str(w)) for w in words)))
    door = _door(options, context, brief)
    floor_size = brief.size or use.size[:: -1 if TURNS[door] % 2 else 1]
    beyond = 2 * (margin + 1)
    most = MOST_SIDE - beyond
    across, down = (
        max(LEAST_SIDE, int(side * most // max(*floor_size, most)) + beyond) for side in floor_size
    )
    size = options.size or (across, down)
    margin = min(margin, (min(size) - 6) // 2) if options.size else margin
    house = Footprint(House.read(brief.house)) if brief.house else None
    if house and (house.side != door or size != tuple(side + beyond for side in floor_size)):
        house = None

    def plan(request: _Request) -> Shell:
        shell, random = request.shell, Stream(request.shell.seed, "outline")
        board = Board(*shell.size)
        plot = margin + 1, margin + 1, board.width - 2 * margin - 2, board.height - 2 * margin - 2
        wings = house.wings(margin, request.storeys) if house else outline(use, plot, request.storeys, random)
        if request.kept & ~union(wing.squares(board) for wing in wings):
            wings = [Wing(plot, request.storeys)]
        block = plan_block(board, use, wings, house.door_column(margin) if house else None, random)
        if request.storeys > 1 or shell.cellar or shell.roof:
            block = with_stairs(board, block, request.clear, random)
        shell = shell._replace(blocks=[block]).turned()
        if house and brief.around:
            cut, rects = (
                MARGIN - margin,
                ((x + margin + 1, y + margin + 1, *rest) for x, y, *rest in brief.neighbours),
            )
            around = [row[cut : cut + size[0]] for row in brief.around[cut : cut + size[1]]]
            neighbours = [turned_rect(each, request.shell.size, TURNS[door]) for each in rects]
            shell = shell._replace(around=around, neighbours=neighbours)
        return shell

    return _build(seed, options, context, "building", use, size, door, plan)


def build_interior(seed: int, options: BuildingOptions, context: Context) -> Draft:
    """A building of one floor on a tight map. Like every battle map, it is named for what it shows."""
    one_floor = options.model_copy(update={"storeys": 1, "cellar": False})
    draft = build_building(seed, one_floor, context, _BATTLE_MARGIN)
    return replace(draft, name=USES[draft.attributes["use"]].title) if draft.attributes else draft


def build_castle(seed: int, options: BuildingOptions, context: Context) -> Draft:
    if floor := _other_floor(seed, options, context, "castle"):
        return floor
    brief, use = BuildingBrief.read(context.brief), require_use(options.use or "keep")
    door = _door(options, context, brief)
    turned = -1 if TURNS[door] % 2 else 1
    keep_size = [max(side, 9) for side in (brief.size[::turned] if brief.size else use.size)]
    across, down = _CASTLE_SIZE[::turned]

    def plan(request: _Request) -> Shell:
        return plan_castle(request.shell, use, request.storeys, keep_size, request.clear).turned()

    return _build(seed, options, context, "castle", use, options.size or (across, down), door, plan)


def _door(options: BuildingOptions, context: Context, brief: BuildingBrief) -> Side:
    """The side that was asked for, or else the building's in its district, or else that of a road."""
    roads = context.surroundings.roads if context.surroundings else ()
    given = (side for side in STEPS if side == brief.door)
    return options.door or next(given, "south" if "south" in roads or not roads else roads[0])


def _other_floor(seed: int, options: BuildingOptions, context: Context, generator: str) -> Draft | None:
    """The draft of a floor above or below the ground, if the brief is that of one."""
    brief = FloorBrief.read(context.brief)
    if brief.shell is None or brief.within:
        return None
    for name in sorted(options.model_dump(exclude_defaults=True).keys() - _INHERITED - {"pins"}):
        raise InvalidOptions(f"All floors share the option {name}. To change it, regenerate the {generator}.")
    shell = Shell.read(brief.shell)
    battle = BattleGrid(options.tiles("interior"), shell.size, options.pins_on(*shell.size), context)
    _refuse_pins_on_stairs(shell, battle)
    floor = build_floor(shell, brief.number, seed, battle)
    return replace(
        floor, name=floor_name(shell, brief.number), description=describe_floor(shell, brief.number, floor)
    )


def _refuse_pins_on_stairs(shell: Shell, battle: BattleGrid) -> None:
    board = Board(*shell.size)
    stairs = board.rects(rect for block in shell.blocks for rect in block.stairs)
    for pin in battle.pins:
        for x, y in board.cells(board.rect(*pin.area(*shell.size)) & stairs):
            raise CannotFit(
                f"The floors share their stairs, and a pin covers those at {x},{y}. Move the pin."
            )


def _build(
    seed: int,
    options: BuildingOptions,
    context: Context,
    generator: str,
    use: Use,
    size: tuple[int, int],
    door: Side,
    plan: Callable[[_Request], Shell],
) -> Draft:
    battle = BattleGrid(options.tiles("interior"), size, options.pins_on(*size), context)
    shell = _kept_shell(options, context, use, size, door) or plan(_request(seed, options, battle, use, door))
    _refuse_pins_on_stairs(shell, battle)
    ground = build_floor(shell, GROUND, seed, battle)
    floors = list(_floors(shell, options, context, generator, ground, battle.side))
    return replace(
        ground,
        name=context.name or _invented_name(seed, use),
        attributes={"use": use.name},
        description=describe_site(shell, ground),
        children=[*ground.children, *floors],
    )


def _invented_name(seed: int, use: Use) -> str:
    """A name from the signs that a district would use. A temple's and a keep's are with their land use."""
    return BuildingNamer(seed).name_and_description(LAND_USES.get(use.name) or use)[0]


def _request(seed: int, options: BuildingOptions, battle: BattleGrid, use: Use, door: Side) -> _Request:
    """A re-roll that keeps rooms or a region keeps the seed of the shell too, so the outer walls stay."""
    context = battle.context
    old = rerolls.previous_map(context) if context.region else None
    seeds = [RoomBrief.read(child.brief).lie for child in context.kept if rerolls.ground_of(child)]
    seeds.append(old.extra.get("lie") if old else None)
    shell_seed = next((each for each in reversed(seeds) if each is not None), seed)
    random, turns = Stream(shell_seed, "storeys"), TURNS[door]
    storeys, cellar = random.between(*use.storeys), random.chance(use.cellar_chance)
    storeys = options.storeys or (1 if options.ruined else storeys)
    biome, climate = _country(options, context)
    height, width = battle.shape
    shell = Shell(
        size=(height, width) if turns % 2 else (width, height),
        seed=shell_seed,
        door=door,
        wealth=options.wealth or use.wealth,
        biome=biome,
        climate=climate,
        ruined=options.ruined,
        cellar=cellar if options.cellar is None else options.cellar,
        roof=bool(use.roof) and storeys > 1 and not options.ruined,
    )
    side, clear = battle.side, clear_tiles(battle)
    kept = np.logical_or.reduce([clear & False, *(mask[::side, ::side] for mask in kept_rooms(battle))])
    board = Board(*shell.size)
    return _Request(shell, use, storeys, *(board.from_mask(np.rot90(each, turns)) for each in (clear, kept)))


def _country(options: BuildingOptions, context: Context) -> tuple[str, str]:
    """The biome and the climate, from the options, or else from the brief, or else from the map above."""
    land = context.surroundings or Surroundings()
    names = options.biome, context.brief.get("biome"), land.biome, land.terrain, "plains"
    biomes = (biome_of(str(name), walkable=True) for name in names if name)
    biome = next(each for each in biomes if each and each.battle)
    around = DEFAULT_CLIMATE if options.biome else str(context.brief.get("climate") or land.climate)
    return biome.name, (biome.zone and biome.zone.climate) or around


def _kept_shell(
    options: BuildingOptions, context: Context, use: Use, size: tuple[int, int], door: Side
) -> Shell | None:
    """The shell of a kept floor, which the others must fit. Options that would change it are refused."""
    for child in context.kept:
        if (stored := FloorBrief.read(child.brief).shell) is not None:
            shell = Shell.read(stored)
            main = shell.blocks[0]
            asked_and_held = {
                "door": (door, shell.door),
                "use": (use.name, main.use),
                "size": (size, shell.size),
                "storeys": (options.storeys, main.storeys),
                "cellar": (options.cellar, shell.cellar),
            }
            for name, (asked, held) in asked_and_held.items():
                if asked not in (None, held):
                    raise CannotFit(
                        f"{child.name} must be kept, and it would not fit if the option {name} changed."
                        " Leave that as it was, or delete the floor.",
                        kept=child.name,
                    )
            biome, climate = _country(options, context) if options.biome else (shell.biome, shell.climate)
            wealth = options.wealth or shell.wealth
            return shell._replace(wealth=wealth, biome=biome, climate=climate, ruined=options.ruined)
    return None


def _floors(
    shell: Shell, options: BuildingOptions, context: Context, generator: str, ground: Draft, side: int
) -> Iterator[Draft]:
    """The other floors, numbered after the rooms. Each stands on the stairs that lead towards it."""
    kept = {child.key: child for child in context.kept}
    taken = {room.number for room in ground.children} | {child.number for child in context.kept}
    numbers = (number for number in count(1) if number not in taken)
    inherited = options.model_dump(mode="json", by_alias=True, include=_INHERITED)
    for number in sorted(set(shell.floors) - {GROUND}, key=lambda number: (number == CELLAR, number)):
        x, y = stairs_square(shell.blocks[0], min(number, GROUND), side)
        floor = Draft(
            key=floor_key(number),
            name=floor_name(shell, number),
            kind="level",
            map_x=x + 0.5,
            map_y=y + 0.5,
            generator=generator,
            options=inherited,
            brief=FloorBrief(number, shell.stored()).as_json(),
            eager=True,
        )
        if old := kept.get(floor.key):
            if old.map_x is not None:
                floor = replace(floor, map_x=old.map_x, map_y=old.map_y)
            yield replace(floor, name=old.name, number=old.number, options=old.options, brief=old.brief)
        else:
            yield replace(floor, number=next(numbers))
