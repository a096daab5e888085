"""The two world generators. Declaring them loads no numpy; building a world does.

A world is planned on a coarse grid of squares, each of which holds one tile, and is stored on a grid of
cells, 4×4 to a square. world.py runs the stages in order.
"""

from generators.contract import Context, Draft, Generator
from generators.worlds.options import PlainOptions, WorldOptions


def _build_wfc_world(seed: int, options: PlainOptions, context: Context) -> Draft:
    from generators.worlds.wfc_world import build

    return build(seed, options, context)


def _build_world(seed: int, options: WorldOptions, context: Context) -> Draft:
    from generators.worlds.world import build

    return build(seed, options, context)


WFC_WORLD = Generator(
    name="wfc-world",
    version=1,
    summary="A patchwork world straight from the tile rules, with rivers, places and roads.",
    kind="world",
    options=PlainOptions,
    build=_build_wfc_world,
)

WORLD = Generator(
    name="world",
    version=1,
    summary="A world with climates, rivers, realms, places and roads, and the features that you ask for.",
    kind="world",
    fills=("world",),
    options=WorldOptions,
    build=_build_world,
)
