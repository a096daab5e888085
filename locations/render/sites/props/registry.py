"""Which function draws each prop, and how the prop is merged with its neighbours, turned and shadowed."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from generators.catalog.props import PROPS
from locations.render.sites.props import drawings, foliage, outdoor_variants, wild_plants
from locations.render.sites.props.catalog_svg import catalog_drawing
from locations.render.sites.props.drawings import PropInstance

Facing = Literal["as drawn", "any", "wall", "head", "table"]
OWN_SHAPE = -1


class PropDrawing(NamedTuple):
    draw: Callable[[PropInstance], str]
    longest: int = 1
    """Adjacent cells of this prop are merged into one, up to this length."""
    facing: Facing = "as drawn"
    """`wall` puts its long side to a wall, `head` its short side, `table` faces one, `any` is random."""
    shadow: float = 0.0
    """The radius of its shadow if it is round. `OWN_SHAPE` for one in the shape of its drawing."""
    sizes: tuple[float, float] | None = None
    """Its least and greatest scale, if it varies in a `natural` look."""


DRAWINGS = {
    "rug": PropDrawing(drawings.rug, 24, "wall"),
    "stairs_up": PropDrawing(drawings.stairs_up, 4, "head"),
    "stairs_down": PropDrawing(drawings.stairs_down, 4, "head"),
    "rubble": PropDrawing(drawings.rubble, facing="any", sizes=(0.9, 1.25)),
    "grave": PropDrawing(drawings.grave),
    "log": PropDrawing(drawings.log, 4, "wall"),
    "chair": PropDrawing(drawings.chair, facing="table", shadow=OWN_SHAPE),
    "bench": PropDrawing(drawings.bench, 4, "table", OWN_SHAPE),
    "pew": PropDrawing(drawings.pew, 6, "table", OWN_SHAPE),
    "table": PropDrawing(drawings.table, 8, "wall", OWN_SHAPE),
    "bed": PropDrawing(drawings.bed, 2, "head", OWN_SHAPE),
    "counter": PropDrawing(drawings.counter, 12, "wall", OWN_SHAPE),
    "shelf": PropDrawing(drawings.shelf, 4, "wall", OWN_SHAPE),
    "hearth": PropDrawing(drawings.hearth, 3, "wall", OWN_SHAPE),
    "altar": PropDrawing(drawings.altar, 3, "wall", OWN_SHAPE),
    "tomb": PropDrawing(drawings.tomb, 2, "head"),
    "crate": PropDrawing(drawings.crate, facing="any", shadow=0.38),
    "barrel": PropDrawing(drawings.barrel, facing="any", shadow=0.36),
    "anvil": PropDrawing(drawings.anvil, facing="wall", shadow=0.3),
    "stall": PropDrawing(drawings.stall, 3, "wall", OWN_SHAPE),
    "well": PropDrawing(drawings.well, 3, shadow=0.45),
    "statue": PropDrawing(drawings.statue, shadow=0.38),
    "pillar": PropDrawing(drawings.pillar, shadow=0.4),
    "stalagmite": PropDrawing(drawings.stalagmite, shadow=0.38),
    "boulder": PropDrawing(drawings.boulder, 3, shadow=0.47, sizes=(0.8, 1.15)),
    "bush": PropDrawing(drawings.bush, shadow=0.38, sizes=(1.05, 1.45)),
    "tree": PropDrawing(drawings.tree, shadow=0.72, sizes=(1.0, 1.25)),
}
"""In the order of drawing."""

VARIANTS = {
    "camp_fire": PropDrawing(outdoor_variants.camp_fire, 2),
    "bedroll": PropDrawing(outdoor_variants.bedroll, 2, "head"),
    "fungus": PropDrawing(outdoor_variants.fungus, facing="any"),
    "cairn": PropDrawing(outdoor_variants.cairn, facing="any"),
    "bush": PropDrawing(foliage.bush, shadow=0.34),
    "tree": PropDrawing(foliage.tree, shadow=0.8),
    "fir": PropDrawing(wild_plants.fir, shadow=0.7),
    "snowy_fir": PropDrawing(wild_plants.snowy_fir, shadow=0.7),
    "palm": PropDrawing(wild_plants.palm, shadow=0.6),
    "acacia": PropDrawing(wild_plants.acacia, shadow=0.8),
    "willow": PropDrawing(wild_plants.willow, shadow=0.8),
    "jungle_tree": PropDrawing(wild_plants.jungle_tree, shadow=0.85),
    "dead_tree": PropDrawing(wild_plants.dead_tree, shadow=0.3),
    "scrub": PropDrawing(wild_plants.scrub, shadow=0.25),
    "fern": PropDrawing(wild_plants.fern, shadow=0.3),
    "rushes": PropDrawing(wild_plants.rushes),
}
"""The drawings that a look's `props` can put in place of the usual ones."""


def find_drawing(name: str) -> PropDrawing | None:
    """A prop's built-in drawing, or else the one in its catalog entry, if it has either."""
    if name not in DRAWINGS and (entry := PROPS.get(name)) and entry.drawing:
        draw, (width, depth) = partial(catalog_drawing, name, entry.drawing, size=entry.size), entry.size
        facing: Facing = "head" if entry.facing == "wall" and depth > width else entry.facing
        return PropDrawing(draw, max(width, depth), facing, 0 if entry.speed == 1 else OWN_SHAPE)
    return DRAWINGS.get(name)
