"""The command `render`."""

from pathlib import Path
from typing import Annotated

import typer

from cli.files import refuse_existing, write_files
from cli.flags import picture_format
from cli.runtime import Force, Shell, command
from locations import arguments as args
from locations.arguments.pictures import Hide, Window
from locations.arguments.signatures import Help

Font = Annotated[Path, Help("A font for names in other scripts. Default: LOCATIONS_FONT.", "FILE")]


@command()
def render(
    shell: Shell,
    ref: args.Ref,
    out: Annotated[Path, typer.Option(metavar="FILE", help="A .png or .svg file.")],
    style: args.Style | None = None,
    width: args.Width | None = None,
    route: Annotated[tuple[str, str] | None, typer.Option(metavar="FROM TO", help="Draw this route.")] = None,
    window: Window | None = None,
    hide: Hide = (),
    font: Font | None = None,
    players: args.Players = False,
    force: Force = False,
) -> None:
    """Draw a location's map."""
    kind = picture_format(out)
    refuse_existing([out], force)
    with shell.tree(players) as tree:
        picture = tree.render(
            ref, style=style, format=kind, width=width, route=route, font=font, window=window, hide=hide
        )
    write_files({out: picture}, force)
    shell.answer({"files": [str(out)]}, f"Wrote {out}")
