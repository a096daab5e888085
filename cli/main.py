"""Starts the command, so that Ctrl-C ends it quietly at any moment."""

import atexit
import gc
import sys
from _thread import interrupt_main
from io import TextIOWrapper

_SERVERS = ("serve", "mcp", "worker")


def run() -> None:
    name = next(iter(sys.argv[1:]), None)
    # Importing makes a great many objects that all stay. Searching them for garbage would take a fifth of a
    # command's time, and half as much again at its end. Servers search more often, to keep each pause short.
    gc.set_threshold(100_000 if name in _SERVERS else 1_000_000)
    atexit.register(gc.freeze)
    sys.unraisablehook = _interrupt_again
    if isinstance(sys.stdout, TextIOWrapper):  # The terminal's encoding may lack a name's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        from cli.app import build_app

        build_app(name)(prog_name="locations")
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
