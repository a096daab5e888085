"""The command `places`."""

from cli.formatters import line
from cli.runtime import Shell, command
from locations import arguments as args
from locations.arguments.territories import Territory


@command()
def places(
    shell: Shell,
    ref: args.Ref,
    name: Territory,
    kind: args.KindFilter | None = None,
    players: args.Players = False,
) -> None:
    """List the places of a world that lie in one of its realms or named areas."""
    with shell.tree(players) as tree:
        found = tree.places_in(ref, name, kind=kind)
    shell.answer([each.as_json() for each in found], "\n".join(map(line, found)) or "No place lies there.")
