"""Runs a generator: checks what goes in and what comes out, and records the inputs."""

import json
from collections.abc import Container, Mapping
from dataclasses import asdict, replace
from typing import Any

from pydantic import ValidationError

from generators.contract import SELF, Context, Draft, Generator, Kept, Surroundings
from generators.draft_checks import draft_faults
from generators.errors import GenerationError, InvalidOptions, PluginError, did_you_mean
from generators.garbage_collection import rare_collections
from generators.kept_children import place_kept_children
from generators.options import Options, explain
from generators.registry import default_generator, get_generator
from generators.seeds import check_seed, derive_seed
from generators.surroundings import survey

MAX_NESTING = 8


def generate(
    generator: str | Generator[Any],
    *,
    seed: int,
    options: Mapping[str, Any] | Options | None = None,
    context: Context | None = None,
) -> Draft:
    """Make a draft in memory. The same generator version and inputs always give the same draft."""
    with rare_collections():
        return _generate(generator, check_seed(seed), options or {}, context or Context(), MAX_NESTING)


def parse_options(generator: Generator[Any], options: Mapping[str, Any] | Options) -> Options:
    """The options as the generator's model, with defaults filled in and files read."""
    try:
        parsed: Options = generator.options.model_validate(options)
    except ValidationError as error:
        extra = [each["loc"] for each in error.errors() if each["type"] == "extra_forbidden"]
        unknown = [str(path[0]) for path in extra if len(path) == 1]
        known = generator.options.model_fields
        hint = (did_you_mean(unknown[0], known) or f" It takes: {', '.join(known)}.") if unknown else ""
        raise InvalidOptions(
            f"Wrong options for {generator.name}: {explain(error, generator.options)}.{hint}"
        ) from None
    return parsed


def stored_context(generation: Mapping[str, Any], name: str = "") -> Context:
    """Rebuilds the `Context` from a location's stored `generation` record."""
    around, region = generation.get("surroundings"), generation.get("region")
    if around is not None:
        fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in around.items()}
        around = Surroundings(**fields)
    return Context(
        name=name,
        kind=generation.get("kind", ""),
        surroundings=around,
        brief=generation.get("brief", {}),
        kept=tuple(Kept(**kept) for kept in generation.get("kept", ())),
        region=tuple(region) if region else None,
        previous=generation.get("previous"),
    )


def _generate(
    which: str | Generator[Any],
    seed: int,
    options: Mapping[str, Any] | Options,
    context: Context,
    nesting: int,
) -> Draft:
    generator = get_generator(which) if isinstance(which, str) else which
    if not nesting:
        raise PluginError(f"The generator {generator.name!r} nests eager children over {MAX_NESTING} deep.")
    if context.region and not generator.regions:
        raise InvalidOptions(f"The generator {generator.name!r} cannot re-roll a region, only a whole map.")
    inputs = {
        "generator": generator.name,
        "version": generator.version,
        "seed": seed,
        "options": parse_options(generator, options).model_dump(mode="json", by_alias=True),
        "kind": context.kind or generator.kind,
        "surroundings": context.surroundings and asdict(context.surroundings),
        "brief": context.brief,
        "kept": [asdict(kept) for kept in context.kept],
        "region": context.region,
        "previous": context.previous,
    }
    # The generator sees its inputs as a replay will: as JSON, and with no trace of their keys' order.
    generation = json.loads(json.dumps(inputs, sort_keys=True))
    context = stored_context(generation, context.name)
    draft = _build(generator, seed, parse_options(generator, generation["options"]), context)
    draft = replace(
        draft,
        name=context.name or draft.name or context.kind.capitalize(),
        kind=context.kind,
        generation=generation | {"outcomes": [asdict(outcome) for outcome in draft.outcomes]},
    )
    draft = place_kept_children(draft, context, seed)
    return with_children_prepared(draft, seed, {each.key for each in context.kept}, nesting)


def with_children_prepared(
    draft: Draft, seed: int, kept: Container[str] = (), nesting: int = MAX_NESTING
) -> Draft:
    """The draft as it is stored: each child that is not `kept` has its seed, and is filled if it is eager."""
    children = [each if each.key in kept else _child(each, draft, seed, nesting) for each in draft.children]
    return replace(draft, children=children, generation=(draft.generation or {}) | _attribute_record(draft))


def _attribute_record(draft: Draft) -> dict[str, Any]:
    """The part of `generation` that has the draft's attributes by key, to tell people's changes from them."""
    given = {SELF: draft.attributes} | {child.key: child.attributes for child in draft.children}
    record = {key: attributes for key, attributes in given.items() if attributes}
    return {"attributes": json.loads(json.dumps(record))} if record else {}


def _build(generator: Generator[Any], seed: int, options: Options, context: Context) -> Draft:
    try:
        draft = generator.build(seed, options, context)
    except GenerationError:
        raise
    except (Exception, SystemExit) as error:
        raise PluginError(
            f"The generator {generator.name!r} crashed: {type(error).__name__}: {error}"
        ) from error
    if fault := next(draft_faults(draft), None):
        raise PluginError(f"The generator {generator.name!r} returned an invalid draft: {fault}.")
    return draft


def _child(child: Draft, owner: Draft, owner_seed: int, nesting: int) -> Draft:
    """Returns the child with its seed and its generator's inputs recorded, and filled if it is eager."""
    seed = derive_seed(owner_seed, child.key)
    if not child.eager:
        inputs = {"generator": child.generator, "options": child.options, "brief": child.brief}
        given = {key: value for key, value in inputs.items() if value}
        return replace(child, generation={"seed": seed} | given)
    generator = child.generator or default_generator(child.kind)
    if generator is None:
        raise PluginError(
            f"The child {child.key!r} is eager, but no generator fills the kind {child.kind!r}."
        )
    around = survey(owner.representation_data, child.map_x, child.map_y)
    context = Context(name=child.name, kind=child.kind, surroundings=around, brief=child.brief)
    filled = _generate(generator, seed, child.options, context, nesting - 1)
    return replace(
        child,
        description=child.description or filled.description,
        attributes={**filled.attributes, **child.attributes},
        representation_type=filled.representation_type,
        representation_data=filled.representation_data,
        children=filled.children,
        edges=filled.edges,
        outcomes=filled.outcomes,
        generation=filled.generation,
    )
