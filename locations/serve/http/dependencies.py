"""What routes share: the router, the server's resources, the caller's tree and common parameters."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from inspect import Parameter
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Path, Query, Request
from fastapi.routing import APIRoute
from pydantic import AfterValidator, Field
from starlette.concurrency import run_in_threadpool

from locations import arguments as args
from locations.api import Tree
from locations.arguments.signatures import Argument, adapt
from locations.errors import InvalidInput
from locations.serve.http.callers import current_caller, narrow_to
from locations.serve.http.events.hub import EventHub
from locations.serve.http.page_cursors import PageCursors
from locations.serve.http.picture_cache import PictureCache
from locations.serve.http.process_pool import ProcessPool
from locations.serve.http.settings import MAX_PAGE, Settings

_PLAYERS = "Answer as the players' token would be answered."
_PARTY = "Answer as the token of the party with this id or name would be answered."


@dataclass(frozen=True)
class Resources:
    settings: Settings
    version: str
    whole_tree: Tree
    """Not for routes, which take the caller's view of it as a `Reader` or a `Writer`."""
    generating: ProcessPool
    drawing: ProcessPool
    pictures: PictureCache
    events: EventHub
    page_cursors: PageCursors = field(default_factory=PageCursors)


def _as_query_parameter(argument: Argument) -> Parameter:
    """A shared argument as FastAPI needs it. `start` is `from` in a URL, which is no name in Python."""
    alias = "from" if argument.parameter.name == "start" else None
    type = str if argument.type == args.IdOrAddress else argument.type
    return argument.annotated(type, *argument.limits, Query(alias=alias, description=argument.help.text))


class _Route(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Any], **settings: Any) -> None:
        super().__init__(path, adapt(endpoint, _as_query_parameter), **settings)


def new_router(tag: str) -> APIRouter:
    """A router whose routes take shared arguments, from `locations.arguments`, as query parameters."""
    return APIRouter(tags=[tag], route_class=_Route)


async def _resources(request: Request) -> Resources:
    resources: Resources = request.state.resources
    return resources


async def _writer(request: Request) -> Tree:
    return current_caller().view((await _resources(request)).whole_tree)


async def _reader(
    request: Request,
    players: Annotated[bool, Query(description=_PLAYERS)] = False,
    as_party: Annotated[str | None, Query(alias="party", description=_PARTY)] = None,
) -> Tree:
    """The view that the caller's token gives, which the query can only narrow."""
    tree = await _writer(request)
    if as_party is not None:
        return narrow_to(await run_in_threadpool(tree.for_party, as_party))
    return narrow_to(tree.for_players()) if players else tree


Server = Annotated[Resources, Depends(_resources)]
Reader = Annotated[Tree, Depends(_reader)]
Writer = Annotated[Tree, Depends(_writer)]

LOCATION = "/locations/{ref:path}"
_DECODE_SLASHES = AfterValidator(lambda text: text.replace("%2F", "/"))  # `AccessControl` keeps them encoded.
Ref = Annotated[
    str, Path(description="A location's id, or its address with each slash as %2F."), _DECODE_SLASHES
]
PartyRef = Annotated[str, Path(description="A party's id, or its name."), _DECODE_SLASHES]
Limit = Annotated[int, Query(ge=1, le=MAX_PAGE, description="The most items on the page.")]
AfterId = Annotated[args.Int64, Field(ge=0, lt=2**63)]
After = Annotated[AfterId | None, Query(description="The `next` of the page before.")]
Offset = Annotated[int, Query(alias="after", ge=0, lt=2**30, description="The `next` of the page before.")]
IfMatch = Annotated[str | None, Header(description="The location's ETag, in place of `revision`.")]
IfNoneMatch = Annotated[str | None, Header(description="The ETag of the copy that the caller holds.")]

PAGE = 100


def expected_revision(revision: int | None, if_match: str | None) -> int | None:
    if if_match is None or if_match == "*":
        return revision
    number = re.fullmatch(r'(?:W/)?"?([0-9]{1,9})"?', if_match)
    if not number or revision not in (None, int(number[1])):
        raise InvalidInput('If-Match takes the ETag of the location, such as "3", and no other `revision`.')
    return int(number[1])
