"""The command `export`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from cli.files import refuse_existing, write_files
from cli.runtime import Force, Shell, command
from locations import InvalidInput, Location
from locations import arguments as args
from locations.arguments.signatures import Help
from locations.export.registry import FORMATS

_FILE_SUFFIXES = (".uvtt", ".dd2vtt", ".df2vtt", ".tmj", ".geojson", ".json")


@command()
def export(
    shell: Shell,
    ref: args.Ref,
    format: Annotated[args.ExportFormat, typer.Option(case_sensitive=False)],
    target: Annotated[str, Help("A file, or a folder for several floors.", "PATH"), typer.Option("--out")],
    given: args.Export,
    players: args.Players = False,
    force: Force = False,
) -> None:
    """Write a map for a virtual tabletop, Tiled or a GIS, a key as Markdown, or a PDF to print."""
    out = Path(target)
    with shell.tree(players) as tree:
        location = tree.get(ref)
        floors = 1
        if FORMATS[format].writer and location.filled_at and not location.representation_type:
            floors = sum(child.representation_type is not None for child in tree.children(location))
        to_file = not target.endswith(("/", os.sep)) and _names_a_file(out, location, floors)
        if to_file:
            refuse_existing([out], force)
        elif out.exists() and not out.is_dir():
            raise InvalidInput(f"{out} is a file. Name a folder, or a file with a suffix.")
        stem = out.stem if to_file else None
        with shell.progress("Maps") as progress:
            made = tree.export(location, format, stem=stem, progress=progress, **vars(given))
    paths = [out / name for name in made]
    if to_file:
        paths = [out, *(out.parent / path.name for path in paths[1:])]
    write_files(dict(zip(paths, made.values(), strict=True)), force)
    shell.answer({"files": [str(path) for path in paths]}, "\n".join(f"Wrote {path}" for path in paths))


def _names_a_file(out: Path, location: Location, floors: int) -> bool:
    if out.is_dir() or not out.suffix:
        return False
    if floors > 1 and out.suffix.lower() in _FILE_SUFFIXES:
        raise InvalidInput(
            f"{location.address} has {floors} floors, a file for each. "
            "Give a folder as --out, or export one of them."
        )
    return floors <= 1
