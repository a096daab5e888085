"""What all the methods of `Tree` share."""

from typing import TypeVar

from locations.db.access import Access
from locations.notices import notify

T = TypeVar("T")
XY = tuple[float, float]


class Operations:
    """A group of `Tree`'s methods."""

    _access: Access


def warn(result: T, warnings: list[str]) -> T:
    """Issue the warnings of a call that has been stored, and return its result."""
    for warning in warnings:
        notify(warning)
    return result
