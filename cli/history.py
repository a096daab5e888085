"""The commands `history`, `changes`, `undo` and `redo`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from cli.runtime import Shell, command, tell
from locations import Change
from locations import arguments as args
from locations.arguments.history import Before, ChangeId, Scope, Since
from locations.arguments.signatures import Help

Where = Annotated[Scope, typer.Argument()] | None
Limit = Annotated[int, Help("The most changes to list.", "N"), typer.Option(min=1, max=9999)]


@command()
def history(
    shell: Shell,
    ref: Where = None,
    limit: Limit = 20,
    before: Before | None = None,
    players: args.Players = False,
) -> None:
    """List who changed what, newest first."""
    with shell.tree(players) as tree:
        found = tree.history(ref, limit=limit + 1, before=before)
    shell.answer([each.as_json() for each in found[:limit]], _log(found[:limit]))
    if len(found) > limit:
        tell(f"There are more. Use --before {found[limit - 1].id} for the older ones.")


@command()
def changes(
    shell: Shell,
    ref: Where = None,
    since: Since | None = None,
    limit: Limit = 1000,
    players: args.Players = False,
) -> None:
    """List the changes after a cursor, oldest first."""
    with shell.tree(players) as tree:
        page = tree.changes(ref, since=since, limit=limit)
    shell.answer(page.as_json(), f"{_log(page.items)}\nGo on with --since {page.cursor}")


@command()
def undo(shell: Shell, change_id: Annotated[ChangeId, typer.Argument()] | None = None) -> None:
    """Take a change back.

    With no id, each call takes back one more of your own changes.
    """
    with shell.tree() as tree:
        made = tree.undo(change_id)
    shell.answer(made.as_json(), f"{_sentence(made)}\n`locations undo {made.id}` makes that change again.")


@command()
def redo(shell: Shell) -> None:
    """Take your latest undo back."""
    with shell.tree() as tree:
        made = tree.redo()
    shell.answer(made.as_json(), _sentence(made))


def _sentence(change: Change) -> str:
    return f"{change.summary[:1].upper()}{change.summary[1:]}."


def _log(found: Sequence[Change]) -> str:
    """A line for each change, with its id and local time. Players get no actor."""
    width = max((len(str(each.id)) for each in found), default=0)
    lines = (
        f"{each.id:>{width}}  {each.at.astimezone():%Y-%m-%d %H:%M}  {f'{each.actor} {each.summary}'.strip()}"
        + " (undone)" * each.undone
        for each in found
    )
    return "\n".join(lines) or "There are no changes."
