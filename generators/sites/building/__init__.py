"""Buildings and castles. Each maps its ground floor, and has its other floors as children."""

from typing import Annotated

from pydantic import Field

from generators.catalog.uses import Wealth
from generators.compass import Side
from generators.contract import Context, Draft, Generator
from generators.options import Size, sides_between
from generators.sites.options import BiomeName, SiteOptions

LEAST_SIDE, MOST_SIDE = 10, 128
MOST_STOREYS = 8


class BuildingOptions(SiteOptions):
    size: Annotated[Size, sides_between(LEAST_SIDE, MOST_SIDE)] | None = Field(
        None,
        description="Width and height of the map in 5-foot squares. By default, what the building needs.",
    )
    use: str | None = Field(None, description="What it is for, such as inn, temple, smithy or tower.")
    storeys: int | None = Field(
        None,
        ge=1,
        le=MOST_STOREYS,
        description="How many floors lie above ground. By default, the use decides.",
    )
    cellar: bool | None = Field(None, description="Whether it has a cellar. By default, the use decides.")
    door: Side | None = Field(None, description="The side of the front door.")
    wealth: Wealth | None = Field(
        None, description="Decides its walls, floors and furniture. By default, that of the use."
    )
    biome: BiomeName | None = Field(
        None, description="The country around. By default, that of the map above."
    )
    ruined: bool = Field(False, description="Whether its walls are breached and its rooms empty.")


class CastleOptions(BuildingOptions):
    size: Annotated[Size, sides_between(40, MOST_SIDE)] | None = Field(
        None, description="Width and height of the map in 5-foot squares. By default 56x52."
    )
    use: str | None = Field(None, description="What its main building is for. By default, a keep.")
    door: Side | None = Field(None, description="The side of the gate.")


def _build_building(seed: int, options: BuildingOptions, context: Context) -> Draft:
    from generators.sites.building.generator import build_building

    return build_building(seed, options, context)


def _build_castle(seed: int, options: CastleOptions, context: Context) -> Draft:
    from generators.sites.building.generator import build_castle

    return build_castle(seed, options, context)


BUILDING = Generator(
    name="building",
    version=1,
    summary="An inn, house, temple, tower or other building, with furnished floors and a cellar.",
    kind="building",
    fills=("building", "inn", "temple", "tower"),
    options=BuildingOptions,
    build=_build_building,
    regions=True,
    on_request=True,
)

CASTLE = Generator(
    name="castle",
    version=1,
    summary="A curtain wall with towers and a gatehouse, around a bailey and a keep. Whole or ruined.",
    kind="castle",
    fills=("castle",),
    options=CastleOptions,
    build=_build_castle,
    regions=True,
    on_request=True,
)
