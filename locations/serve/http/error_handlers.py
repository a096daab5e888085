"""Every error, whatever raised it, in one shape: `{"error": {"code", "message", "details"}}`."""

import json
from typing import Any

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from locations.errors import StaleRevision
from locations.serve.http.api_errors import EXPECTED_ERRORS, STATUS, ApiError, as_api_error

HANDLED_ERRORS = (*EXPECTED_ERRORS, RequestValidationError, HTTPException, Exception)

_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}


def failure(api_error: ApiError) -> Response:
    status = STATUS.get(api_error.code, 422)
    body = json.dumps(api_error.as_json(), default=str)
    return Response(body, status, _HEADERS.get(status), "application/json")


async def answer_error(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return failure(_validation_error(error))
    if isinstance(error, HTTPException):
        response = failure(_routing_error(error))
        response.headers.update(error.headers or {})
        return response
    response = failure(as_api_error(error))
    if isinstance(error, StaleRevision) and "if-match" in request.headers:
        response.status_code = 412
    return response


def _validation_error(error: RequestValidationError) -> ApiError:
    faults = [_fault(each) for each in error.errors()[:10]]
    message = "; ".join(f"{each['field']}: {each['message']}" for each in faults)
    return ApiError("invalid_input", f"{message}.", {"faults": faults})


def _fault(found: dict[str, Any]) -> dict[str, str]:
    source, *keys = found["loc"]
    if found["type"] == "json_invalid":
        return {"field": source, "message": f"not JSON: {found['ctx']['error']}, at character {keys[0]}"}
    if isinstance(found.get("input"), bytes):
        return {"field": source, "message": "send JSON, with the header Content-Type: application/json"}
    message = "unknown key" if found["type"] == "extra_forbidden" else found["msg"]
    return {"field": ".".join(map(str, keys))[:200] or source, "message": message}


def _routing_error(error: HTTPException) -> ApiError:
    if error.status_code == 400:
        return ApiError("invalid_input", "The body is not UTF-8 JSON, or is nested too deeply.")
    if error.status_code == 405:
        return ApiError("method_not_allowed", "This path does not take that method. See /openapi.json.")
    return ApiError("not_found", "There is nothing at this path. /openapi.json lists the routes.")
