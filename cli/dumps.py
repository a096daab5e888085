"""`dump` and `load`."""

from pathlib import Path
from typing import Annotated

import typer

from cli.files import new_file
from cli.formatters import count, line
from cli.runtime import Force, Ref, Shell, command

app = typer.Typer()


@command(app)
def dump(
    shell: Shell,
    ref: Ref,
    out: Annotated[Path, typer.Option(metavar="FILE", help="A JSON file.")],
    force: Force = False,
) -> None:
    """Save a subtree with its maps and edges."""
    with shell.tree() as tree:
        root = tree.get(ref)
        with new_file(out, force) as file:
            written = tree.dump(root, file)
    shell.answer({"files": [str(out)], "locations": written}, f"Wrote {count(written, 'location')} to {out}")


@command(app)
def load(
    shell: Shell,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `locations dump` wrote.")],
    name: Annotated[str | None, typer.Option(help="Another name for its top location.")] = None,
) -> None:
    """Store a dump as a new root."""
    with shell.tree() as tree:
        root = tree.load(file, name=name)
    shell.answer(root.as_json(), f"Loaded {line(root)}")
