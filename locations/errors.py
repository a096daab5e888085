"""What the tree raises."""

from typing import Any, ClassVar


class LocationsError(Exception):
    """A request was refused and nothing was changed. `details` holds the facts as JSON-ready data."""

    code: ClassVar[str] = "refused"

    def __init__(self, message: str, **details: Any) -> None:
        super().__init__(message)
        self.details = details


class NotFound(LocationsError):
    """No such location, edge or map. For a location, `details["nearest"]` lists real addresses."""

    code = "not_found"


class InvalidInput(LocationsError):
    """An argument or a file is wrong, or past a limit."""

    code = "invalid_input"


class Conflict(LocationsError):
    """The request clashes with what is stored: a cycle, a taken slug, an existing map, a host's row."""

    code = "conflict"


class StaleRevision(Conflict):
    """The location has changed since the expected revision."""

    code = "stale_revision"


class CursorExpired(Conflict):
    """The changes after a cursor are gone. Read everything again, and go on from `details["cursor"]`."""

    code = "cursor_expired"


class NoRoute(LocationsError):
    """No open way leads from one location to the other."""

    code = "no_route"


class Busy(LocationsError):
    """Another transaction is in the way. Try again."""

    code = "busy"


class DatabaseError(LocationsError):
    """The database cannot be reached or started, or its schema is not this release's."""

    code = "database_error"


class Forbidden(LocationsError):
    """The players' view was asked to write, or for something that only a game master sees."""

    code = "forbidden"


class LocationsWarning(UserWarning):
    """The call succeeded, but a part of it was ignored or may have an effect that was not meant."""
