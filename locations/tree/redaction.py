"""The players' copy of a map, in which nothing gives a secret away.

A flood fill from the public places finds the ground that players can reach. Secret doors, secret rooms and
all that lies behind them become rock. Then the passages that led only to those rooms are filled too, since a
dead end would point at them. A secret building or district stays on the map, and only loses its name.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, combinations
from typing import Any

from generators.compass import STEPS
from generators.map_view import LegendEntry, MapView
from locations.values import JUNCTION, ROOM, Cell, Location

_PUBLIC = """format width height cell_size_m heightfield moisture terrain biomes realms
    rivers lakes ranges roads crossings areas named_areas theme"""
# The outlines of a town's streets and houses show no more than its cells do.
_OUTLINES = {"drawing", "origin"}
_OPENINGS = ("door", "window")
WALL = LegendEntry("wall", walkable=False, opaque=True, color="#333333", speed=0)


def redact(view: MapView, shown: Sequence[Location], hidden: Sequence[Location]) -> dict[str, Any]:
    """The map without its hidden places. Its roads are the players' already: see `drawn_map`."""
    public = {key: view.data[key] for key in _PUBLIC.split() if key in view.data}
    if view.theme in ("town", "district") and (extra := _OUTLINES & view.extra.keys()):
        public["extra"] = {key: view.extra[key] for key in sorted(extra)}
        public["extra"] |= {"painted": painted} if (painted := openly_painted(view)) else {}
    if "landscape" in view.extra:
        public["extra"] = public.get("extra", {}) | {"landscape": view.extra["landscape"]}
    if view.realms:
        secret = {each.key for each in hidden if each.key}
        legend = [
            {fact: value for fact, value in realm.items() if fact != "capital" or value not in secret}
            for realm in view.data["realms"]["legend"]
        ]
        public["realms"] = view.data["realms"] | {"legend": legend}
    solid, rock = _hidden_cells(view, shown, hidden)
    public["terrain"] = _walled(view, solid, rock)
    if "areas" in public:
        public["areas"] = [area._asdict() for area in view.areas if not solid.issuperset(area.cells())]
    return public


def openly_painted(view: MapView) -> list[list[int]]:
    """The painted cells of a town or district, except secret doors, which the list would point at."""
    cells = ([x, y] for x, y in view.extra.get("painted", ()) if view.contains(x, y))
    return sorted(cell for cell in cells if view.terrain_at(*cell).name != "secret_door")


def _hidden_cells(
    view: MapView, shown: Sequence[Location], hidden: Sequence[Location]
) -> tuple[set[Cell], str]:
    """Secret doors, secret rooms, all that is reached only through them, and the terrain to show there."""
    names = [entry.name for entry in view.legend]
    rooms = [each.cell for each in hidden if each.kind == ROOM]
    if not rooms and "secret_door" not in names:
        return set(), "wall"
    terrain = {(x, y): names[index] for y, row in enumerate(view.grid) for x, index in enumerate(row)}
    barred = {cell for cell, name in terrain.items() if name == "secret_door"}
    secret_rooms: set[Cell] = set()
    known_rooms: set[Cell] = set()
    for area in view.areas:
        if area.kind == ROOM:
            is_secret = any(area.holds(cell) for cell in rooms)
            (secret_rooms if is_secret else known_rooms).update(area.cells())
    mouths = {near for cell in secret_rooms - barred for near in _beside(cell)}
    barred |= secret_rooms
    rock = _rock(view)
    ground = {cell for cell, name in terrain.items() if name not in rock}
    open_ground = ground - barred
    starts = {each.cell for each in shown if each.cell and each.kind != JUNCTION}
    starts |= {cell for cell, name in terrain.items() if name == "stairs_up"}
    seen = _flood(starts & open_ground, open_ground) or _largest_piece(open_ground)
    solid = _flood(barred, ground - seen)
    walkable = {entry.name for entry in view.legend if entry.walkable}
    goals = known_rooms | starts | {cell for cell in seen if terrain[cell] == "stairs_down"}
    goals = {cell for cell in goals & seen if terrain[cell] in walkable}
    passages = {cell for cell in seen - known_rooms - goals if terrain[cell] != "window"}
    while mouths := mouths & passages:
        passage = _flood({min(mouths)}, passages)
        passages -= passage
        # Ground that reaches the map's rim is the open air around a building.
        if all(near in terrain for cell in passage for near in _beside(cell)):
            floor = {cell for cell in passage if terrain[cell] in walkable}
            solid |= _stubs(passage, floor, mouths & passage, goals)
    # A door or a window that now opens on solid wall would point at the secret.
    solid |= {cell for cell in seen if terrain[cell] in _OPENINGS and solid.intersection(_beside(cell))}
    return solid, rock[0] if rock else "wall"


def _stubs(passage: set[Cell], floor: set[Cell], mouths: set[Cell], goals: set[Cell]) -> set[Cell]:
    """The part of a passage that leads to its mouths on a secret room, and not from one goal to another."""
    left = {near for cell in floor for near in _beside(cell)} & goals
    exits = []
    while left:
        exits.append(_flood({min(left)}, left))
        left -= exits[-1]
    needed = {cell for one, other in combinations(exits, 2) for cell in _shortest_walk(one, other, floor)}
    # A margin keeps a wide passage wide. In a narrow one it leaves a notch, which is then filled.
    margin = {(x + dx, y + dy) for x, y in needed for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    stubs = _flood(mouths - margin, passage - margin)
    rest = passage - stubs
    ends = [*mouths, *(near for cell in stubs for near in _beside(cell))]
    while ends:
        cell = ends.pop()
        onward = [near for near in _beside(cell) if near in rest or near in goals]
        if cell in rest and cell not in needed and len(onward) < 2:
            rest.remove(cell)
            ends += onward
    return passage - _flood(needed, rest)


def _shortest_walk(starts: set[Cell], ends: set[Cell], floor: set[Cell]) -> list[Cell]:
    """The floor cells of a shortest path from `starts` to `ends`, by breadth-first search, or none."""
    came_from: dict[Cell, Cell] = {}
    queue = sorted(starts)
    for cell in queue:
        for near in _beside(cell):
            if near in ends:
                walk = []
                while cell in came_from:
                    walk.append(cell)
                    cell = came_from[cell]
                return walk
            if near in floor and near not in came_from:
                came_from[near] = cell
                queue.append(near)
    return []


def _rock(view: MapView) -> list[str]:
    """The names of the terrain that separates rooms: `wall`, then the commonest solid one, as a plugin may
    have its own name for it.
    """
    counts = Counter(chain.from_iterable(view.grid))
    used = [view.legend[index] for index, _ in counts.most_common()]
    solid = [entry.name for entry in used if entry.opaque and not entry.walkable]
    return [entry.name for entry in used if entry.name == "wall"] + solid[:1]


def _beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in STEPS.values()]


def _flood(starts: set[Cell], within: set[Cell]) -> set[Cell]:
    """A flood fill from `starts` through the cells `within`."""
    reached, frontier = set(starts), starts
    while frontier:
        frontier = {near for cell in frontier for near in _beside(cell) if near in within} - reached
        reached |= frontier
    return reached


def _largest_piece(ground: set[Cell]) -> set[Cell]:
    largest: set[Cell] = set()
    left = set(ground)
    for cell in sorted(ground):
        if cell in left:
            piece = _flood({cell}, left)
            left -= piece
            largest = max(largest, piece, key=len)
    return largest


def _walled(view: MapView, solid: set[Cell], rock: str) -> dict[str, Any]:
    """The terrain with these cells as rock, and a legend of only what is left to see."""
    legend, grid = [*view.legend, WALL], [list(row) for row in view.grid]
    wall = [entry.name for entry in legend].index(rock)
    for x, y in solid:
        grid[y][x] = wall
    used = sorted(set().union(*grid))
    renumbered = {old: new for new, old in enumerate(used)}
    return {
        "legend": [legend[old].as_json() for old in used],
        "grid": [[renumbered[old] for old in row] for row in grid],
    }
