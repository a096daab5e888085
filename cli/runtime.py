"""What every command shares: the common flags, the tree, output, and refusals without a traceback."""

import getpass
import json
import logging
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import wraps
from inspect import Parameter, signature
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

from cli.flags import as_typer_parameter
from generators import GenerationError
from locations import LocationsError
from locations import arguments as args
from locations.arguments.signatures import Help, adapt, with_parameters
from locations.notices import collecting_notices

if TYPE_CHECKING:
    from locations import Tree

_URL_HELP = "The PostgreSQL to use. Default: LOCATIONS_DATABASE_URL, else the embedded server."
DatabaseUrl = Annotated[str | None, typer.Option("--database-url", metavar="URL", help=_URL_HELP)]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
_PARTY_HELP = "Show only what the party with this name or id knows."
_Party = Annotated[str | None, typer.Option("--party", metavar="PARTY", help=_PARTY_HELP)]
_ACTOR_HELP = "Who acts, for the history. Default: LOCATIONS_ACTOR, else your login name."
_Actor = Annotated[str | None, typer.Option("--actor", metavar="NAME", help=_ACTOR_HELP)]
Force = Annotated[bool, Help("Overwrite files that exist.")]

COMMANDS: dict[str, typer.Typer] = defaultdict(typer.Typer)
"""The commands that each module has registered, by the module's name."""

# After an action that starts with one of these, a command says how to undo it.
_DESTRUCTIVE = ("delete", "unlink", "forget", "regenerate", "set_map")

# A name must not be able to move the cursor or recolour the terminal.
_CONTROL_CHARACTERS = {code: "\ufffd" for code in (*range(32), *range(127, 160)) if chr(code) not in "\n\t"}


@dataclass(frozen=True)
class Shell:
    """The common flags of one run, and the tree and the output that they select."""

    database_url: str | None = None
    json: bool = False
    party: str | None = None
    actor: str | None = None
    _undoable: list[int] = field(default_factory=list)

    @contextmanager
    def tree(self, players: bool = False) -> Iterator["Tree"]:
        from locations import connect
        from locations.db.change_labels import collecting_changes
        from locations.history.records import get_record

        with connect(self.database_url) as whole, collecting_changes() as changes:
            tree = whole.acting_as(self.actor or _login_name())
            if self.party is not None:
                tree = tree.for_party(self.party)
            yield tree.for_players() if players else tree
            with suppress(LocationsError):  # The work is stored, so a missing hint must not fail the command.
                if changes and tree._access.read(get_record, changes[-1]).action.startswith(_DESTRUCTIVE):
                    self._undoable.append(changes[-1])

    def answer(self, value: object, text: str) -> None:
        """Print the value with --json. Otherwise print the text, and how to undo a destructive change."""
        for change_id in self._undoable:
            text += f"\n`locations undo {change_id}` takes this back."
        print(json.dumps(value) if self.json else text.translate(_CONTROL_CHARACTERS))

    @contextmanager
    def progress(self, label: str) -> Iterator[Callable[[int, int], None]]:
        """Show how much is done of how much, on standard error: a bar on a terminal, else a few lines."""
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        console = Console(stderr=True)
        if not console.is_terminal:
            yield lambda done, total: tell(f"{label}: {done} of {total}") if done % 100 == 1 else None
            return
        with Progress(
            *Progress.get_default_columns(), MofNCompleteColumn(), console=console, transient=True
        ) as bar:
            task = bar.add_task(label, total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container may run under a user id that has no name.
        return "cli"


def tell(message: str) -> None:
    """Print a message to standard error, which leaves standard output to the result."""
    print(message.translate(_CONTROL_CHARACTERS), file=sys.stderr)


class _StderrHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


def _refuse(shell: Shell, code: str, message: str, details: dict[str, Any]) -> NoReturn:
    tell(message)
    if shell.json:
        print(json.dumps({"error": {"code": code, "message": message, "details": details}}, default=str))
    raise typer.Exit(1) from None


@contextmanager
def _reporting(shell: Shell) -> Iterator[None]:
    """Pass on the library's progress and warnings, and turn its refusals into exit code 1."""
    handler, loggers = _StderrHandler(), [logging.getLogger(name) for name in ("generators", "locations")]
    for logger in loggers:
        logger.addHandler(handler)
        logger.setLevel(logging.INFO)
    try:
        with collecting_notices() as notices:
            yield
        for notice in notices:
            tell(f"Warning: {notice}")
    except (LocationsError, GenerationError) as error:
        _refuse(shell, error.code, str(error), error.details)
    except MemoryError:
        message = "The machine ran out of memory. Whatever was not finished has been left out."
        _refuse(shell, "out_of_memory", message, {})
    except KeyboardInterrupt:
        tell("Interrupted. Whatever was not finished has been left out.")
        raise typer.Exit(130) from None
    finally:
        for logger in loggers:
            logger.removeHandler(handler)


def command_group(module: str, help: str) -> None:
    """Put a module's commands under the module's own name, as in `locations db upgrade`."""
    COMMANDS[module] = typer.Typer(name=module.rpartition(".")[2], help=help, no_args_is_help=True)


def command(name: str | None = None, *, database: bool = True) -> Callable[[Callable[..., None]], None]:
    """Register a function as a command. It takes a `Shell` first, then its own and shared arguments.

    A command that takes `players` is a read, and also gets --party, which sets `players` too. Any other that
    opens the tree gets --actor.
    """

    def register(function: Callable[..., None]) -> None:
        adapted, declared = adapt(function, as_typer_parameter), signature(function).parameters
        common: dict[str, Any] = {}
        if "players" in declared and declared["players"].annotation == args.Players:
            common = {} if "party" in declared else {"as_party": _Party}
        elif database and function.__module__ not in ("cli.db", "cli.token"):
            common = {"as_actor": _Actor}

        @wraps(function)
        def call(context: typer.Context, as_json: bool, database_url: str | None = None, **own: Any) -> None:
            outer, party = context.find_object(Shell) or Shell(), own.pop("as_party", None)
            actor = own.pop("as_actor", None) or os.environ.get("LOCATIONS_ACTOR", "").strip() or None
            shell = Shell(database_url or outer.database_url, as_json or outer.json, party, actor)
            if party is not None:
                own["players"] = True
            with _reporting(shell):
                adapted(shell=shell, **own)

        keyword = Parameter.KEYWORD_ONLY
        parameters = [
            Parameter("context", keyword, annotation=typer.Context),
            *list(signature(adapted).parameters.values())[1:],
            *(Parameter(flag, keyword, default=None, annotation=type) for flag, type in common.items()),
            Parameter("as_json", keyword, default=False, annotation=Json),
        ]
        if database:
            parameters.append(Parameter("database_url", keyword, default=None, annotation=DatabaseUrl))
        COMMANDS[function.__module__].command(name)(with_parameters(call, parameters))

    return register
