"""The options that every site generator takes."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, GetPydanticSchema, NonNegativeFloat

from generators.catalog.biomes import BIOMES
from generators.errors import InvalidOptions
from generators.options import Options, Pins, TilesetOption

if TYPE_CHECKING:
    from generators.wfc import Pin, TileSet


def one_of(names: Callable[[], Iterable[str]]) -> GetPydanticSchema:
    """For `Annotated[str, one_of(...)]`: a `Literal` whose values are looked up on the model's first use."""
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(Literal[tuple(names())]))


BiomeName = Annotated[str, one_of(lambda: (name for name, biome in BIOMES.items() if biome.battle))]
"""A biome in which a site can lie."""


class SiteOptions(Options):
    """Each generator adds `size`, with its own default and limits."""

    pins: Pins = Field((), description="Tiles that must stand at given places, as TILE@X,Y or TILE@north.")
    tileset: Annotated[TilesetOption | None, Field(description="A drawn tile set to use instead.")] = None
    weights: dict[str, NonNegativeFloat] = Field({}, description="New weights for tiles or tags.")

    def tiles(self, default: str | dict[str, Any]) -> "TileSet":
        """The user's tile set, or else the `default` one, with the user's weights."""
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
