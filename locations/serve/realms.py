"""The realm that a front names beside a location."""

from contextlib import suppress
from typing import TYPE_CHECKING

from locations.errors import InvalidInput, NotFound
from locations.values import Location

if TYPE_CHECKING:
    from locations.api import Tree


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
