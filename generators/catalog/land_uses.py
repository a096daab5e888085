"""Land uses, such as `hovels` and `orchard`: what a district builds on a tile. Lengths are in squares."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from generators.catalog.section import Record, Section

Form = Literal["rows", "villa", "open", "temple", "keep", "hall"]


@dataclass(frozen=True, kw_only=True, eq=False)
class LandUse(Record):
    name: str
    form: Form = "rows"
    """How a block is built: rows of houses, open ground, or one building of that shape."""
    ground: str = "yard"
    block_area: float = 820
    """A block that is larger than about this is cut in two by a lane."""
    lane_width: float = 2.6
    skew: float = 0.1
    """How far lanes may lean from a right angle, as a slope."""
    width: tuple[float, float] = (4, 6)
    depth: tuple[float, float] = (5.5, 8)
    """The least and greatest `width` of a house along its street, and `depth` from it."""
    passage_chance: float = 0.05
    wing_chance: float = 0.25
    court_garden: float = 0.7
    """The chance that the court behind a block's houses is a garden."""
    detached: bool = False
    """Whether its houses stand well apart on a country lane."""
    props: Literal["stalls", "monument", "stores", "orchard", "graves", "pond", "garden", "park", ""] = ""
    displaces_cottages: bool = False
    """Whether this open ground can take a whole block on a country lane."""
    notable: bool = False
    """Whether it becomes a named child of the district. The remaining fields apply only then."""
    extra_tiles: int = 0
    """How many more tiles it takes when a ward requires it."""
    candidates: int = 10
    """How many random tiles are compared to place it."""
    central: bool = False
    signs: tuple[str, ...] = ()
    descriptions: tuple[str, ...] = ()
    """`central`, `signs` and `descriptions` are as in `Use`."""

    @cached_property
    def group(self) -> str:
        """Tiles of one group can share a block."""
        return self.name if self.form == "open" else self.form


LAND_USES = Section("land_uses", LandUse)
