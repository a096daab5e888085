"""The tools that try, make and re-roll maps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from generators.registry import list_generators
from locations.api import Tree
from locations.errors import InvalidInput
from locations.generation.previews import preview_sheet
from locations.serve.mcp.answers import (
    Answer,
    View,
    answer,
    brief,
    census,
    listing,
    map_facts,
    present,
    shown,
)
from locations.serve.mcp.arguments import Options, Ref, Seed, Target, Xy, middle
from locations.serve.mcp.locks import unlocked
from locations.values import JUNCTION, Location

At = Annotated[Ref | None, Field(description="Fill this existing location, which has no map yet.")]
Under = Annotated[
    Ref | None, Field(description="Make a new child of this location. With neither at nor under, a new root.")
]
Name = Annotated[str | None, Field(description="The new location's name. Default: an invented one.")]
NewKind = Annotated[str | None, Field(description="The new location's kind, such as village or port.")]
ReplaceOptions = Annotated[
    bool, Field(description="Drop the location's stored options, and use only those given.")
]


@dataclass(frozen=True)
class Generating:
    tree: Tree

    def preview_map(
        self,
        generator: Annotated[str, Field(description="Such as world, dungeon or town.")],
        options: Options = None,
        seed: Seed = None,
        at: At = None,
        under: Under = None,
        xy: Xy = None,
        name: Name = None,
        kind: NewKind = None,
        view: Annotated[View | Literal["none"], Field(description="How to show the map.")] = "text",
        style: Annotated[str | None, Field(description="For a picture, as in view_map.")] = None,
        replace_options: ReplaceOptions = False,
    ) -> Answer:
        """Try a world or a site without storing anything. generate_map stores exactly this map when it gets
        the same arguments and the seed from this answer. Of a dungeon, the first level is shown."""
        draft = self.tree.preview(
            generator,
            at=at,
            under=under,
            xy=middle(xy),
            name=name,
            kind=kind,
            seed=seed,
            options=options,
            replace_options=replace_options,
        )
        generation = draft.generation or {}
        facts = {
            "name": draft.name,
            "kind": draft.kind,
            "seed": generation["seed"],
            "outcomes": _outcomes(generation),
            "holds": census(each.kind for each in draft.children),
        }
        if not any(each.representation_data for each in (draft, *draft.children)):
            return answer(facts)
        sheet = preview_sheet(draft)
        return answer(
            facts | {"map": map_facts(sheet)}, *([] if view == "none" else [shown(sheet, view, style)])
        )

    def generate_map(
        self,
        generator: Annotated[
            str | None,
            Field(
                description="Such as world, dungeon or town. With `at` alone, leave out for the usual one."
            ),
        ] = None,
        options: Options = None,
        seed: Seed = None,
        at: At = None,
        under: Under = None,
        xy: Xy = None,
        name: Name = None,
        kind: NewKind = None,
        replace_options: ReplaceOptions = False,
    ) -> Answer:
        """Make and store a world or a site, with its places and the ways between them. `under` adds a new
        site to a map and joins it to the roads. `at` fills a place that a map already has, such as a town.
        The answer says of each requested feature whether it was honoured or moved. Pins that conflict are
        refused by name."""
        for ref in (at, under):
            if ref is not None:
                unlocked(self.tree, ref)
        if generator is not None:
            made = self.tree.generate(
                generator,
                at=at,
                under=under,
                xy=middle(xy),
                name=name,
                kind=kind,
                seed=seed,
                options=options,
                replace_options=replace_options,
            )
        elif (
            at is not None
            and not (options or replace_options)
            and (seed, under, xy, name, kind) == (None,) * 5
        ):
            made = self.tree.ensure_map(at)
            if not (made.filled_at or made.representation_type):
                raise _name_a_generator(
                    f"The kind {made.kind!r} has no usual generator."
                    if made.needs_map
                    else f"{made.address} is marked as needing no map."
                )
        else:
            raise _name_a_generator("Only `at` alone needs no generator.")
        generation = self.tree.generation(made)
        children = self.tree.children(made)
        facts = {
            "seed": generation.get("seed"),
            "outcomes": _outcomes(generation),
            "holds": census(each.kind for each in children),
        }
        return answer(brief(made) | facts | _places("children", children))

    def regenerate_map(
        self,
        location: Target,
        seed: Seed = None,
        options: Annotated[
            dict[str, Any] | None,
            Field(
                description="Options to change. Each replaces the stored one of its name, a list as a whole."
            ),
        ] = None,
        region: Annotated[
            tuple[int, int, int, int] | None,
            Field(description="[x, y, width, height] in tiles: re-roll only this part of a site."),
        ] = None,
        dry_run: Annotated[bool, Field(description="Only say what would change.")] = False,
        add_pins: Annotated[bool, Field(description="Add the pins in `options` to the stored ones.")] = False,
        upgrade: Annotated[
            bool, Field(description="Re-roll with the installed version of the generator.")
        ] = False,
        replace_options: ReplaceOptions = False,
    ) -> Answer:
        """Re-roll a stored map with a new seed or new options. Places that were added, edited, linked or
        locked stay where they are. The other generated places are replaced, with all that is inside them."""
        result = self.tree.regenerate(
            unlocked(self.tree, location),
            seed=seed,
            options=options,
            region=region,
            dry_run=dry_run,
            add_pins=add_pins,
            upgrade=upgrade,
            replace_options=replace_options,
        )
        facts = (
            brief(result.location) | {"seed": result.seed, "dry_run": dry_run} | listing("lost", result.lost)
        )
        if not result.changed:
            return answer(facts | {"unchanged": "The inputs are the same. Give a new seed to re-roll it."})
        outcomes = [] if dry_run else _outcomes(self.tree.generation(result.location))
        removed = census(each.kind for each in result.removed)
        return answer(
            facts
            | {"outcomes": outcomes, "removed": removed}
            | _places("kept", result.kept)
            | _places("added", result.added)
        )


def _outcomes(generation: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        present({key: each[key] for key in ("type", "name", "status", "reason")})
        | {"xy": [each["x"], each["y"]]}
        for each in generation.get("outcomes", ())
    ]


def _places(key: str, places: Sequence[Location]) -> dict[str, Any]:
    return listing(key, [brief(each) for each in places if each.kind != JUNCTION])


def _name_a_generator(reason: str) -> InvalidInput:
    return InvalidInput(f"{reason} Give `generator` as one of: {', '.join(list_generators())}.")
