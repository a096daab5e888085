"""`render`."""

from pathlib import Path
from typing import Annotated

import typer

from cli.files import refuse_existing, write_files
from cli.flags import picture_format
from cli.runtime import Force, Players, Ref, Shell, command

app = typer.Typer()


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
    font: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A font for names in other scripts. Default: LOCATIONS_FONT."),
    ] = None,
    players: Players = False,
    force: Force = False,
) -> None:
    """Draw a location's map."""
    kind = picture_format(out)
    refuse_existing([out], force)
    with shell.tree(players) as tree:
        picture = tree.render(ref, style=style, format=kind, width=width, route=route, font=font)
    write_files({out: picture}, force)
    shell.answer({"files": [str(out)]}, f"Wrote {out}")
