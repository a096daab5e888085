"""What every command shares: the common flags, the tree, output, and refusals without a traceback."""

import inspect
import json
import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

from generators import GenerationError
from locations import LocationsError
from locations.notices import collecting_notices

if TYPE_CHECKING:
    from locations import Tree

DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        "--database-url",
        metavar="URL",
        help="The PostgreSQL to use. Default: LOCATIONS_DATABASE_URL, else the embedded server.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Ref = Annotated[
    str, typer.Argument(metavar="REF", help="A location's address, such as aldor/saltmere, or its id.")
]
Players = Annotated[bool, typer.Option("--players", help="Show only what players may know.")]
Force = Annotated[bool, typer.Option("--force", help="Overwrite files that exist.")]

# A name must not be able to move the cursor or recolour the terminal.
_CONTROLS = {code: "\ufffd" for code in (*range(32), *range(127, 160)) if chr(code) not in "\n\t"}


@dataclass(frozen=True)
class Shell:
    """The common flags of one call. A command takes it as its first parameter."""

    database_url: str | None = None
    json: bool = False

    @contextmanager
    def tree(self, players: bool = False) -> Iterator["Tree"]:
        from locations import connect

        with connect(self.database_url) as tree:
            yield tree.for_players() if players else tree

    def answer(self, value: object, text: str) -> None:
        """Print the result: the value with --json, else the text."""
        print(json.dumps(value) if self.json else text.translate(_CONTROLS))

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


def tell(message: str) -> None:
    """Say something that is not the result."""
    print(message.translate(_CONTROLS), file=sys.stderr)


class _Teller(logging.Handler):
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
    handler, loggers = _Teller(), [logging.getLogger(name) for name in ("generators", "locations")]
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


def command(
    app: typer.Typer, name: str | None = None, *, database: bool = True
) -> Callable[[Callable[..., None]], None]:
    """Register a function of a `Shell` and its own parameters as a command with the common flags."""

    def register(function: Callable[..., None]) -> None:
        @wraps(function)
        def call(context: typer.Context, as_json: bool, database_url: str | None = None, **own: Any) -> None:
            outer = context.find_object(Shell) or Shell()
            shell = replace(
                outer, json=as_json or outer.json, database_url=database_url or outer.database_url
            )
            with _reporting(shell):
                function(shell, **own)

        keyword = inspect.Parameter.KEYWORD_ONLY
        parameters = [each.replace(kind=keyword) for each in inspect.signature(function).parameters.values()]
        parameters[0] = inspect.Parameter("context", keyword, annotation=typer.Context)
        parameters.append(inspect.Parameter("as_json", keyword, default=False, annotation=Json))
        if database:
            parameters.append(
                inspect.Parameter("database_url", keyword, default=None, annotation=DatabaseUrl)
            )
        call.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        call.__annotations__ = {each.name: each.annotation for each in parameters}
        app.command(name)(call)

    return register
