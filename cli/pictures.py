"""`render` and `export`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from cli.files import refuse_existing, write_files
from cli.shell import Force, Players, Ref, Shell, command
from locations import InvalidInput

app = typer.Typer()

_FILE_SUFFIXES = {
    "uvtt": (".uvtt", ".dd2vtt", ".df2vtt"),
    "tiled": (".tmj", ".json"),
    "geojson": (".geojson", ".json"),
    "markdown": (".md", ".markdown", ".txt"),
}


@command(app)
def render(
    shell: Shell,
    ref: Ref,
    out: Annotated[Path, typer.Option(metavar="FILE", help="A .png or .svg file.")],
    style: Annotated[
        str | None, typer.Option(help="parchment, painted or tiles; for a world also hex or iso.")
    ] = None,
    width: Annotated[int | None, typer.Option(metavar="PIXELS", help="The picture's width.")] = None,
    route: Annotated[
        tuple[str, str] | None, typer.Option(metavar="FROM TO", help="Draw this journey.")
    ] = None,
    players: Players = False,
    force: Force = False,
) -> None:
    """Draw a location's map."""
    if out.suffix.lower() not in (".png", ".svg"):
        raise typer.BadParameter("the file's name must end in .png or .svg", param_hint="--out")
    refuse_existing([out], force)
    with shell.tree(players) as tree:
        kind: Literal["png", "svg"] = "svg" if out.suffix.lower() == ".svg" else "png"
        picture = tree.render(ref, style=style, format=kind, width=width, route=route)
    _deliver(shell, {out: picture}, force)


@command(app)
def export(
    shell: Shell,
    ref: Ref,
    format: Annotated[Literal["uvtt", "tiled", "geojson", "markdown"], typer.Option(case_sensitive=False)],
    out: Annotated[Path, typer.Option(metavar="PATH", help="A file, or a folder for several floors.")],
    square: Annotated[
        bool, typer.Option("--square", help="Pad a uvtt map to a square, for Foundry.")
    ] = False,
    players: Players = False,
    force: Force = False,
) -> None:
    """Write a map for a virtual tabletop, Tiled or a GIS, or a key as Markdown."""
    with shell.tree(players) as tree:
        location = tree.get(ref)
        one_map = format == "markdown" or location.representation_type is not None
        to_file = not out.is_dir() and out.suffix.lower() in _FILE_SUFFIXES[format]
        files = tree.export(location, format, stem=out.stem if to_file else None, square=square)
    if not to_file and (out.is_dir() or not out.suffix or not one_map):
        _deliver(shell, {out / name: content for name, content in files.items()}, force)
        return
    beside = {name: content for name, content in files.items() if name.endswith(".png")}
    main = [content for name, content in files.items() if name not in beside]
    if len(main) > 1:
        raise InvalidInput(
            f"{location.address} has {len(main)} floors, a file for each. Give a folder as --out."
        )
    _deliver(shell, {out: main[0]} | {out.parent / name: content for name, content in beside.items()}, force)


def _deliver(shell: Shell, files: dict[Path, bytes], force: bool) -> None:
    write_files(files, force)
    shell.answer({"files": [str(path) for path in files]}, "\n".join(f"Wrote {path}" for path in files))
