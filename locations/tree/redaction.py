"""The players' copy of a map, in which nothing gives a secret away."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from generators.compass import STEPS
from locations.tree.frames import area_holds
from locations.values import JUNCTION, Location

Cell = tuple[int, int]

# A building or district stays on the map when its location is secret, and only loses its name.
_WALLED_OFF = "room"
_PUBLIC = """format width height cell_size_m heightfield moisture terrain
    rivers lakes ranges roads crossings areas theme"""
# The outlines of a town's streets and houses show no more than its cells do.
_OUTLINES = {"drawing", "origin"}
_WALL = {"name": "wall", "walkable": False, "opaque": True, "color": "#333333", "speed": 0}


def redact(
    data: Mapping[str, Any],
    shown: Sequence[Location],
    hidden: Sequence[Location],
    secret_ways: Collection[frozenset[Cell]],
) -> dict[str, Any]:
    """The map without its hidden places, nor the roads that join each pair of cells in `secret_ways`."""
    public = {key: data[key] for key in _PUBLIC.split() if key in data}
    if data.get("theme") in ("town", "district") and (extra := _OUTLINES & data.get("extra", {}).keys()):
        public["extra"] = {key: data["extra"][key] for key in sorted(extra)}
    if "roads" in data:
        public["roads"] = _public_roads(data["roads"], shown, hidden, secret_ways)
        gone = {each.cell for each in hidden} | (_cells_of(data["roads"]) - _cells_of(public["roads"]))
        if "crossings" in data:
            public["crossings"] = [each for each in data["crossings"] if (each["x"], each["y"]) not in gone]
    solid, rock = _hidden_cells(data, shown, hidden)
    public["terrain"] = _walled(data["terrain"], solid, rock)
    if "areas" in data:
        public["areas"] = [area for area in data["areas"] if not solid.issuperset(_ground(area))]
    return public


def _cells_of(roads: Iterable[Mapping[str, Any]]) -> set[Cell]:
    return {(x, y) for road in roads for x, y in road["points"]}


def _ends(road: Mapping[str, Any]) -> frozenset[Cell]:
    return frozenset((x, y) for x, y in (road["points"][0], road["points"][-1]))


def _public_roads(
    roads: list[dict[str, Any]],
    shown: Sequence[Location],
    hidden: Sequence[Location],
    secret_ways: Collection[frozenset[Cell]],
) -> list[dict[str, Any]]:
    """Cut each spur to a hidden place back to the last place that players know. Through roads stay."""
    kept = [road for road in roads if _ends(road) not in secret_ways]
    known = {each.cell for each in shown if each.kind not in (JUNCTION, "bridge", "ford")}
    loose = {each.cell for each in hidden} | {cell for way in secret_ways for cell in way}
    while True:
        meeting = Counter(cell for road in kept for cell in _ends(road))
        dead_ends = {cell for cell in loose - known if cell and meeting[cell] == 1}
        if not dead_ends:
            return kept
        loose |= {cell for road in kept if _ends(road) & dead_ends for cell in _ends(road)}
        kept = [road for road in kept if not _ends(road) & dead_ends]


def _ground(area: Mapping[str, Any]) -> set[Cell]:
    return {(x + dx, y + dy) for x, y, w, h in area["rects"] for dy in range(h) for dx in range(w)}


def _hidden_cells(
    data: Mapping[str, Any], shown: Sequence[Location], hidden: Sequence[Location]
) -> tuple[set[Cell], str]:
    """Secret doors, secret rooms, all that is reached only through them, and the terrain to show there."""
    names = [entry["name"] for entry in data["terrain"]["legend"]]
    rooms = [each.cell for each in hidden if each.kind == _WALLED_OFF]
    if not rooms and "secret_door" not in names:
        return set(), "wall"
    terrain = {
        (x, y): names[index] for y, row in enumerate(data["terrain"]["grid"]) for x, index in enumerate(row)
    }
    barred = {cell for cell, name in terrain.items() if name == "secret_door"}
    for area in data.get("areas", ()):
        if area["kind"] == _WALLED_OFF and any(area_holds(area, cell) for cell in rooms):
            barred |= _ground(area)
    rock = _rock(data["terrain"])
    ground = {cell for cell, name in terrain.items() if name not in rock}
    open_ground = ground - barred
    starts = {each.cell for each in shown if each.cell and each.kind != JUNCTION}
    starts |= {cell for cell, name in terrain.items() if name == "stairs_up"}
    seen = _flood(starts & open_ground, open_ground) or _largest_piece(open_ground)
    solid = _flood(barred, ground - seen)
    # A door that now opens on solid wall would point at the secret.
    solid |= {cell for cell in seen if terrain[cell] == "door" and solid.intersection(_beside(cell))}
    return solid, rock[0] if rock else "wall"


def _rock(terrain: Mapping[str, Any]) -> list[str]:
    """What parts rooms: `wall`, then the commonest solid terrain, since a plugin may have its own word."""
    counts = Counter(chain.from_iterable(terrain["grid"]))
    used = [terrain["legend"][index] for index, _ in counts.most_common()]
    solid = [entry["name"] for entry in used if entry["opaque"] and not entry["walkable"]]
    return [entry["name"] for entry in used if entry["name"] == "wall"] + solid[:1]


def _beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in STEPS.values()]


def _flood(starts: set[Cell], within: set[Cell]) -> set[Cell]:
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


def _walled(terrain: Mapping[str, Any], solid: set[Cell], rock: str) -> dict[str, Any]:
    """The terrain with these cells as rock, and a legend of only what is left to see."""
    legend, grid = list(terrain["legend"]), [list(row) for row in terrain["grid"]]
    legend.append(_WALL)

    wall = [entry["name"] for entry in legend].index(rock)
    for x, y in solid:
        grid[y][x] = wall
    used = sorted(set().union(*grid))
    renumbered = {old: new for new, old in enumerate(used)}
    return {
        "legend": [legend[old] for old in used],
        "grid": [[renumbered[old] for old in row] for row in grid],
    }
