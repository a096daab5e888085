"""The command `demo`, which generates, routes and draws in one run."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.files import refuse_existing, write_files
from cli.formatters import route_text, tree_text
from cli.party_text import look_text
from cli.runtime import Force, Shell, command, tell
from locations import Conflict, Location, Party
from locations.arguments.signatures import Help
from locations.values import JUNCTION

if TYPE_CHECKING:
    from locations import Tree


_SEED_ATTRIBUTE = "demo_seed"
_PARTY = "Red Company"


@command()
def demo(
    shell: Shell,
    seed: Annotated[int, typer.Option(metavar="N", help="Each seed is another world.")] = 7,
    out: Annotated[Path, Help("The folder for the pictures.", "DIR")] = Path("locations-demo"),
    force: Force = False,
) -> None:
    """Make a world with a dungeon, route across both, send a party in, and draw them."""
    from generators.warmup import compiling_ahead

    with shell.tree() as tree, compiling_ahead("terrain", "level", "sight"):
        world = _world(tree, seed)
        tavern = _tavern(tree, world)
        crypt = next((each for each in tree.children(world) if each.slug == "sunken-crypt"), None)
        crypt = crypt or tree.generate(
            "dungeon", under=world, name="Sunken Crypt", options={"levels": 3, "theme": "crypt"}
        )
        level = _first(tree.children(crypt)[::-1], "level", crypt)
        route = tree.route(_first(tree.children(level)[::-1], "room", level), tavern)
        party = _explorers(tree, crypt)
        explored = _first(tree.children(crypt), "level", crypt)
        tell("Drawing the maps.")
        pictures = {
            out / f"world-{seed}.png": tree.render(world, route=(route.start, route.end)),
            out / f"dungeon-{seed}.png": tree.render(level),
            out / f"party-{seed}.png": tree.for_party(party).render(explored),
        }
        outlook = look_text(tree.look(party))
        on_the_way = {world.id} | {p.id for end in (route.start, route.end) for p in tree.ancestors(end)}
        shown = [p for p in tree.descendants(world) if p.parent_id in on_the_way and p.kind != JUNCTION]
    changed = {path: png for path, png in pictures.items() if not path.is_file() or path.read_bytes() != png}
    try:
        refuse_existing(changed, force)
    except Conflict as error:
        tell(f"The pictures are left as they are: {error}")
    else:
        write_files(changed, force)
    result = {"world": world.as_json(), "dungeon": crypt.as_json(), "route": route.as_json()}
    files = [str(path) for path in pictures]
    parts = tree_text(world, shown), route_text(route), outlook, f"Pictures: {', '.join(files)}"
    shell.answer(result | {"party": party.as_json(), "files": files}, "\n\n".join(parts))


def _world(tree: "Tree", seed: int) -> Location:
    """The world of an earlier run with this seed, else a new one. A user's own world is never touched."""
    earlier = next((each for each in tree.roots() if each.attributes.get(_SEED_ATTRIBUTE) == seed), None)
    if earlier:
        return tree.ensure_map(earlier)
    tell("Making a world.")
    return tree.update(tree.generate("world", name="Aldor", seed=seed), attributes={_SEED_ATTRIBUTE: seed})


def _explorers(tree: "Tree", crypt: Location) -> Party:
    """The party of an earlier run, else a new one that has been in half of the first level's rooms."""
    if earlier := next((each for each in tree.parties(crypt.parent_id) if each.name == _PARTY), None):
        return earlier
    level = _first(tree.children(crypt), "level", crypt)
    rooms = [each.location for each in tree.for_players().near(level, 24, kind="room")]
    first, *others = [each.id for each in rooms if each.parent_id == level.id]
    party = tree.add_party(_PARTY, at=first)
    for room in others[: len(others) // 2]:
        party = tree.travel(party, room).party
    return party


def _first(locations: list[Location], kind: str, parent: Location) -> Location:
    found = next((each for each in locations if each.kind == kind and not each.secret), None)
    if found is None:
        raise Conflict(f"{parent.address} no longer has a {kind} for the demo. Try another --seed.")
    return found


def _tavern(tree: "Tree", world: Location) -> Location:
    town = _first(tree.children(world), "town", world)
    tree.expand(town)
    return _first(tree.find(use="tavern", under=town), "building", town)
