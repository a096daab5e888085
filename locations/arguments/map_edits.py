"""The arguments of the operations that edit maps."""

from dataclasses import dataclass
from typing import Annotated, Literal

from locations.arguments import Description, Kind, Name, Revision
from locations.arguments.signatures import Help

PaintName = Annotated[
    Name, Help("A terrain such as door or forest, a biome, or with the layer realms a realm's name.", "NAME")
]
FeatureName = Annotated[Name, Help("The feature's present name.", "FEATURE")]
Layer = Annotated[Literal["terrain", "biomes", "realms"], Help("What to paint.")]
MapType = Annotated[
    Literal["world_map", "site_map", "battle_map"],
    Help(
        "The type of the map. Default: the old one, else world_map if a cell is 100 m or more, else site_map."
    ),
]


@dataclass(kw_only=True)
class Paint:
    layer: Layer = "terrain"
    revision: Revision | None = None


@dataclass(kw_only=True)
class UpdateFeature:
    name: Annotated[Name, Help("A new name.")] | None = None
    description: Description | None = None
    type: Annotated[Kind, Help("Its type, such as river, if two features share the name.")] | None = None
    revision: Revision | None = None
