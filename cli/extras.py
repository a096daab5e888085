"""Refuses a command whose optional packages are missing."""

from importlib.util import find_spec

from locations import LocationsError

_PACKAGES = {"serve": ("fastapi", "uvicorn"), "mcp": ("mcp",), "worker": ("procrastinate",)}


def require_extra(extra: str) -> None:
    if not all(find_spec(package) for package in _PACKAGES[extra]):
        raise LocationsError(
            f"This needs the {extra} extra. In the checkout, run: pip install '.[{extra}]'", extra=extra
        )
