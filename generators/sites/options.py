"""The options that every site generator takes."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Field, NonNegativeFloat

from generators.errors import InvalidOptions
from generators.options import Options, Pins, TilesetOption

if TYPE_CHECKING:
    from generators.wfc import Pin, TileSet


class SiteOptions(Options):
    """Each generator adds `size`, with its own default and limits."""

    pins: Pins = Field((), description="Tiles that must stand at given places, as TILE@X,Y or TILE@north.")
    tileset: Annotated[TilesetOption | None, Field(description="A drawn tile set to use instead.")] = None
    weights: dict[str, NonNegativeFloat] = Field({}, description="New weights for tiles or tags.")

    def tiles(self, default: str) -> "TileSet":
        """The user's tile set, or else the built-in of this name, with the user's weights."""
        from generators.wfc import load_tileset

        tiles = load_tileset(self.tileset or default)
        if not tiles.legend:
            raise InvalidOptions(
                f"The tile set {tiles.name!r} has no drawings, so it cannot make a site."
                f' Give each tile a `draw`, or start the file with extends = "{default}".'
            )
        return tiles.with_weights(self.weights) if self.weights else tiles

    def pins_on(self, width: int, height: int) -> list["Pin"]:
        """The solver's pins on a grid of this many tiles."""
        return [pin.on_grid(width, height) for pin in self.pins]
