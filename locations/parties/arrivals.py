"""Gives a place its map before a party arrives there.

A map is made outside any transaction, so that no party stays locked meanwhile. Work that finds its place
without one raises `MapNeeded`, which rolls it back. The map is then made, and the work starts again.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Concatenate, ParamSpec, TypeVar

from locations.db.access import Access
from locations.db.sql import Sql
from locations.tree.reads import children
from locations.values import Location

P = ParamSpec("P")
T = TypeVar("T")

_may_generate = ContextVar("may_generate", default=True)


class MapNeeded(Exception):
    """The location in its arguments must be filled first."""


def require_map(sql: Sql, place: Location) -> None:
    """Raise `MapNeeded` unless the place has a map, can get none, or was made and filled by hand."""
    if place.filled_at or place.representation_type or not place.needs_map:
        return
    from locations.generation.inputs import default_generator_for

    if default_generator_for(sql, place) and (place.owner_id or not children(sql, place, limit=1)):
        raise MapNeeded(place)


def change_with_maps(
    access: Access,
    fill: Callable[[Location], Location],
    action: str,
    work: Callable[Concatenate[Sql, P], T],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> T:
    """`Access.change`, which calls `fill` for each place whose map the work asks for."""
    while True:
        try:
            return access.change(action, work, *args, **kwargs)
        except MapNeeded as needed:
            if not _may_generate.get() or not fill(needed.args[0]).filled_at:
                raise


@contextmanager
def without_generating() -> Iterator[None]:
    """Within this block `MapNeeded` reaches the caller, which can then generate in another process."""
    token = _may_generate.set(False)
    try:
        yield
    finally:
        _may_generate.reset(token)
