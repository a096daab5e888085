"""Reads from a map what lies around one of its places."""

from collections.abc import Mapping, Sequence
from typing import Any

from generators.catalog.biomes import water_names
from generators.compass import OPPOSITE, STEPS, WORDS, Side
from generators.contract import Surroundings
from generators.map_view import MapView

Cell = tuple[int, int]
_CLIMATE_REACH = 40


def survey(data: Mapping[str, Any] | None, map_x: float | None, map_y: float | None) -> Surroundings | None:
    """The ground, climate, roads and water at a position of a stored map. None if there is no such cell."""
    if data is None or map_x is None or map_y is None:
        return None
    view, x, y = MapView(data), int(map_x), int(map_y)
    if not view.contains(x, y):
        return None
    ways = (road.points for road in view.roads if road.kind != "sea")
    road_sides = {side for points in ways for side in _sides_of_line(points, (x, y))}
    return Surroundings(
        terrain=view.terrain_at(x, y).name,
        height=view.height_at(x, y),
        slope=(_slope(view, x, y, 1, 0), _slope(view, x, y, 0, 1)),
        roads=tuple(side for side in STEPS if side in road_sides),
        river=_river_sides(view, (x, y)),
        sea=_water_sides(view, (x, y), water_names(inland=False)),
        lake=_water_sides(view, (x, y), water_names(inland=True)),
        biome=biome.name if (biome := view.biome_at(x, y)) else _own_biome(view),
        climate=_climate(view, x, y),
        bay=any(
            area.holds((x + dx, y + dy))
            for area in view.named_areas
            if area.type == "bay"
            for dx, dy in WORDS.values()
        ),
    )


def _own_biome(view: MapView) -> str:
    """The biome in which the whole of a town, a district or a battle map lies, if it says so."""
    return str(view.extra.get("biome", ""))


def _climate(view: MapView, x: int, y: int) -> str:
    """The climate of the nearest biome that occurs in only one, searching in the eight directions."""
    for reach in range(_CLIMATE_REACH if view.biomes else 0):
        for dx, dy in WORDS.values():
            biome = view.biome_at(*_clamped(view, x + reach * dx, y + reach * dy))
            if biome and biome.climate:
                return biome.climate
    return Surroundings.climate


def _clamped(view: MapView, x: int, y: int) -> Cell:
    return min(max(x, 0), view.width - 1), min(max(y, 0), view.height - 1)


def _slope(view: MapView, x: int, y: int, dx: int, dy: int) -> float:
    """Rise over run between the cell's two neighbours along dx, dy. The sea counts as 0 m."""
    behind, ahead = (max(view.height_at(*_clamped(view, x + way * dx, y + way * dy)), 0) for way in (-1, 1))
    return round((ahead - behind) / (2 * view.cell_size_m), 4)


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


def _river_sides(view: MapView, here: Cell) -> tuple[Side, ...]:
    """The sides by which a river enters and leaves the cell, or none."""
    courses = [sides for river in view.rivers if any(sides := _sides_of_line(river.points, here))]
    if not courses:
        return ()
    # At a confluence, the river that flows on is the main one.
    enters, leaves = max(courses, key=lambda sides: (sides[1] is not None, sides[0] is not None))
    leaves = leaves or OPPOSITE[enters or "north"]
    return (enters if enters and enters != leaves else OPPOSITE[leaves], leaves)


def _water_sides(view: MapView, here: Cell, names: list[str]) -> tuple[Side, ...]:
    """The sides that touch the water. Water that touches only a corner counts as north or south."""

    def is_water(dx: int, dy: int) -> bool:
        return view.terrain_at(*_clamped(view, here[0] + dx, here[1] + dy)).name in names

    sides = tuple(side for side, step in STEPS.items() if is_water(*step))
    corners = (side for side, (_, dy) in STEPS.items() if dy and (is_water(-1, dy) or is_water(1, dy)))
    return sides or tuple(corners)
