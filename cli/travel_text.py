"""Itineraries, exits and the cells of a map as text."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from cli.formatters import count, distance, line, route_totals
from locations.values import Cell, Day, Exit, Ground, Path, Position, Route, duration


def cell_text(position: Position) -> str:
    return "{},{}".format(*position.cell)


def itinerary_text(route: Route, days: Sequence[Day], miles: bool) -> str:
    lines = [route_totals(route, miles)]
    for day in days:
        length = f", {distance(day.distance_m, miles)}" if day.distance_m else ""
        passed = [each.name for each in day.passed if day.towards or each.id != route.end.id]
        by = f" By {', '.join(passed)}." if passed else ""
        at = f" at {cell_text(day.position)}" if day.position else ""
        end = (
            f"Night{at}, on the way to {day.towards.name}."
            if day.towards
            else f"Arrives at {route.end.name}."
        )
        lines.append(f"  Day {day.number}: {duration(day.hours)}{length}.{by} {end}")
    return "\n".join(lines)


def exit_line(way: Exit) -> str:
    marks = ["secret"] * way.edge.secret + [f"needs {way.edge.requires}"] * bool(way.edge.requires)
    hours = "" if way.hours is None else duration(way.hours)
    where = f"{way.to.name} ({way.to.kind})  {way.to.address}" if way.to else "unexplored"
    return "  ".join([f"{way.direction or '':<10}", f"{way.edge.kind:<8}", f"{hours:>10}", where, *marks])


def ground_text(ground: Ground) -> str:
    facts = [ground.terrain, *["not walkable"] * (not ground.walkable), *["blocks sight"] * ground.opaque]
    facts += [] if ground.height is None else [f"{ground.height} m"]
    lines = {"Terrain": ", ".join(facts), "Biome": ground.biome, "Realm": ground.realm}
    lines["Place"] = ground.location and line(ground.location)
    return "\n".join(f"{label}: {text}" for label, text in lines.items() if text)


def path_text(path: Path, miles: bool) -> str:
    totals = (
        f"{count(len(path.cells) - 1, 'step')}, {duration(path.hours)}, {distance(path.distance_m, miles)}"
    )
    return totals + "\n" + " ".join(f"{x},{y}" for x, y in path.cells)


def cells_text(cells: Iterable[Cell]) -> str:
    """A line for each row, with its unbroken runs of cells."""
    ordered = sorted((y, x) for x, y in cells)
    lines = [count(len(ordered), "cell")]
    for y, row in groupby(ordered, lambda each: each[0]):
        runs = (
            [x for _, (_, x) in run] for _, run in groupby(enumerate(row), lambda each: each[1][1] - each[0])
        )
        lines.append(f"  y {y}: x " + ", ".join(f"{r[0]}-{r[-1]}" if r[1:] else str(r[0]) for r in runs))
    return "\n".join(lines)
