"""`route`, `near`, and the commands that change edges."""

from typing import Annotated

import typer

from cli.flags import Revision
from cli.formatters import count, line, route_text
from cli.reads import Kind
from cli.runtime import Players, Ref, Shell, command
from locations.values import duration

app = typer.Typer()

Start = Annotated[str, typer.Argument(metavar="FROM", help="An address or an id.")]
End = Annotated[str, typer.Argument(metavar="TO", help="An address or an id.")]
Avoid = Annotated[
    list[str] | None, typer.Option(metavar="KIND", help="A kind of edge or place, such as sea or ford.")
]
OneWay = Annotated[bool, typer.Option("--one-way", help="Only the direction from FROM to TO.")]


@command(app)
def route(shell: Shell, start: Start, end: End, avoid: Avoid = None, players: Players = False) -> None:
    """Find the fastest way between two locations."""
    with shell.tree(players) as tree:
        found = tree.route(start, end, avoid=avoid or ())
    shell.answer(found.as_json(), route_text(found))


@command(app)
def near(
    shell: Shell,
    ref: Ref,
    hours: Annotated[float, typer.Option(help="The longest journey.")] = 8,
    kind: Kind = None,
    avoid: Avoid = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the nearest so many.")] = None,
    players: Players = False,
) -> None:
    """List what lies within so many hours."""
    with shell.tree(players) as tree:
        found = tree.near(ref, hours, kind=kind, avoid=avoid or (), limit=limit)
    text = "\n".join(f"{duration(each.hours):>11}  {line(each.location)}" for each in found)
    shell.answer([each.as_json() for each in found], text or f"Nothing lies within {duration(hours)}.")


@command(app)
def link(
    shell: Shell,
    start: Start,
    end: End,
    hours: Annotated[float, typer.Option(help="The travel time.")],
    kind: Annotated[str, typer.Option(help="Such as portal or ferry.")] = "path",
    distance_m: Annotated[float | None, typer.Option(metavar="METRES", help="The length.")] = None,
    secret: Annotated[bool, typer.Option("--secret", help="Hide it from players.")] = False,
    one_way: OneWay = False,
    revision: Revision = None,
) -> None:
    """Join any two locations, both ways."""
    with shell.tree() as tree:
        edges = tree.link(
            start,
            end,
            hours,
            kind=kind,
            distance_m=distance_m,
            secret=secret,
            one_way=one_way,
            revision=revision,
        )
    ways = "one way" if one_way else "both ways"
    shell.answer([each.as_json() for each in edges], f"Linked {start} to {end}, {ways}: {duration(hours)}.")


@command(app)
def unlink(shell: Shell, start: Start, end: End, one_way: OneWay = False, revision: Revision = None) -> None:
    """Remove the edges between two locations."""
    with shell.tree() as tree:
        removed = tree.unlink(start, end, one_way=one_way, revision=revision)
    shell.answer({"removed": removed}, f"Removed {count(removed, 'edge')}.")


@command(app)
def close(
    shell: Shell,
    start: Start,
    end: Annotated[str | None, typer.Argument(metavar="[TO]", help="Default: every edge of FROM.")] = None,
    reopen: Annotated[bool, typer.Option("--reopen", help="Open them again.")] = False,
    one_way: OneWay = False,
) -> None:
    """Close a bridge or a road to travel, or reopen it."""
    with shell.tree() as tree:
        edges = tree.set_closed(start, end, closed=not reopen, one_way=one_way)
    shell.answer(
        [each.as_json() for each in edges],
        f"{'Reopened' if reopen else 'Closed'} {count(len(edges), 'edge')}.",
    )
