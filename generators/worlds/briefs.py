"""What a world hands to its children for the generators that will fill them."""

from dataclasses import replace

from generators.contract import Draft
from generators.names import theme_named


def with_briefs(world: Draft) -> Draft:
    """The world with each dungeon told the theme that its name promises."""
    return replace(world, children=[_briefed(child) for child in world.children])


def _briefed(child: Draft) -> Draft:
    theme = theme_named(child.name) if child.kind == "dungeon" else None
    return replace(child, brief={**child.brief, "theme": theme}) if theme else child
