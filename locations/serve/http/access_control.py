"""Decides, before any route runs, who is calling and whether the request may go on."""

import re
from contextlib import nullcontext
from hmac import compare_digest
from urllib.parse import unquote

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from locations.db.access import Access
from locations.db.audiences import Audience
from locations.serve.http.api_errors import EXPECTED_ERRORS, ApiError, as_api_error
from locations.serve.http.callers import Caller, calling_as
from locations.serve.http.error_handlers import failure
from locations.serve.http.settings import API, MAX_BODY, MAX_DUMP, Settings, is_loopback
from locations.tree import tokens
from locations.tree.fields import MAX_NAME, check_line

_POLICY = (
    b"default-src 'self'; img-src 'self' data: blob:; font-src 'self' data:; object-src 'none';"
    b" style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_SECURITY_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"private, no-cache"),
]
_PORT = re.compile(r":\d*$")


class AccessControl:
    """ASGI middleware that checks host, origin, token and body size, and sets the current `Caller`."""

    def __init__(self, app: ASGIApp, access: Access, settings: Settings) -> None:
        self._app, self._access, self._settings = app, access, settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_SECURITY_HEADERS]
            await send(message)

        headers = Headers(scope=scope)
        try:
            if not self._settings.needs_token:
                _require_own_host(headers)
            if caller := await self._identify(headers) if scope["path"].startswith(API) else None:
                _keep_encoded_slashes(scope)
                receive = await _admit(caller, scope, headers, receive)
        except EXPECTED_ERRORS as error:
            return await failure(as_api_error(error))(scope, receive, send_with_headers)
        with calling_as(caller) if caller else nullcontext():
            return await self._app(scope, receive, send_with_headers)

    async def _identify(self, headers: Headers) -> Caller:
        settings = self._settings
        if not settings.needs_token:
            self._require_own_origin(headers)
        scheme, _, secret = headers.get("authorization", "").partition(" ")
        secret = secret.strip() if scheme.lower() == "bearer" else ""
        for own, players in ((settings.token, False), (settings.player_token, True)):
            if own and compare_digest(secret.encode(), own.encode()):
                return Caller(Audience(players), _named_actor(headers) or settings.actor)
        if secret.startswith(tokens.PREFIX):
            if token := await run_in_threadpool(self._access.read, tokens.recognise, secret):
                audience = Audience(token.party_id is not None, token.party_id, token.world_id)
                return Caller(audience, _named_actor(headers) or token.name, token.id)
        elif not settings.needs_token:
            return Caller(Audience(), _named_actor(headers) or settings.actor)
        if not secret:
            raise ApiError("unauthorized", "This server needs the header Authorization: Bearer TOKEN.")
        raise ApiError("unauthorized", "That is not one of this server's tokens.")

    def _require_own_origin(self, headers: Headers) -> None:
        origin = headers.get("origin")
        if origin in self._settings.origins:
            return
        # A browser names no origin when it loads an image or a script, but does say whose page asked.
        asked_by_own_page = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        if not asked_by_own_page or origin not in (None, f"http://{headers['host']}"):
            raise ApiError(
                "forbidden", "Pages of other sites may not call this server. `--allow-origin` admits one."
            )


async def _admit(caller: Caller, scope: Scope, headers: Headers, receive: Receive) -> Receive:
    if scope["method"] in ("GET", "HEAD"):
        return receive
    if caller.audience.players:
        raise ApiError("forbidden", "A token for players can only read.")
    is_upload = scope["path"] in (f"{API}/load", f"{API}/import")
    return await _read_ahead(receive, headers, MAX_DUMP if is_upload else MAX_BODY)


def _named_actor(headers: Headers) -> str | None:
    """The name in `Locations-Actor`. It is UTF-8, which browsers can only send percent-encoded."""
    name = unquote(headers.get("locations-actor", "").encode("latin-1"))
    return check_line("header Locations-Actor", name, MAX_NAME) if name else None


def _require_own_host(headers: Headers) -> None:
    """Guard against DNS rebinding, where another site's name resolves to this machine."""
    if not is_loopback(_PORT.sub("", headers.get("host", ""))):
        raise ApiError(
            "forbidden",
            "Without a token this server answers only as localhost or 127.0.0.1."
            " Set LOCATIONS_TOKEN to reach it by another name.",
        )


def _keep_encoded_slashes(scope: Scope) -> None:
    """Route `aldor%2Fmap` as one address, and not as the map of `aldor`."""
    raw = scope.get("raw_path") or b""
    if b"%2f" in raw.lower():
        scope["path"] = "/".join(unquote(part).replace("/", "%2F") for part in raw.split(b"/"))


async def _read_ahead(receive: Receive, headers: Headers, limit: int) -> Receive:
    """Read the body up to `limit` bytes, and return a `receive` that replays it."""
    too_large = ApiError("too_large", f"The body is over the limit of {limit:,} bytes.", {"limit": limit})
    if int(headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > limit:
            raise too_large
        if not message.get("more_body"):
            break
    else:
        raise ApiError("invalid_input", "The connection closed before the body had arrived.")
    return replaying({"type": "http.request", "body": bytes(body)}, receive)


def replaying(message: Message, receive: Receive) -> Receive:
    """A `receive` that gives this message first, and then the connection's further ones."""
    unread = [message]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
