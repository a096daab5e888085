"""Pins and bans: what must, or must not, stand in some part of the grid."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from numbers import Integral
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from generators.compass import locate
from generators.errors import InvalidOptions
from generators.wfc.tiles.tileset import Selector, TileSet, words_of


def whole_number(name: str, value: object, least: int) -> int:
    """Returns `value` as an int, or raises `InvalidOptions` unless it is an integer of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, int | Integral) or int(value) < least:
        raise InvalidOptions(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def in_words(selector: Selector) -> str:
    """A selector for use in a message: "hills or forest"."""
    words = words_of(selector)
    return " or ".join(words if len(words) <= 6 else (*words[:5], f"{len(words) - 5} others"))


@dataclass(frozen=True)
class _AreaDemand:
    tile: Selector
    x: int | None = None
    y: int | None = None
    _: KW_ONLY
    width: int = 1
    height: int = 1
    at: str | None = None

    kind: ClassVar[str]

    def __post_init__(self) -> None:
        if not words_of(self.tile):
            raise InvalidOptions(f"A {self.kind} needs at least one tile.")
        if not isinstance(self.tile, str):
            object.__setattr__(self, "tile", words_of(self.tile))
        if (self.x is None) != (self.y is None) or (self.x is None) != isinstance(self.at, str):
            raise InvalidOptions(f'A {self.kind} needs either x and y, or a compass word as in at="north".')
        for key, least in (("x", 0), ("y", 0), ("width", 1), ("height", 1))[2 if self.x is None else 0 :]:
            value = getattr(self, key)
            if type(value) is not int or value < least:
                object.__setattr__(self, key, whole_number(f"A {self.kind}'s {key}", value, least))

    def area(self, width: int, height: int) -> tuple[int, int, int, int]:
        """Its x, y, width and height on a grid of this size. An area is centred on a compass word."""
        x, y = self.x or 0, self.y or 0
        if self.at is not None:
            x, y = locate(self.at, width, height)
            x = max(0, min(x - self.width // 2, width - self.width))
            y = max(0, min(y - self.height // 2, height - self.height))
        if x + self.width > width or y + self.height > height:
            raise InvalidOptions(
                f"The {self.kind} of {self} reaches outside the grid of {width}×{height} tiles, "
                f"where x runs from 0 to {width - 1} and y from 0 to {height - 1}."
            )
        return x, y, self.width, self.height

    def on_grid(self, width: int, height: int) -> Self:
        """A copy with x and y in place of a compass word."""
        x, y, _, _ = self.area(width, height)
        return self if self.at is None else replace(self, x=x, y=y, at=None)

    def as_json(self) -> dict[str, Any]:
        """The stored shape of a pin that has x and y."""
        tile = self.tile if isinstance(self.tile, str) else list(self.tile)
        extent = {} if self.width == self.height == 1 else {"width": self.width, "height": self.height}
        return {"tile": tile, "x": self.x, "y": self.y} | extent

    def __str__(self) -> str:
        place = f"in the {self.at}" if self.at else f"at {self.x},{self.y}"
        extent = "" if self.width == self.height == 1 else f" ({self.width}×{self.height})"
        return f"{in_words(self.tile)} {place}{extent}"


class Pin(_AreaDemand):
    """Each square of an area holds this tile, or one of a choice: `Pin("hills", 3, 4)`, or `at="north"`."""

    kind = "pin"


class Ban(_AreaDemand):
    """No square of an area holds this tile, or any of a choice. Placed as a `Pin` is."""

    kind = "ban"


def stored_wfc(
    tiles: TileSet,
    grid: NDArray[np.integer[Any]],
    pins: Iterable[Pin] = (),
    cells_per_tile: int | None = None,
) -> dict[str, Any]:
    """Returns a solved grid and its pins as the `wfc` key of a stored map."""
    height, width = grid.shape
    return {
        "tileset": tiles.name,
        "width": width,
        "height": height,
        "cells_per_tile": cells_per_tile or tiles.cells_per_tile,
        "tiles": tiles.names,
        "grid": grid.tolist(),
        "pins": [pin.on_grid(width, height).as_json() for pin in pins],
    }
