"""The options that towns and districts share."""

from dataclasses import replace
from typing import Annotated

from pydantic import BeforeValidator, Field, field_validator

from generators.compass import Side
from generators.contract import Surroundings
from generators.options import TilesetOption
from generators.sites.options import BiomeName, SiteOptions


def _listed(value: object) -> object:
    if not isinstance(value, str):
        return value
    return [word for word in value.lower().replace(",", " ").split() if word != "none"]


Sides = Annotated[tuple[Side, ...], BeforeValidator(_listed)]
"""Sides of the map: a list, or text such as `"north,east"` or `"none"`."""


class UrbanOptions(SiteOptions):
    tileset: Annotated[TilesetOption | None, Field(description="A tile set to use instead.")] = None
    roads: Sides | None = Field(None, description="The sides with a road. By default, the map above decides.")
    river: Sides | None = Field(None, description="The sides on which a river enters and leaves, or none.")
    sea: Sides | None = Field(None, description="The sides on which the sea lies, or none.")
    biome: BiomeName | None = Field(
        None, description="The country around. By default, that of the map above."
    )

    @field_validator("river")
    @classmethod
    def _enters_and_leaves(cls, sides: tuple[Side, ...] | None) -> tuple[Side, ...] | None:
        if sides and (len(sides) != 2 or sides[0] == sides[1]):
            raise ValueError("a river needs two different sides, such as north,east")
        return sides

    def overriding(self, around: Surroundings) -> Surroundings:
        """The surroundings with the sides that these options give."""
        return replace(
            around,
            roads=around.roads if self.roads is None else self.roads,
            river=around.river if self.river is None else self.river,
            sea=around.sea if self.sea is None else self.sea,
        )
