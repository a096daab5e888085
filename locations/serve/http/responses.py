"""Builds the JSON responses of routes: single values, lists, pages, and 304 for a current ETag."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b
from typing import Any, Protocol, TypeVar

from fastapi import Response
from pydantic_core import to_json

from locations.notices import collected_notices
from locations.serve.http.callers import current_caller
from locations.serve.http.settings import API
from locations.values import Location

NOT_MODIFIED: dict[int | str, dict[str, Any]] = {304: {"description": "The caller's copy is current."}}


class _Value(Protocol):
    def as_json(self) -> dict[str, Any]: ...


V = TypeVar("V", bound=_Value)


def answer(value: Mapping[str, Any], status: int = 200, headers: dict[str, str] | None = None) -> Response:
    """A JSON object, with the request's `warnings` if there are any."""
    if warnings := collected_notices():
        value = {**value, "warnings": warnings}
    return document(value, status, headers)


def document(value: object, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    """JSON with no key added, for a value that has a format of its own, such as a map."""
    return Response(to_json(value), status, headers, "application/json")


def created(location: Location) -> Response:
    return answer(location.as_json(), 201, {"Location": f"{API}/locations/{location.id}"})


def listing(values: Sequence[_Value]) -> Response:
    return answer({"items": [each.as_json() for each in values]})


def page(found: Sequence[V], limit: int, cursor: Callable[[V], int]) -> Response:
    """One page, from a read of `limit + 1` values. The extra value shows that another page follows."""
    following = cursor(found[limit - 1]) if len(found) > limit else None
    return answer({"items": [each.as_json() for each in found[:limit]], "next": following})


def etag_of(*parts: object) -> str:
    """A hash of the parts and the audience. Pictures are cached by it, so audiences share none."""
    return f'"{blake2b(to_json((current_caller().audience, parts)), digest_size=16).hexdigest()}"'


def not_modified(etag: str, if_none_match: str | None) -> Response | None:
    """The answer for a caller whose copy is current. Proxies that compress mark an ETag as weak."""
    held = {each.strip().removeprefix("W/") for each in (if_none_match or "").split(",")}
    return Response(status_code=304, headers={"ETag": etag}) if held & {etag, "*"} else None
