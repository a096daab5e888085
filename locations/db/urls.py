"""Reads database URLs, and shows them without their passwords."""

from urllib.parse import quote, urlencode

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from locations.errors import DatabaseError

_SPELLINGS = ("postgresql", "postgres", "postgresql+psycopg")
_NOT_FOR_LIBPQ = ("prepare_threshold",)
_PYTHON_OBJECTS = ("context", "cursor_factory", "row_factory")
_FORM = "Write it as postgresql://user:password@host:5432/database, with %40 for an @ in the password."


def parse_url(text: str) -> URL:
    """No refusal repeats the text: in a malformed URL, any part may be the password."""
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise DatabaseError(f"The database URL is malformed. {_FORM}") from None
    if url.drivername.lower() not in _SPELLINGS:
        raise DatabaseError(f"The database URL must start with postgresql://, not {url.drivername}://.")
    if "@" in f"{url.host}{url.database}":
        raise DatabaseError(f"The database URL has a second @. {_FORM}")
    return url.set(drivername="postgresql+psycopg")


def driver_options(url: URL) -> dict[str, int | None]:
    """The URL's options that psycopg takes as Python values, and not as text for libpq."""
    for name in _PYTHON_OBJECTS:
        if name in url.query:
            raise DatabaseError(f"The option {name} takes a Python object, so a database URL cannot set it.")
    match url.query.get("prepare_threshold"):
        case None:
            return {}
        case str(text) if text.lower() == "none":
            return {"prepare_threshold": None}
        case str(text) if text.isdecimal() and len(text) < 10:
            return {"prepare_threshold": int(text)}
    raise DatabaseError("In the database URL, prepare_threshold is a whole number, or none to never prepare.")


def for_psql(url: URL, *, password: bool = False) -> str:
    """The URL as libpq reads it, which takes no + for a space."""
    options = url.difference_update_query(_NOT_FOR_LIBPQ).query
    query = {key: value for key, value in options.items() if password or "password" not in key.lower()}
    user = quote(url.username or "", safe="")
    if password and url.password:
        user += f":{quote(str(url.password), safe='')}"
    host = f"[{url.host}]" if ":" in (url.host or "") else url.host or ""
    server = (f"{user}@" if user else "") + host + (f":{url.port}" if url.port else "")
    rest = f"?{urlencode(query, doseq=True, safe='/', quote_via=quote)}" if query else ""
    return f"postgresql://{server}/{quote(url.database or '', safe='')}{rest}"


def connection_failure(error: DBAPIError, url: URL) -> DatabaseError:
    said = str(error.orig).strip().partition("\n")[0]
    cause = " ".join(said.rpartition(" failed: ")[2].removeprefix("FATAL:").split()).rstrip(".")
    return DatabaseError(f"Cannot reach the database at {for_psql(url)}: {cause}.")
