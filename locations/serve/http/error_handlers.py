"""Every error, whatever raised it, in one shape: `{"error": {"code", "message", "details"}}`."""

import json
from typing import Any

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from locations.errors import StaleRevision
from locations.serve.http.error_responses import EXPECTED, STATUS, Refusal, as_refusal

ANSWERED = (*EXPECTED, RequestValidationError, HTTPException, Exception)

_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}


def failure(refusal: Refusal) -> Response:
    status = STATUS.get(refusal.code, 422)
    error = {"code": refusal.code, "message": refusal.message, "details": refusal.details}
    body = json.dumps({"error": error}, default=str)
    return Response(body, status, _HEADERS.get(status), "application/json")


async def answer_error(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return failure(_invalid(error))
    if isinstance(error, HTTPException):
        response = failure(_unrouted(error))
        response.headers.update(error.headers or {})
        return response
    response = failure(as_refusal(error))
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
