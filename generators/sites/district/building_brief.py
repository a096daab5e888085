"""The brief that a district stores with each notable building."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class BuildingBrief(NamedTuple):
    """A building's use, size and outline. Any field may be missing, as when it was added by hand."""

    use: str | None = None
    size: Sequence[int] | None = None
    door: str | None = None
    """`size` is its interior's width and height in squares, and `door` the side of its front door."""
    house: Mapping[str, Any] | None = None
    ground: Sequence[Sequence[int]] | None = None
    """`house` is its entry in `extra.drawing`, and `ground` its squares as `[x, y, width, height]`."""
    streets_seed: int | None = None
    """In a district that has no town, the seed of the main streets."""
    around: Sequence[str] | None = None
    neighbours: Sequence[Sequence[int]] | None = None
    """The ground and the other houses around it, as `Footprint` gives them."""

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> "BuildingBrief":
        return cls(*map(stored.get, cls._fields))

    def stored(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value is not None}
