"""`ground` beside a primary-key read, `path` and `visible` beside python-tcod, and routes off the roads."""

import random
import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import psycopg
import tcod.constants
import tcod.map
import tcod.path

from benchmarks.databases import new_database, scratch_server
from benchmarks.measure import race, table
from generators.grids.field_of_view import CLEAR, SOLID, shadowcast
from generators.map_view import MapView
from locations import Location, NoRoute, Tree
from locations.db.engines import open_database
from locations.db.sql import Sql
from locations.travel.ends import End
from locations.travel.paths import path_across
from locations.travel.rules import make_rules
from locations.travel.sight import visible_cells
from locations.travel.surveys import Survey
from locations.values import Cell

RUNS = 200
_BY_KEY = f"SELECT {', '.join(Location._fields)} FROM locations WHERE id = %s"
_IN_A_ROW = 10

Row = tuple[object, ...]


def _timed(**rivals: Callable[[int], Any]) -> dict[str, float]:
    return race(rivals, RUNS, time.perf_counter)


def _micro(seconds: float) -> str:
    return f"{seconds * 1e6:,.0f} µs"


def _standing_cells(view: MapView) -> list[Cell]:
    ys, xs = np.array([each.walkable for each in view.legend])[view.terrain_array].nonzero()
    return random.Random(1).choices(list(zip(xs.tolist(), ys.tolist(), strict=True)), k=RUNS + 1)


def _ground(tree: Tree, raw: psycopg.Connection[Any], frame: Location) -> Row:
    cells = _standing_cells(tree.sheet(frame).view)
    times = _timed(
        ours=lambda run: [tree.ground(frame.id, *cells[run - n]) for n in range(_IN_A_ROW)],
        get=lambda _: [tree.get(frame.id) for _ in range(_IN_A_ROW)],
        raw=lambda _: [raw.execute(_BY_KEY, [frame.id], prepare=True).fetchall() for _ in range(_IN_A_ROW)],
    )
    ours = times["ours"]
    return frame.kind, _micro(ours / _IN_A_ROW), f"{ours / times['get']:.1f}", f"{ours / times['raw']:.1f}"


def _path(tree: Tree, sql: Sql, frame: Location) -> Row:
    """The peer is the faster of tcod's two A* searches, on the same speeds. It knows no slopes or corners."""
    rules = make_rules(sql, [End(frame)], off_road=True)
    survey = Survey(sql, rules, frame.id)
    view = survey.land.view
    cells = _standing_cells(view)
    pairs = [pair for pair in pairwise(cells) if path_across(rules, survey, b"", *pair)]
    pairs = random.Random(1).choices(pairs, k=RUNS)
    costs = [round(10 / each.speed) if each.walkable and each.speed else 0 for each in view.legend]
    grid = np.array(costs, np.int16)[view.terrain_array].T.copy()
    old, graph = tcod.path.AStar(grid, 2**0.5), tcod.path.SimpleGraph(cost=grid, cardinal=70, diagonal=99)

    def pathfinder(run: int) -> object:
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(pairs[run][0])
        return finder.path_to(pairs[run][1]).tolist()

    times = _timed(
        ours=lambda run: path_across(rules, survey, b"", *pairs[run]),
        astar=lambda run: old.get_path(*pairs[run][0], *pairs[run][1]),
        pathfinder=pathfinder,
    )
    call = _timed(call=lambda run: tree.path(frame.id, *pairs[run]))["call"]
    ours, peer = times["ours"], min(times["astar"], times["pathfinder"])
    return f"{frame.kind} {view.width}×{view.height}", _micro(ours), f"{ours / peer:.2f}×", _micro(call)


def _visible(tree: Tree, frame: Location) -> Row:
    view = tree.sheet(frame).view
    cells = _standing_cells(view)
    clear = ~np.array([each.opaque for each in view.legend])[view.terrain_array]

    def mask(run: int) -> Any:
        algorithm = tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        return tcod.map.compute_fov(clear, cells[run][::-1], algorithm=algorithm)

    def as_set(run: int) -> set[Cell]:
        ys, xs = mask(run).nonzero()
        return set(zip(xs.tolist(), ys.tolist(), strict=True))

    opacities = np.where(clear, CLEAR, SOLID).astype(np.uint8)
    bare = _timed(ours=lambda run: shadowcast(opacities, *cells[run], np.inf), peer=mask)
    times = _timed(ours=lambda run: visible_cells(view, cells[run]), peer=as_set)
    call = _timed(call=lambda run: tree.visible(frame.id, cells[run]))["call"]
    ratios = (f"{each['ours'] / each['peer']:.2f}×" for each in (times, bare))
    return f"{frame.kind} {view.width}×{view.height}", _micro(times["ours"]), *ratios, _micro(call)


def _routes(tree: Tree, world: Location) -> Iterator[Row]:
    places, chance = [each.id for each in tree.children(world) if each.kind != "junction"], random.Random(1)
    pairs = [chance.sample(places, 2) for _ in range(RUNS)]

    def router(**options: Any) -> Callable[[int], object]:
        def route(run: int) -> object:
            try:
                return tree.route(*pairs[run], **options)
            except NoRoute:
                return None

        return route

    modes = {mode: router(mode=mode, off_road=True) for mode in ("foot", "horse", "cart", "fly")}
    times = _timed(road=router(), **modes)
    return ((mode, _micro(times[mode]), f"{times[mode] / times['road']:.1f}×") for mode in modes)


def main() -> None:
    with scratch_server() as server:
        engine = open_database(url := new_database(server, "travel")).engine
        maker = Tree(engine)
        world = maker.generate("world", name="Aldor", seed=4)
        level = maker.children(maker.generate("dungeon", under=world, seed=2, options={"levels": 2}))[0]
        town = maker.ensure_map(maker.descendants(world, kind="town")[0])
        maps = (world, town, maker.ensure_map(level))
        with engine.connect() as held, psycopg.connect(url, autocommit=True) as raw:
            raw.execute("VACUUM ANALYZE")
            raw.autocommit = False
            tree, sql = Tree(held), Sql(held, None)
            table(
                "`ground`, on a held connection",
                ("Map", "Time", "In calls of `get`", "In raw primary-key reads"),
                [_ground(tree, raw, each) for each in maps],
            )
            table(
                "`path` between random cells of a loaded map",
                ("Map", "Search", "Time to tcod", "Whole call"),
                [_path(tree, sql, each) for each in maps],
            )
            table(
                "`visible` from random cells of a loaded map",
                ("Map", "Search", "Time to tcod, both as sets", "Both as arrays", "Whole call"),
                [_visible(tree, each) for each in maps],
            )
            columns = ("Mode", "Time", "Time to a road route")
            table(
                "Routes off the roads, between random places of a default world",
                columns,
                _routes(tree, world),
            )
        engine.dispose()


if __name__ == "__main__":
    main()
