"""The command `places`, and the realm that `show` names."""

from contextlib import suppress
from typing import TYPE_CHECKING

from cli.formatters import line
from cli.runtime import Shell, command
from locations import InvalidInput, Location, NotFound
from locations import arguments as args
from locations.arguments.territories import Territory

if TYPE_CHECKING:
    from locations import Tree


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


def realm_of(tree: "Tree", location: Location) -> str | None:
    """The name of the realm in which the location lies, or the place on a world that holds it."""
    cell = location.cell
    for above in reversed(tree.ancestors(location)):
        if above.representation_type == "world_map":
            with suppress(NotFound, InvalidInput):  # A party has not seen the map, or the place is off it.
                return tree.ground(above, *cell).realm if cell else None
            break
        cell = above.cell if above.representation_type or not cell else cell
    return None
