"""Keeps the tools away from what a game master has locked."""

from contextlib import suppress

from locations.api import Tree
from locations.errors import Forbidden, NotFound
from locations.history.entries import rows_by_change
from locations.history.summaries import top_locations
from locations.values import Change, Location, Ref

_PARTY_ACTIONS = ("add_party", "update_party", "travel", "reveal", "forget")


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


def refuse_locked_undo(tree: Tree, change: Change) -> None:
    """Refuse if undoing the change would alter a location that has been locked since."""
    if change.action in _PARTY_ACTIONS:
        return
    altered, with_contents = {*change.added, *change.changed}, set(change.added)
    for row in top_locations(tree._access.read(rows_by_change, [change.id], implied=False)[change.id]):
        if (row.removed or "parent_id" in row.columns) and (old_parent := row.before("parent_id")):
            altered.add(old_parent)
        if {"parent_id", "secret"}.intersection(row.columns):
            with_contents.add(row.id)
    for each in sorted(altered):
        with suppress(NotFound):
            get_unlocked(tree, each, with_contents=each in with_contents)


def _locked(reason: str, lock: Location) -> Forbidden:
    return Forbidden(f"{reason}. Only the game master can change or unlock it.", locked=lock.address)
