"""Lays out a level: plans its rooms, solves tiles that fit the plan, and connects all open ground."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from generators.catalog.themes import Theme
from generators.contract import Context, Kept
from generators.errors import CannotFit
from generators.grids.masks import dilated, rim
from generators.grids.noise import FULL, white_noise
from generators.seeds import Stream
from generators.sites.canvas import FLOOR, Canvas, pinned_tiles
from generators.sites.connectivity import connect_open_ground, remove_stray_doors
from generators.sites.dungeon.layout.tile_shapes import STYLES, choose_styles, shapes_of, widen_plots
from generators.sites.dungeon.options import RoomRequest
from generators.sites.dungeon.plan import fixed_tiles
from generators.sites.dungeon.plan.first_rooms import add_first_rooms
from generators.sites.dungeon.plan.planner import add_secret_rooms, fill_plan
from generators.sites.dungeon.plan.tile_plan import PLOT_COUNT, ROOM, STAIRS, TilePlan, new_plan
from generators.sites.dungeon.previous_map import PreviousLevel
from generators.sites.legend import CODE, Cell, Grid, Mask
from generators.sites.rerolls import claim_ground, clear_kept_squares, placed
from generators.sites.tile_solver import solve_to_plan
from generators.wfc import BudgetExceeded, Pin, TileSet, Unsatisfiable, solve


@dataclass(frozen=True)
class LevelSpec:
    """The inputs of a level's layout."""

    tiles: TileSet
    size: tuple[int, int]
    theme: Theme
    stairs: dict[str, Cell]
    """The squares of `stairs_up` and, above the last level, of `stairs_down`."""
    pins: Sequence[Pin] = ()
    secrets: bool = True
    kept: Sequence[Kept] = ()
    old: PreviousLevel | None = None
    requests: Sequence[RoomRequest] = ()
    """The rooms that were asked for, without those that are kept."""
    locks: int = 0

    @property
    def standing(self) -> list[tuple[Kept, Cell]]:
        """The kept children that have a square."""
        return list(placed(self.kept))


@dataclass(frozen=True)
class LevelLayout:
    plan: TilePlan
    styles: Grid
    grid: Grid
    canvas: Canvas
    kept_ground: Grid
    """The squares that the kept rooms had, with a number from 1 for each room."""


def lay_out(spec: LevelSpec, seed: int) -> LevelLayout:
    """Returns a layout in which the stairs, the kept children and all open ground are connected."""
    tiles, (width, height), old = spec.tiles, spec.size, spec.old
    shapes, random = shapes_of(tiles), Stream(seed, "layout")
    rooms = [pin for pin in spec.pins if fixed_tiles.asks_for_a_room(pin, tiles, shapes)]
    exact = [pin for pin in spec.pins if pin not in rooms]
    plan = new_plan(width, height, seed)
    given = pinned_tiles(exact, (height, width)) | (old.fixed if old else False)
    if spec.pins or old:
        fixed_tiles.fix_tiles(plan, shapes, _solve_pins(spec, seed), given)
    stairs = {name: plan.add((*_tile(spec, cell), 1, 1), STAIRS) for name, cell in spec.stairs.items()}
    for pin in rooms:
        fixed_tiles.reserve_room(plan, pin.area(width, height))
    kept_styles = fixed_tiles.reserve_kept(plan, spec.kept, tiles.cells_per_tile, spec.secrets)
    if given.any():
        fixed_tiles.continue_corridors(plan, given, random)
    rules = spec.theme.plan
    entrance = _tile(spec, spec.stairs["stairs_up"])
    sized = add_first_rooms(plan, rules, stairs, spec.requests, entrance, random)
    kept_styles |= dict.fromkeys(sized, STYLES.index("square"))
    fill_plan(plan, rules, int((~given).sum()), random)
    if spec.secrets:
        unplaced = sum(each.secret and each.kind == "room" and each.map_x is None for each in spec.kept)
        add_secret_rooms(plan, unplaced, int(old is None), random)

    plots = plan.plots[: max(1, plan.counters[PLOT_COUNT])]
    loose = white_noise(seed, "slack", (1, len(plots)))[0] * 100 < rules.irregular * FULL
    loose &= (plots["role"] == ROOM) & (plots["twin"] < 0)
    loose[list(kept_styles)] = False
    widen_plots(plan, loose)
    styles = choose_styles(plan, shapes, loose, kept_styles, seed)
    grid = _solve(spec, shapes.fitting(plan, styles), seed)
    canvas = Canvas.painted(tiles, grid, exact)
    if old:
        old.restore(canvas)
    kept_ground = _clear_kept_ground(canvas, spec)
    _connect(canvas, spec)
    return LevelLayout(plan, styles, grid, canvas, kept_ground)


def _clear_kept_ground(canvas: Canvas, spec: LevelSpec) -> Grid:
    """Opens every square that a kept room had, and returns a grid that numbers those rooms from 1."""
    blocked = canvas.solid | canvas.doors()
    available = ~(blocked & canvas.pinned)
    available[[0, -1]] &= ~blocked[[0, -1]]
    available[:, [0, -1]] &= ~blocked[:, [0, -1]]
    owners = np.zeros_like(canvas.terrain)
    for number, (child, (x, y)) in enumerate(spec.standing, 1):
        if canvas.editable[y, x]:
            owners[claim_ground(child, available) & canvas.editable] = number
    canvas.terrain[blocked & (owners > 0)] = FLOOR
    return owners


def _tile(spec: LevelSpec, cell: Cell) -> Cell:
    return cell[0] // spec.tiles.cells_per_tile, cell[1] // spec.tiles.cells_per_tile


def _solve(spec: LevelSpec, planned: Mask, seed: int) -> Grid:
    """Solves the plan. Nearly every plan has a solution, so the relaxed mask is built only on failure."""
    planned = _within_limits(spec, planned)
    with suppress(Unsatisfiable, BudgetExceeded):
        return solve(spec.tiles, *spec.size, seed=seed, pins=spec.pins, allowed=planned)
    return solve_to_plan(
        spec.tiles, planned, seed=seed, pins=spec.pins, context=Context(), permitted=_permitted(spec)
    )


def _permitted(spec: LevelSpec) -> Mask:
    """The tiles that may stand in each cell whatever the plan. Where no stair tile fits, any tile may."""
    permitted = _within_limits(spec, np.ones((*spec.size[::-1], len(spec.tiles.tiles)), bool))
    permitted[~permitted.any(axis=2)] = True
    return permitted


def _within_limits(spec: LevelSpec, allowed: Mask) -> Mask:
    """Narrows `allowed` so that nothing opens off the map, stairs stay in place, and old tiles remain."""
    shapes, wanted = shapes_of(spec.tiles), {}
    shapes.enclose(allowed)
    for name, cell in spec.stairs.items():
        x, y = _tile(spec, cell)
        if shapes.stairs[name].any():
            wanted[y, x] = allowed[y, x] & shapes.stairs[name]
    for drawn in shapes.stairs.values():
        allowed[..., drawn] = False
    for tile, choice in wanted.items():
        allowed[tile] = choice
    if old := spec.old:
        allowed[old.fixed] = old.grid[old.fixed][:, None] == np.arange(allowed.shape[2])
    return allowed


def _solve_pins(spec: LevelSpec, seed: int) -> Grid:
    """Any solution that keeps the pins. The planner reads from it which way the pinned tiles face."""
    try:
        return solve(spec.tiles, *spec.size, seed=seed, pins=spec.pins, allowed=_permitted(spec))
    except Unsatisfiable as error:
        # Pins that clash with each other say so themselves.
        solve(spec.tiles, *spec.size, seed=seed, pins=spec.pins)
        stairs = " and ".join("{},{}".format(*_tile(spec, cell)) for cell in spec.stairs.values())
        limits = f"no way may leave the map, and the stairs stay at {stairs}"
        limits += ", as do the tiles outside the region" * bool(spec.old)
        raise Unsatisfiable(f"{error} On a level, {limits}.", **error.details) from None


def _connect(canvas: Canvas, spec: LevelSpec) -> None:
    """Sets the stairs, clears the kept children's squares, and digs any connections that are missing."""
    for name, (x, y) in spec.stairs.items():
        if canvas.pinned[y, x] and canvas.terrain[y, x] != CODE[name]:
            raise CannotFit(
                f"A pin covers the tile {','.join(map(str, _tile(spec, (x, y))))}, where this level's"
                f" {name} must stay. Move the pin."
            )
        canvas.terrain[canvas.terrain == CODE[name]] = FLOOR
        canvas.terrain[y, x] = CODE[name]
    clear_kept_squares(canvas, spec.kept, FLOOR)
    diggable = ~rim(canvas.terrain.shape)
    if spec.old:
        diggable &= ~dilated(spec.old.hidden)
    connect_open_ground(canvas, [*spec.stairs.values(), *(cell for _, cell in spec.standing)], diggable)
    remove_stray_doors(canvas)
