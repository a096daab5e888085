"""The methods of `Tree` for routes and reach."""

from collections.abc import Iterable

from locations.api.base import Operations
from locations.travel import routes
from locations.tree import avoided_kinds
from locations.values import Nearby, Ref, Route


class Travel(Operations):
    def route(self, a: Ref, b: Ref, *, avoid: Iterable[str] = ()) -> Route:
        """The fastest way over open edges. `avoid` names kinds of edge, or of place, not to pass."""
        kinds = avoided_kinds.as_list(avoid)
        route = self._access.snapshot(routes.route, a, b, kinds)
        avoided_kinds.warn_of_unknown(self._access, kinds)
        return route

    def near(
        self,
        ref: Ref,
        hours: float,
        *,
        kind: str | None = None,
        avoid: Iterable[str] = (),
        limit: int | None = None,
    ) -> list[Nearby]:
        """What can be reached within so many hours, nearest first."""
        kinds = avoided_kinds.as_list(avoid)
        nearby = self._access.snapshot(routes.near, ref, hours, kind, kinds, limit)
        avoided_kinds.warn_of_unknown(self._access, kinds)
        return nearby
