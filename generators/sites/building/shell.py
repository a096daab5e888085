"""The shell of a building or castle: what all its floors share, so that their walls and stairs line up.

It is stored in the brief of each floor. Shells are planned with the front door to the south, and then turned.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from generators.catalog.climates import DEFAULT_CLIMATE
from generators.compass import Side
from generators.grids.discs import disc_rows
from generators.sites.building.bitboard import Board, Rect

CELLAR, GROUND = 0, 1
"""Floors are numbered from the cellar upwards."""

TURNS: dict[Side, int] = {"south": 0, "west": 1, "north": 2, "east": 3}
"""The quarter turns clockwise that bring a southern door to each side."""


def turned_rect(rect: Sequence[int], size: Sequence[int], turns: int) -> Rect:
    """Where a rectangle lies after a map of this size has been turned clockwise."""
    (x, y, width, height), (across, down) = rect, size
    for _ in range(turns):
        x, y, width, height, across, down = down - y - height, x, height, width, down, across
    return x, y, width, height


class Wing(NamedTuple):
    """A rectangle of floor, or the disc within it. Its walls lie around it."""

    rect: Rect
    storeys: int
    round: bool = False

    def squares(self, board: Board) -> int:
        left, top, diameter, _ = self.rect
        if not self.round:
            return board.rect(*self.rect)
        return board.rects((left + x, top + y, width, 1) for x, y, width, _ in disc_rows(diameter))


class Block(NamedTuple):
    """One building, with its own use, door and stairs. A castle has several."""

    use: str
    wings: Sequence[Wing]
    """The main one first."""
    hall: Sequence[Rect]
    """The room behind the door."""
    doors: Sequence[Rect] = ()
    """The front door first. One of more than a square is a gate."""
    stairs: Sequence[Rect] = ()
    """Two flights side by side, which the floors use in turn, and the landing before them."""

    @property
    def storeys(self) -> int:
        return self.wings[0].storeys

    def flight_above(self, floor: int) -> Rect:
        """The stairs between a floor and the next."""
        return self.stairs[(floor + 1) % 2]

    def turned(self, size: Sequence[int], turns: int) -> "Block":
        wings = [wing._replace(rect=turned_rect(wing.rect, size, turns)) for wing in self.wings]
        parts = ([turned_rect(each, size, turns) for each in part] for part in self[2:])
        return Block(self.use, wings, *parts)


class Shell(NamedTuple):
    size: tuple[int, int]
    """The map's width and height, in tiles."""
    seed: int
    door: Side
    wealth: str
    biome: str
    ruined: bool
    cellar: bool
    roof: bool
    """Whether the main block has a flat roof, which is one more floor."""
    blocks: Sequence[Block] = ()
    """The main one first, and in a castle the gate passage last."""
    curtain: Sequence[Rect] = ()
    bailey: Sequence[Rect] = ()
    moat: bool = False
    around: Sequence[str] = ()
    """In a district, the ground around it: a row of `footprint.SYMBOLS` for each row of the map."""
    neighbours: Sequence[Rect] = ()
    climate: str = DEFAULT_CLIMATE
    paving: Sequence[Rect] = ()
    """The way across the bailey, from the gate to the keep."""

    @property
    def floors(self) -> range:
        return range(CELLAR if self.cellar else GROUND, self.blocks[0].storeys + self.roof + 1)

    def turned(self) -> "Shell":
        """A shell that was planned with its door to the south, with that door on its own side."""
        size, turns = self.size, TURNS[self.door]
        return self._replace(
            size=(size[1], size[0]) if turns % 2 else size,
            blocks=[block.turned(size, turns) for block in self.blocks],
            curtain=[turned_rect(each, size, turns) for each in self.curtain],
            bailey=[turned_rect(each, size, turns) for each in self.bailey],
            paving=[turned_rect(each, size, turns) for each in self.paving],
        )

    def stored(self) -> dict[str, Any]:
        return self._asdict() | {"blocks": [block._asdict() for block in self.blocks]}

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> "Shell":
        blocks = [
            Block(**each | {"wings": [Wing(*wing) for wing in each["wings"]]}) for each in stored["blocks"]
        ]
        return cls(**{**stored, "size": tuple(stored["size"]), "blocks": blocks})
