"""The `locations` command. Its modules import the database and the generators only when a command runs."""

from importlib import import_module
from typing import Annotated

import typer

from cli.runtime import COMMANDS, DatabaseUrl, Json, Shell

# The modules that hold commands, in the order of `--help`.
_MODULES = (
    "demo db generation reads edits map_edits travel party pictures exports dumps history token catalog"
    " tilesets serve worker"
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(version("locations-tree"))
        raise typer.Exit


def _common(
    context: typer.Context,
    database_url: DatabaseUrl = None,
    as_json: Json = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    context.obj = Shell(database_url, as_json)


def build_app(wanted: str | None = None) -> typer.Typer:
    """The command with all its subcommands. Given a `wanted` one, it imports no module after that one's."""
    app = typer.Typer(
        help="Keep a game's world as one tree of locations, with generated maps and travel times.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    app.callback()(_common)
    for module in _MODULES.split():
        commands = COMMANDS[import_module(f"cli.{module}").__name__]
        app.add_typer(commands)
        names = [each.name or getattr(each.callback, "__name__", "") for each in commands.registered_commands]
        if wanted in ([module] if commands.info.name == module else names):
            break
    return app
