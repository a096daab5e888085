"""The `locations` command. Its modules import the database and the generators only when a command runs."""

from importlib import import_module
from typing import Annotated

import typer

from cli.runtime import COMMANDS, DatabaseUrl, Json, Shell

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


# The modules that hold commands, in the order of `--help`.
_MODULES = (
    "demo db generation reads edits map_edits territories travel party pictures exports dumps history token"
    " catalog tilesets serve worker"
)
for module in _MODULES.split():
    app.add_typer(COMMANDS[import_module(f"cli.{module}").__name__])
