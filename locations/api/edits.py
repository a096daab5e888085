"""The methods of `Tree` for changing locations and edges."""

from collections.abc import Mapping
from typing import Any

from locations.api.base import XY, Operations, warn
from locations.tree import edits, links
from locations.values import Edge, Location, Ref


class Edits(Operations):
    def add(self, parent: Ref | None, name: str, kind: str, **fields: Any) -> Location:
        """Add a location, with any fields of `update`. With a position, it joins its map's travel network."""
        return self._access.change("add", edits.add, parent, {"name": name, "kind": kind, **fields})

    def update(
        self, ref: Ref, *, revision: int | None = None, merge_attributes: bool = False, **fields: Any
    ) -> Location:
        """Change `name`, `kind`, `slug`, `description`, `number`, `attributes`, `secret`, `locked`,
        `needs_map` or the position (`xy`, or `map_x` and `map_y`).

        With `revision`, it is refused if somebody has changed the location since. `attributes` replace the
        stored ones. With `merge_attributes`, they are set key by key, and a value of None removes its key.
        """
        return warn(*self._access.change("update", edits.update, ref, fields, revision, merge_attributes))

    def move(
        self, ref: Ref, parent: Ref | None, *, xy: XY | None = None, revision: int | None = None
    ) -> Location:
        """Give the location another parent, or none. Leaving its map, it loses its position and roads."""
        return self._access.change("move", edits.move, ref, parent, xy, revision)

    def delete(self, ref: Ref, *, recursive: bool = False, revision: int | None = None) -> int:
        """Delete the location with its edges, and return how many locations went."""
        return warn(*self._access.change("delete", edits.delete, ref, recursive, revision))

    def link(
        self,
        a: Ref,
        b: Ref,
        hours: float,
        *,
        kind: str = "path",
        distance_m: float | None = None,
        secret: bool = False,
        attributes: Mapping[str, Any] | None = None,
        requires: str | None = None,
        one_way: bool = False,
        revision: int | None = None,
    ) -> list[Edge]:
        """Join any two locations. Linking them again with the same kind changes that link."""
        given = {
            "hours": hours,
            "kind": kind,
            "distance_m": distance_m,
            "secret": secret,
            "attributes": attributes or {},
            "requires": requires,
        }
        return self._access.change("link", links.link, a, b, one_way, revision, given)

    def update_edge(
        self, edge_id: Edge | int, *, both_ways: bool = False, merge_attributes: bool = False, **fields: Any
    ) -> Edge:
        """Change `hours`, `kind`, `distance_m`, `secret`, `closed`, `requires` or `attributes` of any edge.

        An edge is one direction of travel. With `both_ways`, the one that leads back is changed too.
        `requires=None` removes a lock. `merge_attributes` is as in `update`.
        """
        changed = self._access.change(
            "update_edge", links.update_edge, edge_id, fields, both_ways, merge_attributes
        )
        return warn(*changed)

    def unlink(self, a: Ref, b: Ref, *, one_way: bool = False, revision: int | None = None) -> int:
        """Remove the edges between two locations, and return how many went."""
        return self._access.change("unlink", links.unlink, a, b, one_way, revision)

    def set_closed(
        self, a: Ref, b: Ref | None = None, *, closed: bool = True, one_way: bool = False
    ) -> list[Edge]:
        """Close or reopen the edges between two locations, or all those of one, such as a bridge."""
        return self._access.change("close" if closed else "open", links.set_closed, a, b, one_way, closed)
