"""Starts the command, so that Ctrl-C ends it quietly at any moment."""

import sys
from _thread import interrupt_main
from io import TextIOWrapper


def run() -> None:
    sys.unraisablehook = _interrupt_again
    if isinstance(sys.stdout, TextIOWrapper):  # The terminal's encoding may lack a name's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        from cli.app import app

        app(prog_name="locations")
    except KeyboardInterrupt:
        sys.exit(130)


def _interrupt_again(lost: "sys.UnraisableHookArgs") -> None:
    """Raise a Ctrl-C again that Python dropped because it arrived in a callback, such as numba's."""
    if not issubclass(lost.exc_type, KeyboardInterrupt):
        sys.__unraisablehook__(lost)
        return
    from threading import Timer

    timer = Timer(0.05, interrupt_main)
    timer.daemon = True
    timer.start()
