"""`add`, `edit`, `move` and `delete`."""

from typing import Annotated, Any

import typer

from cli.flags import Revision, Xy, assign, position
from cli.formatters import count, line
from cli.runtime import Ref, Shell, command

app = typer.Typer()

_NO_PARENT = "/"
Parent = Annotated[
    str, typer.Argument(metavar="PARENT", help=f"The parent's address or id, or {_NO_PARENT} for none.")
]
Slug = Annotated[str | None, typer.Option(help="The last part of the address. Default: from the name.")]
Description = Annotated[str | None, typer.Option(help="A description.")]
Secret = Annotated[
    bool | None, typer.Option("--secret/--no-secret", help="Hide it and all in it from players.")
]
Locked = Annotated[bool | None, typer.Option("--locked/--no-locked", help="Keep it through regeneration.")]
NeedsMap = Annotated[
    bool | None,
    typer.Option("--needs-map/--no-needs-map", help="Let `expand` and a first visit generate its map."),
]
Attributes = Annotated[
    list[str] | None,
    typer.Option("--attribute", metavar="KEY=VALUE", help="Your own data. Dotted keys reach inside."),
]


def _given(**fields: Any) -> dict[str, Any]:
    return {field: value for field, value in fields.items() if value is not None}


def _parent(text: str) -> str | None:
    return None if text.strip() == _NO_PARENT else text


@command(app)
def add(
    shell: Shell,
    parent: Parent,
    name: Annotated[str, typer.Argument(metavar="NAME")],
    kind: Annotated[
        str, typer.Option(help="Such as town, ruin or region, or any word of your own.")
    ] = "place",
    xy: Xy = None,
    slug: Slug = None,
    description: Description = None,
    secret: Secret = None,
    locked: Locked = None,
    needs_map: NeedsMap = None,
    attributes: Attributes = None,
) -> None:
    """Add a location. With --xy it joins its map's roads."""
    fields = _given(
        xy=position(xy), slug=slug, description=description, secret=secret, locked=locked, needs_map=needs_map
    )
    with shell.tree() as tree:
        added = tree.add(
            _parent(parent), name, kind, attributes=assign({}, attributes or (), "--attribute"), **fields
        )
    shell.answer(added.as_json(), f"Added {line(added)}")


@command(app)
def edit(
    shell: Shell,
    ref: Ref,
    name: Annotated[str | None, typer.Option(help="A new name. The address stays.")] = None,
    kind: Annotated[str | None, typer.Option(help="A new kind.")] = None,
    xy: Xy = None,
    slug: Slug = None,
    description: Description = None,
    secret: Secret = None,
    locked: Locked = None,
    needs_map: NeedsMap = None,
    attributes: Attributes = None,
    revision: Revision = None,
) -> None:
    """Change a location."""
    fields = _given(
        name=name,
        kind=kind,
        xy=position(xy),
        slug=slug,
        description=description,
        secret=secret,
        locked=locked,
        needs_map=needs_map,
    )
    if not fields and not attributes:
        raise typer.BadParameter("say what to change, with --name, --description or another option")
    with shell.tree() as tree:
        if attributes:
            before = tree.get(ref)
            fields["attributes"] = assign(dict(before.attributes), attributes, "--attribute")
            revision = before.revision if revision is None else revision
        changed = tree.update(ref, revision=revision, **fields)
    shell.answer(changed.as_json(), f"Changed {line(changed)}")


@command(app)
def move(shell: Shell, ref: Ref, parent: Parent, xy: Xy = None, revision: Revision = None) -> None:
    """Give a location another parent."""
    point = position(xy)
    with shell.tree() as tree:
        moved = tree.move(ref, _parent(parent), xy=point, revision=revision)
    shell.answer(moved.as_json(), f"Moved to {line(moved)}")


@command(app)
def delete(
    shell: Shell,
    ref: Ref,
    recursive: Annotated[bool, typer.Option("--recursive", help="Delete everything below it too.")] = False,
    revision: Revision = None,
) -> None:
    """Delete a location and its edges."""
    with shell.tree() as tree:
        location = tree.get(ref)
        gone = tree.delete(location, recursive=recursive, revision=revision)
    shell.answer(
        location.as_json() | {"deleted": gone}, f"Deleted {location.address}: {count(gone, 'location')}."
    )
