"""Tells a caller of its request's warnings, and of the changes that it has made."""

import json
from typing import Any

from fastapi import Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from generators.errors import did_you_mean
from locations.db.change_labels import collecting_changes
from locations.notices import collecting_notices, notify

HEADERS = WARNINGS, CHANGES = "Locations-Warnings", "Locations-Changes"
_MAX_CHANGES = 100
_MAX_HEADER = 2000
_MAX_NAMED = 10


class NoticeHeaders:
    """Lists each request's warnings and changes in headers, which a picture or a file can have too."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with collecting_notices() as warnings, collecting_changes() as changes:

            async def send_with_header(message: Message) -> None:
                if (warnings or changes) and message["type"] == "http.response.start":
                    # A cached response shares its list of headers with later requests, so this is a copy.
                    message = {**message, "headers": list(message["headers"])}
                    if warnings:
                        MutableHeaders(scope=message)[WARNINGS] = _header_value(warnings)
                    if changes:
                        MutableHeaders(scope=message)[CHANGES] = json.dumps(changes[-_MAX_CHANGES:])
                await send(message)

            await self._app(scope, receive, send_with_header)


def _header_value(warnings: list[str]) -> str:
    """A JSON array in ASCII, of as many warnings as a proxy will accept in a header."""
    listed: list[str] = []
    for warning in warnings:
        if len(json.dumps([*listed, warning])) > _MAX_HEADER:
            listed.append(f"Warnings that did not fit here: {len(warnings) - len(listed)}.")
            break
        listed.append(warning)
    return json.dumps(listed)


def query_parameters(schema: dict[str, Any]) -> dict[str, list[str]]:
    """The query parameters in an OpenAPI document, by the name of their route."""
    return {
        operation["operationId"]: [
            each["name"] for each in operation.get("parameters", ()) if each["in"] == "query"
        ]
        for methods in schema["paths"].values()
        for operation in methods.values()
    }


async def warn_of_unknown_parameters(request: Request) -> None:
    known = request.app.state.query_parameters[request.scope["route"].name]
    unknown = [name[:64] for name in request.query_params if name not in known]
    for name in unknown[:_MAX_NAMED]:
        hint = did_you_mean(name, known) or f" This route takes: {', '.join(known) or 'none'}."
        notify(f"The query parameter {name!r} is unknown and was ignored.{hint}")
