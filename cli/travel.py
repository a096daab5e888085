"""The commands `route` and `near`, and those that change edges."""

from typing import Annotated

import typer

from cli.formatters import count, line, route_text
from cli.runtime import Shell, command
from locations import arguments as args
from locations.arguments.signatures import Help
from locations.values import duration


@command()
def route(
    shell: Shell, start: args.Start, end: args.End, given: args.Route, players: args.Players = False
) -> None:
    """Find the fastest way between two locations."""
    with shell.tree(players) as tree:
        found = tree.route(start, end, **vars(given))
    shell.answer(found.as_json(), route_text(found))


@command()
def near(
    shell: Shell,
    ref: args.Ref,
    given: args.Near,
    hours: args.MaxHours = 8,
    limit: Annotated[int, Help("Only the nearest so many.", "N"), typer.Option(min=1)] | None = None,
    players: args.Players = False,
) -> None:
    """List what lies within so many hours."""
    with shell.tree(players) as tree:
        found = tree.near(ref, hours, limit=limit, **vars(given))
    text = "\n".join(f"{duration(each.hours):>11}  {line(each.location)}" for each in found)
    shell.answer([each.as_json() for each in found], text or f"Nothing lies within {duration(hours)}.")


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
