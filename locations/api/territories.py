"""The method of `Tree` for a world's realms and named areas."""

from locations.api.base import Operations
from locations.values import Location, Ref


class Territories(Operations):
    def places_in(self, ref: Ref, name: str, *, kind: str | None = None) -> list[Location]:
        """The places on a world's map that lie in the realm or the named area, such as an island."""
        from locations.map_edits import territories

        return self._access.snapshot(territories.places_in, ref, name, kind)
