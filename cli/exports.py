"""`export`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from cli.files import refuse_existing, write_files
from cli.runtime import Force, Players, Ref, Shell, command
from locations import InvalidInput, Location

if TYPE_CHECKING:
    from locations import Tree

app = typer.Typer()

_FILE_SUFFIXES = (".uvtt", ".dd2vtt", ".df2vtt", ".tmj", ".geojson", ".json")


@command(app)
def export(
    shell: Shell,
    ref: Ref,
    format: Annotated[
        Literal["uvtt", "tiled", "geojson", "markdown"],
        typer.Option(case_sensitive=False, help="Universal VTT, Tiled JSON, GeoJSON or a Markdown key."),
    ],
    target: Annotated[
        str, typer.Option("--out", metavar="PATH", help="A file, or a folder for several floors.")
    ],
    style: Annotated[
        str | None, typer.Option(help="The picture in a uvtt file: painted (the default) or parchment.")
    ] = None,
    square: Annotated[
        bool, typer.Option("--square", help="Pad a uvtt map to a square, for Foundry.")
    ] = False,
    degrees: Annotated[
        bool, typer.Option("--degrees", help="Write geojson in degrees (WGS 84) instead of cells.")
    ] = False,
    players: Players = False,
    force: Force = False,
) -> None:
    """Write a map for a virtual tabletop, Tiled or a GIS, or a key as Markdown."""
    out = Path(target)
    with shell.tree(players) as tree:
        location = tree.get(ref)
        floors = 1 if format == "markdown" else _floors(tree, location)
        to_file = not target.endswith(("/", os.sep)) and _names_a_file(out, location, floors)
        if to_file:
            refuse_existing([out], force)
        elif out.exists() and not out.is_dir():
            raise InvalidInput(f"{out} is a file. Name a folder, or a file with a suffix.")
        stem = out.stem if to_file else None
        with shell.progress("Floors") as progress:
            made = tree.export(
                location, format, stem=stem, square=square, style=style, progress=progress, degrees=degrees
            )
    paths = [out / name for name in made]
    if to_file:
        paths = [out, *(out.parent / path.name for path in paths[1:])]
    write_files(dict(zip(paths, made.values(), strict=True)), force)
    shell.answer({"files": [str(path) for path in paths]}, "\n".join(f"Wrote {path}" for path in paths))


def _floors(tree: "Tree", location: Location) -> int:
    if location.representation_type or not location.filled_at:
        return 1
    return sum(child.representation_type is not None for child in tree.children(location))


def _names_a_file(out: Path, location: Location, floors: int) -> bool:
    if out.is_dir() or not out.suffix:
        return False
    if floors > 1 and out.suffix.lower() in _FILE_SUFFIXES:
        raise InvalidInput(
            f"{location.address} has {floors} floors, a file for each. "
            "Give a folder as --out, or export one of them."
        )
    return floors <= 1
