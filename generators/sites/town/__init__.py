"""Towns: the wards, wall, gates and waters of a village, town, city or port."""

from typing import Annotated, NamedTuple

from pydantic import Field

from generators.contract import Context, Draft, Generator
from generators.options import Size, sides_between
from generators.sites.urban.options import UrbanOptions

LEAST_SIDE, MOST_SIDE = 5, 32


class TownOptions(UrbanOptions):
    size: Annotated[Size, sides_between(LEAST_SIDE, MOST_SIDE)] | None = Field(
        None,
        description="Width and height, in tiles of 73 m. By default, the population or the kind decides.",
    )
    walls: bool | None = Field(None, description="Whether it has a wall. By default, size and seed decide.")
    population: int | None = Field(
        None, ge=1, le=100_000_000, description="How many people live there. It sets the default size."
    )
    citadel: bool | None = Field(None, description="Whether it has a keep. By default, size and seed decide.")
    temple: bool | None = Field(None, description="Whether it has a temple. By default, it has.")
    plaza: bool | None = Field(
        None, description="Whether it has a market square. A village has none by default."
    )
    bay: bool | None = Field(
        None, description="Whether it lies around a bay. By default, the map above decides."
    )

    @property
    def demands(self) -> dict[str, "Demand"]:
        """The wards that these options require or forbid, by name."""
        options = {"keep": "citadel", "temple": "temple", "market": "plaza"}
        given = ((ward, option, getattr(self, option)) for ward, option in options.items())
        return {ward: Demand(option, wanted) for ward, option, wanted in given if wanted is not None}


class Demand(NamedTuple):
    option: str
    wanted: bool

    def __str__(self) -> str:
        return f"{self.option}={str(self.wanted).lower()}"


def _build(seed: int, options: TownOptions, context: Context) -> Draft:
    from generators.sites.town.generator import build_town

    return build_town(seed, options, context)


TOWN = Generator(
    name="town",
    version=2,
    summary="A village, town, city or port: its districts, wall, gates, river and shore.",
    kind="town",
    fills=("village", "town", "port", "city"),
    options=TownOptions,
    build=_build,
    regions=True,
)
