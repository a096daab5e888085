"""What a reader makes of a file: a map with its places, or a list of places."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from generators.contract import Draft
from locations.map_images import MapImage


@dataclass(frozen=True)
class ImportedMap:
    """A location as a generator would propose it. The draft's `warnings` say what was left out.

    A later import into the same location matches the children by their keys, so those must be stable.
    """

    draft: Draft
    identity: str | None = None
    """What all exports of one map share. An import with a known identity updates that location in place."""
    image: MapImage | None = None


@dataclass(eq=False)
class ListedPlace:
    """A place as a list gives it. Other places are still named by text."""

    label: str
    """Where it is in the file, such as "row 7"."""
    columns: dict[str, Any]
    """Its name, kind and so on, checked."""
    parent: "ListedPlace | str | None" = None
    xy: tuple[float, float] | None = None
    hours: Mapping[str, float] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return str(self.columns["name"])


@dataclass(frozen=True)
class PlaceList:
    title: str
    places: Sequence[ListedPlace]
    warnings: Sequence[str] = ()


Reading = ImportedMap | PlaceList
