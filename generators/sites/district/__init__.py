"""Districts: the streets, squares, gardens and buildings of one part of a settlement."""

from typing import Annotated, Literal

from pydantic import Field

from generators.contract import Context, Draft, Generator
from generators.options import Size, sides_between
from generators.sites.urban.options import UrbanOptions

DEFAULT_SIZE = (11, 11)

Ward = Literal[
    "market", "merchants", "craftsmen", "noble", "keep", "temple", "garrison", "park", "slum", "docks",
    "village",
]  # fmt: skip


class DistrictOptions(UrbanOptions):
    size: Annotated[Size, sides_between(6, 40)] | None = Field(
        None, description="Width and height, in tiles of 12×12 squares. 11x11, unless its town fixes them."
    )
    ward: Ward | None = Field(None, description="Its character. By default, its town or the seed decides.")


def _build(seed: int, options: DistrictOptions, context: Context) -> Draft:
    from generators.sites.district.generator import build_district

    return build_district(seed, options, context)


DISTRICT = Generator(
    name="district",
    version=3,
    summary="The streets, squares and houses of one ward, with its notable buildings.",
    kind="district",
    fills=("district",),
    options=DistrictOptions,
    build=_build,
    regions=True,
)
