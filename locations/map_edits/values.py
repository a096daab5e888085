"""The frozen value that `Tree.features` returns."""

from typing import Any, NamedTuple


class Feature(NamedTuple):
    """A named part of a map that is not a location: a river, lake, range, realm, sea, forest or the like."""

    type: str
    name: str
    description: str = ""

    def as_json(self) -> dict[str, Any]:
        return self._asdict()
