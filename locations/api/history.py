"""The methods of `Tree` for the history and undo."""

from datetime import timedelta

from locations.api.base import Operations
from locations.history import feed
from locations.values import Change, ChangePage, Ref


class History(Operations):
    def changes(self, ref: Ref | None = None, *, since: str | None = None, limit: int = 1000) -> ChangePage:
        """The committed changes at or below a location, or everywhere, oldest first.

        `since` is the cursor of the page before, or "now" for an empty page with the latest cursor.
        `CursorExpired` means that the history after it has been pruned.
        """
        return self._access.snapshot(feed.page, ref, since, limit)

    def history(self, ref: Ref | None = None, *, limit: int = 20, before: int | None = None) -> list[Change]:
        """The latest changes, newest first. `before` is the id of the last of the page before."""
        return self._access.snapshot(feed.latest, ref, limit, before)

    def undo(self, change_id: int | None = None) -> Change:
        """Take a change back, and return the change that did so. Undoing that one is a redo.

        With no id it is this actor's latest change that still stands, so each call goes one further back.
        If a later change that still stands is in the way, `Conflict` names it and nothing is altered.
        """
        from locations.history import undo

        return self._access.change("undo", undo.undo, change_id, self._access.actor)

    def redo(self) -> Change:
        """Take back this actor's latest undo, unless they have made another change since."""
        from locations.history import undo

        return self._access.change("undo", undo.redo, self._access.actor)

    def prune(self, older_than: timedelta) -> int:
        """Drop older changes from the history, and return how many went. They can no longer be undone."""
        from locations.history import retention

        self._access.require_admin()
        return self._access.write(retention.prune, older_than)
