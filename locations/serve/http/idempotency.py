"""Makes a write with an `Idempotency-Key` act at most once, and repeats its answer to a retry.

The key is claimed in the database before the route runs, so it holds across servers and their crashes.
"""

import json
import logging
from hashlib import sha256
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from locations.db.access import Access, ConcurrentChange
from locations.db.sql import Sql
from locations.errors import Busy, Conflict, InvalidInput, LocationsError
from locations.serve.http.access_control import replaying
from locations.serve.http.api_errors import as_api_error
from locations.serve.http.callers import current_caller
from locations.serve.http.error_handlers import failure
from locations.serve.http.notices import CHANGES
from locations.serve.http.settings import API, Settings

REPLAYED = "Idempotent-Replayed"
MAX_KEY = 255

_log = logging.getLogger(__name__)

_EXPIRE = "DELETE FROM {requests} WHERE at < now() - interval '24 hours'"
_CLAIM = "INSERT INTO {requests} (key, fingerprint) VALUES (:key, :fingerprint) ON CONFLICT DO NOTHING"
_EARLIER = """SELECT fingerprint, status, headers, body, extract(epoch FROM now() - at) AS seconds
    FROM {requests} WHERE key = :key"""
_KEEP = (
    "UPDATE {requests} SET status = :status, headers = CAST(:headers AS jsonb), body = :body WHERE key = :key"
)
_RELEASE = "DELETE FROM {requests} WHERE key = :key"


class Idempotency:
    """ASGI middleware. It runs inside `AccessControl`, which has identified the caller and read the body."""

    def __init__(self, app: ASGIApp, access: Access, settings: Settings) -> None:
        self._app, self._access, self._time_limit = app, access, settings.time_limit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_write = scope.get("method", "GET") not in ("GET", "HEAD") and scope["path"].startswith(API)
        given = Headers(scope=scope).get("idempotency-key") if is_write else None
        if given is None:
            return await self._app(scope, receive, send)
        request = await receive()
        key = _digest(current_caller().token_id, given)
        fingerprint = _digest(scope["method"], scope["path"], scope["query_string"], request["body"])
        try:
            if not 0 < len(given) <= MAX_KEY:
                raise InvalidInput(f"An Idempotency-Key has 1 to {MAX_KEY} characters. Use a new UUID.")
            response = await run_in_threadpool(self._access.write, self._claim, key, fingerprint)
        except LocationsError as error:
            response = failure(as_api_error(error))
        if response is None:
            try:
                response = await self._run(scope, request, receive)
            except Exception as error:
                await self._settle(key, failure(as_api_error(error)))
                raise
            await self._settle(key, response)
        return await response(scope, receive, send)

    def _claim(self, sql: Sql, key: bytes, fingerprint: bytes) -> Response | None:
        """None if the key is new, and else the answer that its first request got."""
        sql.run(_EXPIRE)
        if sql.run(_CLAIM, key=key, fingerprint=fingerprint):
            return None
        earlier = next(iter(sql.rows(_EARLIER, key=key)), None)
        if earlier is None:
            raise ConcurrentChange
        if earlier.fingerprint != fingerprint:
            raise InvalidInput("This Idempotency-Key was used for another request. Give each its own.")
        if earlier.status is None and earlier.seconds < self._time_limit:
            raise Busy("The first request with this Idempotency-Key has no answer yet. Try again shortly.")
        if earlier.status is None:
            raise Conflict(
                "The first request with this Idempotency-Key was never answered. /history shows whether it"
                " acted. If not, send it with a new key."
            )
        if earlier.body is None:
            raise Conflict("This request has been carried out. Its answer held a secret, and was not kept.")
        return Response(earlier.body, earlier.status, earlier.headers | {REPLAYED: "true"})

    async def _run(self, scope: Scope, request: Message, receive: Receive) -> Response:
        """The route's whole answer, which is stored before any of it is sent."""
        sent: list[Message] = []

        async def hold(message: Message) -> None:
            sent.append(message)

        await self._app(scope, replaying(request, receive), hold)
        start, *parts = sent
        body = b"".join(each.get("body", b"") for each in parts)
        return Response(body, start["status"], Headers(raw=start["headers"]))

    async def _settle(self, key: bytes, response: Response) -> None:
        try:
            await run_in_threadpool(self._access.write, _store, key, response)
        except LocationsError as error:  # The claim stands, so a retry still cannot act twice.
            _log.error("The answer for an Idempotency-Key could not be stored. %s", error)


def _store(sql: Sql, key: bytes, response: Response) -> None:
    if _changed_nothing(response):
        sql.run(_RELEASE, key=key)
        return
    body = None if "no-store" in response.headers.get("cache-control", "") else response.body
    sql.run(_KEEP, key=key, status=response.status_code, headers=json.dumps({**response.headers}), body=body)


def _changed_nothing(response: Response) -> bool:
    """Whether the request was refused. After a failure or a timeout, its work may have been stored."""
    is_refusal = 400 <= response.status_code < 500 and CHANGES not in response.headers
    return is_refusal and json.loads(bytes(response.body))["error"]["code"] != "time_limit"


def _digest(*parts: Any) -> bytes:
    return sha256(repr(parts).encode()).digest()
