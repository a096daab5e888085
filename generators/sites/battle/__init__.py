"""Battle maps: a building's inside, a crossing, a ruin or a stretch of open country."""

from typing import Annotated, Literal

from pydantic import Field

from generators.compass import Side
from generators.contract import Context, Draft, Generator
from generators.options import Size, sides_between
from generators.sites.building import LEAST_SIDE, MOST_SIDE
from generators.sites.options import BiomeName, SiteOptions

Scene = Literal["interior", "bridge", "ford", "ruin", "wilds"]


class BattleOptions(SiteOptions):
    size: Annotated[Size, sides_between(LEAST_SIDE, MOST_SIDE)] | None = Field(
        None, description="Width and height in 5-foot squares. By default 32x24, or what the building needs."
    )
    scene: Scene | None = Field(None, description="What it shows. By default, the location's kind decides.")
    biome: BiomeName | None = Field(
        None, description="The country around. By default, that of the map above."
    )
    use: str | None = Field(None, description="What a building is for, such as tavern, temple or smithy.")
    door: Side | None = Field(None, description="The side of a building's front door.")


def _build(seed: int, options: BattleOptions, context: Context) -> Draft:
    from generators.sites.battle.generator import build_battle

    return build_battle(seed, options, context)


BATTLE = Generator(
    name="battle",
    version=3,
    summary="A grid of 5-foot squares to fight on: an interior, a bridge, a ford, a ruin or the wilds.",
    kind="battle",
    fills=("battle", "bridge", "ford", "ruin"),
    options=BattleOptions,
    build=_build,
    regions=True,
    on_request=True,
)
