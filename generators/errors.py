"""The exceptions that generators raise, and spelling suggestions for their messages."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, ClassVar


class GenerationError(Exception):
    """A map cannot be made as asked. `details` holds the message's facts as JSON-ready data."""

    code: ClassVar[str] = "generation_failed"

    def __init__(self, message: str, **details: Any) -> None:
        super().__init__(message)
        self.details = details


class InvalidOptions(GenerationError):
    """A seed, an option or a generator's name is wrong."""

    code = "invalid_options"


class CannotFit(GenerationError):
    """A requested feature or a kept location has no place on the map."""

    code = "cannot_fit"


class PluginError(GenerationError):
    """A generator failed to import, crashed or broke the contract."""

    code = "plugin_error"


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the nearest known names; empty if none is near."""
    by_folded = {each.casefold(): each for each in known}
    nearest = get_close_matches(name.casefold(), by_folded, n=3)
    return f" Did you mean {' or '.join(repr(by_folded[each]) for each in nearest)}?" if nearest else ""
