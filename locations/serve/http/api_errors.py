"""Errors as callers see them. The worker processes import this too, so it loads no web framework."""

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
    "cursor_expired": 410,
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


class ApiError(Exception):
    """An error's code, message and details. Unlike most errors, it can be pickled between processes."""

    def __init__(self, code: str, message: str, details: dict[str, Any] | None = None) -> None:
        super().__init__(code, message, details)
        self.code, self.message, self.details = code, message, details or {}

    def as_json(self) -> dict[str, Any]:
        return {"error": {"code": self.code, "message": self.message, "details": self.details}}


EXPECTED_ERRORS = (ApiError, LocationsError, GenerationError)


def as_api_error(error: Exception) -> ApiError:
    if isinstance(error, ApiError):
        return error
    if isinstance(error, DatabaseError) and error.__cause__:
        # The driver's message names the database's host and account, which callers must not see.
        _log.error("%s", error)
        return ApiError(error.code, "The server cannot use its database. Its log says why.")
    if isinstance(error, LocationsError | GenerationError):
        return ApiError(error.code, str(error), error.details)
    return ApiError("internal_error", "The server failed. Its log says why.")
