"""The commands under `party`, which move parties and manage what they know."""

from typing import Annotated

import typer

from cli.formatters import count, line
from cli.party_text import look_text, party_line, step_text
from cli.runtime import Shell, command, command_group
from locations import arguments as args
from locations.arguments import parties as party_args
from locations.arguments.parties import Party
from locations.arguments.signatures import Help

command_group(__name__, "Start parties, move them, and manage what they know.")

Keys = Annotated[party_args.Keys, Help("A key that it holds.", "KEY"), typer.Option("--key")]
Subject = Annotated[party_args.Subject, typer.Argument()] | None


@command()
def add(
    shell: Shell,
    name: party_args.PartyName,
    at: party_args.Place,
    keys: Keys = (),
    knows: party_args.Knows = "nothing",
) -> None:
    """Start a party. It sees what lies around it."""
    with shell.tree() as tree:
        party = tree.add_party(name, at, keys=keys, knows=knows)
        text = f"Added {party_line(tree, party)}"
    shell.answer(party.as_json(), text)


@command("list")
def list_parties(
    shell: Shell,
    ref: Annotated[args.Ref, Help("Only those at or below this location.", "[REF]"), typer.Argument()]
    | None = None,
    players: args.Players = False,
) -> None:
    """List the parties, and where each is."""
    with shell.tree(players) as tree:
        parties = tree.parties(ref)
        text = "\n".join(f"{each.id}  {party_line(tree, each)}" for each in parties)
    shell.answer([each.as_json() for each in parties], text or "There are no parties.")


@command()
def look(
    shell: Shell,
    party: Party,
    players: Annotated[args.Players, Help("Leave out what is hidden from the party.")] = False,
) -> None:
    """Say where a party is, what it sees, the ways on, and what is hidden there."""
    with shell.tree() as tree:
        seen = (tree.for_party(party) if players else tree).look(party)
    shell.answer(seen.as_json(), look_text(seen))


@command()
def travel(
    shell: Shell,
    party: Party,
    given: party_args.Travel,
    to: Annotated[party_args.Destination, typer.Argument()] | None = None,
) -> None:
    """Move a party by the best way that it knows, or through an exit into the unknown."""
    with shell.tree() as tree:
        step = tree.travel(party, **given.keywords(to))
        text = step_text(tree, step)
    shell.answer(step.as_json(), text)


@command()
def camp(shell: Shell, party: Party, name: party_args.CampName | None = None) -> None:
    """Make a battle map of the spot in open country where a party has stopped."""
    with shell.tree() as tree:
        place = tree.camp(party, name)
    shell.answer(place.as_json(), f"Camped in {line(place)}")


@command()
def reveal(shell: Shell, party: Party, given: party_args.Reveal, ref: Subject = None) -> None:
    """Tell a party of a place, a stretch of map, an edge or a secret door."""
    with shell.tree() as tree:
        news = tree.reveal(party, **given.keywords(ref))
    lines = [f"Revealed. The party has learned of {count(len(news), 'location')}." if news else "Revealed."]
    shell.answer([each.as_json() for each in news], "\n".join(lines + [f"  {line(each)}" for each in news]))


@command()
def forget(shell: Shell, party: Party, given: party_args.Forget, ref: Subject = None) -> None:
    """Make a party forget a place with all in it, a stretch of map, an edge or a secret door."""
    with shell.tree() as tree:
        tree.forget(party, **given.keywords(ref))
        found = tree.party(party)
    shell.answer(found.as_json(), f"{found.name} has forgotten that.")


@command()
def edit(
    shell: Shell,
    party: Party,
    name: Annotated[party_args.PartyName, Help("A new name.", "NAME")] | None = None,
    at: Annotated[party_args.Place, Help("Set it down at this place or cell, with no journey.", "AT")]
    | None = None,
    keys: Annotated[Keys, Help("Give it this key.", "KEY")] = (),
    drop_key: Annotated[party_args.Keys, Help("Take this key away.", "KEY")] = (),
) -> None:
    """Rename a party, change its keys, or set it down somewhere else."""
    if name is None and at is None and not keys and not drop_key:
        raise typer.BadParameter("say what to change, with --name, --at, --key or --drop-key")
    with shell.tree() as tree:
        dropped = {each.strip().lower() for each in drop_key}
        held = [each for each in (*tree.party(party).keys, *keys) if each.lower() not in dropped]
        changed = tree.update_party(party, name=name, at=at, keys=held if keys or dropped else None)
        text = f"Changed {party_line(tree, changed)}"
    shell.answer(changed.as_json(), text)


@command()
def delete(shell: Shell, party: Party) -> None:
    """Delete a party, with all that it knows."""
    with shell.tree() as tree:
        found = tree.party(party)
        tree.delete_party(found)
    shell.answer(found.as_json(), f"Deleted the party {found.name}.")
