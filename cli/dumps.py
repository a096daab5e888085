"""The commands `dump`, `load` and `import`."""

from pathlib import Path
from typing import Annotated

import typer

from cli.files import new_file
from cli.formatters import count, line
from cli.runtime import Force, Shell, command
from locations import arguments as args
from locations.arguments.edits import Import, Placement
from locations.arguments.signatures import Help


@command()
def dump(
    shell: Shell,
    ref: args.Ref,
    out: Annotated[Path, Help("A JSON file.", "FILE"), typer.Option()],
    force: Force = False,
) -> None:
    """Save a subtree with its maps and edges."""
    with shell.tree() as tree:
        root = tree.get(ref)
        with new_file(out, force) as file:
            written = tree.dump(root, file)
    shell.answer({"files": [str(out)], "locations": written}, f"Wrote {count(written, 'location')} to {out}")


@command()
def load(
    shell: Shell,
    file: Annotated[Path, Help("A file that `locations dump` wrote.")],
    given: Placement,
) -> None:
    """Store a dump, as a new root or under a location."""
    with shell.tree() as tree:
        root = tree.load(file, **vars(given))
    shell.answer(root.as_json(), f"Loaded {line(root)}")


@command("import")
def import_file(
    shell: Shell,
    file: Annotated[Path, Help("Azgaar's Full JSON, a One Page Dungeon, CSV or JSON, or a picture.")],
    given: Import,
) -> None:
    """Bring in an Azgaar world, a dungeon, a list of places or a picture of a map."""
    with shell.tree() as tree, shell.progress("Placing") as progress:
        top = tree.import_file(file, progress=progress, **vars(given))
    text = (
        f"Would import to {top.address}. Nothing was stored." if given.dry_run else f"Imported to {line(top)}"
    )
    shell.answer(top.as_json(), text)
