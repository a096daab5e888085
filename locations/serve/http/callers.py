"""Who is asking in the current request.

The worker processes, the caches and ETags all read it from here, so no route can forget to pass it on.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from locations.api import Tree
from locations.db.audiences import Audience


class Caller(NamedTuple):
    audience: Audience
    actor: str
    token_id: int | None = None
    """The id of the issued token that it sent. The tokens from environment variables have none."""

    def view(self, tree: Tree) -> Tree:
        """The server's whole tree, as this caller may see and change it."""
        return tree._view(audience=self.audience, actor=self.actor)


_current: ContextVar[Caller] = ContextVar("caller")


def current_caller() -> Caller:
    return _current.get()


@contextmanager
def calling_as(caller: Caller) -> Iterator[None]:
    token = _current.set(caller)
    try:
        yield
    finally:
        _current.reset(token)


def narrow_to(view: Tree) -> Tree:
    """Answer the rest of the request as this view, which must come from the caller's own, and return it."""
    _current.set(current_caller()._replace(audience=view._access.audience))
    return view
