"""The commands that find ways and look at the cells of a map, and those that change edges."""

from pathlib import Path
from typing import Annotated, Any

import typer

from cli import travel_text
from cli.flags import read_options
from cli.formatters import count, line, route_text
from cli.runtime import Shell, command
from locations import arguments as args
from locations.arguments import travel
from locations.arguments.signatures import Help
from locations.values import duration

Miles = Annotated[bool, Help("Print distances in miles and feet.")]


def _keywords(given: travel.Path) -> dict[str, Any]:
    """The keywords for `Tree`. A mode that names a JSON or TOML file is read from it."""
    is_file = given.mode.lower().endswith((".json", ".toml"))
    return given.keywords() | ({"mode": read_options(Path(given.mode))} if is_file else {})


@command()
def route(
    shell: Shell,
    start: travel.Start,
    end: travel.End,
    given: travel.Route,
    by_day: Annotated[bool, Help("List the days, with each night's stop.")] = False,
    after: Annotated[travel.Elapsed, Help("Say only where one is after so many hours.", "HOURS")]
    | None = None,
    miles: Miles = False,
    players: args.Players = False,
) -> None:
    """Find the fastest way between two locations or cells."""
    if by_day and after is not None:
        raise typer.BadParameter("give either --by-day or --after", param_hint="--after")
    with shell.tree(players) as tree:
        found = tree.route(start, end, **_keywords(given))
        if after is not None:
            at = tree.position_at(found, after)
            shell.answer(at.as_json(), f"{tree.get(at.location_id).address}@{travel_text.cell_text(at)}")
        elif by_day:
            days = tree.itinerary(found)
            shell.answer([each.as_json() for each in days], travel_text.itinerary_text(found, days, miles))
        else:
            shell.answer(found.as_json(), route_text(found, miles))


@command()
def near(
    shell: Shell,
    ref: args.Ref,
    given: travel.Near,
    hours: args.MaxHours = 8,
    limit: Annotated[int, Help("Only the nearest so many.", "N"), typer.Option(min=1)] | None = None,
    players: args.Players = False,
) -> None:
    """List what lies within so many hours."""
    with shell.tree(players) as tree:
        found = tree.near(ref, hours, limit=limit, **_keywords(given))
    text = "\n".join(f"{duration(each.hours):>11}  {line(each.location)}" for each in found)
    shell.answer([each.as_json() for each in found], text or f"Nothing lies within {duration(hours)}.")


@command()
def exits(shell: Shell, ref: args.Ref, players: args.Players = False) -> None:
    """List the ways on from a place, with their directions."""
    with shell.tree(players) as tree:
        found = tree.exits(ref)
    text = "\n".join(map(travel_text.exit_line, found))
    shell.answer([each.as_json() for each in found], text or f"No open way leads on from {ref}.")


@command()
def ground(shell: Shell, ref: args.Ref, cell: travel.Cell, players: args.Players = False) -> None:
    """Say what lies in one cell of a location's map."""
    with shell.tree(players) as tree:
        found = tree.ground(ref, *cell)
    shell.answer(found.as_json(), travel_text.ground_text(found))


@command()
def path(
    shell: Shell,
    ref: args.Ref,
    start: Annotated[travel.Cell, Help("The first cell.", "X,Y")],
    end: Annotated[travel.Cell, Help("The last cell.", "X,Y")],
    given: travel.Path,
    miles: Miles = False,
    players: args.Players = False,
) -> None:
    """Find the fastest way between two cells of one map."""
    with shell.tree(players) as tree:
        found = tree.path(ref, start, end, **_keywords(given))
    shell.answer(found.as_json(), travel_text.path_text(found, miles))


@command()
def visible(
    shell: Shell,
    ref: args.Ref,
    cell: travel.Cell,
    radius: travel.Radius | None = None,
    players: args.Players = False,
) -> None:
    """List the cells in sight of one."""
    with shell.tree(players) as tree:
        found = tree.visible(ref, cell, radius)
    shell.answer(sorted(found), travel_text.cells_text(found))


@command()
def link(
    shell: Shell,
    start: args.Start,
    end: args.End,
    given: args.Link,
    distance_m: args.Distance | None = None,
    revision: args.Revision | None = None,
) -> None:
    """Join any two locations, both ways."""
    with shell.tree() as tree:
        edges = tree.link(start, end, distance_m=distance_m, revision=revision, **vars(given))
    text = f"Linked {start} to {end}, {'one way' if given.one_way else 'both ways'}: {duration(given.hours)}."
    shell.answer([each.as_json() for each in edges], text)


@command()
def unlink(shell: Shell, start: args.Start, end: args.End, given: args.Unlink) -> None:
    """Remove the edges between two locations."""
    with shell.tree() as tree:
        removed = tree.unlink(start, end, **vars(given))
    shell.answer({"removed": removed}, f"Removed {count(removed, 'edge')}.")


@command()
def close(
    shell: Shell,
    start: args.Start,
    end: Annotated[args.End, Help("Default: every edge of FROM.", "[TO]"), typer.Argument()] | None = None,
    reopen: Annotated[bool, Help("Open them again.")] = False,
    one_way: args.OneWay = False,
) -> None:
    """Close a bridge or a road to travel, or reopen it."""
    with shell.tree() as tree:
        edges = tree.set_closed(start, end, closed=not reopen, one_way=one_way)
    verb = "Reopened" if reopen else "Closed"
    shell.answer([each.as_json() for each in edges], f"{verb} {count(len(edges), 'edge')}.")
