"""Everything that a square of a site can hold: ground, walls and doors, and props such as furniture."""

from dataclasses import dataclass
from typing import Literal

from generators.catalog.section import Color, Record, Section
from generators.wording import plural, with_article


@dataclass(frozen=True, kw_only=True)
class Stripe(Record):
    """One line along a track. Its width and its offset from the middle are in squares."""

    color: Color
    width: float
    offset: float = 0
    dashes: int = 0
    """How many bars cross each square, in place of a whole line."""
    fill: bool = False
    """Whether a style colours it as a surface, and not as a pen line."""


@dataclass(frozen=True, kw_only=True)
class Prop(Record):
    name: str
    color: Color
    speed: int | float = 0
    """0 cannot be walked on, and under 1 is difficult ground. Maps store it as it is written."""
    opaque: bool = False
    cover: Literal["half", "three_quarters", "full"] | None = None
    glyph: str | None = None
    """Its character on a text map."""
    drawing: str | None = None
    """For a prop with no built-in drawing: SVG elements in squares around 0,0, with its back to the north."""
    track: tuple[Stripe, ...] = ()
    """In place of a `drawing`: stripes that run on from each of its squares to the next, as rails do."""
    size: tuple[int, int] = (1, 1)
    """The squares that one piece takes: along its back, and from back to front."""
    joins: bool = False
    """Whether neighbouring squares of it are one thing of any length, as a table's are."""
    facing: Literal["wall", "table", "any"] = "wall"
    """How its `drawing` is turned: with its back to a wall, towards a table, or at random."""
    replaceable: bool = False
    """Whether a tile set's own terrain of this name takes its place, as a user's `mud` should."""
    light: int = 0
    """How many squares far it sheds light."""
    nouns: tuple[str, str] | None = None
    """What a description calls one and several, such as "a shelf" and "shelves". By default, its name."""

    def __post_init__(self) -> None:
        if not all(1 <= side <= 8 for side in self.size):
            raise ValueError("each side of size must be from 1 to 8")

    @property
    def one_and_several(self) -> tuple[str, str]:
        noun = self.name.replace("_", " ")
        return self.nouns or (with_article(noun), plural(noun))

    @property
    def merges(self) -> bool:
        return self.joins or self.size != (1, 1)


PROPS = Section("props", Prop)
