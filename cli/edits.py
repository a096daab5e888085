"""The commands `add`, `edit`, `edge`, `move`, `copy` and `delete`."""

from typing import Annotated

import typer

from cli.flags import assign
from cli.formatters import count, line
from cli.runtime import Shell, command
from locations import arguments as args
from locations.arguments.edits import BothWays, EdgeId, EdgeUpdate, Placement
from locations.arguments.signatures import Help
from locations.values import duration

_NO_PARENT = "/"
Parent = Annotated[str, Help(f"The parent's address or id, or {_NO_PARENT} for none.")]
Attributes = Annotated[
    list[str], Help("Your own data. Dotted keys reach inside.", "KEY=VALUE"), typer.Option("--attribute")
]
Merge = Annotated[args.MergeAttributes, Help("Keep the attributes that --attribute does not name.")]


def _parent(text: str) -> str | None:
    return None if text.strip() == _NO_PARENT else text


@command()
def add(
    shell: Shell,
    parent: Parent,
    name: args.Name,
    kind: args.Kind = "place",
    xy: args.XY | None = None,
    slug: args.Slug | None = None,
    description: args.Description | None = None,
    secret: args.Secret | None = None,
    locked: args.Locked | None = None,
    needs_map: args.NeedsMap | None = None,
    attributes: Attributes | None = None,
) -> None:
    """Add a location. With --xy it joins its map's roads."""
    fields = args.without_none(
        xy=xy, slug=slug, description=description, secret=secret, locked=locked, needs_map=needs_map
    )
    fields["attributes"] = assign({}, attributes or (), "--attribute")
    with shell.tree() as tree:
        added = tree.add(_parent(parent), name, kind, **fields)
    shell.answer(added.as_json(), f"Added {line(added)}")


@command()
def edit(
    shell: Shell,
    ref: args.Ref,
    given: args.Update,
    xy: args.XY | None = None,
    slug: args.Slug | None = None,
    locked: args.Locked | None = None,
    attributes: Attributes | None = None,
    merge_attributes: Merge = True,
    revision: args.Revision | None = None,
) -> None:
    """Change a location."""
    fields = args.without_none(**vars(given), xy=xy, slug=slug, locked=locked)
    if not fields and not attributes:
        raise typer.BadParameter("say what to change, with --name, --description or another option")
    with shell.tree() as tree:
        if attributes:
            # Merged here, because a dotted key reaches deeper than `Tree.update` merges, and null is stored.
            before = tree.get(ref)
            kept = dict(before.attributes) if merge_attributes else {}
            fields["attributes"] = assign(kept, attributes, "--attribute")
            revision = before.revision if revision is None else revision
        changed = tree.update(ref, revision=revision, **fields)
    shell.answer(changed.as_json(), f"Changed {line(changed)}")


@command()
def edge(
    shell: Shell,
    edge_id: EdgeId,
    given: EdgeUpdate,
    attributes: Annotated[Attributes, Help("Set a key of your own data. null removes it.", "KEY=VALUE")]
    | None = None,
    both_ways: BothWays = False,
) -> None:
    """Change an edge, generated or not."""
    fields = args.without_none(**vars(given))
    if not fields and not attributes:
        raise typer.BadParameter("say what to change, with --hours, --closed or another option")
    if attributes:
        fields["attributes"] = assign({}, attributes, "--attribute")
    with shell.tree() as tree:
        changed = tree.update_edge(edge_id, both_ways=both_ways, merge_attributes=True, **fields)
        start, end = (tree.get(each).address for each in (changed.from_location_id, changed.to_location_id))
    flags = [flag for flag in ("secret", "closed") if getattr(changed, flag)]
    facts = [
        duration(changed.travel_cost),
        *flags,
        *([f"needs {changed.requires}"] if changed.requires else []),
    ]
    ends = f"between {start} and {end}" if both_ways else f"from {start} to {end}"
    shell.answer(changed.as_json(), f"Changed the {changed.kind} {ends}: {', '.join(facts)}.")


@command()
def copy(shell: Shell, ref: args.Ref, given: Placement) -> None:
    """Copy a subtree with its maps and inner edges."""
    with shell.tree() as tree:
        copied = tree.copy(ref, **vars(given))
    shell.answer(copied.as_json(), f"Copied to {line(copied)}")


@command()
def move(shell: Shell, ref: args.Ref, parent: Parent, given: args.Move) -> None:
    """Give a location another parent."""
    with shell.tree() as tree:
        moved = tree.move(ref, _parent(parent), **vars(given))
    shell.answer(moved.as_json(), f"Moved to {line(moved)}")


@command()
def delete(
    shell: Shell, ref: args.Ref, recursive: args.Recursive = False, revision: args.Revision | None = None
) -> None:
    """Delete a location and its edges."""
    with shell.tree() as tree:
        location = tree.get(ref)
        gone = tree.delete(location, recursive=recursive, revision=revision)
    shell.answer(
        location.as_json() | {"deleted": gone}, f"Deleted {location.address}: {count(gone, 'location')}."
    )
