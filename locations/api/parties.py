"""The methods of `Tree` for parties: their journeys, and what they know."""

from collections.abc import Iterable

from locations.api.generation import Generation
from locations.parties import movement, outlook, placement, revelations, roster
from locations.parties.arrivals import change_with_maps
from locations.parties.values import Look, Step
from locations.travel.ends import parse_where
from locations.values import Edge, Exit, Location, ModeRef, Party, PartyRef, Position, Ref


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
        work, held, at = placement.add_party, roster.check_keys(keys), parse_where(at)
        return change_with_maps(self._access, self.ensure_map, "add_party", work, name, at, held, knows)

    def update_party(
        self,
        party: PartyRef,
        *,
        name: str | None = None,
        keys: Iterable[str] | None = None,
        at: Ref | Position | None = None,
    ) -> Party:
        """Rename a party, replace its keys, or set it down somewhere else without a journey."""
        fields = name, None if keys is None else roster.check_keys(keys), at and parse_where(at)
        work = placement.update_party
        return change_with_maps(self._access, self.ensure_map, "update_party", work, party, *fields)

    def travel(
        self,
        party: PartyRef,
        to: Ref | Position | Exit | Edge,
        *,
        hours: float | None = None,
        mode: ModeRef = "foot",
        off_road: bool = False,
    ) -> Step:
        """Move a party by the best way that it knows, or through an exit into the unknown.

        It stops after `hours`, if it has not arrived by then. The place where it arrives gets its map.
        """
        journey = party, to, hours, mode, off_road
        return change_with_maps(self._access, self.ensure_map, "travel", movement.travel, *journey)

    def camp(self, party: PartyRef, name: str | None = None) -> Location:
        """Make a battle map of the cell of a world in which the party has stopped. It does not move."""
        from locations.parties import camps

        return camps.camp(self._access, party, name)

    def look(self, party: PartyRef) -> Look:
        """Where the party is, what it sees and the ways on. A game master also learns what is hidden."""
        return self._access.snapshot(outlook.look, party)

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
        ref = ref if isinstance(ref, Edge) else parse_where(ref)
        return self._access.change("reveal", revelations.reveal, party, ref, recursive, visited, cells)

    def forget(
        self, party: PartyRef, ref: Ref | Edge | Position, *, cells: Iterable[tuple[int, int]] | None = None
    ) -> None:
        """Make a party forget a location with all in it, an edge, a secret door, or some cells of a map."""
        ref = ref if isinstance(ref, Edge) else parse_where(ref)
        self._access.change("forget", revelations.forget, party, ref, cells)
