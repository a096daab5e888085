"""The methods of `Tree` for editing maps, and for their named features."""

from collections.abc import Mapping
from typing import Any

from locations.api.base import Operations, warn
from locations.map_edits.values import Feature
from locations.values import Location, Ref


class MapEdits(Operations):
    def paint(
        self,
        ref: Ref,
        cells: Mapping[tuple[int, int], str],
        *,
        layer: str = "terrain",
        revision: int | None = None,
    ) -> Location:
        """Give cells of the location's map another terrain, as in `{(47, 40): "door"}`. Its edges follow.

        On a world, `layer` may also be `biomes` or `realms`. A paint that would bury a place or a party is
        refused, and one that cuts places off gives a warning.
        """
        from locations.map_edits import painting

        return warn(*self._access.change("paint", painting.paint, ref, cells, layer, revision))

    def set_map(
        self,
        ref: Ref,
        data: Mapping[str, Any],
        *,
        representation_type: str | None = None,
        revision: int | None = None,
    ) -> Location:
        """Store a hand-made `representation_data`, in place of any map that the location has.

        Without a `representation_type` the old one stays. A first map is a `world_map` if its cells measure
        100 m or more, and else a `site_map`.
        """
        from locations.map_edits import painting

        return warn(
            *self._access.change("set_map", painting.set_map, ref, data, representation_type, revision)
        )

    def features(self, ref: Ref) -> list[Feature]:
        """The named rivers, lakes, ranges, areas and realms of the location's map."""
        from locations.map_edits import naming

        return self._access.snapshot(naming.features, ref)

    def places_in(self, ref: Ref, name: str, *, kind: str | None = None) -> list[Location]:
        """The places on a world's map that lie in the realm or the named area, such as an island."""
        from locations.map_edits import territories

        return self._access.snapshot(territories.places_in, ref, name, kind)

    def update_feature(
        self,
        ref: Ref,
        feature: str,
        *,
        name: str | None = None,
        description: str | None = None,
        type: str | None = None,
        revision: int | None = None,
    ) -> Feature:
        """Rename or describe the feature of this name. `type`, such as `river`, tells namesakes apart."""
        from locations.map_edits import naming

        return self._access.change(
            "update_feature", naming.update_feature, ref, feature, type, name, description, revision
        )
