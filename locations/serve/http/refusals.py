"""What a caller is told of an error. A workshop's processes use this too, so it loads no web framework."""

import logging
from typing import Any

from generators import GenerationError
from locations.errors import DatabaseError, LocationsError

_log = logging.getLogger(__name__)


class Refusal(Exception):
    """An error as the caller will see it. Unlike most errors, it survives the trip between processes."""

    def __init__(self, code: str, message: str, details: dict[str, Any] | None = None) -> None:
        super().__init__(code, message, details)
        self.code, self.message, self.details = code, message, details or {}


EXPECTED = (Refusal, LocationsError, GenerationError)


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, DatabaseError) and error.__cause__:
        # The driver's words name the database's host and account, which are not for callers.
        _log.error("%s", error)
        return Refusal(error.code, "The server cannot use its database. Its log says why.")
    if isinstance(error, LocationsError | GenerationError):
        return Refusal(error.code, str(error), error.details)
    return Refusal("internal_error", "The server failed. Its log says why.")
