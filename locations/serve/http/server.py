"""Listens on a port, and serves until it is interrupted."""

import asyncio
import socket
from contextlib import suppress

import uvicorn
from fastapi import FastAPI
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from locations.errors import InvalidInput
from locations.serve.http.settings import Settings, is_loopback

_SECONDS_TO_FINISH = 5


def listen(host: str, port: int, settings: Settings) -> socket.socket:
    """A listening socket. Callers may connect at once, and are answered when `serve` runs."""
    if not (settings.needs_token or is_loopback(host)):
        raise InvalidInput(
            f"Other machines can reach {host or 'every address'}, so it needs a token. Set LOCATIONS_TOKEN"
            " to a long random text, or leave --host out."
        )
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host.strip("[]"), port), family=family, backlog=2048)
    except (OSError, UnicodeError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise InvalidInput(
            f"Cannot listen on {host} port {port}: {cause}. Choose another --host or --port."
        ) from None
    # Connections inherit this. Without it, a body waits for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class _Protocol(AutoHTTPProtocol):  # type: ignore[misc, valid-type]
    app_state: dict[str, object]

    def connection_made(self, transport: asyncio.Transport) -> None:
        """Put the transport into the state of each request, for the shortcut that event streams take."""
        super().connection_made(transport)
        self.app_state = self.app_state | {"transport": transport}


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """uvicorn waits for open responses before it tells the application, and streams never finish."""
        if resources := self.lifespan.state.get("resources"):  # The benchmarks serve other applications.
            resources.events.close()
        await super().shutdown(sockets)


def serve(app: FastAPI, listener: socket.socket, *, access_log: bool = False) -> None:
    config = uvicorn.Config(
        app,
        lifespan="on",
        log_level="info" if access_log else "warning",
        access_log=access_log,
        http=_Protocol,
        ws="none",
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    with suppress(KeyboardInterrupt):
        _Server(config).run([listener])
