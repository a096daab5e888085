"""`mcp`."""

from typing import Annotated

import typer

from cli.extras import require_extra
from cli.runtime import Shell, command

app = typer.Typer()


@command(app)
def mcp(
    shell: Shell,
    players: Annotated[
        bool, typer.Option("--players", help="Serve a narrator, who can only read and sees no secret.")
    ] = False,
) -> None:
    """Serve tools for a language model, over MCP on standard input and output."""
    require_extra("mcp")
    from locations.serve.mcp import create_server

    with shell.tree() as tree:
        create_server(tree, players=players).run("stdio")
