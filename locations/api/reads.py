"""The methods of `Tree` for reading locations, maps and edges."""

from collections.abc import Iterable, Iterator
from typing import Any

from locations.api.base import Operations
from locations.travel import ends, journeys
from locations.tree import cursors, frames, name_search, reads, refs, sheets
from locations.values import Edge, Location, Position, Ref, Route, Sheet


class Reads(Operations):
    def get(self, ref: Ref) -> Location:
        """The location with this id or address. `NotFound` lists the nearest real addresses."""
        return self._access.read(refs.get, ref)

    def get_many(self, refs: Iterable[Ref]) -> list[Location]:
        """`get` for each, in their order, with one query for the ids and one for the addresses."""
        return self._access.snapshot(
            ends.get_many, [refs] if isinstance(refs, str | Location) else list(refs)
        )

    def roots(self, *, limit: int | None = None, after: Ref | None = None) -> list[Location]:
        """The locations with no parent, oldest first. `after` is the last of the page before."""
        return self._access.read(reads.roots, limit, after)

    def children(self, ref: Ref, *, limit: int | None = None, after: Ref | None = None) -> list[Location]:
        """The locations directly below, oldest first."""
        return self._access.read(reads.children, ref, limit, after)

    def ancestors(self, ref: Ref) -> list[Location]:
        """The locations above, from the root down to the parent."""
        return self._access.read(reads.lineage, ref)[:-1]

    def descendants(
        self,
        ref: Ref,
        *,
        kind: str | None = None,
        depth: int | None = None,
        limit: int | None = None,
        after: Ref | None = None,
    ) -> list[Location]:
        """The locations below, depth first, at most `depth` levels down.

        `after` is the last of the page before. Given as a `Location`, it may have been deleted since.
        """
        path = None if after is None else self._access.read(cursors.path_after, after)
        return self._access.read(reads.descendants, ref, kind, depth, limit, path)

    def walk(self, ref: Ref, *, kind: str | None = None) -> Iterator[Location]:
        """The descendants as a stream, a page at a time, for subtrees too large to hold."""
        root, after = self.get(ref), list[int]()
        while True:
            page, after = self._access.snapshot(reads.page_below, root, kind, 2000, after)
            if not page:
                return
            yield from page

    def find(
        self,
        name: str = "",
        *,
        kind: str | None = None,
        under: Ref | None = None,
        limit: int | None = 100,
        offset: int = 0,
        use: str | None = None,
    ) -> list[Location]:
        """The locations whose name contains this text, whatever the case and accents. Whole matches first.

        `use` keeps only the buildings that serve as this, such as "tavern".
        """
        return self._access.read(name_search.find, name, kind, under, limit, offset, use)

    def suggest(self, text: str) -> list[str]:
        """Up to five real addresses that a mistyped name or address may mean."""
        return self._access.read(refs.suggest, text)

    def map(self, ref: Ref) -> dict[str, Any] | None:
        """The location's `representation_data`, or None while it has no map."""
        return self._access.snapshot(sheets.map_of, ref)

    def sheet(self, ref: Ref, *, route: tuple[Ref | Position, Ref | Position] | Route | None = None) -> Sheet:
        """The map with the places that stand on it, and the part of a route that crosses it."""
        return self._access.snapshot(journeys.sheet_with_journey, ref, route)

    def edges(self, ref: Ref) -> list[Edge]:
        """The edges that start at the location."""
        return self._access.read(reads.edges_from, ref)

    def generation(self, ref: Ref) -> dict[str, Any]:
        """The inputs that made its map, and under `outcomes` what became of each requested feature."""
        self._access.require_game_master()
        return self._access.read(frames.stored_generation, self.get(ref))
