"""The tools that try, make and re-roll maps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from generators.registry import list_generators
from locations import arguments as args
from locations.api import Tree
from locations.arguments.signatures import Help
from locations.errors import InvalidInput
from locations.generation.previews import preview_sheet
from locations.serve.mcp.answers import Answer, answer, count_kinds, listing, non_empty, summary
from locations.serve.mcp.arguments import cell_centre
from locations.serve.mcp.locks import get_unlocked
from locations.serve.mcp.maps import View, map_facts, show_map
from locations.values import JUNCTION, Location

_USUAL_GENERATOR = "Such as world, dungeon or town. With `at` alone, leave out for the usual one."


@dataclass(frozen=True)
class GenerationTools:
    tree: Tree

    def preview_map(
        self,
        generator: args.Generator,
        given: args.Generate,
        options: args.Options | None = None,
        view: Annotated[View | Literal["none"], Help("How to show the map.")] = "text",
        style: args.Style | None = None,
    ) -> Answer:
        """Try a world or a site without storing anything. generate_map stores exactly this map when it gets
        the same arguments and the seed from this answer. Of a dungeon, the first level is shown."""
        given.xy = cell_centre(given.xy)
        draft = self.tree.preview(generator, options=options, **vars(given))
        generation = draft.generation or {}
        facts = {
            "name": draft.name,
            "kind": draft.kind,
            "seed": generation["seed"],
            "outcomes": _outcomes(generation),
            "holds": count_kinds(each.kind for each in draft.children),
        }
        if not any(each.representation_data for each in (draft, *draft.children)):
            return answer(facts)
        sheet = preview_sheet(draft)
        return answer(
            facts | {"map": map_facts(sheet)}, *([] if view == "none" else [show_map(sheet, view, style)])
        )

    def generate_map(
        self,
        given: args.Generate,
        generator: Annotated[args.Generator, Help(_USUAL_GENERATOR)] | None = None,
        options: args.Options | None = None,
    ) -> Answer:
        """Make and store a world or a site, with its places and the ways between them. `under` adds a new
        site to a map and joins it to the roads. `at` fills a place that a map already has, such as a town.
        The answer says of each requested feature whether it was honoured or moved. Pins that conflict are
        refused by name."""
        for ref in (given.at, given.under):
            if ref is not None:
                get_unlocked(self.tree, ref)
        if generator is not None:
            given.xy = cell_centre(given.xy)
            made = self.tree.generate(generator, options=options, **vars(given))
        elif given.at is not None and given == args.Generate(at=given.at) and not options:
            made = self.tree.ensure_map(given.at)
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
            "holds": count_kinds(each.kind for each in children),
        }
        return answer(summary(made) | facts | _places("children", children))

    def regenerate_map(
        self, location: args.Ref, given: args.Regenerate, options: args.ChangedOptions | None = None
    ) -> Answer:
        """Re-roll a stored map with a new seed or new options. Places that were added, edited, linked or
        locked stay where they are. The other generated places are replaced, with all that is inside them."""
        result = self.tree.regenerate(get_unlocked(self.tree, location), options=options, **vars(given))
        facts = summary(result.location) | {"seed": result.seed, "dry_run": given.dry_run}
        facts |= listing("lost", result.lost)
        if not result.changed:
            return answer(facts | {"unchanged": "The inputs are the same. Give a new seed to re-roll it."})
        outcomes = [] if given.dry_run else _outcomes(self.tree.generation(result.location))
        removed = count_kinds(each.kind for each in result.removed)
        return answer(
            facts
            | {"outcomes": outcomes, "removed": removed}
            | _places("kept", result.kept)
            | _places("added", result.added)
        )


def _outcomes(generation: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        non_empty({key: each[key] for key in ("type", "name", "status", "reason")})
        | {"xy": [each["x"], each["y"]]}
        for each in generation.get("outcomes", ())
    ]


def _places(key: str, places: Sequence[Location]) -> dict[str, Any]:
    return listing(key, [summary(each) for each in places if each.kind != JUNCTION])


def _name_a_generator(reason: str) -> InvalidInput:
    return InvalidInput(f"{reason} Give `generator` as one of: {', '.join(list_generators())}.")
