"""The commands `tree`, `show`, `find`, `get` and `places`."""

import json
from typing import Annotated

import typer

from cli.formatters import count, label, line, tree_json, tree_text
from cli.runtime import Shell, command, tell
from locations import Location, NotFound
from locations import arguments as args
from locations.arguments.signatures import Help
from locations.serve.realms import realm_of
from locations.values import JUNCTION, duration


@command()
def tree(
    shell: Shell,
    ref: Annotated[args.Ref, Help("Where to start. Default: all.", "[REF]"), typer.Argument()] | None = None,
    depth: args.Depth | None = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="The most locations to print.")] = 10_000,
    players: args.Players = False,
) -> None:
    """Print the tree, or a part of it."""
    trees, remaining = [], limit
    with shell.tree(players) as world:
        for root in world.roots(limit=limit + 1) if ref is None else [world.get(ref)]:
            below = world.descendants(root, depth=depth, limit=remaining)
            if remaining:
                trees.append((root, [each for each in below[: remaining - 1] if each.kind != JUNCTION]))
            remaining -= 1 + len(below)
            if remaining < 0:
                tell(f"Only the first {limit:,} locations are shown. Use a REF, --depth or --limit.")
                break
    nested = [tree_json(*each) for each in trees] if shell.json else [None]
    text = "\n".join(tree_text(*each) for each in trees)
    text = text or "There are no locations yet. `locations demo` makes some."
    shell.answer(nested if ref is None else nested[0], text)


@command()
def show(shell: Shell, ref: args.Ref, xy: args.XY | None = None, players: args.Players = False) -> None:
    """Describe a location, with its map as text.

    With --xy, describe the place at that cell of its map.
    """
    with shell.tree(players) as world:
        location = world.get(ref)
        if xy:
            found = world.at(location, *xy)
            if found is None:
                raise NotFound(f"No place lies at {xy[0]},{xy[1]} on the map of {location.address}.")
            location = found
        children = [each for each in world.children(location) if each.kind != JUNCTION]
        edges = world.edges(location)
        generation = {} if players else world.generation(location)
        realm = realm_of(world, location)
        lines = _facts(location, children, generation) + ([f"  in the realm {realm}"] if realm else [])
        if not shell.json:
            for edge in edges[:50]:
                marks = "".join(f", {mark}" for mark in ("secret", "closed") if getattr(edge, mark))
                end = world.get(edge.to_location_id)
                marks += f", needs {edge.requires}" if edge.requires else ""
                way = f"{duration(edge.travel_cost)} ({edge.kind}{marks})"
                lines.append(f"  to {end.address}: {way}, edge {edge.id}")
            lines += [f"  and {len(edges) - 50} more edges"] if len(edges) > 50 else []
            if location.representation_type:
                from locations.render.textmap import text_map

                lines += ["", text_map(world.sheet(location))]
    more = {"children": [each.as_json() for each in children], "edges": [each.as_json() for each in edges]}
    shell.answer(
        location.as_json() | more | {"realm": realm} | ({} if players else {"generation": generation}),
        "\n".join(lines),
    )


def _facts(location: Location, children: list[Location], generation: dict[str, object]) -> list[str]:
    lines = [label(location), f"  address {location.address}, id {location.id}, revision {location.revision}"]
    if location.description:
        lines.append(f"  {location.description}")
    if location.cell:
        lines.append(f"  at cell {location.cell[0]},{location.cell[1]} of the map above")
    if location.filled_at and "generator" in generation:
        lines.append(f"  made by {generation['generator']} with seed {generation.get('seed')}")
    if location.attributes:
        lines.append(f"  attributes {json.dumps(location.attributes, ensure_ascii=False)}")
    if children:
        held = count(len(children), "location")
        lines.append(f"  holds {held}: `locations tree {location.address}` lists them")
    return lines


@command()
def find(
    shell: Shell,
    given: args.Find,
    name: Annotated[args.SearchText, typer.Argument()] = "",
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="The most locations to list.")] = 100,
    offset: Annotated[int, typer.Option(min=0, metavar="N", help="Skip this many first.")] = 0,
    players: args.Players = False,
) -> None:
    """List the locations whose name contains a text."""
    with shell.tree(players) as world:
        found = world.find(name, limit=limit + 1, offset=offset, **vars(given))
        nearest = [] if found or shell.json else world.suggest(name)
    if len(found) > limit:
        tell(f"There are more. Use --offset {offset + limit} for the next ones.")
    nothing = "Nothing matches." + (f" Nearest: {', '.join(nearest)}." if nearest else "")
    shell.answer([each.as_json() for each in found[:limit]], "\n".join(map(line, found[:limit])) or nothing)


@command()
def get(
    shell: Shell,
    refs: Annotated[list[str], Help("Addresses or ids.", "REF...")],
    players: args.Players = False,
) -> None:
    """List several locations by their addresses or ids."""
    with shell.tree(players) as world:
        found = world.get_many(refs)
    shell.answer([each.as_json() for each in found], "\n".join(map(line, found)))


@command()
def places(
    shell: Shell,
    ref: args.Ref,
    name: args.Territory,
    kind: args.KindFilter | None = None,
    players: args.Players = False,
) -> None:
    """List the places of a world that lie in one of its realms or named areas."""
    with shell.tree(players) as world:
        found = world.places_in(ref, name, kind=kind)
    shell.answer([each.as_json() for each in found], "\n".join(map(line, found)) or "No place lies there.")
