"""The history, undo, and the feed as pages and as a stream."""

from datetime import datetime, timedelta
from operator import attrgetter
from typing import Annotated, Any

from fastapi import Header, Query, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from locations.arguments import Int64
from locations.arguments.history import ChangeId, Scope, Since
from locations.arguments.signatures import Help
from locations.serve.http.dependencies import PAGE, After, Limit, Reader, Server, Writer, new_router
from locations.serve.http.events.stream import EventStream, starting_point
from locations.serve.http.request_models import RequestBody
from locations.serve.http.response_models import Deleted, Page
from locations.serve.http.responses import answer, page

router = new_router("history")

_STREAM: dict[int | str, dict[str, Any]] = {
    200: {"content": {EventStream.media_type: {"schema": {"type": "string"}}}}
}


class Change(BaseModel):
    id: Int64
    at: datetime
    actor: str = Field(description="Empty for players.")
    action: str
    location_id: Int64 | None = Field(description="The location that it is mainly about.")
    summary: str
    added: list[Int64] = Field(description="The top of each subtree that was added.")
    changed: list[Int64] = Field(description="The locations whose row, map or edges are different.")
    removed: list[Int64] = Field(description="The top of each subtree that was removed.")
    undoes: Int64 | None
    undone: bool


class Feed(BaseModel):
    items: list[Change]
    cursor: str = Field(description="Pass it as `since` for the changes that follow.")


class Undo(RequestBody):
    change_id: ChangeId | None = None


@router.get("/history", response_model=Page[Change])
def list_history(
    tree: Reader, ref: Scope | None = None, limit: Limit = PAGE, after: After = None
) -> Response:
    """Who changed what, newest first."""
    return page(tree.history(ref, limit=limit + 1, before=after), limit, attrgetter("id"))


@router.get("/changes", response_model=Feed)
def list_changes(
    tree: Reader, ref: Scope | None = None, since: Since | None = None, limit: Limit = PAGE
) -> Response:
    """The changes after a cursor, in the order of their commits. None is skipped or repeated."""
    return answer(tree.changes(ref, since=since, limit=limit).as_json())


@router.get("/events", response_class=Response, responses=_STREAM)
async def stream_events(
    server: Server,
    tree: Reader,
    ref: Scope | None = None,
    since: Annotated[Since, Help("A cursor of /changes. Default: now.")] = "now",
    last_event_id: Annotated[str | None, Header(description="Resumes there, in place of `since`.")] = None,
) -> Response:
    """Server-sent events, each with a `Change` as its data.

    An event named `expired` means that the client must read everything again. After one named `end`, it
    should not reconnect.
    """
    location_id, cursor = await run_in_threadpool(starting_point, tree, ref, last_event_id or since)
    return EventStream(server.events, tree, location_id, cursor)


@router.post("/undo", response_model=Change)
def undo(tree: Writer, body: Undo | None = None) -> Response:
    """Take a change back, and answer with the change that did so. With no id, the actor's latest."""
    return answer(tree.undo(body.change_id if body else None).as_json())


@router.post("/redo", response_model=Change)
def redo(tree: Writer) -> Response:
    """Take the actor's latest undo back."""
    return answer(tree.redo().as_json())


@router.delete("/changes", response_model=Deleted)
def prune(tree: Writer, older_than_days: Annotated[float, Query(ge=0, le=1_000_000)]) -> Response:
    """Drop old changes from the history of all worlds. The database role must own the tables."""
    return answer({"deleted": tree.prune(timedelta(days=older_than_days)), "warnings": []})
