"""What a world hands to its children for the generators that will fill them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from generators.catalog.kinds import kind_of
from generators.contract import Draft, Kept
from generators.names import theme_named


class PlaceBrief(TypedDict, total=False):
    """The `context.brief` of a world's child."""

    theme: str
    """The one that a dungeon's name or kind suggests."""
    population: int
    language: str | list[str]
    """The language of its realm, for a `Namer`."""


def with_briefs(world: Draft, kept: Sequence[Kept]) -> Draft:
    """Completes each child's brief. A kept settlement keeps its population, which its own map may show."""
    people = {each.key: each.brief["population"] for each in kept if "population" in each.brief}

    def briefed(child: Draft) -> Draft:
        facts = {"population": people[child.key]} if child.key in people else {}
        if more := {**facts, **_brief(child)}:
            return replace(child, brief={**child.brief, **more}, attributes={**child.attributes, **facts})
        return child

    return replace(world, children=list(map(briefed, world.children)))


def _brief(child: Draft) -> PlaceBrief:
    if kind_of(child.kind).filled_by != "dungeon":
        return {}
    theme = theme_named(child.kind) or theme_named(child.name)
    return {"theme": theme} if theme else {}
