"""The commands `serve` and `mcp`, which start servers."""

import os
import sys
from contextlib import closing
from typing import Annotated

import typer

from cli.extras import require_extra
from cli.flags import TimeLimit
from cli.runtime import Shell, command
from locations.arguments.signatures import Help
from locations.serve.http.settings import Settings


@command()
def serve(
    shell: Shell,
    host: Annotated[str, Help("Any but a loopback address needs LOCATIONS_TOKEN.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    allow_origin: Annotated[list[str], Help("Let this site's pages call the API.", "ORIGIN")] | None = None,
    max_generations: Annotated[
        int, typer.Option(min=1, max=64, help="How many maps are made at once, each in a process.")
    ] = Settings.max_generations,
    max_tiles: Annotated[
        int, typer.Option(min=1, help="The largest width times height that a request may ask for.")
    ] = Settings.max_tiles,
    time_limit: TimeLimit = Settings.time_limit,
    max_streams: Annotated[
        int, typer.Option(min=1, help="How many clients may follow /events at once.")
    ] = Settings.max_streams,
    heartbeat: Annotated[
        float, typer.Option(min=0.1, max=3600, metavar="SECONDS", help="Keep event streams alive this often.")
    ] = Settings.heartbeat,
    access_log: Annotated[bool, Help("Log every request.")] = False,
) -> None:
    """Serve the HTTP API and the map viewer.

    With LOCATIONS_TOKEN set, every API call needs it as a bearer token. LOCATIONS_PLAYER_TOKEN gives the
    players' view, and `locations token issue` makes tokens for one world or party.
    """
    require_extra("serve")
    from locations.serve.http import server
    from locations.serve.http.app import create_app

    settings = Settings(
        database_url=shell.database_url,
        token=os.environ.get("LOCATIONS_TOKEN", "").strip() or None,
        player_token=os.environ.get("LOCATIONS_PLAYER_TOKEN", "").strip() or None,
        origins=tuple(origin.lower().rstrip("/") for origin in allow_origin or ()),
        actor=shell.actor or Settings.actor,
        max_generations=max_generations,
        max_tiles=max_tiles,
        time_limit=time_limit,
        max_streams=max_streams,
        heartbeat=heartbeat,
    )
    with server.listen(host, port, settings) as listener, shell.tree() as tree:
        application, url = create_app(tree, settings), server.url_of(listener)
        shell.answer({"url": url}, f"Viewer: {url}/\nAPI:    {url}/openapi.json\nCtrl-C stops the server.")
        sys.stdout.flush()
        server.serve(application, listener, access_log=access_log)


@command()
def mcp(
    shell: Shell,
    players: Annotated[bool, Help("Serve a narrator, who can only read and sees no secret.")] = False,
    party: Annotated[str, Help("Serve a narrator who knows only what this party knows.", "PARTY")]
    | None = None,
    within: Annotated[str, Help("Confine the model to this world.", "WORLD")] | None = None,
    time_limit: TimeLimit = Settings.time_limit,
) -> None:
    """Serve tools for a language model, over MCP on standard input and output."""
    require_extra("mcp")
    from locations.generation import time_limits
    from locations.serve.mcp.server import ACTOR, create_server

    with shell.tree() as whole, closing(time_limits.TimeLimit(time_limit)) as limit, limit.applied():
        tree = (whole if within is None else whole.within(within)).acting_as(shell.actor or ACTOR)
        create_server(tree, players=players, party=party).run("stdio")
