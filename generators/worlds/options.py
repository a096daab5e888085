"""The options of `wfc-world` and `world`."""

from typing import Annotated, Self

from pydantic import Field, NonNegativeFloat, model_validator

from generators.catalog.climates import DEFAULT_CLIMATE
from generators.catalog.kinds import kind_of
from generators.compass import STEPS
from generators.map_schema import MAX_SIDE
from generators.options import Options, Pins, Size, TilesetOption, sides_between
from generators.worlds.features import (
    MAX_FEATURES,
    Feature,
    PlaceFeature,
    check_features,
    new_capitals,
    title,
)
from generators.worlds.setting import ClimateOption, CoastsOption, LanguageOption

CELLS_PER_TILE = 4
MAX_PLACES = 2000
MAX_REALMS = 100
_LAND_BY_COASTS = {1: 0.76, 2: 0.64, 3: 0.54}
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
        (),
        max_length=MAX_FEATURES,
        description="Ranges, rivers, lakes, islands, bays, volcanoes, areas, realms and places.",
    )
    climate: ClimateOption = Field(
        DEFAULT_CLIMATE,
        description="temperate, arctic, cold, arid or tropical, or a pair for the north and the south.",
    )
    realms: int | None = Field(
        None,
        ge=0,
        le=MAX_REALMS,
        description="How many realms. By default those in the features, or as many as suit the land.",
    )
    language: LanguageOption | None = Field(
        None,
        description="english, norse, celtic, romance, slavic or persian; mixed for one to each realm; "
        "or a list of sample names to imitate.",
    )
    coasts: CoastsOption = Field(
        tuple(STEPS), description="The sides that have sea, or none for an inland map."
    )

    @property
    def climates(self) -> tuple[str, str]:
        """The north's climate and the south's."""
        return (self.climate, self.climate) if isinstance(self.climate, str) else self.climate

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.archipelago and self.continents > 1:
            raise ValueError("ask for an archipelago or for several continents, not for both")
        if "land" not in self.model_fields_set:
            (width, height), border = self.size, 4
            fits = 95 * (width - border) * (height - border) // (width * height) / 100
            object.__setattr__(self, "land", min(_LAND_BY_COASTS.get(len(self.coasts), self.land), fits))
        check_features(self.features, self.size)
        self._check_coasts()
        asked = sum(feature.type == "place" for feature in self.features) + len(new_capitals(self.features))
        if self.places is not None and asked > self.places:
            raise ValueError(f"the features hold {asked} places, so places cannot be {self.places}")
        realms = sum(feature.type == "realm" for feature in self.features)
        if self.realms is not None and realms > self.realms:
            raise ValueError(f"the features hold {realms} realms, so realms cannot be {self.realms}")
        return self

    def _check_coasts(self) -> None:
        if len(self.coasts) < len(STEPS) and (self.archipelago or self.continents > 1):
            raise ValueError(
                "an archipelago or several continents need sea on all four sides: leave out coasts"
            )
        for feature in () if self.coasts else self.features:
            is_port = isinstance(feature, PlaceFeature) and kind_of(feature.kind).harbour
            if is_port or feature.type in ("island", "bay"):
                raise ValueError(f"{title(feature)} needs a sea, and coasts is none")
