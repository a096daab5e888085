"""The `locations` command. Its modules import the database and the generators only when a command runs."""

from typing import Annotated

import typer

from cli import (
    catalog,
    db,
    demo,
    dumps,
    edits,
    exports,
    generation,
    mcp,
    pictures,
    reads,
    serve,
    tilesets,
    travel,
    worker,
)
from cli.runtime import DatabaseUrl, Json, Shell

app = typer.Typer(
    help="Keep a game's world as one tree of locations, with generated maps and travel times.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(version("locations-tree"))
        raise typer.Exit


@app.callback()
def _common(
    context: typer.Context,
    database_url: DatabaseUrl = None,
    as_json: Json = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    context.obj = Shell(database_url, as_json)


# Each module has `app = typer.Typer()`, with a name and help if it is a group of its own.
for module in (
    demo,
    db,
    generation,
    reads,
    edits,
    travel,
    pictures,
    exports,
    dumps,
    catalog,
    tilesets,
    serve,
    mcp,
    worker,
):
    app.add_typer(module.app)
