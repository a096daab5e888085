"""Towns: the wards, wall, gates and waters of a village, town, city or port."""

from typing import Annotated

from pydantic import Field

from generators.contract import Context, Draft, Generator
from generators.options import Size, sides_between
from generators.sites.urban.options import UrbanOptions


class TownOptions(UrbanOptions):
    size: Annotated[Size, sides_between(5, 32)] | None = Field(
        None,
        description="Width and height, in tiles of 73 m. By default, 6x6 for a village to 14x14 for a city.",
    )
    walls: bool | None = Field(None, description="Whether it has a wall. By default, if it is large enough.")


def _build(seed: int, options: TownOptions, context: Context) -> Draft:
    from generators.sites.town.generator import build_town

    return build_town(seed, options, context)


TOWN = Generator(
    name="town",
    version=1,
    summary="A village, town, city or port: its districts, wall, gates, river and shore.",
    kind="town",
    fills=("village", "town", "port", "city"),
    options=TownOptions,
    build=_build,
    regions=True,
)
