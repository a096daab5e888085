"""What routes share: the server's resources, common parameters, and the writing of answers."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Annotated, Any, Protocol, TypeVar

from fastapi import Depends, Header, Path, Query, Request, Response
from pydantic import AfterValidator, Field
from pydantic_core import to_json

from locations.api import Tree
from locations.errors import InvalidInput
from locations.notices import collected_notices
from locations.serve.http.page_ends import PageEnds
from locations.serve.http.picture_cache import Recent
from locations.serve.http.process_pool import Workshop
from locations.serve.http.response_models import Int64
from locations.serve.http.settings import API, MAX_PAGE, Settings
from locations.values import Location


@dataclass(frozen=True)
class Resources:
    settings: Settings
    version: str
    tree: Tree
    players_tree: Tree
    generating: Workshop
    drawing: Workshop
    pictures: Recent
    page_ends: PageEnds = field(default_factory=PageEnds)


async def _resources(request: Request) -> Resources:
    resources: Resources = request.state.resources
    return resources


async def _writer(request: Request) -> Tree:
    return await _reader(request)


async def _reader(
    request: Request,
    players: Annotated[bool, Query(description="Answer as the players' token would be answered.")] = False,
) -> Tree:
    resources: Resources = request.state.resources
    return resources.players_tree if players or request.scope["players"] else resources.tree


Server = Annotated[Resources, Depends(_resources)]
Reader = Annotated[Tree, Depends(_reader)]
Writer = Annotated[Tree, Depends(_writer)]

LOCATION = "/locations/{ref:path}"
Ref = Annotated[
    str,
    Path(description="A location's id, or its address with each slash as %2F."),
    AfterValidator(lambda ref: ref.replace("%2F", "/")),
]
From = Annotated[str, Query(alias="from", description="A location's id or address.")]
To = Annotated[str, Query(description="A location's id or address.")]
Limit = Annotated[int, Query(ge=1, le=MAX_PAGE, description="The most items on the page.")]
AfterId = Annotated[Int64, Field(ge=0, lt=2**63)]
After = Annotated[AfterId | None, Query(description="The `next` of the page before.")]
Offset = Annotated[int, Query(alias="after", ge=0, lt=2**30, description="The `next` of the page before.")]
IfMatch = Annotated[str | None, Header(description="The location's ETag, in place of `revision`.")]
IfNoneMatch = Annotated[str | None, Header(description="The ETag of the copy that the caller holds.")]

PAGE = 100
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
    """One page, from a read of `limit + 1` values: the spare one shows that more follow."""
    following = cursor(found[limit - 1]) if len(found) > limit else None
    return answer({"items": [each.as_json() for each in found[:limit]], "next": following})


def etag_of(*parts: object) -> str:
    return f'"{blake2b(to_json(parts), digest_size=16).hexdigest()}"'


def not_modified(etag: str, if_none_match: str | None) -> Response | None:
    """The answer for a caller whose copy is current. Proxies that compress mark an ETag as weak."""
    held = {each.strip().removeprefix("W/") for each in (if_none_match or "").split(",")}
    return Response(status_code=304, headers={"ETag": etag}) if held & {etag, "*"} else None


def expected_revision(revision: int | None, if_match: str | None) -> int | None:
    if if_match is None or if_match == "*":
        return revision
    number = re.fullmatch(r'(?:W/)?"?([0-9]{1,9})"?', if_match)
    if not number or revision not in (None, int(number[1])):
        raise InvalidInput('If-Match takes the ETag of the location, such as "3", and no other `revision`.')
    return int(number[1])
