"""Every error, whatever raised it, in one shape: `{"error": {"code", "message", "details"}}`."""

import json
import logging
from typing import Any

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from generators import GenerationError
from locations.errors import DatabaseError, LocationsError, StaleRevision

EXPECTED = (LocationsError, GenerationError, RequestValidationError, HTTPException)

_STATUS = {
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "no_route": 404,
    "method_not_allowed": 405,
    "conflict": 409,
    "stale_revision": 409,
    "too_large": 413,
    "busy": 429,
    "internal_error": 500,
    "plugin_error": 500,
    "database_error": 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}
_log = logging.getLogger(__name__)


class Refusal(Exception):
    """An error as the caller will see it. Unlike most errors, it survives the trip between processes."""

    def __init__(self, code: str, message: str, details: dict[str, Any] | None = None) -> None:
        super().__init__(code, message, details)
        self.code, self.message, self.details = code, message, details or {}

    def response(self) -> Response:
        status = _STATUS.get(self.code, 422)
        error = {"code": self.code, "message": self.message, "details": self.details}
        body = json.dumps({"error": error}, default=str)
        return Response(body, status, _HEADERS.get(status), "application/json")


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, DatabaseError):
        # Its message names the database's host and account, which are not for callers.
        _log.error("%s", error)
        return Refusal(error.code, "The server cannot use its database. Its log says why.")
    if isinstance(error, LocationsError | GenerationError):
        return Refusal(error.code, str(error), error.details)
    if isinstance(error, RequestValidationError):
        return _invalid(error)
    if isinstance(error, HTTPException):
        return _unrouted(error)
    return Refusal("internal_error", "The server failed. Its log says why.")


async def answer_error(request: Request, error: Exception) -> Response:
    response = as_refusal(error).response()
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    if isinstance(error, StaleRevision) and "if-match" in request.headers:
        response.status_code = 412
    return response


def _invalid(error: RequestValidationError) -> Refusal:
    faults = [_fault(each) for each in error.errors()[:10]]
    message = "; ".join(f"{each['field']}: {each['message']}" for each in faults)
    return Refusal("invalid_input", f"{message}.", {"faults": faults})


def _fault(found: dict[str, Any]) -> dict[str, str]:
    source, *keys = found["loc"]
    if found["type"] == "json_invalid":
        return {"field": source, "message": f"not JSON: {found['ctx']['error']}, at character {keys[0]}"}
    if isinstance(found.get("input"), bytes):
        return {"field": source, "message": "send JSON, with the header Content-Type: application/json"}
    message = "unknown key" if found["type"] == "extra_forbidden" else found["msg"]
    return {"field": ".".join(map(str, keys))[:200] or source, "message": message}


def _unrouted(error: HTTPException) -> Refusal:
    if error.status_code == 400:
        return Refusal("invalid_input", "The body is not UTF-8 JSON, or is nested too deeply.")
    if error.status_code == 405:
        return Refusal("method_not_allowed", "This path does not take that method. See /openapi.json.")
    return Refusal("not_found", "There is nothing at this path. /openapi.json lists the routes.")
