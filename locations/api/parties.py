"""The methods of `Tree` for parties and what they know."""

from collections.abc import Iterable

from locations.api.generation import Generation
from locations.parties import revelations, roster
from locations.values import Edge, Location, Party, PartyRef, Position, Ref


class Parties(Generation):
    def parties(self, ref: Ref | None = None) -> list[Party]:
        """The parties at or below a location, or all of them, oldest first."""
        return self._access.read(roster.list_parties, ref)

    def party(self, party: PartyRef) -> Party:
        """The party with this id or name, as it is now."""
        return self._access.read(roster.get_party, party)

    def add_party(
        self, name: str, at: Ref | Position, *, keys: Iterable[str] = (), knows: str = "nothing"
    ) -> Party:
        """Start a party at a location or on a cell. It sees what lies around it.

        It also `knows` "nothing" more, its "surroundings" within a day's walk, or those and the world's
        "geography" with its main towns and roads.
        """
        self._fill_on_arrival(at)
        return self._access.change("add_party", revelations.add_party, name, at, keys, knows)

    def update_party(
        self,
        party: PartyRef,
        *,
        name: str | None = None,
        keys: Iterable[str] | None = None,
        at: Ref | Position | None = None,
    ) -> Party:
        """Rename a party, replace its keys, or set it down somewhere else without a journey."""
        self._fill_on_arrival(at)
        fields = {"name": name, "keys": keys, "at": at}
        return self._access.change("update_party", revelations.update_party, party, fields)

    def _fill_on_arrival(self, at: Ref | Position | None) -> None:
        if at is not None and not isinstance(at, Position):
            self.ensure_map(at)

    def delete_party(self, party: PartyRef) -> None:
        """Delete a party, with all that it knows."""
        self._access.change("delete_party", roster.delete_party, party)

    def reveal(
        self,
        party: PartyRef,
        ref: Ref | Edge | Position,
        *,
        recursive: bool = False,
        visited: bool = False,
        cells: Iterable[tuple[int, int]] | None = None,
    ) -> list[Location]:
        """Tell one party of a location, an edge, or the secret door at a position, even if that is secret.

        `visited` adds the location's description, `cells` a stretch of its map, and `recursive` all in it
        that is not secret. Returns the locations that are new to the party.
        """
        return self._access.change("reveal", revelations.reveal, party, ref, recursive, visited, cells)

    def forget(
        self, party: PartyRef, ref: Ref | Edge | Position, *, cells: Iterable[tuple[int, int]] | None = None
    ) -> None:
        """Make a party forget a location with all in it, an edge, a secret door, or some cells of a map."""
        self._access.change("forget", revelations.forget, party, ref, cells)
