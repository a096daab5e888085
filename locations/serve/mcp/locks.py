"""Keeps the tools away from what a game master has locked."""

from locations.api import Tree
from locations.errors import Forbidden
from locations.values import Location, Ref


def get_unlocked(tree: Tree, ref: Ref, *, with_contents: bool = False) -> Location:
    """Get a location, and refuse if it or an ancestor is locked, or `with_contents` a descendant."""
    location = tree.get(ref)
    if location.locked:
        raise _locked(f"{location.address} is locked", location)
    if above := next((each for each in tree.ancestors(location) if each.locked), None):
        raise _locked(f"{location.address} lies in {above.address}, which is locked", above)
    if with_contents and (inside := next((each for each in tree.walk(location) if each.locked), None)):
        raise _locked(f"{location.address} holds {inside.address}, which is locked", inside)
    return location


def _locked(reason: str, lock: Location) -> Forbidden:
    return Forbidden(f"{reason}. Only the game master can change or unlock it.", locked=lock.address)
