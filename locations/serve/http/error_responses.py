"""What a caller is told of an error. A workshop's processes use this too, so it loads no web framework."""

import logging
from typing import Any

from generators import GenerationError
from locations.errors import DatabaseError, LocationsError

_log = logging.getLogger(__name__)

STATUS = {
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "no_route": 404,
    "method_not_allowed": 405,
    "conflict": 409,
    "stale_revision": 409,
    "too_large": 413,
    "invalid_input": 422,
    "invalid_options": 422,
    "invalid_tileset": 422,
    "unsatisfiable": 422,
    "budget_exceeded": 422,
    "cannot_fit": 422,
    "generation_failed": 422,
    "time_limit": 422,
    "refused": 422,
    "busy": 429,
    "internal_error": 500,
    "plugin_error": 500,
    "database_error": 503,
}
"""Every error code, with its HTTP status."""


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
