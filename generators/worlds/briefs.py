"""What a world hands to its children for the generators that will fill them."""

from dataclasses import replace
from typing import TypedDict

from generators.catalog.kinds import kind_of
from generators.contract import Draft
from generators.names import theme_named


class PlaceBrief(TypedDict, total=False):
    """The `context.brief` of a world's child."""

    theme: str
    """The one that a dungeon's name or kind suggests."""
    population: int
    language: str | list[str]
    """The language of its realm, for a `Namer`."""


def with_briefs(world: Draft) -> Draft:
    children = [
        replace(child, brief={**child.brief, **brief}) if (brief := _brief(child)) else child
        for child in world.children
    ]
    return replace(world, children=children)


def _brief(child: Draft) -> PlaceBrief:
    if kind_of(child.kind).filled_by != "dungeon":
        return {}
    theme = theme_named(child.kind) or theme_named(child.name)
    return {"theme": theme} if theme else {}
