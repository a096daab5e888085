"""The options of `wfc-world` and `world`."""

from typing import Annotated, Self

from pydantic import Field, NonNegativeFloat, model_validator

from generators.map_schema import MAX_SIDE
from generators.options import Options, Pins, Size, TilesetOption, sides_between
from generators.worlds.features import MAX_FEATURES, Feature, check_features

CELLS_PER_TILE = 4
MAX_PLACES = 1000
_SIDES = 8, MAX_SIDE // CELLS_PER_TILE


class PlainOptions(Options):
    """The options that both world generators take."""

    size: Annotated[Size, sides_between(*_SIDES)] = Field(
        (60, 40), description="Width and height in tiles of 4×4 cells, each from 8 to 256."
    )
    scale: float = Field(1000, ge=50, le=100_000, description="The side of a cell, in metres.")
    places: int | None = Field(
        None, ge=0, le=MAX_PLACES, description="How many named places. By default, as many as suit the land."
    )
    pins: Pins = Field((), description="Tiles that must stand at given places, as TILE@X,Y or TILE@north.")
    tileset: TilesetOption = Field("overworld", description="A tile set's name, file or definition.")
    weights: dict[str, NonNegativeFloat] = Field({}, description="New weights for tiles or tags.")


class WorldOptions(PlainOptions):
    """The options of the `world` generator."""

    land: float = Field(
        0.45,
        ge=0.05,
        le=0.8,
        description="The share of tiles that are land. Unless given, less on a tiny map.",
    )
    continents: int = Field(1, ge=1, le=12, description="How many great land masses.")
    archipelago: bool = Field(False, description="Many islands in place of continents.")
    features: tuple[Feature, ...] = Field(
        (), max_length=MAX_FEATURES, description="Ranges, rivers, lakes and places that the world must have."
    )

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.archipelago and self.continents > 1:
            raise ValueError("ask for an archipelago or for several continents, not for both")
        if "land" not in self.model_fields_set:
            (width, height), border = self.size, 4
            fits = 95 * (width - border) * (height - border) // (width * height) / 100
            object.__setattr__(self, "land", min(self.land, fits))
        check_features(self.features, self.size)
        asked = sum(feature.type == "place" for feature in self.features)
        if self.places is not None and asked > self.places:
            raise ValueError(f"the features hold {asked} places, so places cannot be {self.places}")
        return self
