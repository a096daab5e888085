"""What a server is started with: its database, who may call it, and its limits."""

import re
from dataclasses import dataclass, field
from ipaddress import ip_address

from locations.errors import InvalidInput

API = "/api/v1"
MAX_BODY = 2 * 2**20
MAX_DUMP = 64 * 2**20
MAX_PAGE = 1000
MAX_WAITING = 16

_ORIGIN = re.compile(r"[a-z][-+.a-z0-9]*://[^\s/?#*]+")


@dataclass(frozen=True, kw_only=True)
class Settings:
    database_url: str | None = field(default=None, repr=False)
    token: str | None = field(default=None, repr=False)
    player_token: str | None = field(default=None, repr=False)
    origins: tuple[str, ...] = ()
    """Other sites whose pages may call the API."""
    actor: str = "http"
    """The name in the history for callers who give none."""
    max_generations: int = 2
    max_tiles: int = 128 * 128
    time_limit: int = 300
    max_streams: int = 500
    heartbeat: float = 15

    def __post_init__(self) -> None:
        for name, token in (("LOCATIONS_TOKEN", self.token), ("LOCATIONS_PLAYER_TOKEN", self.player_token)):
            if token is not None and not re.fullmatch("[!-~]+", token):
                raise InvalidInput(f"{name} must be ASCII with no spaces, so that a header can carry it.")
        if self.token and self.token == self.player_token:
            raise InvalidInput("LOCATIONS_PLAYER_TOKEN must differ from LOCATIONS_TOKEN.")
        for origin in self.origins:
            if not _ORIGIN.fullmatch(origin):
                raise InvalidInput(f"Write an origin as in https://game.example:8080, not {origin!r}.")

    @property
    def needs_token(self) -> bool:
        return bool(self.token or self.player_token)


def is_loopback(host: str) -> bool:
    """Whether the name or address can only mean this machine. No resolver is asked, as one can lie."""
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"
