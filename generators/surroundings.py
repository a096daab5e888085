"""Reads from a map what lies around one of its places."""

from collections.abc import Mapping, Sequence
from typing import Any

from generators.compass import OPPOSITE, STEPS, Side
from generators.contract import Surroundings

Cell = tuple[int, int]


def survey(data: Mapping[str, Any] | None, map_x: float | None, map_y: float | None) -> Surroundings | None:
    """The surroundings of a position, or None without a map or a position on it."""
    if data is None or map_x is None or map_y is None:
        return None
    x, y = int(map_x), int(map_y)
    if not (0 <= x < data["width"] and 0 <= y < data["height"]):
        return None
    heights = data.get("heightfield")
    return Surroundings(
        terrain=_terrain(data, x, y),
        height=heights[y][x] if heights else 0,
        slope=(_slope(data, x, y, 1, 0), _slope(data, x, y, 0, 1)) if heights else (0.0, 0.0),
        roads=_road_sides(data, (x, y)),
        river=_river_sides(data, (x, y)),
        sea=_water_sides(data, (x, y), ("ocean", "coast")),
        lake=_water_sides(data, (x, y), ("lake",)),
    )


def _on_map(data: Mapping[str, Any], x: int, y: int) -> Cell:
    return min(max(x, 0), data["width"] - 1), min(max(y, 0), data["height"] - 1)


def _terrain(data: Mapping[str, Any], x: int, y: int) -> str:
    x, y = _on_map(data, x, y)
    name: str = data["terrain"]["legend"][data["terrain"]["grid"][y][x]]["name"]
    return name


def _slope(data: Mapping[str, Any], x: int, y: int, dx: int, dy: int) -> float:
    (x0, y0), (x1, y1) = _on_map(data, x - dx, y - dy), _on_map(data, x + dx, y + dy)
    rise = max(data["heightfield"][y1][x1], 0) - max(data["heightfield"][y0][x0], 0)
    return float(round(rise / (2 * data["cell_size_m"]), 4))


def _side(here: Cell, onward: Sequence[Sequence[int]]) -> Side | None:
    """The side by which a line leaves a cell. A diagonal first step leans the way that the line goes on."""
    if not onward:
        return None
    for x, y in onward[:4]:
        dx, dy = x - here[0], y - here[1]
        if abs(dx) != abs(dy):
            break
    east_west = abs(dx) > abs(dy)
    first_dx, first_dy = onward[0][0] - here[0], onward[0][1] - here[1]
    if first_dx and (east_west or not first_dy):
        return "east" if first_dx > 0 else "west"
    return "south" if first_dy > 0 else "north"


def _sides_of_line(points: list[list[int]], here: Cell) -> tuple[Side | None, Side | None]:
    """The sides towards a line's start and towards its end."""
    if list(here) not in points:
        return None, None
    index = points.index(list(here))
    return _side(here, points[:index][::-1]), _side(here, points[index + 1 :])


def _road_sides(data: Mapping[str, Any], here: Cell) -> tuple[Side, ...]:
    roads = (road["points"] for road in data.get("roads", ()) if road["kind"] != "sea")
    found = {side for points in roads for side in _sides_of_line(points, here)}
    return tuple(side for side in STEPS if side in found)


def _river_sides(data: Mapping[str, Any], here: Cell) -> tuple[Side, ...]:
    courses = [
        sides for river in data.get("rivers", ()) if any(sides := _sides_of_line(river["points"], here))
    ]
    if not courses:
        return ()
    # At a confluence, the river that flows on is the main one.
    enters, leaves = max(courses, key=lambda sides: (sides[1] is not None, sides[0] is not None))
    leaves = leaves or OPPOSITE[enters or "north"]
    return (enters if enters and enters != leaves else OPPOSITE[leaves], leaves)


def _water_sides(data: Mapping[str, Any], here: Cell, names: tuple[str, ...]) -> tuple[Side, ...]:
    """The sides that touch the water. Water that touches only a corner counts as north or south."""
    x, y = here
    sides = tuple(side for side, (dx, dy) in STEPS.items() if _terrain(data, x + dx, y + dy) in names)
    return sides or tuple(
        side
        for side, (_, dy) in STEPS.items()
        if dy and any(_terrain(data, x + dx, y + dy) in names for dx in (-1, 1))
    )
