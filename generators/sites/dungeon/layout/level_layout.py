"""A level's open ground: planned, solved, and made sure to be in one piece."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from generators.contract import Context, Kept
from generators.errors import CannotFit
from generators.grids.masks import dilated
from generators.grids.noise import FULL, white_noise
from generators.seeds import Stream
from generators.sites.canvas import FLOOR, Canvas, pinned_tiles
from generators.sites.connectivity import mend, unhang_stray_doors
from generators.sites.dungeon.layout.tile_shapes import choose_styles, loosen, shapes_of
from generators.sites.dungeon.plan.fixed_tiles import (
    asks_for_a_room,
    continue_ways,
    enter_kept,
    enter_room,
    enter_tiles,
)
from generators.sites.dungeon.plan.planner import MANNERS, add_secret_rooms, fill_plan
from generators.sites.dungeon.plan.tile_plan import PLOTS, ROOM, STAIRS, Plan, new_plan
from generators.sites.dungeon.previous_map import Inheritance
from generators.sites.legend import CODE, Cell, Grid, Mask
from generators.sites.rerolls import claim_ground
from generators.sites.tile_solver import solve_to_plan
from generators.wfc import BudgetExceeded, Pin, TileSet, Unsatisfiable, solve


@dataclass(frozen=True)
class Demands:
    """All that a level's layout must meet."""

    tiles: TileSet
    size: tuple[int, int]
    theme: str
    stairs: dict[str, Cell]
    """The squares of `stairs_up` and, above the last level, of `stairs_down`."""
    pins: Sequence[Pin] = ()
    secrets: bool = True
    kept: Sequence[Kept] = ()
    old: Inheritance | None = None

    @property
    def standing(self) -> list[tuple[Kept, Cell]]:
        """The kept children that have a square."""
        return [
            (each, (int(each.map_x), int(each.map_y)))
            for each in self.kept
            if each.map_x is not None and each.map_y is not None
        ]


@dataclass(frozen=True)
class Layout:
    plan: Plan
    styles: Grid
    grid: Grid
    canvas: Canvas
    kept_ground: Grid
    """The squares that the kept rooms had, with a number from 1 for each room."""


def lay_out(demands: Demands, seed: int) -> Layout:
    """Tiles and squares in which the stairs, the kept children and all open ground are joined."""
    tiles, (width, height), old = demands.tiles, demands.size, demands.old
    shapes, random = shapes_of(tiles), Stream(seed, "layout")
    rooms = [pin for pin in demands.pins if asks_for_a_room(pin, tiles, shapes)]
    exact = [pin for pin in demands.pins if pin not in rooms]
    plan = new_plan(width, height, seed)
    given = pinned_tiles(exact, (height, width)) | (old.fixed if old else False)
    if demands.pins or old:
        enter_tiles(plan, shapes, _sketch(demands, seed), given)
    stairs = [plan.add((*_tile(demands, cell), 1, 1), STAIRS) for cell in demands.stairs.values()]
    for pin in rooms:
        enter_room(plan, pin.area(width, height))
    wishes = enter_kept(plan, demands.kept, tiles.cells_per_tile, demands.secrets)
    if given.any():
        continue_ways(plan, given, random)
    manner = MANNERS[demands.theme]
    fill_plan(plan, manner, [plot for plot in stairs if plot >= 0], int((~given).sum()), random)
    if demands.secrets:
        unplaced = sum(each.secret and each.kind == "room" and each.map_x is None for each in demands.kept)
        add_secret_rooms(plan, unplaced, int(old is None), random)

    plots = plan.plots[: max(1, plan.counters[PLOTS])]
    loose = white_noise(seed, "slack", (1, len(plots)))[0] * 100 < manner.slack * FULL
    loose &= (plots["role"] == ROOM) & (plots["twin"] < 0)
    loose[list(wishes)] = False
    loosen(plan, loose)
    styles = choose_styles(plan, shapes, loose, wishes, seed)
    grid = _solve(demands, shapes.fitting(plan, styles), seed)
    canvas = Canvas.painted(tiles, grid, exact)
    if old:
        old.restore(canvas)
    kept_ground = _clear_kept_ground(canvas, demands)
    _make_whole(canvas, demands)
    return Layout(plan, styles, grid, canvas, kept_ground)


def _clear_kept_ground(canvas: Canvas, demands: Demands) -> Grid:
    """Open every square that a kept room had, wherever the new tiles put rock or a door on it."""
    blocked = canvas.solid | canvas.doors()
    available = ~(blocked & canvas.pinned)
    available[[0, -1]] &= ~blocked[[0, -1]]
    available[:, [0, -1]] &= ~blocked[:, [0, -1]]
    owners = np.zeros_like(canvas.terrain)
    for number, (child, (x, y)) in enumerate(demands.standing, 1):
        if canvas.editable[y, x]:
            owners[claim_ground(child, available) & canvas.editable] = number
    canvas.terrain[blocked & (owners > 0)] = FLOOR
    return owners


def _tile(demands: Demands, cell: Cell) -> Cell:
    return cell[0] // demands.tiles.cells_per_tile, cell[1] // demands.tiles.cells_per_tile


def _solve(demands: Demands, planned: Mask, seed: int) -> Grid:
    """Nearly every plan can be met as it stands, so the means to loosen one are made only on need."""
    planned = _within_limits(demands, planned)
    with suppress(Unsatisfiable, BudgetExceeded):
        return solve(demands.tiles, *demands.size, seed=seed, pins=demands.pins, allowed=planned)
    return solve_to_plan(
        demands.tiles, planned, seed=seed, pins=demands.pins, context=Context(), permitted=_permitted(demands)
    )


def _permitted(demands: Demands) -> Mask:
    """Where no drawing of a stair fits, any other tile may stand, and the stair is cut into it."""
    permitted = _within_limits(demands, np.ones((*demands.size[::-1], len(demands.tiles.tiles)), bool))
    permitted[~permitted.any(axis=2)] = True
    return permitted


def _within_limits(demands: Demands, allowed: Mask) -> Mask:
    """Narrow `allowed`: no way leaves the map, stairs stand only where they must, and old tiles stay."""
    shapes, wanted = shapes_of(demands.tiles), {}
    shapes.enclose(allowed)
    for name, cell in demands.stairs.items():
        x, y = _tile(demands, cell)
        if shapes.stairs[name].any():
            wanted[y, x] = allowed[y, x] & shapes.stairs[name]
    for drawn in shapes.stairs.values():
        allowed[..., drawn] = False
    for tile, choice in wanted.items():
        allowed[tile] = choice
    if old := demands.old:
        allowed[old.fixed] = old.grid[old.fixed][:, None] == np.arange(allowed.shape[2])
    return allowed


def _sketch(demands: Demands, seed: int) -> Grid:
    """Any grid that keeps the pins, which tells which way their tiles face."""
    try:
        return solve(demands.tiles, *demands.size, seed=seed, pins=demands.pins, allowed=_permitted(demands))
    except Unsatisfiable as error:
        # Pins that clash with each other say so themselves.
        solve(demands.tiles, *demands.size, seed=seed, pins=demands.pins)
        stairs = " and ".join("{},{}".format(*_tile(demands, cell)) for cell in demands.stairs.values())
        limits = f"no way may leave the map, and the stairs stay at {stairs}"
        limits += ", as do the tiles outside the region" * bool(demands.old)
        raise Unsatisfiable(f"{error} On a level, {limits}.", **error.details) from None


def _make_whole(canvas: Canvas, demands: Demands) -> None:
    """Set the stairs, clear the kept children's squares, and dig whatever ways the tiles left out."""
    for name, (x, y) in demands.stairs.items():
        if canvas.pinned[y, x] and canvas.terrain[y, x] != CODE[name]:
            raise CannotFit(
                f"A pin covers the tile {','.join(map(str, _tile(demands, (x, y))))}, where this level's"
                f" {name} must stay. Move the pin."
            )
        canvas.terrain[canvas.terrain == CODE[name]] = FLOOR
        canvas.terrain[y, x] = CODE[name]
    for child, (x, y) in demands.standing:
        if canvas.legend.walkable[canvas.terrain[y, x]]:
            continue
        if canvas.pinned[y, x] or not canvas.editable[y, x]:
            raise CannotFit(
                f"{child.name} must be kept at {x},{y}, but a pin or the old map makes that square solid."
                " Move one of them.",
                kept=child.name,
            )
        canvas.terrain[y, x] = FLOOR
    diggable = np.zeros(canvas.terrain.shape, bool)
    diggable[1:-1, 1:-1] = True
    if demands.old:
        diggable &= ~dilated(demands.old.hidden)
    mend(canvas, [*demands.stairs.values(), *(cell for _, cell in demands.standing)], diggable)
    unhang_stray_doors(canvas)
