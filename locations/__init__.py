"""A game's world as one tree of locations in PostgreSQL."""

from importlib import import_module
from typing import TYPE_CHECKING

from locations.errors import (
    Busy,
    Conflict,
    CursorExpired,
    DatabaseError,
    Forbidden,
    InvalidInput,
    LocationsError,
    LocationsWarning,
    NoRoute,
    NotFound,
    StaleRevision,
)
from locations.map_edits.values import Feature
from locations.parties.values import Look, Step
from locations.values import (
    Change,
    ChangePage,
    Edge,
    Exit,
    Leg,
    Location,
    Mode,
    Nearby,
    Party,
    Position,
    Regeneration,
    Route,
    Token,
)

if TYPE_CHECKING:
    from locations.api import Tree, connect

__all__ = [
    "Busy",
    "Change",
    "ChangePage",
    "Conflict",
    "CursorExpired",
    "DatabaseError",
    "Edge",
    "Exit",
    "Feature",
    "Forbidden",
    "InvalidInput",
    "Leg",
    "Location",
    "LocationsError",
    "LocationsWarning",
    "Look",
    "Mode",
    "Nearby",
    "NoRoute",
    "NotFound",
    "Party",
    "Position",
    "Regeneration",
    "Route",
    "StaleRevision",
    "Step",
    "Token",
    "Tree",
    "connect",
]


def __getattr__(name: str) -> object:
    """Load SQLAlchemy only for those who open a tree."""
    if name not in ("Tree", "connect"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("locations.api"), name)
